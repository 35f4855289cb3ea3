//! Why an evaluation has no result.

use std::fmt;

use crate::mistake::Span;

/// What went wrong in an evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// A whole number needs more than 64 bits.
    Overflow,
    /// `/`, `//` or `%` by zero, or a negative power of `0.0`.
    DivisionByZero,
    /// An index past either end of its list.
    BadIndex,
    /// A negative whole power of a whole number.
    NegativePower,
    /// A shift by less than nothing.
    NegativeShift,
    /// NaN, as from the root of a negative number.
    NotANumber,
    /// A double is infinite.
    Infinite,
    /// A variable has no value here. Only the caller's reader gives this.
    Missing,
    /// The formula gives a list.
    List,
}

impl Cause {
    pub(crate) fn remedy(self) -> Option<&'static str> {
        match self {
            Self::DivisionByZero => Some("test the divisor first, as in `a / b if b else 0`"),
            Self::BadIndex => Some("test the index first, as in `k < len(x) and x[k]`"),
            Self::NegativePower => Some("make the base a decimal, as in `2.0 ** -1`"),
            _ => None,
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "overflow: a whole number does not fit in 64 bits",
            Self::DivisionByZero => "division by zero",
            Self::BadIndex => "the index is out of range",
            Self::NegativePower => "a negative power of a whole number",
            Self::NegativeShift => "a shift by a negative number",
            Self::NotANumber => "the result is not a number (NaN)",
            Self::Infinite => "the result is infinite",
            Self::Missing => "there is no value",
            Self::List => "this is a list, where a number is needed",
        })
    }
}

/// A failed evaluation. [`Formula::blame`](crate::Formula::blame) makes a message of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) cause: Cause,
    /// Empty if no operation is to blame.
    pub(crate) span: Span,
}

impl Fault {
    /// A fault of no operation in particular.
    pub const fn new(cause: Cause) -> Self {
        Self { cause, span: Span { start: 0, end: 0 } }
    }

    /// What went wrong.
    pub fn cause(self) -> Cause {
        self.cause
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self::new(cause)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl std::error::Error for Fault {}
