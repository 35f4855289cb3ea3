//! The vector engine, for a piece that always advances among walls: see `docs/wavefront.md`.

mod band;
mod counts;
mod crowds;
mod fields;
mod halves;
mod kernel;
mod landmarks;
mod masks;
mod outline;
mod pass;
mod progress;
mod recurrence;
mod sheet;
mod slant;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::dispatch;

use super::legs::{self, Origin};
use super::{Tuning, check_sums_fit};
use crate::plan::{Declined, Lattice, require};
use crate::{Result, Split};
pub(crate) use fields::Fields;
use landmarks::{Landmark, Listed};
use masks::TILE;
use outline::Outline;
use recurrence::Recurrence;
pub(super) use slant::Slant;

/// How many counts a band's ring aims to hold: 24 KiB, so that it stays in the first cache.
const BAND_COUNTS: usize = 3072;
/// A lower band spends its time between layers; a taller one leaves other threads idle for longer.
const HEIGHTS: (usize, usize) = (256, 768);
const MAX_KEPT_MASK_BYTES: u128 = 64 << 20;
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
    /// The most rows that a band should have.
    tallest: usize,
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
    /// The most layers in which one band has work.
    layers_a_band: usize,
    /// By band, then layer.
    landmarks: Vec<Landmark>,
    /// Those in which a start puts a route.
    start_states: Vec<usize>,
    threads: usize,
    /// Whether another engine runs beside this one, from the far end.
    is_half: bool,
    /// By band, then tile; empty unless several passes share them.
    kept_masks: Vec<OnceLock<Vec<u64>>>,
}

impl<'a> Wavefront<'a> {
    pub fn new(
        lattice: Lattice<'a>,
        tuning: Tuning,
        split: Option<Split>,
    ) -> std::result::Result<Self, Declined> {
        let waypoints = lattice.checkpoints.cells.len().max(MANY_WAYPOINTS);
        require(lattice.checkpoints.required < Some(waypoints), "there are many waypoints")?;
        legs::suffice(lattice, split)?;
        let (slant, listed) = (Slant::find(&lattice)?, Listed::new(lattice));
        let landmarks = landmarks::find(lattice, &slant, listed);
        let mut recurrence = Recurrence::new(&lattice.steps, &slant);
        if !listed.starts {
            recurrence.add_starts(lattice);
        }
        if !listed.goals {
            recurrence.add_goals(lattice);
        }
        let course = Course {
            slant,
            recurrence,
            rows: match slant.climbs(&lattice) {
                true => 0..slant.rows,
                false => listed.span(&landmarks, |landmark| landmark.row, slant.rows)?,
            },
            layers: listed.span(&landmarks, |landmark| landmark.layer, slant.layers())?,
            landmarks,
            start_states: vec![lattice.first_state as usize],
            tallest: HEIGHTS.1,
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
        let Course { slant, recurrence, rows, layers, mut landmarks, start_states, tallest } =
            course;
        let cached = BAND_COUNTS / (recurrence.layers * recurrence.states) / 64 * 64;
        // A move that climbs would need a later band first.
        let tallest =
            if recurrence.rows_below > 0 { rows.len() } else { cached.clamp(HEIGHTS.0, tallest) };
        let height = rows.len().div_ceil(rows.len().div_ceil(tallest)).next_multiple_of(64);
        landmarks.retain(|landmark| rows.contains(&landmark.row));
        landmarks.sort_by_key(|landmark| (landmark.row - rows.start) / height);
        let layers_a_band =
            (slant.skew * (height + recurrence.rows_above) + slant.cols).min(layers.len());
        let mut engine = Self {
            lattice,
            tuning,
            split: None,
            slant,
            recurrence,
            rows,
            layers,
            height,
            layers_a_band,
            landmarks,
            start_states,
            threads: if lattice.grid.area() < tuning.least_area_for_threads {
                1
            } else {
                lattice.limits.thread_count()
            },
            is_half: false,
            kept_masks: Vec::new(),
        };
        if outline::follows_walls(&engine) {
            let layers = |band| Outline::new(&engine, band).layers(&engine, Origin::Starts).len();
            engine.layers_a_band = (0..engine.bands()).map(layers).max().unwrap_or(0);
        }
        engine
    }

    /// The mirrored row and the layer where a pass from `origin` begins.
    fn corner(&self, origin: Origin) -> (usize, usize) {
        let Origin::Station(station) = origin else { return (self.rows.start, self.layers.start) };
        let cell = self.lattice.checkpoints.cells[station / self.recurrence.states];
        (self.slant.row(cell.row), self.slant.layer(cell))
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
            + landmarks::BYTES * (self.landmarks.len() + self.bands()) as u128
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

    /// At most: the first and the last may be partly used.
    fn tiles_a_band(&self) -> usize {
        self.layers_a_band / TILE + 2
    }

    fn tile_words(&self) -> usize {
        TILE * self.recurrence.masks.len() * (self.height / 64)
    }

    fn landmarks_in(&self, band: usize, layers: &Range<usize>) -> &[Landmark] {
        let key =
            |landmark: &Landmark| ((landmark.row - self.rows.start) / self.height, landmark.layer);
        let before =
            |layer| self.landmarks.partition_point(|landmark| key(landmark) < (band, layer));
        &self.landmarks[before(layers.start)..before(layers.end.max(layers.start))]
    }

    fn masks<'b>(
        &'b self,
        (band, outline): (usize, &Outline),
        tile: usize,
        scratch: &'b mut Vec<u64>,
    ) -> &'b [u64] {
        let fill = |mut masks: Vec<u64>| {
            masks.resize(self.tile_words(), 0);
            let source = (self.lattice, &self.slant, &self.recurrence.masks[..]);
            let part =
                (self.rows_of(band), outline.words_in(tile * TILE..(tile + 1) * TILE), tile * TILE);
            dispatch!(self.tuning.level, simd => masks::fill(simd, source, part, &mut masks));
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
}
