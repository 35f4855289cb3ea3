//! The engine for a height rule, which rules out loops but gives no order to sweep in.
//!
//! It counts the routes onward from each cell. Where much of the map is in reach, it goes through
//! the cells in the order that most moves suit, and searches only where a move goes against it.

use fearless_simd::Level;

use super::{check_sums_fit, exits};
use crate::Result;
use crate::arith::Arith;
use crate::plan::{Plan, Step};

pub(super) struct Descent<'a> {
    plan: &'a Plan,
    strides: [usize; 8],
    /// The moves whose counts are still to be added: none, once a cell is done.
    exits: Vec<u8>,
    /// In row-major order, the cells that are searching.
    stack: Vec<u32>,
}

impl<'a> Descent<'a> {
    /// The piece's moves, if this engine applies.
    pub fn steps(plan: &Plan) -> Option<&[Step]> {
        let applies = plan.heights.is_some()
            && plan.best.is_none()
            && plan.checkpoints.satisfied(0)
            && plan.piece.states()[0].may_finish()
            && plan.grid.area() < u32::MAX.into();
        exits::steps(plan).filter(|_| applies)
    }

    pub fn new(plan: &'a Plan, steps: &[Step], level: Level) -> Result<Self> {
        check_sums_fit(plan, plan.bytes() + u128::from(plan.grid.area()) * 5)?;
        let exits = exits::find(plan, steps, level)?;
        Ok(Self { plan, strides: exits::strides(plan, steps), exits, stack: Vec::new() })
    }

    /// How many times two sums meet, at most.
    pub fn additions(&self) -> u64 {
        let (plan, grid) = (self.plan, &self.plan.grid);
        let merges = self.exits.iter().map(|exits| u64::from(exits.count_ones().saturating_sub(1)));
        merges.sum::<u64>() + plan.starts.len(grid) + plan.goals.len(grid)
    }

    pub fn count<A: Arith<Value: Copy>>(mut self, arith: &A) -> Result<A::Value> {
        let (plan, area) = (self.plan, self.exits.len());
        check_sums_fit(plan, plan.bytes() + area as u128 * (1 + size_of::<A::Value>() as u128))?;
        // The extra count stays 0, and stands in for a move that is not legal.
        let mut counts = vec![A::Value::default(); area + 1];
        if plan.ends_at_dead_ends {
            let dead_ends = counts.iter_mut().zip(&self.exits).filter(|(_, exits)| **exits == 0);
            dead_ends.for_each(|(count, _)| *count = arith.one());
        }
        for goal in plan.goals.cells(&plan.grid).map(|cell| plan.grid.index(cell)) {
            counts[goal] = arith.one();
            if plan.stop_at_goal {
                self.exits[goal] = 0;
            }
        }
        let (mut total, mut patience) = (A::Value::default(), area / 32);
        for start in plan.start_nodes().map(|node| plan.grid.index(node.cell)) {
            if !self.search(arith, &mut counts, start, &mut patience)? {
                self.scan(arith, &mut counts)?;
            }
            arith.add(&mut total, &counts[start]);
        }
        Ok(total)
    }

    /// Finishes `cell` and all that it leads to, unless that takes more steps than `patience` has left.
    #[inline(always)]
    fn search<A: Arith<Value: Copy>>(
        &mut self,
        arith: &A,
        counts: &mut [A::Value],
        mut cell: usize,
        patience: &mut usize,
    ) -> Result<bool> {
        self.stack.clear();
        loop {
            let (mut left, mut sum) = (self.exits[cell], counts[cell]);
            let mut unfinished = None;
            while left != 0 && unfinished.is_none() {
                let next = cell.wrapping_add(self.strides[left.ilog2() as usize]);
                if self.exits[next] == 0 {
                    arith.add(&mut sum, &counts[next]);
                    left ^= 1 << left.ilog2();
                } else {
                    unfinished = Some(next);
                }
            }
            (self.exits[cell], counts[cell]) = (left, sum);
            let Some(next) = unfinished else {
                let Some(waiting) = self.stack.pop() else { return Ok(true) };
                cell = waiting as usize;
                continue;
            };
            let Some(rest) = patience.checked_sub(1) else { return Ok(false) };
            if rest.is_multiple_of(1 << 16) {
                self.plan.limits.report((counts.len() - cell) as u64, counts.len() as u64)?;
            }
            *patience = rest;
            self.stack.push(cell as u32);
            cell = next;
        }
    }

    /// Finishes every cell.
    fn scan<A: Arith<Value: Copy>>(&mut self, arith: &A, counts: &mut [A::Value]) -> Result<()> {
        let area = self.exits.len();
        let bits_where = |holds: fn(isize) -> bool| -> u8 {
            (0..8).filter(|&bit| holds(self.strides[bit] as isize)).map(|bit| 1 << bit).sum()
        };
        let (later, earlier) = (bits_where(|stride| stride > 0), bits_where(|stride| stride < 0));
        let uses =
            |bits: u8| self.exits.iter().step_by(61).filter(|&&exits| exits & bits != 0).count();
        let from_last = uses(later) >= uses(earlier);
        let easy = if from_last { later } else { earlier };
        let easy_moves: Vec<(u8, usize)> = (0..8)
            .rev()
            .map(|bit| (1 << bit, self.strides[bit]))
            .filter(|(bit, _)| easy & bit != 0)
            .collect();
        let mut patience = usize::MAX;
        for done in 0..area {
            self.plan.limits.tick(done, area)?;
            let cell = if from_last { area - 1 - done } else { done };
            let (exits, mut sum) = (self.exits[cell], counts[cell]);
            for &(bit, stride) in &easy_moves {
                let next = std::hint::select_unpredictable(
                    exits & bit != 0,
                    cell.wrapping_add(stride),
                    area,
                );
                arith.add(&mut sum, &counts[next]);
            }
            (self.exits[cell], counts[cell]) = (exits & !easy, sum);
            if exits & !easy != 0 {
                self.search(arith, counts, cell, &mut patience)?;
            }
        }
        Ok(())
    }
}
