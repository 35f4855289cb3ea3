//! For a piece that always advances: bands of rows, each crossed by a front and followed by the next.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::channel;

use fearless_simd::Level;

use super::cells::{self, Cells, first_merit};
use super::counters::{self, Counters};
use super::dial::{Dial, Motion};
use super::front::{Found, Front, Seam, Shape};
use super::kernel::BLOCK;
use super::scheme::{Scheme, hull, overlap, span_of};
use super::tile::Tile;
use crate::arith::{Lanes, Whole};
use crate::engine::wavefront::Slant;
use crate::plan::{Carried, Declined, Places, require};
use crate::threads::run_jobs;
use crate::{Cell, Limits, Result};

/// Enough to spread a layer's overhead, and few enough that a tile stays in the second-level cache.
const ROWS_OF_CELLS: usize = 256;
/// Few, since each cell holds many counts. No move goes further.
const ROWS_OF_COUNTERS: usize = 64;
/// The band below hears from this one after so many layers.
const LAYERS_A_MESSAGE: usize = 128;

pub(super) struct Bands {
    shape: Shape,
    dial: Option<Dial>,
    /// Mirrored. They hold every route.
    rows: Range<usize>,
    layers: Range<usize>,
}

impl Bands {
    pub fn new(scheme: &Scheme) -> std::result::Result<Self, Declined> {
        let (board, slant) = (scheme.stencil.board(), Slant::find(&scheme.stencil)?);
        let dial = match scheme.stencil.carried {
            Carried::Counter(counter) => Some(Dial::new(counter, board)?),
            Carried::Clock(_) => return Err("a rule on each move reads the total"),
            Carried::Nothing | Carried::Score(_) => None,
        };
        let furthest = |way: fn((i64, i64)) -> i64| {
            board.offsets.iter().map(|&by| way(slant.of_move(by))).fold(0, i64::max) as usize
        };
        let (above, below) = (furthest(|(_, down)| down), furthest(|(_, down)| -down));
        let between = |key: &dyn Fn(Cell) -> usize, all: usize| {
            let span = |places: &Places| span_of(places, &board.grid, key).unwrap_or(0..all);
            overlap(&(span(&board.starts).start..all), &(0..span(&board.goals).end))
        };
        let rows = if below > 0 {
            0..slant.rows
        } else {
            between(&|cell| slant.row(cell.row), slant.rows)
        };
        let band_rows = match dial {
            _ if below > 0 => rows.len().next_multiple_of(BLOCK),
            Some(_) => ROWS_OF_COUNTERS,
            None => rows.len().clamp(1, ROWS_OF_CELLS).next_multiple_of(BLOCK),
        };
        let shape =
            Shape { slant, rows: band_rows, above, below, reach: furthest(|(layers, _)| layers) };
        let bands =
            Self { shape, dial, rows, layers: between(&|cell| slant.layer(cell), slant.layers()) };
        require(bands.fits_lanes(scheme, 64), "the score could be too large")?;
        let front = bands.dial.as_ref().map_or(0, |dial| counters::lengths(scheme, shape, dial).1);
        require(front < 1 << 30, "the counts of a layer would be too many")?;
        Ok(bands)
    }

    /// Whether lanes of `bits` hold every score.
    pub fn fits_lanes(&self, scheme: &Scheme, bits: usize) -> bool {
        let most = scheme.largest_amount().saturating_mul(self.layers.len() as u128 + 1);
        self.dial.is_some() || most < first_merit(bits) as u128 / 2
    }

    pub fn cells(&self) -> u64 {
        self.rows.len() as u64 * self.shape.slant.cols.min(self.layers.len()) as u64
    }

    /// No count is the end of a longer chain of additions.
    pub fn depth(&self, scheme: &Scheme) -> u64 {
        let spill = self.dial.iter().filter(|dial| dial.motion == Motion::StopsAtLast);
        let a_layer = scheme.fan_in() - 1 + spill.map(|dial| dial.rise as u64).sum::<u64>();
        let goals = LAYERS_A_MESSAGE * if self.dial.is_some() { self.shape.rows } else { 1 };
        a_layer * self.layers.len() as u64 + goals as u64 * scheme.fan_in()
    }

