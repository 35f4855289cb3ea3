//! The front with a counter's values in the lanes. It first works out where each cell of a layer
//! gets its counts from, and then adds them cell by cell, so that none waits for the one before.

mod ring;
mod trace;

use std::slice::ChunksExact;

use fearless_simd::{Level, dispatch, prelude::*};

use self::ring::{Ring, Slot};
use self::trace::{Busy, Sum};
use super::dial::{Dial, Motion, Shift};
use super::front::{Found, Front, Seam, Shape};

use super::scheme::{Gate, Link, Scheme};
use crate::arith::{Lanes, Whole};

/// The lanes of the widest vector.
const MOST_LANES: usize = 16;

/// How many cells earlier in the work a link's move begins.
fn distance(link: &Link, shape: Shape) -> usize {
    let (back, down) = shape.slant.of_move(link.by);
    (back * shape.height() as i64 + down) as usize
}

/// Enough for a whole layer, and for the furthest move.
fn cells_on_ring(scheme: &Scheme, shape: Shape) -> usize {
    1 + scheme
        .links
        .iter()
        .flatten()
        .map(|link| distance(link, shape))
        .fold(shape.height(), usize::max)
}

/// At most so many values are in a slot, and in the front.
pub(super) fn lengths(scheme: &Scheme, shape: Shape, dial: &Dial) -> (u128, u128) {
    let slot = Slot::new(dial, MOST_LANES).length as u128;
    (slot, slot * (cells_on_ring(scheme, shape) as u128 * scheme.links.len() as u128 + 2))
}

/// A way into a state: a link, or else a start.
struct Wire<'a> {
    link: Option<&'a Link>,
    gate: Gate,
    shift: Shift,
}

pub(super) struct Counters<'a, A: Lanes> {
    scheme: &'a Scheme<'a>,
    shape: Shape,
    dial: &'a Dial,
    arith: A,
    level: Level,
    /// Into each state.
    wires: Vec<Vec<Wire<'a>>>,
    ring: Ring<A>,
    /// The slot of the first state of the layer's first cell, in the margin above the band.
    top: usize,
    /// Not 0 where a route comes, by recent layer, state and row. Other slots are neither written nor read.
    reached: Vec<u8>,
    /// For each wire that carries a route in this layer, the source of each row.
    sources: Vec<u32>,
    busy: Vec<Busy>,
    /// In the order that the ring needs: cell by cell.
    sums: Vec<Sum>,
}

impl<'a, A: Lanes> Counters<'a, A> {
    pub fn new(
        scheme: &'a Scheme<'a>,
        shape: Shape,
        dial: &'a Dial,
        arith: A,
        level: Level,
    ) -> Self {
        fn lanes<S: Simd, A: Lanes>(_: S) -> usize {
            A::Vector::<S>::LEN
        }
        let (slot, states) =
            (Slot::new(dial, dispatch!(level, simd => lanes::<_, A>(simd))), scheme.links.len());
        let wires_into = |state: usize| {
            let landing = scheme.landing_in(state);
            let links = scheme.links[state].iter().map(|link| Wire {
                link: Some(link),
                gate: link.gate.or(scheme.open).expect("a link without a gate needs open cells"),
                shift: dial.shift_by(link.amount.plus(&landing)),
            });
            let is_first = state == scheme.stencil.first_state as usize;
            let start = is_first.then(|| Wire {
                link: None,
                gate: scheme.start,
                shift: dial.shift_by(landing.clone()),
            });
            links.chain(start).collect()
        };
        Self {
            scheme,
            shape,
            dial,
            arith,
            level,
            wires: (0..states).map(wires_into).collect(),
            ring: Ring::new(arith, dial, slot, cells_on_ring(scheme, shape) * states),
            top: 0,
            reached: vec![0; (shape.reach + 1) * states * shape.height()],
            sources: Vec::new(),
            busy: Vec::new(),
            sums: Vec::new(),
        }
    }

    /// Where `reached` has the first row of the margin.
    fn flags(&self, layer: usize, state: usize) -> usize {
        (layer % (self.shape.reach + 1) * self.wires.len() + state) * self.shape.height()
    }

