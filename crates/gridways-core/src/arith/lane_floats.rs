//! Floats in a `u64`, with an exponent as wide as the job needs, for vectors to add.

use fearless_simd::prelude::*;

use super::{Approx, Approximate, Arith, Lanes};

/// Above the mantissa's bits stands one more than the exponent, so that 0 means 0.
#[derive(Clone, Copy)]
pub(crate) struct LaneFloats {
    mantissa_bits: u32,
}

impl LaneFloats {
    /// For sums of ones, at most `depth` additions deep. `None` if rounding, which is upwards, could
    /// use up half of the error that [`Approx`] is allowed.
    pub fn new(depth: u64) -> Option<Self> {
        // An addition at most doubles a value, and rounds it by less than its last bit.
        let floats = Self { mantissa_bits: depth.checked_add(4)?.leading_zeros().min(52) };
        (depth as f64 / (floats.unit() as f64) < 5e-9).then_some(floats)
    }

    #[inline(always)]
    fn unit(self) -> u64 {
        1 << self.mantissa_bits
    }

    fn mantissa(self, value: u64) -> u64 {
        value & (self.unit() - 1) | self.unit()
    }

    /// The product of two values as a share of `total`, which must not be less, nor 0. It has no
    /// branches, so that a loop over it is made of vectors.
    pub fn share_of(self, total: Approx) -> impl Fn(u64, u64) -> f64 + Copy + Send {
        const BITS: u32 = f64::MANTISSA_DIGITS - 1;
        const BIAS: i64 = f64::MAX_EXP as i64 - 1;
        let total_exponent = total.log2() as u64;
        let total_fraction = total.over(Approx::scaled(1.0, total_exponent));
        move |a, b| {
            let fraction = |value: u64| {
                f64::from_bits(
                    (value & (self.unit() - 1)) << (BITS - self.mantissa_bits) | 1f64.to_bits(),
                )
            };
            let exponent = |value: u64| (value >> self.mantissa_bits) as i64 - 1;
            // A power of two in two halves reaches the subnormal numbers; below them it is 0.
            let power = exponent(a) + exponent(b) - total_exponent as i64;
            let is_zero = (a == 0) | (b == 0) | (power < -(BIAS + i64::from(BITS) + 4));
            let two_to = |power: i64| {
                f64::from_bits(if is_zero { 0 } else { ((power + BIAS) as u64) << BITS })
            };
            let share = fraction(a) * fraction(b) / total_fraction
                * two_to(power >> 1)
                * two_to(power - (power >> 1));
            if share < 1.0 { share } else { 1.0 }
        }
    }
}

impl Arith for LaneFloats {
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

impl Lanes for LaneFloats {
    type Vector<S: Simd> = S::u64s;
    type Whole = Approximate;

    fn whole(self) -> Approximate {
        Approximate
    }

    fn gather(self, whole: &mut Approx, value: u64, _: usize) {
        if let Some(exponent) = (value >> self.mantissa_bits).checked_sub(1) {
            let fraction = self.mantissa(value) as f64 / self.unit() as f64;
            Approximate.add(whole, &Approx::scaled(fraction, exponent));
        }
    }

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
