//! The three founding problems: their inputs, limits and answers.

mod input;
mod problem;
mod tally;

use std::fmt;

use gridways_core::wording::Setting;
use gridways_core::{Cell, Count, Error, Grid, Limits, Result, Routes, Rules, Split, message};

pub use input::read_contest;
pub use problem::{ARCADES_MODULUS, MAX_ARCADES, MAX_HEIGHT, Problem};

use crate::errors::invalid;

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

/// How to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    /// As the problem asks: modulo 1,000,007 for arcades, and otherwise exactly.
    Contest,
    /// Exactly.
    Exact,
    /// Modulo this number.
    Modulo(u64),
}

/// The answer to a [`Contest`], which displays as the contest's line of output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// For arcades, the routes that visit 0, 1, … of them; otherwise the one count.
    pub counts: Vec<Count>,
    /// All routes, in the same arithmetic.
    pub total: Count,
}

impl Contest {
    /// The problem's rules for this input.
    pub fn rules(&self) -> Rules {
        match self.problem {
            Problem::Arcades => Rules::arcades(self.arcades.iter().copied()),
            Problem::Pipes | Problem::SmallPipes => Rules::pipes(),
            Problem::Downhill => Rules::downhill(),
        }
    }

    /// Counts the routes. With `strict`, an exact answer past the contest's limit is an error.
    pub fn solve(&self, arithmetic: Arithmetic, strict: bool, limits: &Limits) -> Result<Answer> {
        let routes = Routes::with_limits(&self.grid, &self.rules(), limits.clone())?;
        let modulus = match arithmetic {
            Arithmetic::Contest => (self.problem == Problem::Arcades).then_some(ARCADES_MODULUS),
            Arithmetic::Exact => None,
            Arithmetic::Modulo(modulus) => Some(modulus),
        };
        if self.problem == Problem::Arcades {
            return self.by_visits(&routes, modulus);
        }
        let checked = match self.problem.greatest_answer().filter(|_| strict) {
            Some(greatest) => Some(self.at_most(routes.count()?, greatest)?),
            None => None,
        };
        let total = match (modulus, checked) {
            (Some(modulus), _) => routes.count_mod(modulus)?.into(),
            (None, Some(count)) => count,
            (None, None) => routes.count()?,
        };
        Ok(Answer { counts: vec![total.clone()], total })
    }

    fn at_most(&self, count: Count, greatest: u64) -> Result<Count> {
        if count <= greatest.into() {
            return Ok(count);
        }
        Err(past_limit(
            self.problem,
            &format!("the answer is {count}"),
            &format!("at most {greatest}"),
        ))
    }

    fn by_visits(&self, routes: &Routes, modulus: Option<u64>) -> Result<Answer> {
        let mut counts = vec![Count::default(); self.arcades.len() + 1];
        let Some(modulus) = modulus else {
            for (visits, count) in routes.count_by(Split::Checkpoints)? {
                counts[visits] = count;
            }
            return Ok(Answer { total: counts.iter().sum(), counts });
        };
        let mut total = 0;
        for (visits, count) in routes.count_by_mod(Split::Checkpoints, modulus)? {
            counts[visits] = count.into();
            total = (total + u128::from(count)) % u128::from(modulus);
        }
        Ok(Answer { counts, total: (total as u64).into() })
    }
}

fn past_limit(problem: Problem, found: &str, allowed: &str) -> Error {
    let cause = format!("{found}, but problem {} allows {allowed}; leave out ", problem.number());
    invalid(message![cause, Setting::Strict, " to solve it anyway"])
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = self.counts.iter().enumerate();
        counts.try_for_each(|(at, count)| write!(f, "{}{count}", if at == 0 { "" } else { " " }))
    }
}
