//! One height, cost or limit.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use num_integer::Integer;

use crate::{Error, Result};

/// A whole number held exactly, or a float.
///
/// Make one with `From` or by parsing. Where rounding would matter, a float stands for the shortest
/// decimal that denotes it, so `1.1 − 1.0` is exactly `0.1`. Numbers are equal when those decimals
/// are.
#[derive(Clone, Copy, Debug)]
pub struct Number(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Whole(i128),
    Single(f32),
    Double(f64),
}

impl Number {
    /// The nearest `f64`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Kind::Whole(whole) => whole as f64,
            Kind::Single(float) => float.into(),
            Kind::Double(float) => float,
        }
    }

    /// The exact value, if it is whole and fits.
    #[inline]
    pub fn to_i128(self) -> Option<i128> {
        match self.0 {
            Kind::Whole(whole) => Some(whole),
            _ => Some(self.to_f64())
                .filter(|f| f.fract() == 0.0 && f.abs() < 1e38)
                .map(|f| f as i128),
        }
    }

    /// `None` for an infinity or NaN.
    pub(crate) fn decimal(self) -> Option<Decimal> {
        let text = match self.0 {
            Kind::Whole(whole) => return Some(Decimal { digits: whole.into(), exponent: 0 }),
            Kind::Single(float) if float.fract() != 0.0 => format!("{float:e}"),
            _ => format!("{:e}", self.to_f64()),
        };
        let (mantissa, exponent) = text.split_once('e')?;
        let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
        Some(Decimal {
            digits: mantissa.replace('.', "").parse().ok()?,
            exponent: exponent.parse::<i32>().ok()? - places,
        })
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        match (self.decimal(), other.decimal()) {
            (Some(a), Some(b)) => a.minus(&b).digits == BigInt::ZERO,
            _ => self.to_f64() == other.to_f64(),
        }
    }
}

macro_rules! from_whole {
    ($($whole:ty),*) => {$(
        impl From<$whole> for Number {
            #[inline]
            fn from(whole: $whole) -> Self {
                Self(Kind::Whole(whole.into()))
            }
        }
    )*};
}

from_whole!(u8, i8, u16, i16, u32, i32, u64, i64, i128);

impl From<f32> for Number {
    #[inline]
    fn from(float: f32) -> Self {
        Self(Kind::Single(float))
    }
}

impl From<f64> for Number {
    #[inline]
    fn from(float: f64) -> Self {
        Self(Kind::Double(float))
    }
}

impl FromStr for Number {
    type Err = Error;

    /// Reads a finite decimal number, such as `-3`, `0.25` or `1e6`.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for any other text.
    fn from_str(text: &str) -> Result<Self> {
        let whole = text.parse::<i128>().ok().map(Self::from);
        whole
            .or_else(|| text.parse::<f64>().ok().filter(|float| float.is_finite()).map(Self::from))
            .ok_or_else(|| {
                Error::invalid(format!("{text:?} is not a finite number, such as 3 or 0.25"))
            })
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.to_f64().abs();
        let plain = size == 0.0 || (1e-7..1e21).contains(&size);
        match self.0 {
            Kind::Whole(whole) => whole.fmt(f),
            Kind::Single(float) if plain => float.fmt(f),
            Kind::Double(float) if plain => float.fmt(f),
            Kind::Single(float) => fmt::LowerExp::fmt(&float, f),
            Kind::Double(float) => fmt::LowerExp::fmt(&float, f),
        }
    }
}

/// Exactly `digits × 10^exponent`.
#[derive(Clone, Debug)]
pub(crate) struct Decimal {
    digits: BigInt,
    exponent: i32,
}

impl Decimal {
    fn digits_at(&self, exponent: i32) -> BigInt {
        &self.digits * BigInt::from(10).pow((self.exponent - exponent) as u32)
    }

    pub fn minus(&self, other: &Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        Self { digits: self.digits_at(exponent) - other.digits_at(exponent), exponent }
    }

    pub fn times(&self, other: &Self) -> Self {
        Self { digits: &self.digits * &other.digits, exponent: self.exponent + other.exponent }
    }

    pub fn at_most(&self, other: &Self) -> bool {
        self.minus(other).digits <= BigInt::ZERO
    }

    /// The nearest whole number; a half goes up.
    pub fn rounded(&self) -> BigInt {
        let raised = self.minus(&Self { digits: (-5).into(), exponent: -1 });
        raised.digits.div_floor(&BigInt::from(10).pow(raised.exponent.unsigned_abs()))
    }
}
