//! A number for every cell: passes over the whole map that write their counts down.

use fearless_simd::dispatch;

use super::pass::Pass;
use super::progress::Progress;
use super::recurrence::Recurrence;
use super::sheet::{self, Reader, Sheet};
use super::slant::Slant;
use super::{Course, HEIGHTS, LONG_PERIOD, Wavefront};
use crate::arith::{LaneFloats, Lanes, Whole};
use crate::engine::Tuning;
use crate::engine::legs::Origin;
use crate::plan::{Declined, Lattice, Step, require};
use crate::prefetch::prefetch;
use crate::{Approx, Direction, Result, huge_pages};

pub(crate) struct Fields<'a> {
    /// Counts the routes that reach each cell in each state.
    forward: Wavefront<'a>,
    /// Counts those that go on from there to a goal.
    backward: Wavefront<'a>,
    floats: LaneFloats,
}

impl<'a> Fields<'a> {
    pub fn new(lattice: Lattice<'a>, tuning: Tuning) -> std::result::Result<Self, Declined> {
        let checkpoints = lattice.checkpoints;
        require(checkpoints.cells.is_empty() && checkpoints.satisfied(0), "there are checkpoints")?;
        require(lattice.may_finish.contains(&true), "the piece may never finish")?;
        let slant = Slant::find(&lattice)?;
        let mut arriving = Recurrence::new(&lattice.steps, &slant);
        arriving.add_starts(lattice);
        arriving.add_goals(lattice);
        let mut onward = Recurrence::new(&reversed(&lattice.steps), &slant.turned());
        onward.start_at_goals(lattice);
        let over_the_map = |slant: Slant, recurrence| {
            let (rows, layers) = (0..slant.rows, 0..slant.layers());
            let course = Course {
                slant,
                recurrence,
                rows,
                layers,
                landmarks: Vec::new(),
                start_states: Vec::new(),
                // So that a sheet stays in the second cache.
                tallest: HEIGHTS.0,
            };
            Wavefront::along(lattice, tuning, course)
        };
        let (forward, backward) =
            (over_the_map(slant, arriving), over_the_map(slant.turned(), onward));
        let floats = LaneFloats::new(forward.depth().max(backward.depth()));
        Ok(Self { forward, backward, floats: floats.ok_or("rounding could spoil the digits")? })
    }

    /// For each cell, the share of the routes that pass it. `None` if there are no routes.
    pub fn shares(&self) -> Result<Option<Vec<f64>>> {
        let Self { forward, backward, floats } = self;
        let lattice = forward.lattice;
        let states = self.states_where(|state| lattice.lands(state as u32));
        let mut nodes = self.new_nodes(states.len(), 0, "finding where routes pass")?;
        let progress = Progress::new(
            lattice.limits.clone(),
            false,
            [(forward, Origin::Starts), (backward, Origin::Starts)],
        );
        let total = fill(forward, *floats, &progress, (&mut nodes, &states), |_, before| before)?;
        if total == Approx::default() {
            return Ok(None);
        }
        let share = floats.share_of(total);
        fill(backward, *floats, &progress, (&mut nodes, &states), move |before, after| {
            share(before, after).to_bits()
        })?;
        let (states, mut shares) =
            (states.len(), Vec::from_iter(nodes.into_iter().map(f64::from_bits)));
        if states > 1 {
            for cell in 0..shares.len() / states {
                // No route comes back to a cell, so only rounding could pass 1.
                shares[cell] = shares[cell * states..][..states].iter().sum::<f64>().min(1.0);
            }
            shares.truncate(shares.len() / states);
            shares.shrink_to_fit();
        }
        Ok(Some(shares))
    }

    /// For each cell, the routes that may end on it or, backward, those that begin on it. The lattice
    /// must have every cell for a goal and not stop there or, backward, have every cell for a start.
    pub fn table<A: Lanes<Value = u64>>(
        &self,
        arith: A,
        direction: Direction,
    ) -> Result<Vec<Whole<A>>> {
        let lattice = self.forward.lattice;
        let (engine, states) = match direction {
            Direction::Forward => {
                (&self.forward, self.states_where(|state| lattice.may_finish[state]))
            }
            Direction::Backward => (&self.backward, vec![lattice.first_state as usize]),
        };
        let mut nodes =
            self.new_nodes(states.len(), size_of::<Whole<A>>(), "filling this table")?;
        let progress = Progress::new(lattice.limits.clone(), false, [(engine, Origin::Starts)]);
        fill(engine, arith, &progress, (&mut nodes, &states), |_, count| count)?;
        let needs_room = direction == Direction::Backward && !lattice.first_body.is_empty();
        let sum = |(index, counts): (usize, &[u64])| {
            let mut sum = Whole::<A>::default();
            if !needs_room || lattice.may_start(lattice.grid.cell_at(index)) {
                counts.iter().for_each(|&count| arith.gather(&mut sum, count, 0));
            }
            sum
        };
        Ok(match states.len() {
            // Residues take the place of their nodes.
            1 => {
                nodes.into_iter().enumerate().map(|(index, count)| sum((index, &[count]))).collect()
            }
            states => nodes.chunks_exact(states).enumerate().map(sum).collect(),
        })
    }

