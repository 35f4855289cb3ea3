//! A set of cells as runs along each row, for regions of a board too large for a bit a cell.

use std::ops::Range;

use super::Cell;

#[derive(Clone, Debug, Default)]
pub(super) struct Runs {
    /// Where each row's runs begin. Rows past its end have none.
    row_starts: Vec<usize>,
    /// In order, and none touches the next in its row.
    runs: Vec<Range<u32>>,
}

impl Runs {
    pub const ROW_BYTES: u128 = size_of::<usize>() as u128;

    /// Runs must come in the order of their first cells; they may overlap.
    #[inline]
    pub fn push(&mut self, row: usize, cols: Range<usize>) {
        let is_same_row = self.row_starts.len() == row + 1;
        match self.runs.last_mut().filter(|last| is_same_row && cols.start <= last.end as usize) {
            Some(last) => last.end = last.end.max(cols.end as u32),
            None => {
                self.row_starts.resize(row + 1, self.runs.len());
                self.runs.push(cols.start as u32..cols.end as u32);
            }
        }
    }

    #[inline]
    fn stored(&self, row: usize) -> &[Range<u32>] {
        let start = |row: usize| self.row_starts.get(row).copied().unwrap_or(self.runs.len());
        &self.runs[start(row)..start(row + 1)]
    }

    /// The runs of `row` that end after column `from`.
    #[inline]
    pub fn of_row(&self, row: usize, from: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let runs = self.stored(row);
        let later = &runs[runs.partition_point(|run| run.end as usize <= from)..];
        later.iter().map(|run| run.start as usize..run.end as usize)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.of_row(cell.row, cell.col).next().is_some_and(|run| run.start <= cell.col)
    }

    /// Each run with its row.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        (0..self.row_starts.len()).flat_map(|row| self.of_row(row, 0).map(move |run| (row, run)))
    }

    pub fn bytes(&self) -> u128 {
        (size_of_val(&self.row_starts[..]) + size_of_val(&self.runs[..])) as u128
    }
}
