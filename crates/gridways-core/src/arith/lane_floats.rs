//! Floats in a `u64`, with an exponent as wide as the job needs, for vectors to add.
//!
//! To add two, both exponents are lowered alike until the larger is [`ONE`]. A shift then makes each
//! a double, and the processor's own addition aligns, adds and normalises them.

use fearless_simd::prelude::*;

use super::{Approx, Approximate, Arith, Lanes};

/// The exponent of 1. A value that lies this far below another adds nothing to it.
const ONE: u64 = 64;
const DOUBLE_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// The exponent stands above the mantissa's bits, within the upper half. 0 has no bit set.
#[derive(Clone, Copy)]
pub(crate) struct LaneFloats {
    mantissa_bits: u32,
}

impl LaneFloats {
    /// For sums of ones, at most `depth` additions deep. `None` if rounding could use up half of the
    /// error that [`Approx`] is allowed.
    pub fn new(depth: u64) -> Option<Self> {
        // An addition at most doubles a value, and rounds it by less than its last bit.
        let mantissa_bits = depth.checked_add(ONE + 4)?.leading_zeros().min(DOUBLE_BITS);
        let floats = Self { mantissa_bits };
        (mantissa_bits >= 32 && depth as f64 / (floats.unit() as f64) < 5e-9).then_some(floats)
    }

    /// 1 in the exponent.
    #[inline(always)]
    fn unit(self) -> u64 {
        1 << self.mantissa_bits
    }

    /// How many more bits the mantissa of a double has.
    #[inline(always)]
    fn spare_bits(self) -> u32 {
        DOUBLE_BITS - self.mantissa_bits
    }

    /// The mantissa, from 1 up to 2.
    #[inline(always)]
    fn fraction(self, value: u64) -> f64 {
        f64::from_bits((value & (self.unit() - 1)) << self.spare_bits() | 1f64.to_bits())
    }

    /// The product of two values as a share of `total`, which must not be less, nor 0. It has no
    /// branches, so that a loop over it is made of vectors.
    pub fn share_of(self, total: Approx) -> impl Fn(u64, u64) -> f64 + Copy + Send {
        /// A share is first made 2⁶⁴ times too large, so that the subnormal ones can be reached.
        const LIFT: u32 = 64;
        let total_exponent = total.log2() as u64;
        let total_fraction = total.over(Approx::scaled(1.0, total_exponent));
        let bias = (f64::MAX_EXP - 1) as i64 + i64::from(LIFT) - (2 * ONE + total_exponent) as i64;
        move |a, b| {
            let exponent = ((a >> self.mantissa_bits) + (b >> self.mantissa_bits)) as i64 + bias;
            let is_zero = (a == 0) | (b == 0) | (exponent < 0);
            let power = f64::from_bits(if is_zero { 0 } else { (exponent as u64) << DOUBLE_BITS });
            let lifted = self.fraction(a) * self.fraction(b) / total_fraction * power;
            let share = lifted / (1u128 << LIFT) as f64;
            if share < 1.0 { share } else { 1.0 }
        }
    }
}

impl Arith for LaneFloats {
    type Value = u64;

    #[inline(always)]
    fn one(&self) -> u64 {
        ONE * self.unit()
    }

    fn add(&self, sum: &mut u64, term: &u64) {
        let (one, spare) = (self.one(), self.spare_bits());
        let floor = ((*sum).max(*term).max(one) & !(self.unit() - 1)) - one;
        let double = |value: u64| f64::from_bits(value.saturating_sub(floor) << spare);
        *sum = floor + (((double(*sum) + double(*term)).to_bits() + (1 << spare >> 1)) >> spare);
    }
}

impl Lanes for LaneFloats {
    type Vector<S: Simd> = S::u64s;
    type Whole = Approximate;

    fn whole(self) -> Approximate {
        Approximate
    }

    fn gather(self, whole: &mut Approx, value: u64, _: usize) {
        if let Some(exponent) = (value >> self.mantissa_bits).checked_sub(ONE) {
            Approximate.add(whole, &Approx::scaled(self.fraction(value), exponent));
        }
    }

    #[inline(always)]
    fn add_lanes<S: Simd>(self, simd: S, a: S::u64s, b: S::u64s) -> S::u64s {
        let (one, spare) = (S::u64s::splat(simd, self.one()), self.spare_bits());
        let floor = (max_by_halves::<S>(max_by_halves::<S>(a, b), one) & !(self.unit() - 1)) - one;
        let a: S::f64s = ((max_by_halves::<S>(a, floor) - floor) << spare).bitcast();
        let b: S::f64s = ((max_by_halves::<S>(b, floor) - floor) << spare).bitcast();
        floor + (((a + b).bitcast::<S::u64s>() + (1u64 << spare >> 1)) >> spare)
    }
}

/// It gives the greater exponent in one instruction, which few processors have for whole lanes.
#[inline(always)]
fn max_by_halves<S: Simd>(a: S::u64s, b: S::u64s) -> S::u64s {
    a.bitcast::<S::u32s>().max(b.bitcast::<S::u32s>()).bitcast()
}
