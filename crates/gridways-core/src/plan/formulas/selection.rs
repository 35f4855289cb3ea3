//! The cells where a formula holds. Interval arithmetic settles whole blocks, so a region of a huge
//! board costs its outline and not its area.

use std::ops::Range;

use super::{Clause, Extent};
use crate::model::CellSet;
use crate::plan::steps::Hop;
use crate::{Cell, Grid, Limits, Result};

/// The side of the smallest block. In one that stays in doubt, each cell is tested.
const BLOCK: usize = 64;
/// Blocks in doubt that touch are tested together, up to this many cells of a row.
const LONGEST_TEST: usize = 1 << 16;

impl Clause {
    /// The open cells of `grid` where the formula's truth is `wanted`, and perhaps some walls.
    pub fn cells_where(&self, wanted: bool, grid: &Grid, limits: &Limits) -> Result<CellSet> {
        let mut found = CellSet::for_runs(grid.rows(), grid.cols());
        let work = "marking the cells that a formula picks";
        limits.require_memory(grid.bytes() + found.bytes_for_runs(), work)?;
        let whole = Extent { rows: 0..grid.rows(), cols: 0..grid.cols(), offsets: &[] };
        let (mut strip, mut words) = (self.strip((0, 0), None, &whole), Vec::new());
        for top in (0..grid.rows()).step_by(BLOCK) {
            let rows = top..grid.rows().min(top + BLOCK);
            let blocks = self.blocks(&rows, grid.cols());
            for row in rows {
                for (cols, truth) in &blocks {
                    match truth {
                        Some(truth) if *truth == wanted => found.push_run(row, cols.clone()),
                        Some(_) => {}
                        None => {
                            words.resize(cols.len().div_ceil(64), 0);
                            let failures = strip
                                .bits(Cell::new(row, cols.start), cols.len(), &mut words)
                                .err()
                                .unwrap_or_default();
                            for cell in failures
                                .iter()
                                .map(|at| Cell::new(row, cols.start + at))
                                .filter(|&cell| grid.is_open(cell))
                            {
                                self.value(Hop::on(cell))?;
                            }
                            words
                                .iter_mut()
                                .for_each(|word| *word ^= if wanted { 0 } else { u64::MAX });
                            found.push_words(row, cols.clone(), &words);
                        }
                    }
                }
                limits.tick(row * BLOCK, grid.rows().saturating_mul(BLOCK))?;
            }
            limits.require_memory(grid.bytes() + found.bytes(), work)?;
        }
        Ok(found)
    }

    /// Cuts a strip into blocks from left to right, each with the truth that its cells share.
    fn blocks(&self, rows: &Range<usize>, cols: usize) -> Vec<(Range<usize>, Option<bool>)> {
        // The range of a map's numbers is known only as a whole, so smaller blocks would settle little.
        let is_of_places = !self.reads_numbers();
        let mut blocks: Vec<(Range<usize>, Option<bool>)> = Vec::new();
        let mut pending = Vec::from_iter(Some(0..cols));
        while let Some(cols) = pending.pop() {
            let bounds =
                self.bounds(&Extent { rows: rows.clone(), cols: cols.clone(), offsets: &[] });
            let truth = bounds.range.truth().filter(|_| !bounds.may_fail);
            if truth.is_some() || cols.len() <= BLOCK || !is_of_places {
                match blocks
                    .last_mut()
                    .filter(|(last, same)| *same == truth && last.len() < LONGEST_TEST)
                {
                    Some((last, _)) => last.end = cols.end,
                    None => blocks.push((cols, truth)),
                }
            } else {
                let middle = cols.start + (cols.len() / 2).next_multiple_of(BLOCK);
                pending.extend([middle..cols.end, cols.start..middle]);
            }
        }
        blocks
    }
}
