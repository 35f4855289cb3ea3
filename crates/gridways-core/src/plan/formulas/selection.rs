//! The cells where a formula holds. Interval arithmetic settles whole blocks, so a region of a huge
//! board costs its outline and not its area.

use std::ops::Range;

use super::{Clause, Extent};
use crate::model::CellSet;
use crate::plan::steps::Hop;
use crate::{Cell, Grid, Limits, Result};

/// The side of the smallest block. In one that stays in doubt, each cell is tested.
const BLOCK: usize = 64;

impl Clause {
    /// The open cells of `grid` where the formula's truth is `wanted`, and perhaps some walls.
    pub fn cells_where(&self, wanted: bool, grid: &Grid, limits: &Limits) -> Result<CellSet> {
        let mut found = CellSet::for_runs(grid.rows(), grid.cols());
        let work = "marking the cells that a formula picks";
        limits.require_memory(grid.bytes() + found.bytes_for_runs(), work)?;
        for top in (0..grid.rows()).step_by(BLOCK) {
            let rows = top..grid.rows().min(top + BLOCK);
            let blocks = self.blocks(&rows, grid.cols());
            for row in rows {
                for (cols, truth) in &blocks {
                    match truth {
                        Some(truth) if *truth == wanted => found.push_run(row, cols.clone()),
                        Some(_) => {}
                        None => self.test_each(wanted, grid, (row, cols.clone()), &mut found)?,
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
        let (mut blocks, mut pending) = (Vec::new(), Vec::from_iter(Some(0..cols)));
        while let Some(cols) = pending.pop() {
            let bounds =
                self.bounds(&Extent { rows: rows.clone(), cols: cols.clone(), offsets: &[] });
            let truth = bounds.range.truth().filter(|_| !bounds.may_fail);
            if truth.is_some() || cols.len() <= BLOCK {
                blocks.push((cols, truth));
            } else {
                let middle = cols.start + (cols.len() / 2).next_multiple_of(BLOCK);
                pending.extend([middle..cols.end, cols.start..middle]);
            }
        }
        blocks
    }

    fn test_each(
        &self,
        wanted: bool,
        grid: &Grid,
        (row, cols): (usize, Range<usize>),
        found: &mut CellSet,
    ) -> Result<()> {
        for col in cols.filter(|&col| grid.is_open((row, col))) {
            if self.value(Hop::on(Cell::new(row, col)))?.is_true() == wanted {
                found.push_run(row, col..col + 1);
            }
        }
        Ok(())
    }
}
