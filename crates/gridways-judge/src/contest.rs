//! The contests' bounds, which generated inputs reach and never pass.

use std::time::Duration;

use crate::Founding;
pub use crate::founding::{ARCADES_MODULUS, MAX_ARCADES, MAX_HEIGHT};

/// How long the contest let a solution run on one input.
pub fn time_limit(problem: Founding) -> Duration {
    problem.problem().time_limit()
}

pub fn is_square(problem: Founding) -> bool {
    matches!(problem, Founding::Pipes | Founding::SmallPipes)
}
