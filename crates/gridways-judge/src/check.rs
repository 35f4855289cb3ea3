//! From a solution to a verdict.

use std::ops::ControlFlow;
use std::time::Duration;

use gridways_core::wording::Message;
use gridways_core::{Limits, Result};

use crate::hints::hints;
use crate::shrink::shrink;
use crate::trial::Judge;
use crate::{Solution, Suite, Test, Trial, symptoms};

/// The outcome of [`check`].
#[derive(Debug, Default)]
pub struct Report {
    /// How many of the suite's inputs were run, the failing one included.
    pub tests: usize,
    /// The longest that a passing run took.
    pub slowest: Duration,
    /// Whether some run left processes behind, which were stopped.
    pub left_children: bool,
    /// `None` if the solution is accepted.
    pub failure: Option<Failure>,
}

/// An input on which a solution fails.
#[derive(Debug)]
pub struct Failure {
    /// The smallest such input that was found.
    pub trial: Trial,
    /// The rows and columns of the suite's input that failed first.
    pub found_at: (usize, usize),
    /// Likely causes.
    pub hints: Vec<Message>,
}

/// Runs `solution` on the suite up to its first failure, which is shrunk and given hints.
/// `on_stage` hears the name of each stage as it begins.
///
/// # Errors
/// The solution cannot be started, or counting an answer meets one of `limits`.
pub fn check(
    solution: &Solution,
    suite: &Suite,
    time_limit: Duration,
    limits: &Limits,
    on_stage: impl Fn(&'static str),
) -> Result<Report> {
    // The progress of a stage is its share of inputs, not that of each answer's count.
    let unwatched = limits.clone().watch(|_| ControlFlow::Continue(()));
    let judge = Judge::new(solution, time_limit, &unwatched);
    let mut report = Report::default();
    on_stage("testing");
    for test in suite.tests() {
        limits.report(report.tests as u64, suite.count() as u64)?;
        let trial = judge.test(test?)?;
        report.tests += 1;
        report.left_children |= trial.run.left_children;
        if !trial.passed() {
            let found_at = trial.test.input.size();
            on_stage("shrinking the failing input");
            let trial = shrink(&judge, suite, trial)?;
            on_stage("looking for the cause");
            report.failure =
                Some(Failure { hints: hints(&judge, suite, &trial)?, trial, found_at });
            break;
        }
        report.slowest = report.slowest.max(trial.run.elapsed);
    }
    Ok(report)
}

/// Runs `solution` on `test` alone, so a failure is not shrunk and has only the hints that it shows by itself.
///
/// # Errors
/// As [`check`].
pub fn check_one(
    solution: &Solution,
    test: Test,
    time_limit: Duration,
    limits: &Limits,
) -> Result<Report> {
    let trial = Judge::new(solution, time_limit, limits).test(test)?;
    let (slowest, left_children) = (trial.run.elapsed, trial.run.left_children);
    let found_at = trial.test.input.size();
    let failure =
        (!trial.passed()).then(|| Failure { hints: symptoms::of(&trial), trial, found_at });
    Ok(Report { tests: 1, slowest, left_children, failure })
}
