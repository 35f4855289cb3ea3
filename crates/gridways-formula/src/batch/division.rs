//! `//` and `%` by a constant, as a multiplication that vectors can do.
//!
//! Taking a multiple of the divisor `d` off the dividend leaves some `y` from 0 to below 2ⁿ, where
//! `n` is one less than the lane's bits. With `l = ⌈log₂ d⌉` and `m = ⌈2ⁿ⁺ˡ / d⌉`, which fits the
//! lane, `m / 2ⁿ⁺ˡ` exceeds `1 / d` by under `1 / (d 2ⁿ)`. So `y // d` is `y m >> (n + l)`.

use fearless_simd::Level;

use super::kernels::map;
use super::lane::Lane;
use crate::Interval;

#[derive(Clone, Copy, Debug)]
pub(super) struct Division {
    divisor: i64,
    /// How many times the divisor is taken off first.
    taken: i64,
    multiplier: u64,
    /// Of the product's upper half.
    shift: u32,
    gives_remainder: bool,
}

impl Division {
    /// By a `divisor` of at least 2, with the narrowest lane that serves, if one does.
    pub fn plan(dividend: Interval, divisor: i64, gives_remainder: bool) -> Option<(Self, Lane)> {
        let (low, high) = dividend.whole_ends();
        let taken = low.div_euclid(divisor);
        let greatest = high.checked_sub(taken.checked_mul(divisor)?)?;
        let mut needed = Interval::whole(-1, greatest.max(divisor));
        if !gives_remainder {
            needed = needed.hull(Interval::whole(taken, high.div_euclid(divisor)));
        }
        let (lane, shift) = (Lane::holding(needed), (divisor - 1).ilog2());
        let multiplier =
            (1u128 << (8 * lane.bytes() as u32 + shift)).div_ceil(divisor as u128) as u64;
        Some((Self { divisor, taken, multiplier, shift, gives_remainder }, lane))
    }
}

pub(super) trait Divisible: Sized {
    fn divide(level: Level, out: &mut [Self], dividends: &[Self], by: Division);
}

macro_rules! divisible {
    ($($type:ty: $unsigned:ty, $double:ty;)*) => {$(
        impl Divisible for $type {
            fn divide(level: Level, out: &mut [Self], dividends: &[Self], by: Division) {
                let (divisor, taken, multiplier) = (by.divisor as Self, by.taken as Self, by.multiplier as $unsigned);
                let (base, shift) = (taken.wrapping_mul(divisor), by.shift as $unsigned % Self::BITS as $unsigned);
                let quotient = move |y: Self| {
                    let product = <$double>::from(y as $unsigned) * <$double>::from(multiplier);
                    ((product >> Self::BITS) as $unsigned >> shift) as Self
                };
                if by.gives_remainder {
                    let remainder = move |y: Self| y.wrapping_sub(quotient(y).wrapping_mul(divisor));
                    map(level, out, dividends, move |x| remainder(x.wrapping_sub(base)));
                } else {
                    map(level, out, dividends, move |x| quotient(x.wrapping_sub(base)).wrapping_add(taken));
                }
            }
        }
    )*};
}
divisible! {
    i8: u8, u16;
    i16: u16, u32;
    i32: u32, u64;
    i64: u64, u128;
}