    /// What a pass holds once, and what each of its threads does, with values of `size` bytes.
    pub fn bytes(&self, scheme: &Scheme, size: usize) -> (u128, u128) {
        let (a_state, front) = match &self.dial {
            Some(dial) => counters::lengths(scheme, self.shape, dial),
            None => (2, cells::length(scheme, self.shape) as u128),
        };
        // However many bands run, the messages between them hold about two rows of the map.
        let seam_cells = if self.count() > 1 {
            2 * self.shape.above as u128 * self.shape.slant.cols.min(self.layers.len()) as u128
        } else {
            0
        };
        let seams = seam_cells * scheme.links.len() as u128 * a_state;
        (seams * size as u128, front * size as u128 + Tile::bytes(scheme.planes, self.shape.rows))
    }

    fn count(&self) -> usize {
        self.rows.len().div_ceil(self.shape.rows)
    }

    /// The layers with an open cell in `band`, or in the rows above that its moves come from.
    fn layers_of(&self, scheme: &Scheme, band: usize) -> Range<usize> {
        let (Shape { slant, rows, above, .. }, walls) = (self.shape, scheme.stencil.grid.walls());
        let top = self.rows.start + band * rows;
        let of_row = |row: usize| {
            let cols = slant.cols(walls.absent_span(slant.row(row)));
            slant.skew * row + cols.start..slant.skew * row + cols.end
        };
        let rows = overlap(&(top.saturating_sub(above)..top + rows), &self.rows);
        overlap(&rows.map(of_row).fold(0..0, hull), &self.layers)
    }

    pub fn pass<A: Lanes<Value: Into<u64>>>(
        &self,
        scheme: &Scheme,
        arith: A,
        (level, threads): (Level, usize),
        limits: &Limits,
    ) -> Result<Found<Whole<A>>> {
        let (count, done) = (self.count(), AtomicU64::new(0));
        let (mut from_above, mut layers_above) = (channel().1, 0..0);
        let mut layers_below = self.layers_of(scheme, 0);
        let jobs = (0..count).map(|band| {
            let next = if band + 1 < count { self.layers_of(scheme, band + 1) } else { 0..0 };
            let (layers, (sender, receiver)) =
                (std::mem::replace(&mut layers_below, next), channel());
            let incoming = overlap(&layers, &std::mem::replace(&mut layers_above, layers.clone()));
            let above = (std::mem::replace(&mut from_above, receiver), incoming);
            (band, Seam::new(above, (sender, overlap(&layers, &layers_below))), layers)
        });
        let found = run_jobs(threads, jobs, |(band, mut seam, layers)| {
            let mut front: Box<dyn Front<A>> = match &self.dial {
                Some(dial) => Box::new(Counters::new(scheme, self.shape, dial, arith, level)),
                None => Box::new(Cells::new(scheme, self.shape, arith, level)),
            };
            let mut tile = Tile::new(scheme, self.shape.slant, level, self.shape.rows);
            let mut found = Found::none();
            // In millionths of a band, so that bands of any length weigh the same.
            let share =
                |layer: usize| (layer - layers.start) as u64 * 1_000_000 / layers.len() as u64;
            for held in pieces(&layers, Tile::MOST_LAYERS) {
                let ends = tile.fill(self.rows.start + band * self.shape.rows, held.clone())?;
                for part in pieces(&held, LAYERS_A_MESSAGE) {
                    let bytes = tile.layers(part.start - held.start..part.end - held.start);
                    found = found
                        .join(front.advance(part.start, bytes, ends, &mut seam), &arith.whole());
                    seam.flush();
                    let before =
                        done.fetch_add(share(part.end) - share(part.start), Ordering::Relaxed);
                    limits.report(before, count as u64 * 1_000_000)?;
                }
            }
            Ok(found)
        })?;
        Ok(found.into_iter().fold(Found::none(), |all, one| all.join(one, &arith.whole())))
    }
}

fn pieces(whole: &Range<usize>, length: usize) -> impl Iterator<Item = Range<usize>> {
    whole.clone().step_by(length).map(move |first| first..whole.end.min(first + length))
}
