//! The vector kernel: a masked sum of slices.

use fearless_simd::prelude::*;

use crate::arith::Lanes;

/// Up to this many lanes, looking a mask up is quicker than spreading its bits.
const MAX_LOOKED_UP: usize = 8;

pub(super) struct Kernel<S: Simd, A: Lanes> {
    simd: S,
    arith: A,
    /// For each pattern of bits, all ones in the lanes whose bit is set.
    spread: [A::Vector<S>; 1 << MAX_LOOKED_UP],
}

impl<S: Simd, A: Lanes> Kernel<S, A> {
    const LANES: usize = A::Vector::<S>::LEN;

    #[inline(always)]
    pub fn new(simd: S, arith: A) -> Self {
        let zero = A::Vector::<S>::splat(simd, A::Value::default());
        let mut spread = [zero; 1 << MAX_LOOKED_UP];
        for (bits, lanes) in (0..).zip(&mut spread) {
            *lanes = Self::select(simd, bits, !zero);
        }
        Self { simd, arith, spread }
    }

    #[inline(always)]
    fn select(simd: S, bits: u64, counts: A::Vector<S>) -> A::Vector<S> {
        let mask = <A::Vector<S> as SimdBase<S>>::Mask::from_bitmask(simd, bits);
        mask.select(counts, SimdBase::splat(simd, A::Value::default()))
    }

    /// Sets `out` to the sum of `terms` where a bit of `masks` is set, and to 0 elsewhere; or adds that.
    #[inline(always)]
    pub fn add<const TERMS: usize, const CONTINUES: bool>(
        &self,
        out: &mut [A::Value],
        terms: [&[A::Value]; TERMS],
        masks: &[u64],
    ) {
        let Self { simd, arith, .. } = *self;
        let out = &mut out.as_chunks_mut::<64>().0[..masks.len()];
        let mut chunked: [&[[A::Value; 64]]; TERMS] = [&[]; TERMS];
        for (chunks, term) in chunked.iter_mut().zip(terms) {
            *chunks = &term.as_chunks().0[..masks.len()];
        }
        for word in 0..masks.len() {
            let mask = masks[word];
            for part in 0..64 / Self::LANES {
                let rows = part * Self::LANES..(part + 1) * Self::LANES;
                let mut sum = A::Vector::<S>::from_slice(simd, &chunked[0][word][rows.clone()]);
                for term in &chunked[1..] {
                    sum = arith.add_lanes(
                        simd,
                        sum,
                        SimdBase::from_slice(simd, &term[word][rows.clone()]),
                    );
                }
                sum = match mask >> rows.start {
                    bits if Self::LANES <= MAX_LOOKED_UP => {
                        sum & self.spread[bits as usize % (1 << Self::LANES)]
                    }
                    bits => Self::select(simd, bits, sum),
                };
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
}
