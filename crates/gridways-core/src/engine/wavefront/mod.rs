//! The vector engine, for a piece that always advances among walls: see `docs/wavefront.md`.

mod band;
mod halves;
mod kernel;
mod landmarks;
mod masks;
mod pass;
mod recurrence;
mod slant;

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::dispatch;
use num_bigint::BigUint;

use super::{Tuning, check_sums_fit, legs};
use crate::arith::{LaneFloats, Lanes, Limbs, Modulus, Product, SmallModulus, Whole};
use crate::plan::{Declined, Lattice, require};
use crate::{Approx, Result, Split};
use halves::Halves;
use landmarks::Landmark;
use masks::TILE;
use pass::Pass;
use recurrence::Recurrence;
pub(super) use slant::Slant;

/// How many counts a band's ring aims to hold: 24 KiB, so that it stays in the first cache.
const BAND_COUNTS: usize = 3072;
/// A lower band spends its time between layers; a taller one leaves other threads idle for longer.
const HEIGHTS: (usize, usize) = (256, 768);
const MAX_KEPT_MASK_BYTES: u128 = 64 << 20;
/// A landmark is handled by itself, so beyond these there may be only a few for each row and column.
const FEW_LANDMARKS: u64 = 1024;
const LANDMARK_BYTES: u128 = 64;
/// Waypoints cost a pass each here, and next to nothing in the plain sweep.
const MANY_WAYPOINTS: usize = 64;
/// For arithmetic that never carries: long enough to hide a message between bands.
const LONG_PERIOD: usize = 128;

/// Where a sweep goes; see [`Wavefront`].
struct Course {
    slant: Slant,
    recurrence: Recurrence,
    rows: Range<usize>,
    layers: Range<usize>,
    landmarks: Vec<Landmark>,
    start_states: Vec<usize>,
}

pub(crate) struct Wavefront<'a> {
    lattice: Lattice<'a>,
    tuning: Tuning,
    split: Option<Split>,
    slant: Slant,
    recurrence: Recurrence,
    /// The mirrored rows, and the layers, in which routes can be.
    rows: Range<usize>,
    layers: Range<usize>,
    /// Of a band: a multiple of 64.
    height: usize,
    /// By band, then layer.
    landmarks: Vec<Landmark>,
    /// Those in which a start puts a route.
    start_states: Vec<usize>,
    threads: usize,
    /// Whether another engine runs beside this one, from the far end.
    is_half: bool,
    /// By band, then tile; empty unless several passes share them.
    kept_masks: Vec<OnceLock<Vec<u64>>>,
    layers_done: AtomicU64,
}

impl<'a> Wavefront<'a> {
    pub fn new(
        lattice: Lattice<'a>,
        tuning: Tuning,
        split: Option<Split>,
    ) -> std::result::Result<Self, Declined> {
        let grid = &lattice.grid;
        let ends = lattice.starts.len(grid) + lattice.goals.len(grid);
        let is_sparse = ends <= FEW_LANDMARKS + 4 * (grid.rows() + grid.cols()) as u64;
        require(
            is_sparse && lattice.limits.fits(u128::from(ends) * LANDMARK_BYTES),
            "there are many starts or goals",
        )?;
        let waypoints = lattice.checkpoints.cells.len().max(MANY_WAYPOINTS);
        require(lattice.checkpoints.required < Some(waypoints), "there are many waypoints")?;
        legs::suffice(lattice, split)?;
        let slant = Slant::find(&lattice)?;
        let landmarks = landmarks::find(lattice, &slant);
        let span =
            |position| landmarks::span(&landmarks, position).ok_or("no goal follows a start");
        let course = Course {
            slant,
            recurrence: Recurrence::new(&lattice.steps, &slant),
            rows: match slant.climbs(&lattice) {
                true => 0..grid.rows(),
                false => span(|landmark| landmark.row)?,
            },
            layers: span(|landmark| landmark.layer)?,
            landmarks,
            start_states: vec![lattice.first_state as usize],
        };
        let mut engine = Self { split, ..Self::along(lattice, tuning, course) };
        let tiles = engine.bands() * engine.tiles_a_band();
        let kept_bytes = tiles as u128 * engine.tile_words() as u128 * 8;
        // They only save time, so they may take only an eighth of the limit.
        let may_keep = kept_bytes <= MAX_KEPT_MASK_BYTES && lattice.limits.fits(8 * kept_bytes);
        if may_keep && legs::stations(lattice) > 0 {
            engine.kept_masks.resize_with(tiles, OnceLock::new);
        }
        require(lattice.limits.fits(engine.bytes(1)), "its bands would not fit").map(|()| engine)
    }

    fn along(lattice: Lattice<'a>, tuning: Tuning, course: Course) -> Self {
        let Course { slant, recurrence, rows, layers, mut landmarks, start_states } = course;
        let cached = BAND_COUNTS / (recurrence.layers * recurrence.states) / 64 * 64;
        // A move that climbs would need a later band first.
        let tallest =
            if recurrence.rows_below > 0 { rows.len() } else { cached.clamp(HEIGHTS.0, HEIGHTS.1) };
        let height = rows.len().div_ceil(rows.len().div_ceil(tallest)).next_multiple_of(64);
        landmarks.retain(|landmark| rows.contains(&landmark.row));
        landmarks.sort_by_key(|landmark| (landmark.row - rows.start) / height);
        Self {
            lattice,
            tuning,
            split: None,
            slant,
            recurrence,
            rows,
            layers,
            height,
            landmarks,
            start_states,
            threads: if lattice.grid.area() < tuning.least_area_for_threads {
                1
            } else {
                lattice.limits.thread_count()
            },
            is_half: false,
            kept_masks: Vec::new(),
            layers_done: AtomicU64::new(0),
        }
    }

