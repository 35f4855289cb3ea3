//! Ranges of numbers.

use crate::{Kind, Scalar};

/// The whole numbers or the doubles between two ends, which it includes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    low: Scalar,
    high: Scalar,
}

impl Interval {
    /// Every whole number.
    pub const ANY_WHOLE: Self =
        Self { low: Scalar::Whole(i64::MIN), high: Scalar::Whole(i64::MAX) };
    /// Every finite double.
    pub const ANY_REAL: Self = Self { low: Scalar::Real(f64::MIN), high: Scalar::Real(f64::MAX) };

    /// The whole numbers from `low` to `high`, or only `low` if `high` is less.
    pub fn whole(low: i64, high: i64) -> Self {
        Self { low: low.into(), high: high.max(low).into() }
    }

    /// The doubles from `low` to `high`, or only `low` if `high` is less. NaN sets no limit.
    pub fn real(low: f64, high: f64) -> Self {
        let low = low.max(f64::NEG_INFINITY);
        Self { low: low.into(), high: high.min(f64::INFINITY).max(low).into() }
    }

    /// One number alone.
    pub fn point(number: Scalar) -> Self {
        match number {
            Scalar::Whole(whole) => Self::whole(whole, whole),
            Scalar::Real(real) => Self::real(real, real),
        }
    }

    /// Its least number.
    pub fn low(self) -> Scalar {
        self.low
    }

    /// Its greatest number.
    pub fn high(self) -> Scalar {
        self.high
    }

    /// The kind of its numbers.
    pub fn kind(self) -> Kind {
        self.low.kind()
    }

    /// Its ends. Those of doubles are rounded outwards, as far as whole numbers reach.
    pub fn whole_ends(self) -> (i64, i64) {
        (self.low.floor(), self.high.ceil())
    }

    /// Its ends as doubles.
    pub fn real_ends(self) -> (f64, f64) {
        (self.low.to_f64(), self.high.to_f64())
    }

    /// Its number, if it has only one.
    pub fn only(self) -> Option<Scalar> {
        (self.low == self.high).then_some(self.low)
    }

    /// Whether `number` lies between its ends.
    pub fn contains(self, number: Scalar) -> bool {
        self.low.compare(number).is_le() && number.compare(self.high).is_le()
    }

    /// The truth that all its numbers share, if they do.
    pub fn truth(self) -> Option<bool> {
        if self.contains(Scalar::Whole(0)) { self.only().map(|_| false) } else { Some(true) }
    }

    /// The least interval that holds both. It is real if either is.
    #[must_use]
    pub fn hull(self, other: Self) -> Self {
        if self.kind().max(other.kind()) == Kind::Whole {
            let ((a, b), (c, d)) = (self.whole_ends(), other.whole_ends());
            return Self::whole(a.min(c), b.max(d));
        }
        let ((a, b), (c, d)) = (self.real_ends(), other.real_ends());
        Self::real(a.min(c), b.max(d))
    }

    pub(crate) fn of_kind(self, kind: Kind) -> Self {
        match kind {
            Kind::Whole => Self::whole(self.low.floor(), self.high.ceil()),
            Kind::Real => Self::real(self.low.to_f64(), self.high.to_f64()),
        }
    }

    pub(crate) fn of_truth(truth: Option<bool>) -> Self {
        truth.map_or(Self::whole(0, 1), |truth| Self::point(truth.into()))
    }

    /// How many numbers it holds, if they can be counted.
    pub(crate) fn count(self) -> Option<usize> {
        match (self.low, self.high) {
            (Scalar::Whole(low), Scalar::Whole(high)) => {
                usize::try_from(high.abs_diff(low)).ok()?.checked_add(1)
            }
            _ => self.only().map(|_| 1),
        }
    }
}
