//! The vector engine, for a piece that always advances among walls.
//!
//! The cells of a slanted layer depend only on earlier layers, so a vector holds the counts of many
//! rows. Exact counts are rebuilt from one pass for each of many primes.

mod band;
mod masks;
mod pass;
mod recurrence;
mod slant;

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;

use super::legs::{self, Leg, Origin};
use crate::arith::{Ceiling, Modulus, SmallModulus, from_residues};
use crate::plan::Plan;
use crate::{Approx, Result, Split};
use masks::TILE;
use pass::Pass;
use recurrence::Recurrence;
use slant::{REACH, Slant};

/// What a band's layers may fill of the first-level cache, in counts of 4 bytes.
const BAND_COUNTS: usize = 6144;
const MAX_HEIGHT: usize = 2048;
const MAX_KEPT_MASK_BYTES: u128 = 256 << 20;
/// Below this many cells of work, starting a thread costs more than it saves. Tests want
/// threads on small maps too.
const CELLS_FOR_THREADS: u64 = if cfg!(test) { 1 } else { 4 << 20 };

/// A cell where a pass has more to do than add.
struct Landmark {
    layer: usize,
    /// Mirrored.
    row: usize,
    is_start: bool,
    is_goal: bool,
    checkpoint: Option<usize>,
}

pub(super) struct Wavefront<'a> {
    plan: &'a Plan,
    level: Level,
    slant: Slant,
    recurrence: Recurrence,
    /// Of a band: a multiple of 64.
    height: usize,
    /// By band, then layer.
    landmarks: Vec<Landmark>,
    /// From the first start to the last goal.
    layers: Range<usize>,
    /// The most threads for which there is memory.
    threads: usize,
    /// By band, then tile; empty if each pass makes its own.
    kept_masks: Vec<OnceLock<Vec<u64>>>,
    tiles_done: AtomicU64,
    passes: u64,
}

impl<'a> Wavefront<'a> {
    /// `None` where this engine does not apply, or does not fit in memory.
    pub fn new(plan: &'a Plan, level: Level, split: Option<Split>) -> Option<Self> {
        let (grid, states) = (&plan.grid, plan.steps.len());
        let ends = plan.starts.len(grid) + plan.goals.len(grid);
        // Waypoints cost a pass each here, and next to nothing in the plain sweep.
        let many_waypoints =
            plan.checkpoints.required >= Some(plan.checkpoints.cells.len().max(64));
        let is_crowded = ends > 1024 + 4 * (grid.rows() + grid.cols()) as u64;
        if is_crowded || many_waypoints || !legs::can_answer(plan, split) {
            return None;
        }
        let slant = Slant::find(plan)?;
        let recurrence = Recurrence::new(plan, &slant);
        let cached = (BAND_COUNTS / (recurrence.layers * states) / 64 * 64).clamp(256, MAX_HEIGHT);
        let bands = if slant.climbs(plan) { 1 } else { grid.rows().div_ceil(cached) };
        let height = grid.rows().div_ceil(bands).next_multiple_of(64);

        let between_bands =
            if bands > 1 { (grid.cols() + 3 * TILE) * recurrence.rows_above } else { 0 };
        let counts =
            states as u128 * (recurrence.layers * (height + 2 * REACH) + between_bands) as u128;
        let tile_bytes = (TILE * recurrence.rooms.len() * height / 8) as u128;
        let thread_bytes = counts * 8 + tile_bytes + bands as u128 * 64;
        let held = plan.bytes() + u128::from(ends) * 64;
        let fits = |threads: &usize| plan.limits.fits(held + *threads as u128 * thread_bytes);
        let threads = (1..=plan.limits.thread_count()).rev().find(fits)?;

        let landmarks = landmarks(plan, &slant, height);
        let first = landmarks.iter().filter(|mark| mark.is_start).map(|mark| mark.layer).min();
        let end = landmarks.iter().filter(|mark| mark.is_goal).map(|mark| mark.layer + 1).max();
        let mut engine = Self {
            plan,
            level,
            slant,
            recurrence,
            height,
            landmarks,
            layers: first.zip(end).map_or(0..0, |(first, end)| first..end),
            threads,
            kept_masks: Vec::new(),
            tiles_done: AtomicU64::new(0),
            passes: 1,
        };
        let tiles = engine.bands() * engine.tiles_a_band();
        let kept_bytes = tiles as u128 * tile_bytes;
        if kept_bytes <= MAX_KEPT_MASK_BYTES
            && plan.limits.fits(held + threads as u128 * thread_bytes + kept_bytes)
        {
            engine.kept_masks.resize_with(tiles, OnceLock::new);
        }
        Some(engine)
    }

    pub fn modular(mut self, split: Option<Split>, modulus: Modulus) -> Result<Vec<u64>> {
        self.passes = 1 + legs::stations(self.plan) as u64;
        if self.passes == 1 {
            self.kept_masks.clear();
        }
        self.residues(split, modulus, self.threads_for(1))
    }

