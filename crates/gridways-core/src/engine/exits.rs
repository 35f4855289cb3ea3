//! The legal moves out of every cell, a byte each, for a piece with one state and up to eight moves.

use fearless_simd::{Level, dispatch};

use crate::model::with_values;
use crate::plan::{Plan, Step};
use crate::threads::run_jobs;
use crate::{Cell, Result, Slope, huge_pages};

const CELLS_A_JOB: usize = 1 << 20;

/// The piece's moves, if a byte can hold them.
pub(super) fn steps(plan: &Plan) -> Option<&[Step]> {
    match &plan.steps[..] {
        [steps] if steps.len() <= 8 && plan.checkpoints.cells.is_empty() => Some(steps),
        _ => None,
    }
}

/// How far each of `steps` goes in row-major order; backwards wraps.
pub(super) fn strides(plan: &Plan, steps: &[Step]) -> [usize; 8] {
    let stride = |step: &Step| {
        (step.by.0 as isize * plan.grid.cols() as isize + step.by.1 as isize) as usize
    };
    std::array::from_fn(|bit| steps.get(bit).map_or(0, stride))
}

#[inline]
pub(super) fn set_bits(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// Row by row, with bit `i` set where walls and heights allow `steps[i]`.
pub(super) fn find(plan: &Plan, steps: &[Step], level: Level) -> Result<Vec<u8>> {
    let (rows, cols) = (plan.grid.rows(), plan.grid.cols());
    let mut exits = huge_pages::filled(0, rows * cols);
    let rows_a_job = CELLS_A_JOB.div_ceil(cols);
    let has_walls = plan.grid.walls().iter().next().is_some();
    let jobs = exits.chunks_mut(rows_a_job * cols).enumerate();
    run_jobs(plan.limits.thread_count(), jobs, |(job, exits)| {
        plan.limits.report((job * rows_a_job) as u64, rows as u64)?;
        for (row, exits) in (job * rows_a_job..).zip(exits.chunks_exact_mut(cols)) {
            for (bit, step) in steps.iter().enumerate() {
                dispatch!(level, _ => mark_row(plan, (row, step, 1 << bit), has_walls, exits));
            }
        }
        Ok(())
    })?;
    Ok(exits)
}

#[inline(always)]
fn mark_row(plan: &Plan, (row, step, bit): (usize, &Step, u8), has_walls: bool, exits: &mut [u8]) {
    let grid = &plan.grid;
    let (left, right) = step
        .needs
        .iter()
        .fold((0, 0), |(left, right), need| (left.max(-need.1), right.max(need.1)));
    let (first, end) = (Cell::new(row, left as usize), grid.cols() - right as usize);
    if first.col >= end || !step.needs.iter().all(|&need| grid.contains(first.shifted(need))) {
        return;
    }
    let exits = &mut exits[first.col..end];
    match plan.heights.as_ref().zip(grid.values()) {
        None => exits.iter_mut().for_each(|exit| *exit |= bit),
        Some((rule, values)) => {
            let (from, to) = (grid.index(first), grid.index(first.shifted(step.by)));
            let (high, low) = if rule.slope == Slope::Downhill { (from, to) } else { (to, from) };
            with_values!(values, heights => {
                for ((exit, high), low) in exits.iter_mut().zip(&heights[high..]).zip(&heights[low..]) {
                    *exit |= if high > low { bit } else { 0 };
                }
            });
        }
    }
    for (word, exits) in exits.chunks_mut(64).enumerate().filter(|_| has_walls) {
        let open = |&need| {
            let cell = first.shifted(need);
            grid.walls().absent_from::<1>(cell.row, (cell.col + 64 * word) as i64)[0]
        };
        let room =
            step.needs.iter().chain([&(0, 0)]).map(open).fold(u64::MAX, |room, open| room & open);
        for (index, exit) in exits.iter_mut().enumerate() {
            *exit &= if room >> index & 1 == 1 { u8::MAX } else { !bit };
        }
    }
    if plan.heights.as_ref().is_some_and(|rule| rule.max_change.is_some()) {
        for (col, exit) in (first.col..).zip(exits) {
            if *exit & bit != 0 && !plan.allows(Cell::new(row, col), step) {
                *exit &= !bit;
            }
        }
    }
}
