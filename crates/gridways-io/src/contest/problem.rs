//! The problems' names and limits.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use gridways_core::{Error, Result};

use crate::errors::{quoted, refusal};

const SIDES: usize = i32::MAX as usize;

/// The most arcades that the contest allows.
pub const MAX_ARCADES: usize = 50;
/// The greatest height that the contest allows.
pub const MAX_HEIGHT: u16 = 10_000;
/// The modulus of the arcades' answer.
pub const ARCADES_MODULUS: u64 = 1_000_007;

/// A contest problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Problem {
    /// 1513: right or down, by the number of arcades visited in order.
    Arcades,
    /// 17069: a pipe pushed to the last cell.
    Pipes,
    /// 17070: the same, under lower limits.
    SmallPipes,
    /// 1520: strictly downhill from corner to corner.
    Downhill,
}

/// A number of an input's first line.
pub(super) struct Parameter {
    pub name: &'static str,
    pub possible: RangeInclusive<usize>,
    pub in_contest: RangeInclusive<usize>,
}

impl Problem {
    const ALL: [Self; 4] = [Self::Arcades, Self::Pipes, Self::SmallPipes, Self::Downhill];

    /// The name that [`FromStr`] reads back as this problem.
    pub fn name(self) -> &'static str {
        match self {
            Self::Arcades => "arcades",
            Self::Pipes => "pipes",
            Self::SmallPipes => "17070",
            Self::Downhill => "downhill",
        }
    }

    pub(super) fn number(self) -> &'static str {
        match self {
            Self::Arcades => "1513",
            Self::Pipes => "17069",
            Self::SmallPipes => "17070",
            Self::Downhill => "1520",
        }
    }

    /// The rows, and the columns, that the contest allows.
    pub fn sides(self) -> RangeInclusive<usize> {
        match self {
            Self::Arcades => 1..=50,
            Self::Pipes => 3..=32,
            Self::SmallPipes => 3..=16,
            Self::Downhill => 1..=500,
        }
    }

    /// The most routes that the contest promises, if it bounds them.
    pub fn greatest_answer(self) -> Option<u64> {
        match self {
            Self::Arcades | Self::Pipes => None,
            Self::SmallPipes => Some(1_000_000),
            Self::Downhill => Some(1_000_000_000),
        }
    }

    pub(super) fn parameters(self) -> Vec<Parameter> {
        let side = |name| Parameter { name, possible: 1..=SIDES, in_contest: self.sides() };
        match self {
            Self::Arcades => {
                let count =
                    Parameter { name: "C", possible: 0..=SIDES, in_contest: 0..=MAX_ARCADES };
                vec![side("N"), side("M"), count]
            }
            Self::Pipes | Self::SmallPipes => vec![side("N")],
            Self::Downhill => vec![side("ROWS"), side("COLS")],
        }
    }
}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let typed = text.trim().to_ascii_lowercase();
        let is_named = |problem: &Self| typed == problem.name() || typed == problem.number();
        let remedy = "give arcades (or 1513), pipes (or 17069), 17070, or downhill (or 1520)";
        let unknown = || refusal(format!("there is no problem {}", quoted(text)), remedy);
        Self::ALL.into_iter().find(is_named).ok_or_else(unknown)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
