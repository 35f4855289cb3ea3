//! The contests' bounds, which generated inputs reach and never pass.

use std::ops::RangeInclusive;
use std::time::Duration;

use gridways_io::Problem;

pub const MAX_HEIGHT: u16 = 10_000;
pub const MAX_DOWNHILL_ROUTES: u64 = 1_000_000_000;
pub const MAX_SMALL_PIPE_ROUTES: u64 = 1_000_000;
pub const MAX_ARCADES: usize = 50;
pub const ARCADES_MODULUS: u64 = 1_000_007;

/// How long the contest let a solution run on one input.
pub fn time_limit(problem: Problem) -> Duration {
    Duration::from_millis(match problem {
        Problem::Arcades | Problem::Downhill => 2000,
        Problem::Pipes => 500,
        Problem::SmallPipes => 1000,
    })
}

pub fn sides(problem: Problem) -> RangeInclusive<usize> {
    match problem {
        Problem::Arcades => 1..=50,
        Problem::Pipes => 3..=32,
        Problem::SmallPipes => 3..=16,
        Problem::Downhill => 1..=500,
    }
}

pub fn is_square(problem: Problem) -> bool {
    matches!(problem, Problem::Pipes | Problem::SmallPipes)
}
