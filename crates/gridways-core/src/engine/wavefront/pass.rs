//! One sweep over the grid in one arithmetic: bands of rows, each feeding the one below.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::sync::mpsc::{IntoIter, Sender, channel};

use fearless_simd::{Simd, dispatch};

use super::band::{Band, Limb};
use super::masks::TILE;
use super::outline::Outline;
use super::progress::Progress;
use super::sheet::{Reader, Sheet};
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
    pub progress: &'a Progress,
}

/// A band's last rows travel to the next band a period at a time, so that both can run at once.
pub(super) struct Parcel<V> {
    /// Which period they are of.
    pub turn: usize,
    /// By limb, layer, row (from the last up) and state.
    pub counts: Vec<V>,
}

/// Where a band's counts come from and go.
struct Links<'a, V> {
    above: Option<Peekable<IntoIter<Parcel<V>>>>,
    below: Option<Sender<Parcel<V>>>,
    reader: Option<Reader<'a, V>>,
}

impl<V> Links<'_, V> {
    /// Empty for zeros, which are all that a band has before it begins and after it ends or fails.
    fn receive(&mut self, turn: usize) -> Vec<V> {
        let Some(above) = &mut self.above else { return Vec::new() };
        while above.next_if(|parcel| parcel.turn < turn).is_some() {}
        above.next_if(|parcel| parcel.turn == turn).map_or(Vec::new(), |parcel| parcel.counts)
    }
}

/// What reached the landmarks of one band.
#[derive(Default)]
struct Arrivals<V> {
    at_stations: BTreeMap<usize, V>,
    at_goals: V,
}

impl<A: Lanes> Pass<'_, A> {
    /// The last band sends its last rows to `edge`. There is a reader for each band, or none.
    pub fn run(
        &self,
        mut edge: Option<Sender<Parcel<A::Value>>>,
        readers: Vec<Reader<A::Value>>,
    ) -> Result<Leg<Whole<A>>> {
        let engine = self.engine;
        debug_assert!(TILE.is_multiple_of(self.period));
        debug_assert!(engine.recurrence.rows_below == 0 || engine.bands() == 1);
        let (mut above, mut readers) = (None, readers.into_iter());
        let links = (0..engine.bands()).map(move |band| {
            let (below, next) = (band + 1 < engine.bands()).then(channel).unzip();
            let below = below.or_else(|| edge.take());
            let above =
                std::mem::replace(&mut above, next).map(|above| above.into_iter().peekable());
            (band, Links { above, below, reader: readers.next() })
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

    #[inline(always)]
    fn sweep_band<S: Simd>(
        &self,
        simd: S,
        number: usize,
        mut links: Links<A::Value>,
    ) -> Result<Arrivals<Whole<A>>> {
        let (engine, period, zero) = (self.engine, self.period, A::Value::default());
        let (recurrence, rows) = (&engine.recurrence, engine.rows_of(number));
        let (states, shared) = (recurrence.states, recurrence.rows_above);
        let outline = Outline::new(engine, number);
        let layers = outline.layers(engine, self.origin);
        let band = Band::new(simd, self.arith, recurrence, engine.height);
        let (mut limbs, mut carries) = (vec![band.new_limb()], band.new_limb());
        let kept = links.reader.as_ref().map(|reader| reader.states);
        let mut sheet = kept.map(|kept| Sheet::new(engine, number, kept.len(), period));
        let (mut arrivals, mut scratch, mut masks) = (Arrivals::default(), Vec::new(), &[][..]);
        let (shared_a_limb, masks_a_layer) = (period * states * shared, engine.tile_words() / TILE);
        for turn in layers.start / period..layers.end.div_ceil(period) {
            let now = layers.start.max(turn * period)..layers.end.min((turn + 1) * period);
            if masks.is_empty() || now.start % TILE == 0 {
                masks = engine.masks((number, &outline), now.start / TILE, &mut scratch);
            }
            self.progress.advance(engine, self.origin, number, &now)?;
            // A word stays in use after its last open cell, until the whole ring holds 0 for it.
            let words = outline.words_in(now.start.saturating_sub(recurrence.layers)..now.end);
            if let Some(sheet) = &mut sheet {
                sheet.turn_to(now.clone(), 64 * words.start..rows.len().min(64 * words.end));
            }
            let (landmarks, mut from_above) =
                (engine.landmarks_in(number, &now), links.receive(turn));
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
                    let masks = &masks[layer % TILE * masks_a_layer..][..masks_a_layer];
                    band.advance(limb, masks, words.clone());
                    if self.origin == Origin::Starts {
                        band.serve(&recurrence.before_landmarks, (limb, index), masks);
                    }
                    while let Some(landmark) = landmarks.next_if(|landmark| landmark.layer == layer)
                    {
                        let row = (landmark.row - rows.start) as isize;
                        self.visit(landmark, (&band, limb, index), row, &mut arrivals);
                    }
                    if let Some((sheet, kept)) = sheet.as_mut().zip(kept) {
                        for (at, &state) in kept.iter().enumerate() {
                            sheet.write(layer, at, band.planes(limb, state).0);
                        }
                    }
                    band.serve(&recurrence.after_landmarks, (limb, index), masks);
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
            if let Some(below) = &links.below {
                // The band below hangs up only if it has failed or has no more work.
                below.send(Parcel { turn, counts: for_below }).ok();
            }
            if let Some((reader, sheet)) = links.reader.as_mut().zip(sheet.as_ref()) {
                (reader.read)(sheet);
            }
        }
        for (index, limb) in limbs.iter_mut().enumerate() {
            for &total in band.planes(limb, 0).1.iter().filter(|&&total| total != zero) {
                self.arith.gather(&mut arrivals.at_goals, total, index);
            }
        }
        Ok(arrivals)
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
