//! The contests' bounds, which generated inputs reach and never pass.

use std::time::Duration;

use gridways_io::Problem;

pub use gridways_io::{ARCADES_MODULUS, MAX_ARCADES, MAX_HEIGHT};

/// How long the contest let a solution run on one input.
pub fn time_limit(problem: Problem) -> Duration {
    Duration::from_millis(match problem {
        Problem::Arcades | Problem::Downhill => 2000,
        Problem::Pipes => 500,
        Problem::SmallPipes => 1000,
    })
}

pub fn is_square(problem: Problem) -> bool {
    matches!(problem, Problem::Pipes | Problem::SmallPipes)
}
