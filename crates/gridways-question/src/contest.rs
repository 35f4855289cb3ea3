//! The founding problems' rules and answers.

use std::fmt;

use gridways_core::{Count, Limits, Piece, Result, Routes, Rules, Split};
use gridways_io::{ARCADES_MODULUS, Contest, Problem, Source, past_limit, read_contest};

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

/// The problem's rules for this input.
pub fn rules_of(contest: &Contest) -> Rules {
    match contest.problem {
        Problem::Arcades => Rules::arcades(contest.arcades.iter().copied()),
        Problem::Pipes | Problem::SmallPipes => Rules::pipes(),
        Problem::Downhill => Rules::downhill(),
    }
}

/// Counts the routes. With `strict`, an exact answer past the contest's limit is an error.
pub fn solve(
    contest: &Contest,
    arithmetic: Arithmetic,
    strict: bool,
    limits: &Limits,
) -> Result<Answer> {
    let routes = Routes::with_limits(&contest.grid, &rules_of(contest), limits.clone())?;
    let modulus = match arithmetic {
        Arithmetic::Contest => (contest.problem == Problem::Arcades).then_some(ARCADES_MODULUS),
        Arithmetic::Exact => None,
        Arithmetic::Modulo(modulus) => Some(modulus),
    };
    if contest.problem == Problem::Arcades {
        return by_visits(contest, &routes, modulus);
    }
    let checked = match contest.problem.greatest_answer().filter(|_| strict) {
        Some(greatest) => Some(at_most(contest, routes.count()?, greatest)?),
        None => None,
    };
    let total = match (modulus, checked) {
        (Some(modulus), _) => routes.count_mod(modulus)?.into(),
        (None, Some(count)) => count,
        (None, None) => routes.count()?,
    };
    Ok(Answer { counts: vec![total.clone()], total })
}

fn at_most(contest: &Contest, count: Count, greatest: u64) -> Result<Count> {
    if count <= greatest.into() {
        return Ok(count);
    }
    Err(past_limit(
        contest.problem,
        &format!("the answer is {count}"),
        &format!("at most {greatest}"),
    ))
}

fn by_visits(contest: &Contest, routes: &Routes, modulus: Option<u64>) -> Result<Answer> {
    let mut counts = vec![Count::default(); contest.arcades.len() + 1];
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

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = self.counts.iter().enumerate();
        counts.try_for_each(|(at, count)| write!(f, "{}{count}", if at == 0 { "" } else { " " }))
    }
}
/// A problem's piece, named outright so that a best-route rule does not bring its own default.
pub fn piece_of(problem: Problem) -> Piece {
    match problem {
        Problem::Arcades => Piece::right_down(),
        Problem::Pipes | Problem::SmallPipes => Piece::pipe(),
        Problem::Downhill => Piece::four(),
    }
}

/// The contest's own answer, or a refusal of what is past its limits.
pub fn solve_strictly(problem: Problem, source: Source, limits: &Limits) -> Result<Answer> {
    solve(&read_contest(problem, source, true, limits)?, Arithmetic::Contest, true, limits)
}
