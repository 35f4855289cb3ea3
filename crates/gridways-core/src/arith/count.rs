//! An exact count of any size.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::{Error, Result};

/// A whole number from 0, of any size: a number of routes, or a position among them.
///
/// It prints and parses in decimal. For arithmetic, pass [`to_le_bytes`](Self::to_le_bytes) to the
/// big-integer crate of your choice.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.0 == BigUint::ZERO
    }

    /// The value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        (&self.0).try_into().ok()
    }

    /// The value's bytes, least significant first.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }

    /// The count with these bytes, least significant first.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(BigUint::from_bytes_le(bytes))
    }
}

impl From<u64> for Count {
    fn from(value: u64) -> Self {
        Self(value.into())
    }
}

impl<'a> std::iter::Sum<&'a Count> for Count {
    fn sum<I: Iterator<Item = &'a Count>>(counts: I) -> Self {
        Self(counts.map(|count| &count.0).sum())
    }
}

impl FromStr for Count {
    type Err = Error;

    /// Reads decimal digits.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for any other text.
    fn from_str(text: &str) -> Result<Self> {
        let refuse =
            |_| Error::invalid(format!("{text:?} is not a whole number from 0, written in digits"));
        text.parse().map(Self).map_err(refuse)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
