//! A bit for each cell, in the layout that a grid keeps its walls in.

use gridways_core::{Cell, Grid, Result, positions_where};

use super::zeroed;

pub(crate) struct CellBits {
    rows: usize,
    cols: usize,
    words: Vec<u64>,
}

impl CellBits {
    pub fn new((rows, cols): (usize, usize)) -> Result<Self> {
        Ok(Self { rows, cols, words: zeroed(rows as u128 * cols.div_ceil(64) as u128)? })
    }

    #[inline]
    pub fn set_if(&mut self, cell: Cell, condition: bool) {
        let word = cell.row * self.cols.div_ceil(64) + cell.col / 64;
        self.words[word] |= u64::from(condition) << (cell.col % 64);
    }

    /// Sets the cells whose values pass `test`, in a `run` along a row from `start`.
    pub fn set_where<T: Copy>(&mut self, start: Cell, run: &[T], test: impl Fn(T) -> bool) {
        for at in positions_where(run, test) {
            self.set_if(Cell::new(start.row, start.col + at), true);
        }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// A grid whose walls are the cells that were set.
    pub fn into_walls(self) -> Result<Grid> {
        Grid::from_wall_words(self.rows, self.cols, self.words)
    }
}