    pub fn approximate_table(&self, direction: Direction) -> Result<Vec<Approx>> {
        self.table(self.floats, direction)
    }

    fn states_where(&self, holds: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.forward.recurrence.states).filter(|&state| holds(state)).collect()
    }

    /// A 0 for each cell in so many `states`, if they fit beside `cell_bytes` more for each cell.
    fn new_nodes(&self, states: usize, cell_bytes: usize, work: &str) -> Result<Vec<u64>> {
        let lattice = self.forward.lattice;
        let area = u128::from(lattice.grid.area());
        let pass_bytes = |engine: &Wavefront| {
            let sheets = engine.threads.min(engine.bands()) as u128
                * sheet::length(engine, states, LONG_PERIOD) as u128;
            engine.bytes(1) + 8 * sheets
        };
        let passes = pass_bytes(&self.forward).max(pass_bytes(&self.backward));
        lattice.limits.require_memory(passes + area * (8 * states + cell_bytes) as u128, work)?;
        lattice.limits.narrate(format_args!(
            "engine: wavefront, since the piece always advances, among walls alone"
        ));
        Ok(huge_pages::untouched(area as usize * states))
    }
}

/// Makes a pass, and replaces each of `nodes` that routes could reach with `update` of it and its
/// count. A cell has a node for each of the `kept` states.
fn fill<A: Lanes<Value = u64>>(
    engine: &Wavefront,
    arith: A,
    progress: &Progress,
    (nodes, kept): (&mut [u64], &[usize]),
    update: impl Fn(u64, u64) -> u64 + Copy + Send,
) -> Result<Whole<A>> {
    let (slant, states, level) = (engine.slant, kept.len(), engine.tuning.level);
    let two_rows = 2 * (slant.cols * states) as isize * if slant.mirrors_rows { -1 } else { 1 };
    let band_length = engine.height * slant.cols * states;
    let bands: Vec<&mut [u64]> = match slant.mirrors_rows {
        true => nodes.rchunks_mut(band_length).collect(),
        false => nodes.chunks_mut(band_length).collect(),
    };
    let readers = bands.into_iter().enumerate().map(|(band, nodes)| {
        let rows = engine.rows_of(band);
        let top = slant.row(rows.start).min(slant.row(rows.end - 1));
        let read = Box::new(move |sheet: &Sheet<u64>| {
            dispatch!(level, _ => sheet.for_each_line(
                #[inline(always)]
                |row, col, counts| {
                    let first = ((row - top) * slant.cols + col) * states;
                    let soon = nodes.get(first.wrapping_add_signed(two_rows)..).unwrap_or_default();
                    prefetch(&soon[..soon.len().min(counts.len())]);
                    for (node, &count) in nodes[first..].iter_mut().zip(counts) {
                        *node = update(*node, count);
                    }
                }
            ))
        });
        Reader { states: kept, read }
    });
    let pass = Pass { engine, arith, origin: Origin::Starts, period: LONG_PERIOD, progress };
    Ok(pass.run(None, readers.collect())?.to_goals)
}

/// Each move from its end to its beginning. Its end is open wherever routes go on from there.
fn reversed(steps: &[Vec<Step>]) -> Vec<Vec<Step>> {
    let mut reversed = vec![Vec::new(); steps.len()];
    for (from, steps) in steps.iter().enumerate() {
        for step in steps {
            let by = (-step.by.0, -step.by.1);
            let others = step.needs.iter().filter(|&&need| need != step.by).chain([&(0, 0)]);
            let needs = others.map(|need| (need.0 + by.0, need.1 + by.1)).collect();
            reversed[step.to as usize].push(Step { by, to: from as u32, needs, ..*step });
        }
    }
    reversed
}
