//! The front with a cell in each lane: a count for each state and, under a score, the best so far.

use std::ops::Range;
use std::slice::ChunksExact;

use fearless_simd::{Level, dispatch, prelude::*};

use super::front::{Found, Front, Seam, Shape};
use super::kernel::{Flow, Gain, Junction, Kernel, aligned_zeros, wrapped};
use super::scheme::{Gate, Link, Scheme};
use crate::arith::{Lanes, Whole};
use crate::plan::Carried;

/// Rows on each side of a band, as far as any move reaches.
const MARGIN: usize = 64;

/// The merit of a start, in lanes of `bits`. Where no route comes, merits begin from 0 and drift;
/// while gains stay below half of this, the two kinds never meet.
pub(super) const fn first_merit(bits: usize) -> i64 {
    1 << (bits - 2)
}

/// Its slots, each a band high, hold: the start's count, the routes that have ended, and each state
/// in each of the last few layers. Under a score, the merits of them all follow.
pub(super) struct Cells<'a, A: Lanes> {
    scheme: &'a Scheme<'a>,
    shape: Shape,
    arith: A,
    level: Level,
    store: Vec<A::Value>,
    aligned: Range<usize>,
    /// How far on from a count its merit lies.
    merits: Option<usize>,
    /// For each layer of the ring, as made for these `ends`.
    junctions: Vec<Vec<Junction<A::Value>>>,
    ends: Option<u8>,
}

const SOURCE: usize = 0;
const FINISH: usize = 1;

/// How many values the front holds.
pub(super) fn length(scheme: &Scheme, shape: Shape) -> usize {
    let parts = 1 + usize::from(matches!(scheme.stencil.carried, Carried::Score(_)));
    parts * (2 + (shape.reach + 1) * scheme.links.len()) * (shape.rows + 2 * MARGIN)
}

impl<'a, A: Lanes<Value: Into<u64>>> Cells<'a, A> {
    const FIRST_MERIT: i64 = first_merit(8 * size_of::<A::Value>());

    pub fn new(scheme: &'a Scheme<'a>, shape: Shape, arith: A, level: Level) -> Self {
        let mut store = Vec::new();
        let aligned = aligned_zeros(&mut store, length(scheme, shape));
        let merits =
            matches!(scheme.stencil.carried, Carried::Score(_)).then_some(aligned.len() / 2);
        let source = &mut store[aligned.start + MARGIN..];
        source[..shape.rows].fill(arith.one());
        if let Some(merits) = merits {
            source[merits..][..shape.rows].fill(wrapped(Self::FIRST_MERIT));
        }
        Self {
            scheme,
            shape,
            arith,
            level,
            store,
            aligned,
            merits,
            junctions: Vec::new(),
            ends: None,
        }
    }

    /// Where the band's first row lies in a slot.
    fn slot(&self, number: usize) -> usize {
        number * (self.shape.rows + 2 * MARGIN) + MARGIN
    }

    fn state(&self, layer: usize, state: usize) -> usize {
        self.slot(2 + layer % (self.shape.reach + 1) * self.scheme.links.len() + state)
    }

