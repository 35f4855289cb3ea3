//! The founding problems, whose released generators and hints are written by hand.

mod board;
mod fixed;
mod generate;
mod hints;
mod recipes;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use gridways_question::Problem;

pub use generate::generate;
pub use hints::{known_mistakes, symptom};
pub use recipes::Recipes;

/// The most arcades that the contest allows.
pub const MAX_ARCADES: usize = 50;
/// The greatest height that the contest allows.
pub const MAX_HEIGHT: u16 = 10_000;
/// The modulus of the arcades' answer.
pub const ARCADES_MODULUS: u64 = 1_000_007;

/// A built-in problem that has generators and hints of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Founding {
    /// 1513: right or down, by the number of arcades visited in order.
    Arcades,
    /// 17069: a pipe pushed to the last cell.
    Pipes,
    /// 17070: the same, under lower limits.
    SmallPipes,
    /// 1520: strictly downhill from corner to corner.
    Downhill,
}

impl Founding {
    const ALL: [Self; 4] = [Self::Arcades, Self::Pipes, Self::SmallPipes, Self::Downhill];

    /// The built-in problem's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Arcades => "arcades",
            Self::Pipes => "pipes",
            Self::SmallPipes => "17070",
            Self::Downhill => "downhill",
        }
    }

    /// The one that `problem` is, if it is built in.
    pub fn of(problem: &Problem) -> Option<Self> {
        Self::ALL.into_iter().find(|founding| founding.name() == problem.name())
    }

    /// Its file.
    pub fn problem(self) -> &'static Problem {
        static FILES: LazyLock<[Problem; 4]> = LazyLock::new(|| {
            Founding::ALL
                .map(|founding| Problem::built_in(founding.name()).expect("it is built in"))
        });
        &FILES[self as usize]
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

    pub fn is_square(self) -> bool {
        matches!(self, Self::Pipes | Self::SmallPipes)
    }

    /// The most routes that the contest promises, if it bounds them.
    pub fn greatest_answer(self) -> Option<u64> {
        match self {
            Self::Arcades | Self::Pipes => None,
            Self::SmallPipes => Some(1_000_000),
            Self::Downhill => Some(1_000_000_000),
        }
    }
}

impl fmt::Display for Founding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