    pub fn modular(&self, modulus: Modulus) -> Result<Vec<u64>> {
        match SmallModulus::new(modulus.0) {
            Some(small) => self.count(small, LONG_PERIOD),
            None => self.count(modulus, LONG_PERIOD),
        }
    }

    /// `None` for a piece with so many moves that limbs would have no bits to spare.
    pub fn exact(&self) -> Option<Result<Vec<BigUint>>> {
        let (limbs, period) = self.limbs()?;
        // Counts are weighed as they grow; on a nearly open board their size is plain at once.
        let side = self.rows.len().min(self.slant.cols).min(self.layers.len());
        let is_open = self.lattice.grid.wall_count() < side as u64;
        let bits = side / period * self.recurrence.growth(period).ilog2() as usize / 2;
        let foreseen = if is_open { bits / limbs.bits as usize } else { 0 };
        Some(self.require_memory_for_limbs(foreseen).and_then(|()| {
            match Halves::new(self).and_then(|halves| halves.count(self.threads)) {
                Some(count) => Ok(vec![count?]),
                None => self.count(limbs, period),
            }
        }))
    }

    /// With the longest period between carries that they allow.
    fn limbs(&self) -> Option<(Limbs, usize)> {
        let spare = |period| Some((Limbs::growing(self.recurrence.growth(period))?, period));
        [16, 8, 4, 2, 1].into_iter().find_map(spare)
    }

    /// `None` where rounding could spoil the promised digits.
    pub fn approximate(&self) -> Option<Result<Vec<Approx>>> {
        let (layers, a_layer) = (self.layers.len(), self.recurrence.growth(1) - 1);
        let depth = a_layer.checked_mul(layers as u64)? + self.landmarks.len().min(layers) as u64;
        Some(self.count(LaneFloats::new(depth)?, LONG_PERIOD))
    }

    fn count<A: Lanes<Whole: Product>>(&self, arith: A, period: usize) -> Result<Vec<Whole<A>>> {
        legs::chain(&arith.whole(), self.lattice, self.split, |origin| {
            Pass { engine: self, arith, origin, period }.run(None)
        })
    }

    fn bytes(&self, limbs: usize) -> u128 {
        let Recurrence { states, rows_above, .. } = self.recurrence;
        // However many bands run, those between them hold about one row of the map.
        let between_bands = if self.bands() > 1 || self.is_half {
            self.tiles_a_band() * TILE * states * rows_above
        } else {
            0
        };
        let threads = self.threads.min(self.bands());
        let in_bands = threads as u128 * band::limb_length(&self.recurrence, self.height) as u128;
        let chained = legs::table_entries(self.lattice, self.split);
        let masks = (threads + self.kept_masks.len()) as u128 * self.tile_words() as u128;
        let words = limbs as u128 * (between_bands as u128 + in_bands + chained) + in_bands + masks;
        self.lattice.grid.bytes()
            + 8 * words
            + LANDMARK_BYTES * (self.landmarks.len() + self.bands()) as u128
    }

    fn require_memory_for_limbs(&self, limbs: usize) -> Result<()> {
        check_sums_fit(&self.lattice, self.bytes(if self.is_half { 2 * limbs } else { limbs }))
    }

    fn bands(&self) -> usize {
        self.rows.len().div_ceil(self.height)
    }

    fn rows_of(&self, band: usize) -> Range<usize> {
        let first = self.rows.start + band * self.height;
        first..self.rows.end.min(first + self.height)
    }

    fn layers_a_band(&self) -> usize {
        (self.slant.skew * self.height + self.slant.cols + self.recurrence.layers)
            .min(self.layers.len())
    }

    /// At most: the first and the last may be partly used.
    fn tiles_a_band(&self) -> usize {
        self.layers_a_band() / TILE + 2
    }

    fn tile_words(&self) -> usize {
        TILE * self.recurrence.rooms.len() * (self.height / 64)
    }

    fn landmarks_in(&self, band: usize, layers: &Range<usize>) -> &[Landmark] {
        let key =
            |landmark: &Landmark| ((landmark.row - self.rows.start) / self.height, landmark.layer);
        let before =
            |layer| self.landmarks.partition_point(|landmark| key(landmark) < (band, layer));
        &self.landmarks[before(layers.start)..before(layers.end.max(layers.start))]
    }

    fn masks<'b>(&'b self, band: usize, tile: usize, scratch: &'b mut Vec<u64>) -> &'b [u64] {
        let fill = |mut masks: Vec<u64>| {
            masks.resize(self.tile_words(), 0);
            let source = (self.lattice.grid.walls(), &self.slant, &self.recurrence.rooms[..]);
            dispatch!(self.tuning.level, simd => masks::fill(simd, source, (self.rows_of(band), tile * TILE), &mut masks));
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

    fn report(&self, layers: usize) -> Result<()> {
        let a_pass = self.bands() as u64 * self.layers_a_band() as u64;
        let done = self.layers_done.fetch_add(layers as u64, Ordering::Relaxed);
        self.lattice
            .limits
            .report(done, a_pass.saturating_mul(1 + legs::stations(self.lattice) as u64))
    }
}
