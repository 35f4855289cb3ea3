//! The types of number that a batch reads, works in and writes.

use bytemuck::Pod;

use crate::{Interval, Kind};

/// The type of the numbers in a register, from the narrowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Lane {
    U8,
    I8,
    I16,
    I32,
    I64,
    F64,
}

/// Evaluates `$body` with `$T` as the type of `$lane`, which is one of those listed.
macro_rules! with_lane {
    ($lane:expr, $T:ident => $body:expr) => {
        with_lane!($lane, [U8 u8, I8 i8, I16 i16, I32 i32, I64 i64, F64 f64], $T => $body)
    };
    ($lane:expr, [$($name:ident $type:ty),*], $T:ident => $body:expr) => {
        match $lane {
            $(Lane::$name => {
                type $T = $type;
                $body
            })*
            #[allow(unreachable_patterns)]
            lane => unreachable!("nothing plans this in {lane:?}"),
        }
    };
}
pub(super) use with_lane;

impl Lane {
    /// The narrowest that holds all of `range`.
    pub fn holding(range: Interval) -> Self {
        let wholes = [Self::U8, Self::I8, Self::I16, Self::I32, Self::I64];
        wholes.into_iter().find(|lane| lane.holds(range)).unwrap_or(Self::F64)
    }

    /// Whether it holds all of `range` exactly.
    pub fn holds(self, range: Interval) -> bool {
        let (low, high) = range.whole_ends();
        let fits = |end: i64| match self {
            Self::F64 => end.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS,
            _ => with_lane!(self, T => T::from_i64(end).to_i64() == end),
        };
        if range.kind() == Kind::Real { self == Self::F64 } else { fits(low) && fits(high) }
    }

    #[inline]
    pub fn bytes(self) -> usize {
        with_lane!(self, T => size_of::<T>())
    }
}

/// A primitive number. Conversions to a whole type keep the low bits.
pub trait Number: Pod + PartialOrd {
    /// Whether it has fractions.
    const IS_REAL: bool;
    /// As `as` converts.
    fn from_i64(whole: i64) -> Self;
    /// As `as` converts.
    fn to_i64(self) -> i64;
    /// As `as` converts.
    fn from_f64(real: f64) -> Self;
    /// As `as` converts.
    fn to_f64(self) -> f64;
}

#[inline(always)]
pub(super) fn cast<A: Number, B: Number>(number: A) -> B {
    if A::IS_REAL && B::IS_REAL {
        B::from_f64(number.to_f64())
    } else {
        B::from_i64(number.to_i64())
    }
}

macro_rules! numbers {
    ($is_real:literal: $($type:ty),*) => {$(
        impl Number for $type {
            const IS_REAL: bool = $is_real;
            #[inline(always)]
            fn from_i64(whole: i64) -> Self { whole as Self }
            #[inline(always)]
            fn to_i64(self) -> i64 { self as i64 }
            #[inline(always)]
            fn from_f64(real: f64) -> Self { real as Self }
            #[inline(always)]
            fn to_f64(self) -> f64 { self as f64 }
        }
    )*};
}
numbers!(false: u8, i8, u16, i16, u32, i32, u64, i64);
numbers!(true: f32, f64);
