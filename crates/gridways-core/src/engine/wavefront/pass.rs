//! One sweep over the grid in one arithmetic: bands of rows, each feeding the one below.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use fearless_simd::{Simd, dispatch};

use super::band::{Band, Limb};
use super::masks::TILE;
use super::{Landmark, Wavefront};
use crate::Result;
use crate::arith::{Arith, Lanes, Whole};
use crate::engine::legs::{self, Leg, Origin};
use crate::threads::run_jobs;

pub(super) struct Pass<'a, A> {
    pub engine: &'a Wavefront<'a>,
    pub arith: A,
    pub origin: Origin,
    /// How many layers a limb goes on before it carries and the next limb has its turn.
    pub period: usize,
}

/// A band's last rows travel to the next band a period at a time, so that both can run at once. They
/// are indexed by limb, layer, row (from the last up) and state.
struct Neighbours<V> {
    above: Option<Receiver<Vec<V>>>,
    below: Option<Sender<Vec<V>>>,
}

/// What reached the landmarks of one band.
#[derive(Default)]
struct Arrivals<V> {
    at_stations: BTreeMap<usize, V>,
    at_goals: V,
}

impl<A: Lanes> Pass<'_, A> {
    /// The last band sends its last rows to `edge`.
    pub fn run(&self, mut edge: Option<Sender<Vec<A::Value>>>) -> Result<Leg<Whole<A>>> {
        let engine = self.engine;
        debug_assert!(TILE.is_multiple_of(self.period));
        debug_assert!(engine.recurrence.rows_below == 0 || engine.bands() == 1);
        let mut above = None;
        let links = (0..engine.bands()).map(move |band| {
            let (below, next) = (band + 1 < engine.bands()).then(channel).unzip();
            let below = below.or_else(|| edge.take());
            (band, Neighbours { above: std::mem::replace(&mut above, next), below })
        });
        let bands = run_jobs(
            engine.threads,
            links,
            |(band, link)| dispatch!(engine.tuning.level, simd => self.sweep_band(simd, band, link)),
        )?;
        let to_stations = vec![Whole::<A>::default(); legs::stations(engine.lattice)];
        let mut leg = Leg { to_stations, to_goals: Whole::<A>::default() };
        for band in bands {
            self.arith.whole().add(&mut leg.to_goals, &band.at_goals);
            band.at_stations
                .into_iter()
                .for_each(|(station, ways)| leg.to_stations[station] = ways);
        }
        Ok(leg)
    }

    /// The layers in which `band` has work, or rows from above to keep.
    pub fn layers(&self, band: usize) -> Range<usize> {
        let Wavefront { lattice, slant, recurrence, .. } = self.engine;
        let (rows, mut wanted) = (self.engine.rows_of(band), self.engine.layers.clone());
        if let Origin::Station(station) = self.origin {
            wanted.start = slant.layer(lattice.checkpoints.cells[station / recurrence.states]);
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
    ) -> Result<Arrivals<Whole<A>>> {
        let (engine, period, zero) = (self.engine, self.period, A::Value::default());
        let (states, shared) = (engine.recurrence.states, engine.recurrence.rows_above);
        let (layers, rows) = (self.layers(number), engine.rows_of(number));
        let band = Band::new(simd, self.arith, &engine.recurrence, engine.height);
        let (mut limbs, mut carries) = (vec![band.new_limb()], band.new_limb());
        let (mut arrivals, mut scratch, mut masks) = (Arrivals::default(), Vec::new(), &[][..]);
        let is_last = number + 1 == engine.bands();
        let first_wanted_below = if is_last { 0 } else { self.layers(number + 1).start / period };
        let shared_a_limb = period * states * shared;
        for turn in layers.start / period..layers.end.div_ceil(period) {
            let now = layers.start.max(turn * period)..layers.end.min((turn + 1) * period);
            if masks.is_empty() || now.start % TILE == 0 {
                masks = engine.masks(number, now.start / TILE, &mut scratch);
            }
            engine.report(now.len())?;
            let (landmarks, words) =
                (engine.landmarks_in(number, &now), self.words_in_use(&now, &rows));
            // A band that has ended, or failed, leaves only zeros.
            let mut from_above =
                link.above.as_ref().and_then(|above| above.recv().ok()).unwrap_or_default();
            let mut for_below = Vec::with_capacity((limbs.len() + 1) * shared_a_limb);
            let (mut index, mut must_carry) = (0, false);
            while index < limbs.len() || must_carry || index * shared_a_limb < from_above.len() {
                if index == limbs.len() {
                    engine.require_memory_for_limbs(index + 1)?;
                    limbs.push(band.new_limb());
                }
                from_above.resize(from_above.len().max((index + 1) * shared_a_limb), zero);
                for_below.resize((index + 1) * shared_a_limb, zero);
                let (limb, mut landmarks) = (&mut limbs[index], landmarks.iter().peekable());
                for layer in now.clone() {
                    let length = masks.len() / TILE;
                    band.advance(limb, &masks[layer % TILE * length..][..length], words.clone());
                    while let Some(landmark) = landmarks.next_if(|landmark| landmark.layer == layer)
                    {
                        self.visit(
                            landmark,
                            (&band, limb, index),
                            (landmark.row - rows.start) as isize,
                            &mut arrivals,
                        );
                    }
                    let first = index * shared_a_limb + (layer - turn * period) * states * shared;
                    for up in 0..shared {
                        for state in 0..states {
                            let at = first + up * states + state;
                            *band.count(limb, state, -1 - up as isize) = from_above[at];
                            for_below[at] =
                                *band.count(limb, state, (rows.len() - 1) as isize - up as isize);
                        }
                    }
                }
                must_carry = band.carry(self.arith, limb, &mut carries);
                index += 1;
            }
            if let Some(below) = &link.below
                && turn >= first_wanted_below
            {
                // The band below hangs up only if it has failed or has no more work.
                below.send(for_below).ok();
            }
        }
        Ok(arrivals)
    }

    /// The words whose rows meet `layers`. A row that has left the grid stays in use until the whole
    /// ring holds 0 for it.
    fn words_in_use(&self, layers: &Range<usize>, rows: &Range<usize>) -> Range<usize> {
        let Wavefront { slant, recurrence, .. } = self.engine;
        let left = layers.start.saturating_sub(slant.cols + recurrence.layers);
        let first = left.checked_div(slant.skew).unwrap_or(0).clamp(rows.start, rows.end);
        let end = layers
            .end
            .checked_div(slant.skew)
            .map_or(rows.end, |last| last + 1)
            .clamp(first, rows.end);
        (first - rows.start) / 64..(end - rows.start).div_ceil(64)
    }

    fn visit<S: Simd>(
        &self,
        landmark: &Landmark,
        (band, limb, index): (&Band<S, A>, &mut Limb<A::Value>, usize),
        row: isize,
        arrivals: &mut Arrivals<Whole<A>>,
    ) {
        let (lattice, arith, zero) = (self.engine.lattice, self.arith, A::Value::default());
        let one = if index == 0 { arith.one() } else { zero };
        if landmark.is_start && self.origin == Origin::Starts {
            for &state in &self.engine.start_states {
                arith.add(band.count(limb, state, row), &one);
            }
        }
        for (number, &may_finish) in lattice.may_finish.iter().enumerate() {
            let count = band.count(limb, number, row);
            if let Some(checkpoint) = landmark.checkpoint {
                let station = checkpoint * lattice.steps.len() + number;
                if *count != zero {
                    arith.gather(arrivals.at_stations.entry(station).or_default(), *count, index);
                }
                *count = if self.origin == Origin::Station(station) { one } else { zero };
            }
            let may_end = landmark.is_goal && may_finish;
            if may_end && *count != zero {
                arith.gather(&mut arrivals.at_goals, *count, index);
            }
            if lattice.stops_where(|| may_end) {
                *count = zero;
            }
        }
    }
}
