//! One run of a solution, judged.

use std::fmt;
use std::time::Duration;

use gridways_core::{Limits, Result};

use crate::{Case, Ending, Run, Solution};

/// What the judge makes of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It printed the right words.
    Accepted,
    /// It printed other words, or flooded its output.
    WrongAnswer,
    /// It was still running at the time limit.
    TimeLimit,
    /// It took more memory than the limit.
    MemoryLimit,
    /// It ended by a signal or with a status other than 0.
    Crash,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::Crash => "crash",
        })
    }
}

/// An input, its right answer, and what a solution did with it.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The input.
    pub case: Case,
    /// The right answer, with no line end.
    pub expected: String,
    /// What the solution did.
    pub run: Run,
}

impl Trial {
    /// What the judge makes of it.
    pub fn verdict(&self) -> Verdict {
        match self.run.ending {
            Ending::OutOfTime => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::Exited(status) if !status.success() => Verdict::Crash,
            _ if self.printed(&self.expected) => Verdict::Accepted,
            _ => Verdict::WrongAnswer,
        }
    }

    pub(crate) fn passed(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }

    /// Whether the solution ended well with the words of `answer`, however spaced.
    pub(crate) fn printed(&self, answer: &str) -> bool {
        matches!(self.run.ending, Ending::Exited(status) if status.success())
            && self.run.output.split_ascii_whitespace().eq(answer.split_ascii_whitespace())
    }

    /// Two crashes are alike only with one status or signal.
    pub(crate) fn fails_like(&self, other: &Self) -> bool {
        !self.passed() && self.run.ending == other.run.ending
    }
}

/// A solution, and the bounds on running it and on counting the right answers.
pub struct Judge<'a> {
    pub solution: &'a Solution,
    pub time_limit: Duration,
    pub limits: &'a Limits,
}

impl Judge<'_> {
    /// A busy machine, or a virus scan of a new program, can stall one run, so a slow one gets another.
    pub fn test(&self, case: Case) -> Result<Trial> {
        let trial = self.try_on(case, self.time_limit)?;
        match trial.verdict() {
            Verdict::TimeLimit => self.try_on(trial.case, self.time_limit),
            _ => Ok(trial),
        }
    }

    pub fn try_on(&self, case: Case, time_limit: Duration) -> Result<Trial> {
        let expected = case.answer(self.limits)?;
        let run = self.solution.run(&case.to_string(), time_limit)?;
        Ok(Trial { case, expected, run })
    }
}
