//! The last few layers of counts in a band of rows, and the vector kernel that makes the next.

use std::ops::Range;

use fearless_simd::{SimdIntElement, prelude::*};

use super::recurrence::Recurrence;
use super::slant::REACH;
use crate::arith::Lanes;

const CACHE_LINE: usize = 64;

/// A ring of layers. Each has a plane of counts for each state, with a margin on both sides.
pub(super) struct Band<V> {
    counts: Vec<V>,
    /// Where `counts` reaches a cache line.
    aligned: usize,
    height: usize,
    states: usize,
    layers: usize,
    newest: usize,
}

impl<V: SimdIntElement> Band<V> {
    /// `height` is a multiple of 64.
    pub fn new(height: usize, states: usize, layers: usize) -> Self {
        let counts = vec![V::default(); layers * states * (height + 2 * REACH) + CACHE_LINE];
        let aligned = counts.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
        Self { counts, aligned, height, states, layers, newest: 0 }
    }

    #[inline(always)]
    fn plane_length(&self) -> usize {
        self.height + 2 * REACH
    }

    /// A count of the newest layer. Rows below 0 are copies from the band above.
    #[inline(always)]
    pub fn count(&mut self, state: usize, row: isize) -> &mut V {
        let plane = self.aligned + (self.newest * self.states + state) * self.plane_length();
        &mut self.counts[(plane + REACH).wrapping_add_signed(row)]
    }

    /// Makes a new layer in the rows of `words`, 64 to a word. `masks` is indexed by room, then word.
    #[inline(always)]
    pub fn advance<S: Simd, A: Lanes<Value = V>>(
        &mut self,
        (simd, arith): (S, A),
        recurrence: &Recurrence,
        masks: &[u64],
        words: Range<usize>,
    ) {
        self.newest = if self.newest + 1 == self.layers { 0 } else { self.newest + 1 };
        let (plane, first) = (self.plane_length(), REACH + 64 * words.start);
        let (layer, newest) = (self.states * plane, self.newest);
        let (earlier, rest) = self.counts[self.aligned..].split_at_mut(newest * layer);
        let (current, wrapped) = rest.split_at_mut(layer);
        for sum in &recurrence.sums {
            let term = |index: usize| {
                let term = sum.terms[index];
                let (counts, slot) = match newest.checked_sub(term.back) {
                    Some(slot) => (&*earlier, slot),
                    None => (&*wrapped, self.layers - 1 - term.back),
                };
                &counts
                    [(slot * layer + term.state * plane + first).wrapping_add_signed(-term.above)..]
            };
            let out = &mut current[sum.state * plane + first..][..64 * words.len()];
            let masks = &masks[sum.room * (self.height / 64)..][words.clone()];
            match sum.terms.len() {
                0 => out.fill(V::default()),
                1 if sum.continues => {
                    add_terms::<_, _, 1, true>(simd, arith, out, [term(0)], masks)
                }
                1 => add_terms::<_, _, 1, false>(simd, arith, out, [term(0)], masks),
                2 => add_terms::<_, _, 2, false>(simd, arith, out, [term(0), term(1)], masks),
                3 => add_terms::<_, _, 3, false>(
                    simd,
                    arith,
                    out,
                    [term(0), term(1), term(2)],
                    masks,
                ),
                _ => add_terms::<_, _, 4, false>(
                    simd,
                    arith,
                    out,
                    [term(0), term(1), term(2), term(3)],
                    masks,
                ),
            }
        }
    }
}

#[inline(always)]
fn add_terms<S: Simd, A: Lanes, const TERMS: usize, const CONTINUES: bool>(
    simd: S,
    arith: A,
    out: &mut [A::Value],
    terms: [&[A::Value]; TERMS],
    masks: &[u64],
) {
    let (lanes, zero) = (A::Vector::<S>::LEN, A::Vector::<S>::splat(simd, A::Value::default()));
    let out = &mut out.as_chunks_mut::<64>().0[..masks.len()];
    let mut chunked: [&[[A::Value; 64]]; TERMS] = [&[]; TERMS];
    for (chunks, term) in chunked.iter_mut().zip(terms) {
        *chunks = &term.as_chunks().0[..masks.len()];
    }
    for word in 0..masks.len() {
        for part in 0..64 / lanes {
            let rows = part * lanes..(part + 1) * lanes;
            let mut sum = A::Vector::<S>::from_slice(simd, &chunked[0][word][rows.clone()]);
            for term in &chunked[1..] {
                sum = arith.add_lanes(
                    simd,
                    sum,
                    SimdBase::from_slice(simd, &term[word][rows.clone()]),
                );
            }
            let has_room =
                <A::Vector<S> as SimdBase<S>>::Mask::from_bitmask(simd, masks[word] >> rows.start);
            sum = has_room.select(sum, zero);
            if CONTINUES {
                sum = arith.add_lanes(
                    simd,
                    sum,
                    SimdBase::from_slice(simd, &out[word][rows.clone()]),
                );
            }
            sum.store_slice(&mut out[word][rows]);
        }
    }
}
