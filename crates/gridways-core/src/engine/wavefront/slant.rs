//! Cuts a grid into slanted layers, each with one cell a row, so that every move leaves its layer.

use std::ops::Range;

use crate::plan::{Board, Declined};
use crate::{Cell, Offset};

/// The furthest that a move may reach, in rows or in layers.
const REACH: usize = 64;

/// Once mirrored, the cell in `row` and `col` lies in layer `skew × row + col`.
#[derive(Clone, Copy)]
pub(crate) struct Slant {
    pub rows: usize,
    pub cols: usize,
    pub mirrors_rows: bool,
    pub mirrors_cols: bool,
    pub skew: usize,
}

impl Slant {
    /// Prefers one under which no move climbs, since its rows can be taken in bands.
    pub fn find(board: &Board) -> Result<Self, Declined> {
        let (rows, cols) = (board.grid.rows(), board.grid.cols());
        let mirrorings = [(false, false), (false, true), (true, false), (true, true)];
        let slants = mirrorings.into_iter().filter_map(|(mirrors_rows, mirrors_cols)| {
            let skewed = |skew| Self { rows, cols, mirrors_rows, mirrors_cols, skew };
            // A steeper slant would leave a layer only a few cells.
            (0..=(cols / 4).clamp(1, REACH)).map(skewed).find(|slant| {
                board.offsets.iter().map(|&by| slant.of_move(by)).all(|(layers, down)| {
                    (1..=REACH as i64).contains(&layers) && down.abs() <= REACH as i64
                })
            })
        });
        let best = slants.min_by_key(|slant| (slant.climbs(board), slant.skew));
        best.ok_or("the piece does not always advance, by short moves")
    }

    /// The slant of the reversed moves.
    pub fn turned(self) -> Self {
        Self { mirrors_rows: !self.mirrors_rows, mirrors_cols: !self.mirrors_cols, ..self }
    }

    /// How many the grid has.
    pub fn layers(&self) -> usize {
        self.skew * (self.rows - 1) + self.cols
    }

    pub fn climbs(&self, board: &Board) -> bool {
        board.offsets.iter().any(|&by| self.of_move(by).1 < 0)
    }

    /// How many layers and mirrored rows a move goes on.
    pub fn of_move(&self, (down, right): Offset) -> (i64, i64) {
        let signed = |step: i32, mirrors| if mirrors { -i64::from(step) } else { i64::from(step) };
        let down = signed(down, self.mirrors_rows);
        (self.skew as i64 * down + signed(right, self.mirrors_cols), down)
    }

    /// Turns a row of the grid into a mirrored one, or back.
    #[inline]
    pub fn row(&self, row: usize) -> usize {
        if self.mirrors_rows { self.rows - 1 - row } else { row }
    }

    /// Turns columns of the grid into mirrored ones, or back.
    #[inline]
    pub fn cols(&self, cols: Range<usize>) -> Range<usize> {
        if self.mirrors_cols { self.cols - cols.end..self.cols - cols.start } else { cols }
    }

    pub fn layer(&self, cell: Cell) -> usize {
        let col = if self.mirrors_cols { self.cols - 1 - cell.col } else { cell.col };
        self.skew * self.row(cell.row) + col
    }
}
