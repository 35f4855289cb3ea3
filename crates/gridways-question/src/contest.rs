//! The founding problems' answers.

use std::fmt;
use std::num::NonZeroU64;

use gridways_core::wording::Setting;
use gridways_core::{Count, Limits, Result, Routes};
use gridways_io::{ARCADES_MODULUS, Contest, Problem, Source, past_limit, read_contest};

use crate::options::{at_most_one, options};
use crate::{Amount, Answer, Board, Question, Typed};

options! {
    /// How to solve a contest problem.
    pub struct Solving {
        /// Refuse an input or an answer past the contest's limits
        #[arg(long)]
        pub strict: bool,
        /// Count modulo M, in place of the problem's arithmetic
        #[arg(long, value_name = "M")]
        pub r#mod: Option<Typed<NonZeroU64>>,
        /// Count exactly, where the problem asks for a remainder
        #[arg(long, conflicts_with = "mod")]
        pub exact: bool,
    }
}

/// A solved contest input, which displays as the contest's line of output.
pub struct Solved {
    /// The routes that were counted.
    pub routes: Routes,
    /// Their count, which for arcades is split by the number visited.
    pub answer: Answer,
}

/// The contest's own answer, or a refusal of what is past its limits.
pub fn solve_strictly(problem: Problem, source: Source, limits: &Limits) -> Result<Solved> {
    let solving = Solving { strict: true, ..Solving::default() };
    solving.solve(read_contest(problem, source, true, limits)?, limits)
}

impl Solving {
    /// What the answer to `problem` is a remainder by, unless it is exact.
    pub fn modulus(&self, problem: Problem) -> Option<u64> {
        let usual = (problem == Problem::Arcades && !self.exact).then_some(ARCADES_MODULUS);
        self.r#mod.as_ref().map(|modulus| modulus.get()).or(usual)
    }

    /// Counts the routes of an input, which must have been read as strictly.
    pub fn solve(&self, contest: Contest, limits: &Limits) -> Result<Solved> {
        at_most_one(&[(Setting::Mod, self.r#mod.is_some()), (Setting::Exact, self.exact)])?;
        let (problem, board) = (contest.problem, Board::of_contest(contest));
        let rules = Question::default().rules(&board, None, limits, &mut drop)?;
        let routes = Routes::with_limits(&board.grid, &rules, limits.clone())?;
        let split = (problem == Problem::Arcades).then_some("checkpoints");
        let modulus = self.modulus(problem);
        if let Some(greatest) = problem.greatest_answer().filter(|_| self.strict) {
            let count = routes.count()?;
            let Some(small) = count.to_u64().filter(|&small| small <= greatest) else {
                let found = format!("the answer is {count}");
                return Err(past_limit(problem, &found, &format!("at most {greatest}")));
            };
            let count = Amount::Whole(modulus.map_or(small, |modulus| small % modulus).into());
            return Ok(Solved {
                routes,
                answer: Answer { count: Some(count), ..Answer::default() },
            });
        }
        Ok(Solved { answer: Answer::whole(&routes, modulus, split)?, routes })
    }
}

impl Solved {
    /// For arcades, the routes that visit 0, 1, … of them; otherwise the one count.
    pub fn counts(&self) -> Vec<Amount> {
        let Some(by) = &self.answer.by else { return self.answer.count.iter().cloned().collect() };
        let part = |visits| by.get(&visits).cloned().unwrap_or(Amount::Whole(Count::default()));
        (0..=self.routes.checkpoints().len() as i64).map(part).collect()
    }
}

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.counts().iter().map(Amount::to_string).collect::<Vec<_>>().join(" "))
    }
}
