//! The three founding problems: their inputs and limits.

mod input;
mod problem;
mod promise;

use gridways_core::wording::Setting;
use gridways_core::{Cell, Error, Grid, message};

pub use input::read_contest;
pub use problem::{ARCADES_MODULUS, MAX_ARCADES, MAX_HEIGHT, Problem};

use crate::errors::refusal;

/// One input of a problem.
#[derive(Clone, Debug)]
pub struct Contest {
    /// The problem.
    pub problem: Problem,
    /// The city, the walls or the heights.
    pub grid: Grid,
    /// The arcades in order; empty for the other problems.
    pub arcades: Vec<Cell>,
}

/// The error for something `found` that the contest does not allow.
pub fn past_limit(problem: Problem, found: &str, allowed: &str) -> Error {
    let cause = format!("{found}, but problem {} allows {allowed}", problem.number());
    refusal(cause, message!["leave out ", Setting::Strict, " to solve it anyway"])
}
