//! The legal moves out of every cell, a byte each, for a piece with one state and up to eight moves.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::plan::{Board, Sieve, Step, Terrain};
use crate::threads::run_jobs;
use crate::{Cell, Result, huge_pages};

const CELLS_A_JOB: usize = 1 << 20;

/// How far each move goes in row-major order; backwards wraps.
pub(super) fn strides(terrain: Terrain) -> [usize; 8] {
    let stride = |step: &Step| {
        (step.by.0 as isize * terrain.grid.cols() as isize + step.by.1 as isize) as usize
    };
    std::array::from_fn(|bit| terrain.steps.get(bit).map_or(0, stride))
}

#[inline]
pub(super) fn set_bits(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// Row by row, with bit `i` set where a route may go on by move `i`.
pub(super) fn find(terrain: Terrain, level: Level) -> Result<Vec<u8>> {
    let (rows, cols) = (terrain.grid.rows(), terrain.grid.cols());
    let mut exits = huge_pages::filled(0, rows * cols);
    let rows_a_job = CELLS_A_JOB.div_ceil(cols);
    let has_walls = terrain.grid.walls().iter().next().is_some();
    let jobs = exits.chunks_mut(rows_a_job * cols).enumerate();
    run_jobs(terrain.limits.thread_count(), jobs, |(job, exits)| {
        terrain.limits.report((job * rows_a_job) as u64, rows as u64)?;
        let sieves = |step: &Step| {
            terrain.guards.iter().map(|guard| guard.sieve(step.by, None, &terrain)).collect()
        };
        let mut sieves: Vec<Vec<Sieve>> = terrain.steps.iter().map(sieves).collect();
        for (row, exits) in (job * rows_a_job..).zip(exits.chunks_exact_mut(cols)) {
            for ((bit, step), sieves) in terrain.steps.iter().enumerate().zip(&mut sieves) {
                let cols = dispatch!(level, _ => mark_room(&terrain, (row, step, 1 << bit), has_walls, exits));
                for sieve in sieves.iter_mut().filter(|_| !cols.is_empty()) {
                    sieve(Cell::new(row, cols.start), 1 << bit, &mut exits[cols.clone()])?;
                }
            }
        }
        Ok(())
    })?;
    if terrain.stops_where(|| true) {
        terrain.goals.cells(&terrain.grid).for_each(|goal| exits[terrain.grid.index(goal)] = 0);
    }
    Ok(exits)
}

/// Sets `bit` for each cell of `row` from which `step` has room, and gives the columns where it fits the grid.
#[inline(always)]
pub(super) fn mark_room(
    board: &Board,
    (row, step, bit): (usize, &Step, u8),
    has_walls: bool,
    exits: &mut [u8],
) -> Range<usize> {
    let grid = &board.grid;
    let (left, right) = step
        .needs
        .iter()
        .fold((0, 0), |(left, right), need| (left.max(-need.1), right.max(need.1)));
    let (first, end) = (Cell::new(row, left as usize), grid.cols() - right as usize);
    if first.col >= end || !step.needs.iter().all(|&need| grid.contains(first.shifted(need))) {
        return 0..0;
    }
    let exits = &mut exits[first.col..end];
    exits.iter_mut().for_each(|exit| *exit |= bit);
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
    first.col..end
}
