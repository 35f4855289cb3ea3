//! One sweep over the grid in one arithmetic: bands of rows, each feeding the one below.

use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use fearless_simd::{Simd, dispatch};

use super::band::Band;
use super::masks::TILE;
use super::{Landmark, Wavefront};
use crate::Result;
use crate::arith::Lanes;
use crate::engine::legs::{self, Leg, Origin};
use crate::threads::run_jobs;

pub(super) struct Pass<'a, A> {
    pub engine: &'a Wavefront<'a>,
    pub arith: A,
    /// `None` sweeps from the starts as if there were no checkpoints.
    pub origin: Option<Origin>,
}

/// A band's last rows travel to the next band a tile at a time, so that both can run at once.
struct Neighbours<V> {
    above: Option<Receiver<Vec<V>>>,
    below: Option<Sender<Vec<V>>>,
}

/// What reached the landmarks of one band.
#[derive(Default)]
struct Arrivals<V> {
    at_stations: Vec<(usize, V)>,
    at_goals: V,
}

impl<A: Lanes> Pass<'_, A> {
    pub fn run(&self, threads: usize) -> Result<Leg<A::Value>> {
        let engine = self.engine;
        let mut above = None;
        let links = (0..engine.bands()).map(move |band| {
            let (below, next) = (band + 1 < engine.bands()).then(channel).unzip();
            (band, Neighbours { above: std::mem::replace(&mut above, next), below })
        });
        let bands = run_jobs(
            threads,
            links,
            |(band, link)| dispatch!(engine.level, simd => self.sweep_band(simd, band, link)),
        )?;
        let zero = A::Value::default();
        let mut leg = Leg { to_stations: vec![zero; legs::stations(engine.plan)], to_goals: zero };
        for band in bands {
            self.arith.add(&mut leg.to_goals, &band.at_goals);
            band.at_stations
                .into_iter()
                .for_each(|(station, ways)| leg.to_stations[station] = ways);
        }
        Ok(leg)
    }

    /// The layers in which `band` has work, or rows from above to keep.
    fn layers(&self, band: usize) -> Range<usize> {
        let Wavefront { plan, slant, recurrence, .. } = self.engine;
        let (rows, mut wanted) = (self.engine.rows(band), self.engine.layers.clone());
        if let Some(Origin::Station(station)) = self.origin {
            wanted.start = slant.layer(plan.checkpoints.cells[station / plan.steps.len()]);
        }
        let first = (slant.skew * rows.start).saturating_sub(recurrence.layers);
        first.max(wanted.start)..(slant.skew * (rows.end - 1) + slant.cols).min(wanted.end)
    }

    #[inline(always)]
    fn sweep_band<S: Simd>(
        &self,
        simd: S,
        number: usize,
        link: Neighbours<A::Value>,
    ) -> Result<Arrivals<A::Value>> {
        let engine = self.engine;
        let (recurrence, height, states) =
            (&engine.recurrence, engine.height, engine.plan.steps.len());
        let (layers, rows) = (self.layers(number), engine.rows(number));
        let mut landmarks = engine.landmarks(number, layers.start).iter().peekable();
        let mut band = Band::new(height, states, recurrence.layers);
        let (mut arrivals, mut scratch) = (Arrivals::default(), Vec::new());
        let (zero, shared) = (A::Value::default(), recurrence.rows_above);
        let mut words = 0..0;
        for tile in layers.start / TILE..layers.end.div_ceil(TILE) {
            engine.report_tile()?;
            // A band that has ended, or failed, leaves only zeros.
            let from_above = link
                .above
                .as_ref()
                .map(|above| above.recv().unwrap_or_else(|_| vec![zero; TILE * states * shared]));
            let below =
                link.below.as_ref().filter(|_| tile >= self.layers(number + 1).start / TILE);
            let mut for_below = below.map(|_| vec![zero; TILE * states * shared]);
            let masks = engine.masks(number, tile, &mut scratch);
            let masks_a_layer = masks.len() / TILE;
            for layer in layers.start.max(tile * TILE)..layers.end.min((tile + 1) * TILE) {
                words = self.words_in_use(words, layer, &rows);
                let masks = &masks[layer % TILE * masks_a_layer..];
                band.advance((simd, self.arith), recurrence, masks, words.clone());
                while let Some(landmark) = landmarks.next_if(|landmark| landmark.layer == layer) {
                    self.visit(
                        landmark,
                        &mut band,
                        (landmark.row - rows.start) as isize,
                        &mut arrivals,
                    );
                }
                for state in 0..states {
                    for up in 1..=shared {
                        let index = (layer % TILE * states + state) * shared + up - 1;
                        if let Some(counts) = &from_above {
                            *band.count(state, -(up as isize)) = counts[index];
                        }
                        if let Some(counts) = &mut for_below {
                            counts[index] = *band.count(state, (height - up) as isize);
                        }
                    }
                }
            }
            // The band below hangs up only if it has failed or has no more work.
            below.zip(for_below).map(|(below, counts)| below.send(counts));
        }
        Ok(arrivals)
    }

    /// Slides `words` on to those whose rows meet `layer`. A row that has left the grid stays in use
    /// until the whole ring of layers holds 0 for it.
    #[inline(always)]
    fn words_in_use(
        &self,
        mut words: Range<usize>,
        layer: usize,
        rows: &Range<usize>,
    ) -> Range<usize> {
        let Wavefront { slant, recurrence, .. } = self.engine;
        let first_layer = |word: usize| slant.skew * (rows.start + 64 * word);
        while 64 * words.end < rows.len() && first_layer(words.end) <= layer {
            words.end += 1;
        }
        while words.start < words.end
            && first_layer(words.start + 1) + slant.cols + recurrence.layers <= layer
        {
            words.start += 1;
        }
        words
    }

    fn visit(
        &self,
        landmark: &Landmark,
        band: &mut Band<A::Value>,
        row: isize,
        arrivals: &mut Arrivals<A::Value>,
    ) {
        let (plan, arith) = (self.engine.plan, self.arith);
        if landmark.is_start && matches!(self.origin, None | Some(Origin::Starts)) {
            arith.add(band.count(plan.piece.start(), row), &arith.one());
        }
        for (number, state) in plan.piece.states().iter().enumerate() {
            let count = band.count(number, row);
            if let Some((checkpoint, origin)) = landmark.checkpoint.zip(self.origin) {
                let station = checkpoint * plan.steps.len() + number;
                arrivals.at_stations.push((station, std::mem::take(count)));
                if origin == Origin::Station(station) {
                    *count = arith.one();
                }
            }
            if landmark.is_goal && state.may_finish() {
                arith.add(&mut arrivals.at_goals, count);
                if plan.stop_at_goal {
                    *count = A::Value::default();
                }
            }
        }
    }
}