    /// One for each state, in order, and then any for the goals.
    fn junctions_of(&self, layer: usize, ends: u8) -> Vec<Junction<A::Value>> {
        let (scheme, Shape { slant, rows, reach, .. }) = (self.scheme, self.shape);
        let mask = |gate: Gate| gate.mask(0, rows);
        let inflow = |link: &Link| {
            let (back, down) = slant.of_move(link.by);
            let from = self.state(layer + reach + 1 - back as usize, link.from);
            let at = from.wrapping_add_signed(-down as isize);
            Flow { at, mask: link.gate.map(mask), gain: Gain::new(&link.amount, rows) }
        };
        let into_state = |(state, links): (usize, &Vec<Link>)| {
            let starts =
                ends & scheme.start.bit != 0 && state == scheme.stencil.first_state as usize;
            let start = starts.then(|| Flow::new(self.slot(SOURCE), Some(mask(scheme.start))));
            let (at, gain) = (self.state(layer, state), Gain::new(&scheme.landing_in(state), rows));
            let outflow = Flow { at, mask: scheme.open.map(mask), gain };
            Junction { inflows: links.iter().map(inflow).chain(start).collect(), outflow }
        };
        let finish = (ends & scheme.goal.bit != 0).then(|| {
            let ended = Flow::new(self.slot(FINISH), None);
            let ending = |state| Flow::new(self.state(layer, state), Some(mask(scheme.goal)));
            let inflows = scheme.finishing().map(ending).chain([ended.clone()]).collect();
            Junction { inflows, outflow: ended }
        });
        scheme.links.iter().enumerate().map(into_state).chain(finish).collect()
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        layers: ChunksExact<u8>,
        seam: &mut Seam<A::Value>,
    ) {
        let (Shape { rows, above, .. }, states) = (self.shape, self.scheme.links.len());
        let values = &mut self.store[self.aligned.clone()];
        let ring = self.junctions.iter().cycle().skip(first % self.junctions.len());
        for ((layer, bytes), junctions) in (first..).zip(layers).zip(ring) {
            // The rows above come first, so that the next layer need not wait for them to be stored.
            let is_shared = seam.incoming.contains(&layer);
            for top in tops(&junctions[..states], self.merits) {
                match is_shared {
                    true => seam.take(&mut values[top - above..top]),
                    false => values[top - above..top].fill(A::Value::default()),
                }
            }
            let mut kernel = Kernel { simd, arith: self.arith, values, bytes };
            for junction in junctions {
                match self.merits {
                    Some(merits) => kernel.best(junction, 0..rows, merits),
                    None => kernel.sum(junction, 0..rows),
                }
            }
            if seam.outgoing.contains(&layer) {
                for top in tops(&junctions[..states], self.merits) {
                    seam.give(&values[top + rows - above..top + rows]);
                }
            }
        }
    }

    /// Empties the slot of the routes that have ended.
    fn collect(&mut self) -> Found<Whole<A>> {
        let first = self.aligned.start + self.slot(FINISH);
        (first..first + self.shape.rows).fold(Found::none(), |found, at| {
            let mut lane = Found::none();
            self.arith.gather(&mut lane.count, std::mem::take(&mut self.store[at]), 0);
            if let Some(merits) = self.merits {
                let merit: u64 = std::mem::take(&mut self.store[at + merits]).into();
                if merit.abs_diff(Self::FIRST_MERIT as u64) >= Self::FIRST_MERIT as u64 / 2 {
                    return found;
                }
                lane.merit = Some(merit as i64 - Self::FIRST_MERIT);
            }
            found.join(lane, &self.arith.whole())
        })
    }
}

/// Where the counts that `junctions` make begin, and any merits.
#[inline(always)]
fn tops<V>(junctions: &[Junction<V>], merits: Option<usize>) -> impl Iterator<Item = usize> {
    let parts = 1 + usize::from(merits.is_some());
    (0..parts * junctions.len()).map(move |at| match merits {
        Some(merits) => junctions[at / 2].outflow.at + at % 2 * merits,
        None => junctions[at].outflow.at,
    })
}

impl<A: Lanes<Value: Into<u64>>> Front<A> for Cells<'_, A> {
    fn advance(
        &mut self,
        first: usize,
        layers: ChunksExact<u8>,
        ends: u8,
        seam: &mut Seam<A::Value>,
    ) -> Found<Whole<A>> {
        if self.ends.replace(ends) != Some(ends) {
            self.junctions =
                (0..=self.shape.reach).map(|layer| self.junctions_of(layer, ends)).collect();
        }
        dispatch!(self.level, simd => self.run(simd, first, layers, seam));
        if ends & self.scheme.goal.bit == 0 { Found::none() } else { self.collect() }
    }
}
