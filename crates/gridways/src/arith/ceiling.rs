//! Floats in a `u64` that round up, so that vectors can bound a count of any size.

use fearless_simd::prelude::*;

use super::{Approx, Arith, Lanes};

/// Above the mantissa's bits stands one more than the exponent, so that 0 means 0.
#[derive(Clone, Copy)]
pub(crate) struct Ceiling {
    mantissa_bits: u32,
    /// The most additions that any value has gone through, one after another.
    depth: u64,
}

impl Ceiling {
    /// For sums of ones, `depth` additions deep at most.
    pub fn new(depth: u64) -> Option<Self> {
        // An addition at most doubles a value, and rounds it by far less than another doubling.
        let mantissa_bits = depth.checked_mul(2)?.checked_add(4)?.leading_zeros().min(52);
        (mantissa_bits >= 16).then_some(Self { mantissa_bits, depth })
    }

    /// The most by which a result can pass the true count, as a share of it.
    pub fn error(self) -> f64 {
        (2.0 * self.depth as f64 / self.unit() as f64).exp_m1()
    }

    pub fn approx(self, value: u64) -> Approx {
        let fraction = self.mantissa(value) as f64 / self.unit() as f64;
        let exponent = (value >> self.mantissa_bits).checked_sub(1);
        exponent.map_or_else(Approx::default, |exponent| Approx::scaled(fraction, exponent))
    }

    #[inline(always)]
    fn unit(self) -> u64 {
        1 << self.mantissa_bits
    }

    fn mantissa(self, value: u64) -> u64 {
        value & (self.unit() - 1) | self.unit()
    }
}

impl Arith for Ceiling {
    type Value = u64;

    fn one(&self) -> u64 {
        self.unit()
    }

    fn add(&self, sum: &mut u64, term: &u64) {
        let (large, small) = ((*sum).max(*term), (*sum).min(*term));
        let gap = (large >> self.mantissa_bits) - (small >> self.mantissa_bits);
        let both = self.mantissa(large) + self.mantissa(small).div_ceil(1 << gap.min(63));
        // The second is the lesser just when the mantissa carries into the exponent.
        let above = (both - self.unit()).min(both.div_ceil(2));
        *sum = if small == 0 { large } else { (large & !(self.unit() - 1)) + above };
    }
}

impl Lanes for Ceiling {
    type Vector<S: Simd> = S::u64s;

    #[inline(always)]
    fn add_lanes<S: Simd>(self, simd: S, a: S::u64s, b: S::u64s) -> S::u64s {
        let (unit, low) = (self.unit(), self.unit() - 1);
        let (large, small) = (a.max(b), a.min(b));
        let gap = (large >> self.mantissa_bits) - (small >> self.mantissa_bits);
        let addend = ((((small & low) | unit) - 1) >> gap.min(S::u64s::splat(simd, 63))) + 1;
        let both = ((large & low) | unit) + addend;
        let above = (both - unit).min((both + 1) >> 1);
        small.simd_eq(0).select(large, (large & !low) + above)
    }
}
