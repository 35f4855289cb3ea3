//! The counts of a front's cells by the value of a counter, and the vector loops that shift and add them.

use std::cell::Cell;
use std::ops::Range;
use std::slice::ChunksExact;

use fearless_simd::prelude::*;

use crate::arith::Lanes;
use crate::engine::stencil::dial::{Dial, Motion};
use crate::engine::stencil::kernel::aligned_zeros;

/// A slot holds the counts of one state on one cell, with room on each side to read them shifted.
/// Where the counter wraps, that room repeats them.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    before: usize,
    width: usize,
    pub length: usize,
}

impl Slot {
    pub fn new(dial: &Dial, lanes: usize) -> Self {
        let spill = if dial.motion == Motion::StopsAtLast { dial.rise } else { 0 };
        let before = dial.rise.next_multiple_of(lanes);
        let width = (dial.len() + spill).next_multiple_of(lanes);
        Self { before, width, length: before + width + dial.fall.next_multiple_of(lanes) }
    }
}

/// Slots in the order of the work, just so many that each overwrites one that was read a moment ago.
/// Two fixed ones follow them. A slot is known by where it begins.
pub(super) struct Ring<A: Lanes> {
    arith: A,
    pub slot: Slot,
    /// Of the counter.
    values: usize,
    /// Where it turns back to 0.
    pub end: usize,
    store: Vec<A::Value>,
    aligned: Range<usize>,
}

impl<A: Lanes> Ring<A> {
    pub fn new(arith: A, dial: &Dial, slot: Slot, slots: usize) -> Self {
        let (end, mut store) = (slots * slot.length, Vec::new());
        let aligned = aligned_zeros(&mut store, end + 2 * slot.length);
        let (start, zero) =
            (&mut store[aligned.start + end..][..slot.length], slot.before + dial.zero);
        let period = if dial.motion == Motion::Wraps { dial.len() } else { slot.length };
        start.iter_mut().skip(zero % period).step_by(period).for_each(|one| *one = arith.one());
        Self { arith, values: dial.len(), slot, end, store, aligned }
    }

    /// The slot that holds one route, whose counter is 0.
    pub fn start(&self) -> usize {
        self.end
    }

    /// The slot that holds no route.
    pub fn nothing(&self) -> usize {
        self.end + self.slot.length
    }

    /// Brings a place less than a lap past the end back onto the ring.
    #[inline(always)]
    pub fn wrapped(&self, place: usize) -> usize {
        place.min(place.wrapping_sub(self.end))
    }

    pub fn whole(&mut self, slot: usize) -> &mut [A::Value] {
        &mut self.store[self.aligned.start + slot..][..self.slot.length]
    }

    pub fn counts(&self, slot: usize) -> &[A::Value] {
        &self.store[self.aligned.start + slot + self.slot.before..][..self.values]
    }

    #[inline(always)]
    pub fn adder<S: Simd>(&mut self, simd: S) -> Adder<'_, S, A> {
        let values = Cell::from_mut(&mut self.store[self.aligned.clone()]).as_slice_of_cells();
        Adder { simd, arith: self.arith, slot: self.slot, values }
    }
}

/// Reads some slots while it writes another. A *source* is a slot less a [`Shift`](crate::engine::stencil::dial::Shift).
#[derive(Clone, Copy)]
pub(super) struct Adder<'a, S: Simd, A: Lanes> {
    simd: S,
    arith: A,
    slot: Slot,

    values: &'a [Cell<A::Value>],
}

impl<'a, S: Simd, A: Lanes> Adder<'a, S, A> {
    const LANES: usize = A::Vector::<S>::LEN;

    /// Fills the slot `onto`, which may itself be the first source.
    #[inline(always)]
    pub fn add(self, onto: u32, first: u32, second: u32) {
        for (sum, (a, b)) in self.vectors(onto).zip(self.vectors(first).zip(self.vectors(second))) {
            self.store(self.arith.add_lanes(self.simd, self.load(a), self.load(b)), sum);
        }
    }

    /// As [`add`](Self::add), under [`Motion::Swaps`].
    #[inline(always)]
    pub fn add_swapped(self, onto: u32, first: u32, second: u32) {
        let [first, second] = [first, second].map(|source| {
            let bits = source % self.slot.length as u32;
            (self.counts(source - bits), bits as usize)
        });
        for (lane, sum) in (0..).step_by(Self::LANES).zip(self.vectors(onto)) {
            self.store(
                self.arith.add_lanes(
                    self.simd,
                    self.swapped(first, lane),
                    self.swapped(second, lane),
                ),
                sum,
            );
        }
    }

    /// Makes slots that have been filled ready to be read shifted. It does no harm to others.
    #[inline(always)]
    pub fn settle(self, slots: impl Iterator<Item = u32> + Clone, dial: &Dial) {
        let (values, before) = (dial.len(), self.slot.before);
        match dial.motion {
            Motion::Slides | Motion::Swaps => {}
            Motion::Wraps => {
                for first in (0..before).step_by(Self::LANES) {
                    for slot in slots.clone() {
                        let both = &self.values[slot as usize + first..][..values + Self::LANES];
                        self.store(self.load(&both[values..]), both);
                    }
                }
            }
            Motion::StopsAtLast => {
                for slot in slots {
                    let counts = &self.counts(slot)[values - 1..values + dial.rise];
                    let mut sum = A::Value::default();
                    counts.iter().for_each(|count| self.arith.add(&mut sum, &count.take()));
                    counts[0].set(sum);
                }
            }
        }
    }

    /// The high `bits` swap whole vectors, and the low ones lanes within each.
    #[inline(always)]
    fn swapped(self, (counts, bits): (&[Cell<A::Value>], usize), lane: usize) -> A::Vector<S> {
        let (high, low) =
            (bits / Self::LANES * Self::LANES, bits % Self::LANES * size_of::<A::Value>());
        let order: <A::Vector<S> as SimdBase<S>>::ByteVector =
            SimdBase::from_fn(self.simd, |byte| byte as u8 ^ low as u8);
        self.load(&counts[lane ^ high..][..Self::LANES]).swizzle_dyn(order)
    }

    #[inline(always)]
    fn counts(self, source: u32) -> &'a [Cell<A::Value>] {
        let first = source.wrapping_add(self.slot.before as u32) as usize;
        // In 32 bits, the end needs no test for overflow.
        &self.values[first..first + self.slot.width as u32 as usize]
    }

    #[inline(always)]
    fn vectors(self, source: u32) -> ChunksExact<'a, Cell<A::Value>> {
        self.counts(source).chunks_exact(Self::LANES)
    }

    #[inline(always)]
    fn load(self, counts: &[Cell<A::Value>]) -> A::Vector<S> {
        SimdBase::from_fn(self.simd, |lane| counts[lane].get())
    }

    #[inline(always)]
    fn store(self, vector: A::Vector<S>, counts: &[Cell<A::Value>]) {
        for (count, &value) in counts.iter().zip(vector.as_slice()) {
            count.set(value);
        }
    }
}
