//! The numbers that a formula reads and gives.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

/// 2⁶³, the least double above every whole number.
pub(crate) const PAST_WHOLES: f64 = -(i64::MIN as f64);

/// Whether a number is whole. The greater of two kinds is the kind of their mixture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// 64 bits with a sign.
    Whole,
    /// A double.
    Real,
}

/// One number. `==` tells `Whole(1)` from `Real(1.0)`; [`Scalar::compare`] does not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    /// A whole number. Truths are 0 and 1.
    Whole(i64),
    /// A double, which is finite if a formula gave it.
    Real(f64),
}

impl Scalar {
    /// Whether it is other than zero.
    #[inline]
    pub fn is_true(self) -> bool {
        match self {
            Self::Whole(whole) => whole != 0,
            Self::Real(real) => real != 0.0,
        }
    }

    /// The nearest double.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    /// The number, if its kind is whole.
    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        match self {
            Self::Whole(whole) => Some(whole),
            Self::Real(_) => None,
        }
    }

    /// Which variant it is.
    #[inline]
    pub fn kind(self) -> Kind {
        match self {
            Self::Whole(_) => Kind::Whole,
            Self::Real(_) => Kind::Real,
        }
    }

    /// The exact order of two finite numbers, even where a whole one has no double.
    #[inline(always)]
    pub fn compare(self, other: Self) -> Ordering {
        let reals = |a: f64, b: f64| a.partial_cmp(&b).unwrap_or(Ordering::Equal);
        let mixed =
            |a: i64, b: f64| reals(a as f64, b).then_with(|| i128::from(a).cmp(&(b as i128)));
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a.cmp(&b),
            (Self::Real(a), Self::Real(b)) => reals(a, b),
            (Self::Whole(a), Self::Real(b)) => mixed(a, b),
            (Self::Real(a), Self::Whole(b)) => mixed(b, a).reverse(),
        }
    }

    /// As a double, if `kind` is real.
    #[inline]
    pub(crate) fn widened(self, kind: Kind) -> Self {
        if kind == Kind::Real { Self::Real(self.to_f64()) } else { self }
    }

    /// The greatest whole number that is no greater, or the nearest end of their range.
    #[inline]
    pub(crate) fn floor(self) -> i64 {
        self.to_i64().unwrap_or_else(|| self.to_f64().floor() as i64)
    }

    /// The least whole number that is no less, or the nearest end of their range.
    pub(crate) fn ceil(self) -> i64 {
        self.to_i64().unwrap_or_else(|| self.to_f64().ceil() as i64)
    }
}

impl Hash for Scalar {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding zero makes -0.0 hash as 0.0, which it equals.
        (self.to_i64(), (self.to_f64() + 0.0).to_bits()).hash(state);
    }
}

impl From<i64> for Scalar {
    #[inline]
    fn from(whole: i64) -> Self {
        Self::Whole(whole)
    }
}

impl From<f64> for Scalar {
    #[inline]
    fn from(real: f64) -> Self {
        Self::Real(real)
    }
}

impl From<bool> for Scalar {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::Whole(truth.into())
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => write!(f, "{whole}"),
            Self::Real(real) => write!(f, "{real:?}"),
        }
    }
}