    /// `None` for routes so long that no bound on their number can be kept.
    pub fn exact(mut self, split: Option<Split>) -> Option<Result<Vec<BigUint>>> {
        let bound = self.upper_bound(self.ceiling()?);
        Some(bound.and_then(|bound| {
            self.passes = bound.bits().div_ceil(31) * (1 + legs::stations(self.plan) as u64);
            self.tiles_done = AtomicU64::new(0);
            let threads = self.threads_for(self.passes);
            from_residues(bound.bits(), threads, &self.plan.limits, |prime| {
                self.residues(split, prime, 1)
            })
        }))
    }

    /// `None` with checkpoints, or where rounding could spoil the promised digits.
    pub fn approximate(mut self) -> Option<Result<Vec<Approx>>> {
        let ceiling = self.ceiling().filter(|ceiling| ceiling.error() < 5e-9)?;
        self.kept_masks.clear();
        let has_no_checkpoints =
            self.plan.checkpoints.cells.is_empty() && self.plan.checkpoints.satisfied(0);
        has_no_checkpoints.then(|| Ok(vec![self.upper_bound(ceiling)?]))
    }

    fn residues(&self, split: Option<Split>, modulus: Modulus, threads: usize) -> Result<Vec<u64>> {
        legs::chain(&modulus, self.plan, split, |origin: Origin| {
            match SmallModulus::new(modulus.0) {
                Some(arith) => {
                    let leg = Pass { engine: self, arith, origin: Some(origin) }.run(threads)?;
                    let to_stations = leg.to_stations.into_iter().map(u64::from).collect();
                    Ok(Leg { to_stations, to_goals: leg.to_goals.into() })
                }
                None => Pass { engine: self, arith: modulus, origin: Some(origin) }.run(threads),
            }
        })
    }

    fn ceiling(&self) -> Option<Ceiling> {
        let mut terms = vec![0; self.plan.steps.len()];
        self.recurrence.sums.iter().for_each(|sum| terms[sum.state] += sum.terms.len() as u64);
        let a_layer = terms.into_iter().max()?.saturating_sub(1);
        let at_landmarks = self.landmarks.len() * (1 + self.plan.steps.len()) + self.bands();
        Ceiling::new(a_layer.checked_mul(self.slant.layers() as u64)? + at_landmarks as u64)
    }

    fn upper_bound(&self, arith: Ceiling) -> Result<Approx> {
        let leg = Pass { engine: self, arith, origin: None }.run(self.threads_for(4))?;
        Ok(arith.approx(leg.to_goals))
    }

    fn threads_for(&self, passes: u64) -> usize {
        if self.plan.grid.area().saturating_mul(passes) <= CELLS_FOR_THREADS {
            1
        } else {
            self.threads
        }
    }

    fn bands(&self) -> usize {
        self.slant.rows.div_ceil(self.height)
    }

    fn rows(&self, band: usize) -> Range<usize> {
        band * self.height..self.slant.rows.min((band + 1) * self.height)
    }

    /// At most.
    fn tiles_a_band(&self) -> usize {
        (self.slant.skew * self.height + self.slant.cols + self.recurrence.layers) / TILE + 2
    }

    fn landmarks(&self, band: usize, first_layer: usize) -> &[Landmark] {
        let before =
            |key| self.landmarks.partition_point(|mark| (mark.row / self.height, mark.layer) < key);
        &self.landmarks[before((band, first_layer))..before((band + 1, 0))]
    }

    fn masks<'b>(&'b self, band: usize, tile: usize, scratch: &'b mut Vec<u64>) -> &'b [u64] {
        let fill = |mut masks: Vec<u64>| {
            masks.resize(TILE * self.recurrence.rooms.len() * self.height / 64, 0);
            let source = (self.plan.grid.walls(), &self.slant, &self.recurrence.rooms[..]);
            dispatch!(self.level, simd => masks::fill(simd, source, (self.rows(band), tile * TILE), &mut masks));
            masks
        };
        match self.kept_masks.get(band * self.tiles_a_band() + tile % self.tiles_a_band()) {
            Some(kept) => kept.get_or_init(|| fill(Vec::new())),
            None => {
                *scratch = fill(std::mem::take(scratch));
                scratch
            }
        }
    }

    fn report_tile(&self) -> Result<()> {
        let tiles = (self.bands() * (self.tiles_a_band() - 1)) as u64;
        let done = self.tiles_done.fetch_add(1, Ordering::Relaxed);
        self.plan.limits.report(done, tiles.saturating_mul(self.passes))
    }
}

fn landmarks(plan: &Plan, slant: &Slant, height: usize) -> Vec<Landmark> {
    let ends = plan.starts.cells(&plan.grid).chain(plan.goals.cells(&plan.grid));
    let cells = ends.chain(plan.checkpoints.cells.iter().copied());
    let landmark = |cell| Landmark {
        layer: slant.layer(cell),
        row: slant.row(cell.row),
        is_start: plan.start_at(cell).is_some(),
        is_goal: plan.goals.contains(cell),
        checkpoint: plan.checkpoints.number_of(cell),
    };
    let mut landmarks: Vec<Landmark> =
        cells.filter(|&cell| plan.grid.is_open(cell)).map(landmark).collect();
    landmarks.sort_unstable_by_key(|mark| (mark.row / height, mark.layer, mark.row));
    landmarks.dedup_by_key(|mark| (mark.layer, mark.row));
    landmarks
}
