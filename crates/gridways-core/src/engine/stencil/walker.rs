//! The counts on one strand of cells, which go on a move at a time from the starts or from the goals.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::kernel::{BLOCK, Flow, Junction, Kernel, aligned_zeros};
use super::scheme::{Gate, Scheme, hull, overlap};
use super::weave::Weave;
use crate::arith::Lanes;
use crate::{Direction, Limits, Result};

/// So many moves pass between looks at whether any route is left.
const MOVES_BETWEEN_LOOKS: u64 = 64;

/// Its slots, each a strand long, hold each state after an even number of moves, each after an odd
/// number, and the routes that have ended.
pub(super) struct Walker<'a, A: Lanes> {
    scheme: &'a Scheme<'a>,
    weave: &'a Weave,
    bytes: Cow<'a, [u8]>,
    arith: A,
    level: Level,
    direction: Direction,
    /// How many moves from the start the counts are.
    moves: u64,
    store: Vec<A::Value>,
    aligned: Range<usize>,
    /// Holds each place of a strand that has had a count.
    busy: Range<usize>,
}

impl<'a, A: Lanes> Walker<'a, A> {
    /// The goals are `length` moves from the starts.
    pub fn new(
        (scheme, weave, bytes): (&'a Scheme<'a>, &'a Weave, &'a [u8]),
        (arith, level): (A, Level),
        direction: Direction,
        length: u64,
    ) -> Self {
        let (moves, gate, states) = match direction {
            Direction::Forward => (0, scheme.start, vec![scheme.stencil.first_state as usize]),
            Direction::Backward => (length, scheme.goal, scheme.finishing().collect()),
        };
        let mut store = Vec::new();
        let aligned = aligned_zeros(&mut store, (2 * scheme.links.len() + 1) * weave.padded());
        let mut walker = Self {
            scheme,
            weave,
            bytes: bytes.into(),
            arith,
            level,
            direction,
            moves,
            store,
            aligned,
            busy: 0..0,
        };
        let mask = weave.mask(gate, moves);
        for place in (0..weave.length).filter(|place| bytes[mask.at + place] & mask.bit != 0) {
            for &state in &states {
                let at = walker.aligned.start + walker.slot(moves, state) + place;
                walker.store[at] = arith.one();
            }
            walker.busy = hull(walker.busy, place..place + 1);
        }
        walker
    }

    fn slot(&self, moves: u64, state: usize) -> usize {
        ((moves % 2) as usize * self.scheme.links.len() + state) * self.weave.padded()
            + self.weave.margin
    }

    fn last_slot(&self) -> usize {
        self.slot(0, 2 * self.scheme.links.len())
    }

    /// What has been collected.
    pub fn ended(&self) -> &[A::Value] {
        &self.store[self.aligned.start + self.last_slot()..][..self.weave.length]
    }

    /// Of every state.
    pub fn counts(&self) -> &[A::Value] {
        let first = self.aligned.start + self.slot(self.moves, 0) - self.weave.margin;
        &self.store[first..][..self.scheme.links.len() * self.weave.padded()]
    }

    /// Makes one move, with `share` of the work done. False once it has seen that every count is 0.
    pub fn step(&mut self, limits: &Limits, share: f64) -> Result<bool> {
        limits.report_share(share)?;
        let (scheme, weave, is_forward) =
            (self.scheme, self.weave, self.direction == Direction::Forward);
        let next = if is_forward { self.moves + 1 } else { self.moves - 1 };
        let (landed, has_clock) = (self.moves.max(next), scheme.stencil.has_clock());
        if has_clock {
            let moment = scheme.stencil.guards_at(landed as i64);
            self.bytes =
                weave.paint(scheme, &moment, self.level, &limits.part(share..share))?.into();
        }
        let outflow = |state| {
            Flow::new(self.slot(next, state), scheme.open.map(|open| weave.mask(open, next)))
        };
        let states = 0..scheme.links.len();
        let mut junctions: Vec<_> =
            states.map(|state| Junction { inflows: Vec::new(), outflow: outflow(state) }).collect();
        let mut busy = self.busy.clone();
        for (to, link) in scheme
            .links
            .iter()
            .enumerate()
            .flat_map(|(to, links)| links.iter().map(move |link| (to, link)))
        {
            let gain = weave.places_gained(link.by, landed);
            let (source, onto, shift) =
                if is_forward { (link.from, to, -gain) } else { (to, link.from, gain) };
            // A gate belongs to the cell that the move lands on.
            let mask = |gate: Gate| {
                let mut mask = weave.mask(gate, landed);
                mask.at = mask.at.wrapping_add_signed(if is_forward { 0 } else { shift });
                mask
            };
            let at = self.slot(self.moves, source).wrapping_add_signed(shift);
            junctions[onto].inflows.push(Flow::new(at, link.gate.map(mask)));
            busy = hull(
                busy,
                self.busy.start.saturating_add_signed(-shift)
                    ..self.busy.end.saturating_add_signed(-shift),
            );
        }
        (self.moves, self.busy) = (next, overlap(&busy, &(0..weave.length)));
        self.run(&junctions);
        let looks = has_clock || next.is_multiple_of(MOVES_BETWEEN_LOOKS);
        Ok(!looks || self.counts().iter().any(|&count| count != A::Value::default()))
    }

    /// Ends the routes that are on goals.
    pub fn collect(&mut self) {
        let (ended, goals) =
            (Flow::new(self.last_slot(), None), self.weave.mask(self.scheme.goal, self.moves));
        let ending = self
            .scheme
            .finishing()
            .map(|state| Flow::new(self.slot(self.moves, state), Some(goals)));
        let junction =
            Junction { inflows: ending.chain([ended.clone()]).collect(), outflow: ended };
        self.run(&[junction]);
    }

    fn run(&mut self, junctions: &[Junction<A::Value>]) {
        let lanes = self.busy.start / BLOCK * BLOCK..self.busy.end.next_multiple_of(BLOCK);
        let (arith, values, bytes) =
            (self.arith, &mut self.store[self.aligned.clone()], &self.bytes[..]);
        dispatch!(self.level, simd => {
            let mut kernel = Kernel { simd, arith, values, bytes };
            for junction in junctions {
                kernel.sum(junction, lanes.clone());
            }
        });
    }
}
