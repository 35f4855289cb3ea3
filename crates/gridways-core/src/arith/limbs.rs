//! Exact counts cut into limbs that have bits to spare, so that carries can wait.

use fearless_simd::prelude::*;
use num_bigint::BigUint;

use super::{Arith, Exact, Lanes};

/// One limb of a count. Whoever adds them must call `carry` before the spare bits run out.
#[derive(Clone, Copy)]
pub(crate) struct Limbs {
    pub bits: u32,
}

impl Limbs {
    /// For limbs that grow at most `growth` times between carries. Below 2²⁰, the last 2^bits of a
    /// `u64` are left for a carry and for the ones that starts add.
    pub fn growing(growth: u64) -> Option<Self> {
        (growth < 1 << 20).then(|| Self { bits: growth.max(1).leading_zeros() })
    }

    /// The count with these limbs, lowest first, whether or not they have carried.
    pub fn join<'a>(self, limbs: impl ExactSizeIterator<Item = &'a u64>) -> BigUint {
        let (mut digits, mut pending, mut shift) =
            (Vec::with_capacity(2 * limbs.len() + 4), 0u128, 0);
        for &limb in limbs {
            pending += u128::from(limb) << shift;
            shift += self.bits;
            while shift >= 32 {
                digits.push(pending as u32);
                (pending, shift) = (pending >> 32, shift - 32);
            }
        }
        digits.extend([0, 32, 64, 96].map(|low| (pending >> low) as u32));
        BigUint::new(digits)
    }
}

impl Arith for Limbs {
    type Value = u64;

    fn one(&self) -> u64 {
        1
    }

    fn add(&self, sum: &mut u64, term: &u64) {
        *sum += term;
    }
}

impl Lanes for Limbs {
    type Vector<S: Simd> = S::u64s;
    type Whole = Exact;

    #[inline(always)]
    fn add_lanes<S: Simd>(self, _: S, a: S::u64s, b: S::u64s) -> S::u64s {
        a + b
    }

    fn gather(self, whole: &mut BigUint, value: u64, limb: usize) {
        *whole += BigUint::from(value) << (limb as u64 * u64::from(self.bits));
    }

    fn whole(self) -> Exact {
        Exact
    }

    #[inline(always)]
    fn carry(self, limbs: &mut [u64], carries: &mut [u64]) -> bool {
        let mut any = 0;
        for (limb, carry) in limbs.iter_mut().zip(carries) {
            debug_assert!(limb.checked_add(*carry).is_some() && *carry >> self.bits == 0);
            let both = *limb + *carry;
            (*limb, *carry) = (both & ((1 << self.bits) - 1), both >> self.bits);
            any |= *carry;
        }
        any != 0
    }
}
