//! An exact count from both ends at once. Counts grow with the distance from their end, so two sweeps
//! that meet in the middle add far fewer limbs than one.

use std::sync::mpsc::channel;

use num_bigint::BigUint;

use super::landmarks::Landmark;
use super::masks::Mask;
use super::pass::{Parcel, Pass};
use super::progress::Progress;
use super::recurrence::Recurrence;
use super::{Course, HEIGHTS, Wavefront};
use crate::arith::Limbs;
use crate::engine::legs::Origin;
use crate::plan::Step;
use crate::threads::run_jobs;
use crate::{Cell, Offset, Result};

const COLS_A_JOB: usize = 256;
/// The join multiplies once a column: on a wider map than this, it costs more than halves save.
const MOST_COLS_A_ROW: usize = 16;
/// About the share of the time that goes to the sweeps, and not to the join.
const SWEEPS_SHARE: f64 = 0.97;

pub(super) struct Halves<'a> {
    /// From the start, and from the goal.
    engines: [Wavefront<'a>; 2],
    backward_steps: Vec<Vec<Step>>,
}

impl<'a> Halves<'a> {
    /// `None` unless there is one start, one goal and a line between them that routes cross once.
    pub fn new(whole: &Wavefront<'a>) -> Option<Self> {
        let Wavefront { lattice, slant, recurrence, rows, .. } = whole;
        let [start, goal] = &whole.landmarks[..] else { return None };
        let applies = lattice.checkpoints.cells.is_empty()
            && lattice.checkpoints.satisfied(0)
            && lattice.only_ends().is_some()
            && !lattice.ends_at_dead_ends
            && !slant.climbs(lattice)
            && rows.len() >= whole.tuning.least_rows_for_halves.max(slant.cols / MOST_COLS_A_ROW);
        let rooms = applies.then(|| rooms_by_state(recurrence))??;

        // Going back, a count is of the routes onward from a state that has room to be entered.
        let mut backward_steps = vec![Vec::new(); lattice.steps.len()];
        for (from, steps) in lattice.steps.iter().enumerate() {
            for step in steps {
                let by = (-step.by.0, -step.by.1);
                let needs = rooms[from].iter().map(|part| (by.0 + part.0, by.1 + part.1)).collect();
                backward_steps[step.to as usize].push(Step { by, to: from as u32, needs, ..*step });
            }
        }
        let goal_cell = lattice.goals.cells(&lattice.grid).next()?;
        let may_end = |&state: &usize| {
            lattice.may_finish[state]
                && rooms[state].iter().all(|&part| lattice.grid.is_open(goal_cell.shifted(part)))
        };
        let turned = slant.turned();
        let (layer, row) = (turned.layer(goal_cell), turned.row(goal_cell.row));
        let forward = Course {
            slant: *slant,
            recurrence: Recurrence::new(&lattice.steps, slant),
            rows: rows.start..rows.start + rows.len() / 2,
            layers: whole.layers.clone(),
            landmarks: vec![*start],
            start_states: whole.start_states.clone(),
            tallest: HEIGHTS.1,
        };
        let backward = Course {
            slant: turned,
            recurrence: Recurrence::new(&backward_steps, &turned),
            rows: row..row + rows.len().div_ceil(2),
            layers: layer..layer + whole.layers.len(),
            landmarks: vec![Landmark { layer, row, is_start: true, is_goal: false, ..*goal }],
            start_states: (0..rooms.len()).filter(may_end).collect(),
            tallest: HEIGHTS.1,
        };
        let half = |course| Wavefront {
            threads: whole.threads.div_ceil(2),
            is_half: true,
            ..Wavefront::along(*lattice, whole.tuning, course)
        };
        Some(Self { engines: [forward, backward].map(half), backward_steps })
    }

    pub fn count(&self, threads: usize) -> Option<Result<BigUint>> {
        let [forward, backward] =
            self.engines.each_ref().map(|engine| Some((engine, engine.limbs()?)));
        let halves = [forward?, backward?].into_iter();
        let limits = self.engines[0].lattice.limits.part(0.0..SWEEPS_SHARE);
        let progress =
            Progress::new(limits, true, self.engines.iter().map(|engine| (engine, Origin::Starts)));
        let edges = run_jobs(threads, halves, |(engine, (limbs, period))| {
            Edge::sweep(engine, limbs, period, &progress)
        });
        Some(edges.and_then(|edges| self.join(&edges[0], &edges[1], threads)))
    }

    /// Sums, over the moves that cross from one half to the other, the routes before times those after.
    fn join(&self, before: &Edge, after: &Edge, threads: usize) -> Result<BigUint> {
        let Wavefront { lattice, slant, rows, recurrence, .. } = after.engine;
        let jobs = (0..slant.cols).step_by(COLS_A_JOB);
        let limits = lattice.limits.part(SWEEPS_SHARE..1.0);
        let sums = run_jobs(threads, jobs, |first| {
            limits.report(first as u64, slant.cols as u64)?;
            let mut sum = BigUint::ZERO;
            for row in rows.clone().rev().take(recurrence.rows_above) {
                for cell in
                    (first..slant.cols).take(COLS_A_JOB).map(|col| Cell::new(slant.row(row), col))
                {
                    for (state, steps) in self.backward_steps.iter().enumerate() {
                        let arriving = steps.iter().filter_map(|step| {
                            before.count(cell.shifted(step.by), step.to as usize)
                        });
                        sum += arriving.sum::<BigUint>()
                            * after.count(cell, state).unwrap_or_default();
                    }
                }
            }
            Ok(sum)
        })?;
        Ok(sums.into_iter().sum())
    }
}

/// What must be open to enter each state, if that does not depend on the move.
fn rooms_by_state(recurrence: &Recurrence) -> Option<Vec<&[Offset]>> {
    let mut rooms = vec![None; recurrence.states];
    for sum in &recurrence.sums {
        let Mask::Room(room) = &recurrence.masks[sum.room] else { return None };
        if rooms[sum.state].replace(&room[..]).is_some_and(|other| other != room) {
            return None;
        }
    }
    rooms.into_iter().collect()
}

/// The counts in the last rows of a half, as its last band would pass them on.
struct Edge<'a> {
    engine: &'a Wavefront<'a>,
    limbs: Limbs,
    period: usize,
    /// Of successive turns.
    parcels: Vec<Parcel<u64>>,
}

impl<'a> Edge<'a> {
    fn sweep(
        engine: &'a Wavefront<'a>,
        limbs: Limbs,
        period: usize,
        progress: &Progress,
    ) -> Result<Self> {
        let (sender, receiver) = channel();
        Pass { engine, arith: limbs, origin: Origin::Starts, period, progress }
            .run(Some(sender), Vec::new())?;
        Ok(Self { engine, limbs, period, parcels: receiver.into_iter().collect() })
    }

    /// `None` for a cell outside those rows, or too early or late for a route.
    fn count(&self, cell: Cell, state: usize) -> Option<BigUint> {
        let Wavefront { lattice, slant, rows, recurrence, .. } = self.engine;
        let (states, shared) = (recurrence.states, recurrence.rows_above);
        let layer = lattice.grid.contains(cell).then(|| slant.layer(cell))?;
        let up = (rows.end - 1).checked_sub(slant.row(cell.row)).filter(|&up| up < shared)?;
        let turn = (layer / self.period).checked_sub(self.parcels.first()?.turn)?;
        let counts = &self.parcels.get(turn)?.counts;
        let lowest = (layer % self.period * shared + up) * states + state;
        Some(self.limbs.join(counts[lowest..].iter().step_by(self.period * shared * states)))
    }
}
