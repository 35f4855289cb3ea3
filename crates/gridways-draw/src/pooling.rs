//! Gathers cells into blocks, where a picture has less room than the map has cells.

use std::ops::Range;

use gridways_core::{Cell, Grid};

/// The rows or the columns that a picture shows.
#[derive(Clone, Debug)]
pub struct Axis {
    pub cells: Range<usize>,
    /// Cells to a block.
    pub block: usize,
}

impl Axis {
    pub fn blocks(&self) -> usize {
        self.cells.len().div_ceil(self.block)
    }

    pub fn cells_of(&self, block: usize) -> Range<usize> {
        let first = self.cells.start + block * self.block;
        first..self.cells.end.min(first + self.block)
    }

    fn block_of(&self, cell: usize) -> Option<usize> {
        self.cells.contains(&cell).then(|| (cell - self.cells.start) / self.block)
    }
}

#[derive(Clone, Debug)]
pub struct Pooling {
    pub rows: Axis,
    pub cols: Axis,
}

impl Pooling {
    /// Blocks are square, except that the short side of a thin map keeps this many.
    const FEWEST_BLOCKS: usize = 12;

    pub fn new(rows: Range<usize>, cols: Range<usize>, most_rows: usize, most_cols: usize) -> Self {
        let needed = |cells: &Range<usize>, most: usize| cells.len().div_ceil(most.max(1));
        let square = needed(&rows, most_rows).max(needed(&cols, most_cols));
        let axis = |cells: Range<usize>, most| Axis {
            block: square.min(cells.len() / Self::FEWEST_BLOCKS).max(needed(&cells, most)),
            cells,
        };
        Self { rows: axis(rows, most_rows), cols: axis(cols, most_cols) }
    }

    pub fn whole(grid: &Grid, most_rows: usize, most_cols: usize) -> Self {
        Self::new(0..grid.rows(), 0..grid.cols(), most_rows, most_cols)
    }

    pub fn is_one_to_one(&self) -> bool {
        self.rows.block == 1 && self.cols.block == 1
    }

    pub fn len(&self) -> usize {
        self.rows.blocks() * self.cols.blocks()
    }

    /// Every block as (row, column), row by row.
    pub fn blocks(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let cols = self.cols.blocks();
        (0..self.rows.blocks()).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    /// The position among [`blocks`](Self::blocks) of the one that holds `cell`.
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        Some(self.rows.block_of(cell.row)? * self.cols.blocks() + self.cols.block_of(cell.col)?)
    }

    pub fn first_cell(&self, (row, col): (usize, usize)) -> Cell {
        Cell::new(self.rows.cells_of(row).start, self.cols.cells_of(col).start)
    }

    /// Judged from a few cells of a large block, so that a vast open board costs no more than a small one.
    pub fn wall_share(&self, grid: &Grid, (row, col): (usize, usize)) -> f64 {
        let spread = |cells: Range<usize>| cells.clone().step_by(cells.len() / 4 + 1);
        let (mut walls, mut seen) = (0u32, 0u32);
        for row in spread(self.rows.cells_of(row)) {
            for col in spread(self.cols.cells_of(col)) {
                walls += u32::from(!grid.is_open(Cell::new(row, col)));
                seen += 1;
            }
        }
        f64::from(walls) / f64::from(seen)
    }

    /// A block's cells, as positions in a map of `cols` columns.
    pub fn cells(&self, (row, col): (usize, usize), cols: usize) -> impl Iterator<Item = usize> {
        let Range { start, end } = self.cols.cells_of(col);
        self.rows.cells_of(row).flat_map(move |row| row * cols + start..row * cols + end)
    }
}
