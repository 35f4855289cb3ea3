//! A number of the table: exact, unless weights are fractions.

use num_bigint::BigUint;

use crate::{Approx, Count};

/// A count or a total weight.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// Without weights, or with whole ones.
    Exact(Count),
    /// With any others.
    Approx(Approx),
}

impl Default for Figure {
    fn default() -> Self {
        Self::Exact(Count::default())
    }
}

impl Figure {
    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.approx().is_zero()
    }

    fn approx(&self) -> Approx {
        match self {
            Self::Exact(count) => Approx::of(&count.0),
            Self::Approx(weight) => *weight,
        }
    }
}

impl From<BigUint> for Figure {
    fn from(count: BigUint) -> Self {
        Self::Exact(Count(count))
    }
}

impl From<Approx> for Figure {
    fn from(weight: Approx) -> Self {
        Self::Approx(weight)
    }
}

impl<'a> std::iter::Sum<&'a Figure> for Figure {
    fn sum<I: Iterator<Item = &'a Figure>>(terms: I) -> Self {
        terms.fold(Self::default(), |sum, term| match (sum, term) {
            (Self::Exact(sum), Self::Exact(term)) => (sum.0 + &term.0).into(),
            (sum, term) => sum.approx().plus(term.approx()).into(),
        })
    }
}
