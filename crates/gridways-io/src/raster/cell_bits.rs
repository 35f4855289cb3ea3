//! A bit for each cell, in the layout that a grid keeps its walls in.

use gridways_core::{Cell, Grid, Result};

use super::zeroed;

pub(super) struct CellBits {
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

    /// A grid whose walls are the cells that were set.
    pub fn into_walls(self) -> Result<Grid> {
        Grid::from_wall_words(self.rows, self.cols, self.words)
    }
}
