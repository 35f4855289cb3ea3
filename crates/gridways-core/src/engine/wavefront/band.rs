//! The last few layers of counts in a band of rows.

use std::ops::Range;

use fearless_simd::Simd;

use super::crowds::{Action, Crowd};
use super::kernel::Kernel;
use super::recurrence::{MAX_TERMS, Recurrence};
use crate::arith::Lanes;

/// Counts to a cache line, at most.
const ALIGNMENT: usize = 16;

/// The layout of a ring of layers. Each has a plane for each state, with a margin on both sides.
/// After the ring comes each row's total at the goals of a crowd.
pub(super) struct Band<S: Simd, A: Lanes> {
    kernel: Kernel<S, A>,
    height: usize,
    margin: usize,
    plane_length: usize,
    layer_length: usize,
    /// For each layer of the ring, the sums that make it.
    ring: Vec<Vec<PlacedSum>>,
    /// For each row; empty without a crowd that adds them.
    ones: Vec<A::Value>,
    /// How many totals there are: none without a crowd to collect.
    totals: usize,
}

/// A [`Sum`](super::recurrence::Sum), as positions of row 0 among the counts.
struct PlacedSum {
    out: usize,
    terms: [usize; MAX_TERMS],
    term_count: usize,
    continues: bool,
    first_mask: usize,
}

/// One limb of each count of a band.
pub(super) struct Limb<V> {
    storage: Vec<V>,
    aligned: usize,
    /// A position in the ring.
    newest: usize,
}

impl<V> Limb<V> {
    #[inline(always)]
    fn counts(&mut self) -> &mut [V] {
        &mut self.storage[self.aligned..]
    }
}

fn margin(recurrence: &Recurrence) -> usize {
    recurrence.rows_above.max(recurrence.rows_below).next_multiple_of(ALIGNMENT)
}

/// The values in a [`Limb`].
pub(super) fn limb_length(recurrence: &Recurrence, height: usize) -> usize {
    recurrence.layers * recurrence.states * (height + 2 * margin(recurrence)) + height + ALIGNMENT
}

impl<S: Simd, A: Lanes> Band<S, A> {
    /// `height` is a multiple of 64.
    #[inline(always)]
    pub fn new(simd: S, arith: A, recurrence: &Recurrence, height: usize) -> Self {
        let (margin, layers) = (margin(recurrence), recurrence.layers);
        let plane_length = height + 2 * margin;
        let layer_length = recurrence.states * plane_length;
        let row_0 =
            |layer: usize, state| layer % layers * layer_length + state * plane_length + margin;
        let placed_sums = |layer| {
            let placed = recurrence.sums.iter().map(|sum| {
                let mut terms = [0; MAX_TERMS];
                for (position, term) in terms.iter_mut().zip(&sum.terms) {
                    *position = row_0(layer + layers - term.back, term.state)
                        .wrapping_add_signed(-term.above);
                }
                let (out, first_mask) = (row_0(layer, sum.state), sum.room * height / 64);
                PlacedSum {
                    out,
                    terms,
                    term_count: sum.terms.len(),
                    continues: sum.continues,
                    first_mask,
                }
            });
            placed.collect()
        };
        let ring = (0..layers).map(placed_sums).collect();
        let ones =
            vec![arith.one(); if recurrence.before_landmarks.is_empty() { 0 } else { height }];
        let totals = if recurrence.collected() > 0 { height } else { 0 };
        let kernel = Kernel::new(simd, arith);
        Self { kernel, height, margin, plane_length, layer_length, ring, ones, totals }
    }

    /// All 0.
    pub fn new_limb(&self) -> Limb<A::Value> {
        let storage = vec![A::Value::default(); self.ring_length() + self.totals + ALIGNMENT];
        let aligned = storage.as_ptr().align_offset(64).min(ALIGNMENT);
        Limb { storage, aligned, newest: 0 }
    }