    /// The slot of a state in this layer; `row` counts from the margin's first.
    #[inline(always)]
    fn slot(&self, row: usize, state: usize) -> usize {
        self.ring.wrapped(self.top + (row * self.wires.len() + state) * self.ring.slot.length)
    }

    /// The slots of the first states of the band's cells in this layer.
    #[inline(always)]
    fn cells(&self) -> impl Iterator<Item = u32> + Clone + use<A> {
        let (first, end) = (self.slot(self.shape.above, 0) as u32, self.ring.end as u32);
        let a_cell = (self.wires.len() * self.ring.slot.length) as u32;
        let unwrapped = (0..self.shape.rows as u32).map(move |row| first + row * a_cell);
        unwrapped.map(move |cell| cell.min(cell.wrapping_sub(end)))
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S) {
        let (cells, adder) = (self.cells(), self.ring.adder(simd));
        let sums = self.sums.iter().filter(|sum| sum.is_wanted);
        if self.dial.motion == Motion::Swaps {
            for sum in sums {
                adder.add_swapped(sum.onto, sum.sources[0], sum.sources[1]);
            }
        } else {
            for sum in sums {
                adder.add(sum.onto, sum.sources[0], sum.sources[1]);
            }
        }
        for busy in &self.busy {
            let slot = busy.slot;
            adder.settle(cells.clone().map(move |cell| cell + slot), self.dial);
        }
    }

    fn receive(&mut self, layer: usize, seam: &mut Seam<A::Value>) {
        for row in 0..self.shape.above {
            for state in 0..self.wires.len() {
                let (flag, mut is_reached) =
                    (self.flags(layer, state) + row, [A::Value::default()]);
                if seam.incoming.contains(&layer) {
                    seam.take(&mut is_reached);
                }
                self.reached[flag] = u8::from(is_reached[0] != A::Value::default());
                if self.reached[flag] != 0 {
                    seam.take(self.ring.whole(self.slot(row, state)));
                }
            }
        }
    }

    fn send(&mut self, layer: usize, seam: &mut Seam<A::Value>) {
        for row in self.shape.rows..self.shape.rows + self.shape.above {
            for state in 0..self.wires.len() {
                let is_reached = self.reached[self.flags(layer, state) + row] != 0;
                seam.give(&[is_reached.into()]);
                seam.give(if is_reached { self.ring.whole(self.slot(row, state)) } else { &[] });
            }
        }
    }

    /// Adds the counts of the layer's goals to `ended`.
    #[inline(always)]
    fn finish(&self, layer: usize, bytes: &[u8], ended: &mut [A::Value]) {
        let (Shape { rows, above, .. }, goal) = (self.shape, self.scheme.goal);
        for row in (0..rows).filter(|row| bytes[goal.plane * rows + row] & goal.bit != 0) {
            for state in self.scheme.finishing() {
                if self.reached[self.flags(layer, state) + above + row] != 0 {
                    for (sum, count) in
                        ended.iter_mut().zip(self.ring.counts(self.slot(above + row, state)))
                    {
                        self.arith.add(sum, count);
                    }
                }
            }
        }
    }
}

impl<A: Lanes> Front<A> for Counters<'_, A> {
    fn advance(
        &mut self,
        first: usize,
        layers: ChunksExact<u8>,
        ends: u8,
        seam: &mut Seam<A::Value>,
    ) -> Found<Whole<A>> {
        let has_goals = ends & self.scheme.goal.bit != 0;
        let mut ended = vec![A::Value::default(); if has_goals { self.dial.len() } else { 0 }];
        for (layer, bytes) in (first..).zip(layers) {
            self.receive(layer, seam);
            dispatch!(self.level, _ => self.trace(layer, bytes));
            dispatch!(self.level, _ => self.list_sums());
            dispatch!(self.level, simd => self.add(simd));
            if has_goals {
                dispatch!(self.level, _ => self.finish(layer, bytes, &mut ended));
            }
            if seam.outgoing.contains(&layer) {
                self.send(layer, seam);
            }
            self.top = self.slot(self.shape.height(), 0);
        }
        let mut found = Found::none();
        for (count, _) in
            ended.into_iter().zip(&self.dial.accepted).filter(|(_, is_accepted)| **is_accepted)
        {
            self.arith.gather(&mut found.count, count, 0);
        }
        found
    }
}
