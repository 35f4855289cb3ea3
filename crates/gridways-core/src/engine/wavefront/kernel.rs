//! The vector kernel: a masked sum of slices.

use fearless_simd::prelude::*;

use crate::arith::Lanes;

pub(super) struct Kernel<S: Simd, A: Lanes> {
    simd: S,
    arith: A,
    /// For each lane, how many lanes come after it.
    lanes_after: A::Vector<S>,
}

impl<S: Simd, A: Lanes> Kernel<S, A> {
    const LANES: usize = A::Vector::<S>::LEN;
    const LANE_BITS: usize = 8 * size_of::<A::Value>();
    /// Processors with vectors this wide can use bits as a mask directly.
    const HAS_BIT_MASKS: bool = Self::LANES * Self::LANE_BITS == 512;

    #[inline(always)]
    pub fn new(simd: S, arith: A) -> Self {
        let lanes_after =
            SimdBase::from_fn(simd, |lane| Self::low_bits((Self::LANES - 1 - lane) as u64));
        Self { simd, arith, lanes_after }
    }

    #[inline(always)]
    fn low_bits(bits: u64) -> A::Value {
        (bits & u64::MAX >> (64 - Self::LANE_BITS)).try_into().unwrap_or_default()
    }

    /// Sets `out` to the sum of `terms` where a bit of `masks` is set, and to 0 elsewhere; or adds that.
    #[inline(always)]
    pub fn add<const TERMS: usize, const CONTINUES: bool>(
        &self,
        out: &mut [A::Value],
        terms: [&[A::Value]; TERMS],
        masks: &[u64],
    ) {
        let Self { simd, arith, lanes_after } = *self;
        let zero = A::Vector::<S>::splat(simd, A::Value::default());
        let out = &mut out.as_chunks_mut::<64>().0[..masks.len()];
        let mut chunked: [&[[A::Value; 64]]; TERMS] = [&[]; TERMS];
        for (chunks, term) in chunked.iter_mut().zip(terms) {
            *chunks = &term.as_chunks().0[..masks.len()];
        }
        for word in 0..masks.len() {
            for first in (0..64 / Self::LANE_BITS).map(|group| group * Self::LANE_BITS) {
                // Each lane has its row's bit on top, and the next shift brings up an earlier row's.
                let bits = masks[word] >> first;
                let mut tops = A::Vector::<S>::splat(simd, Self::low_bits(bits)) << lanes_after;
                for part in (0..Self::LANE_BITS / Self::LANES).rev() {
                    let rows = first + part * Self::LANES..first + (part + 1) * Self::LANES;
                    let mut sum = A::Vector::<S>::from_slice(simd, &chunked[0][word][rows.clone()]);
                    for term in &chunked[1..] {
                        sum = arith.add_lanes(
                            simd,
                            sum,
                            SimdBase::from_slice(simd, &term[word][rows.clone()]),
                        );
                    }
                    let has_room = match Self::HAS_BIT_MASKS {
                        true => SimdMask::from_bitmask(simd, bits >> (part * Self::LANES)),
                        false => tops.cast_signed().simd_lt(zero.cast_signed()),
                    };
                    sum = has_room.select(sum, zero);
                    if CONTINUES {
                        sum = arith.add_lanes(
                            simd,
                            sum,
                            SimdBase::from_slice(simd, &out[word][rows.clone()]),
                        );
                    }
                    sum.store_slice(&mut out[word][rows]);
                    tops <<= Self::LANES as u32;
                }
            }
        }
    }
}