    /// A count of the newest layer. Rows below 0 are copies from the band above.
    #[inline(always)]
    pub fn count<'a>(
        &self,
        limb: &'a mut Limb<A::Value>,
        state: usize,
        row: isize,
    ) -> &'a mut A::Value {
        let position = self.row_0(limb, state).wrapping_add_signed(row);
        &mut limb.counts()[position]
    }

    /// The counts of a state in the newest layer, and the totals.
    #[inline(always)]
    pub fn planes<'a>(
        &self,
        limb: &'a mut Limb<A::Value>,
        state: usize,
    ) -> (&'a mut [A::Value], &'a mut [A::Value]) {
        let row_0 = self.row_0(limb, state);
        let (ring, totals) = limb.counts().split_at_mut(self.ring_length());
        (&mut ring[row_0..][..self.height], &mut totals[..self.totals])
    }

    #[inline(always)]
    fn row_0(&self, limb: &Limb<A::Value>, state: usize) -> usize {
        limb.newest * self.layer_length + state * self.plane_length + self.margin
    }

    #[inline(always)]
    fn ring_length(&self) -> usize {
        self.ring.len() * self.layer_length
    }

    /// Makes a new layer in the rows of `words`, 64 to a word. `masks` is indexed by mask, then word.
    #[inline(always)]
    pub fn advance(&self, limb: &mut Limb<A::Value>, masks: &[u64], words: Range<usize>) {
        let in_use = |at: usize| words.contains(&(at % (self.height / 64)));
        debug_assert!(masks.iter().enumerate().all(|(at, &mask)| mask == 0 || in_use(at)));
        limb.newest = if limb.newest + 1 == self.ring.len() { 0 } else { limb.newest + 1 };
        let (kernel, sums) = (&self.kernel, &self.ring[limb.newest]);
        let counts = &mut limb.counts()[64 * words.start..];
        let (masks, length) = (&masks[words.start..], 64 * words.len());
        for sum in sums {
            let (before, rest) = counts.split_at_mut(sum.out);
            let (out, after) = rest.split_at_mut(length);
            let term = |index: usize| match sum.terms[index].checked_sub(sum.out + length) {
                Some(position) => &after[position..][..length],
                None => &before[sum.terms[index]..][..length],
            };
            let masks = &masks[sum.first_mask..][..words.len()];
            match sum.term_count {
                0 => out.fill(A::Value::default()),
                1 if sum.continues => kernel.add::<1, true>(out, [term(0)], masks),
                1 => kernel.add::<1, false>(out, [term(0)], masks),
                2 => kernel.add::<2, false>(out, [term(0), term(1)], masks),
                3 => kernel.add::<3, false>(out, [term(0), term(1), term(2)], masks),
                _ => kernel.add::<4, false>(out, [term(0), term(1), term(2), term(3)], masks),
            }
        }
    }

    /// Acts on the newest layer, whose `masks` these are. Only the lowest limb takes ones.
    #[inline(always)]
    pub fn serve(
        &self,
        crowds: &[Crowd],
        (limb, index): (&mut Limb<A::Value>, usize),
        masks: &[u64],
    ) {
        for &Crowd { action, state, mask } in crowds {
            let masks = &masks[mask * self.height / 64..][..self.height / 64];
            let Some(first) = masks.iter().position(|&bits| bits != 0) else { continue };
            let last = masks.iter().rposition(|&bits| bits != 0).unwrap_or(first);
            let (counts, totals) = self.planes(limb, state);
            let (counts, masks) = (&mut counts[64 * first..], &masks[first..=last]);
            let (out, term) = match action {
                Action::AddOne if index > 0 => continue,
                Action::AddOne => (counts, &self.ones[..]),
                Action::Collect => (&mut totals[64 * first..], &*counts),
                Action::Clear => {
                    clear(counts, masks);
                    continue;
                }
            };
            self.kernel.add::<1, true>(out, [term], masks);
        }
    }

    /// Passes `carries` through the layers that are still to be read; see [`Lanes::carry`].
    #[inline(always)]
    pub fn carry(&self, arith: A, limb: &mut Limb<A::Value>, carries: &mut Limb<A::Value>) -> bool {
        let mut any = false;
        for (age, carries) in carries
            .counts()
            .chunks_exact_mut(self.layer_length)
            .take(self.ring.len() - 1)
            .enumerate()
        {
            let layer = (limb.newest + self.ring.len() - age) % self.ring.len();
            any |= arith.carry(&mut limb.counts()[layer * self.layer_length..], carries);
        }
        any | arith.carry(self.planes(limb, 0).1, self.planes(carries, 0).1)
    }
}

#[inline(always)]
fn clear<V: Copy + Default>(counts: &mut [V], masks: &[u64]) {
    for (counts, mask) in counts.as_chunks_mut::<64>().0.iter_mut().zip(masks) {
        for (bit, count) in counts.iter_mut().enumerate() {
            *count = if mask >> bit & 1 == 1 { V::default() } else { *count };
        }
    }
}
