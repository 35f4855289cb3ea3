//! Likely causes of a failure.
//!
//! On a tiny input many mistakes give the same wrong number, so the solution is run on more inputs. A
//! mistake is named only if it gives what the solution did on every input that was tried.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use gridways_core::Result;
use gridways_core::wording::Message;

use crate::mistakes::Mistake;
use crate::trial::Judge;
use crate::{Ending, Input, Suite, Trial, Verdict, symptoms};

const BUDGET: Duration = Duration::from_secs(3);
const LARGEST_EVIDENCE: usize = 1024;
/// A mistaken rule may lack the short cut by which the right one counts a larger board.
const LARGEST_RECOUNTED: usize = 1_100_000;
const MOST_HINTS: usize = 3;
/// A kind of input is no clue unless the solution fails one in so many of them.
const LOOSEST_KIND: usize = 3;
const MOST_CASES_APART: usize = 10;

pub fn hints(judge: &Judge, suite: &Suite, failure: &Trial) -> Result<Vec<Message>> {
    let mut hints = symptoms::of(failure);
    let is_explained = failure.verdict() == Verdict::Crash && !hints.is_empty();
    if is_explained || !matches!(failure.run.ending, Ending::Exited(_)) {
        return Ok(hints);
    }
    if passes_each_case_alone(judge, failure)? {
        let advice = "it passes each of these cases alone, so something is left over from one case \
                      to the next: clear every table and total for each";
        hints.push(advice.into());
    }
    let explains = |mistake: &Mistake, trial: &Trial| {
        let is_too_large = mistake.recounts() && trial.test.input.area() > LARGEST_RECOUNTED;
        if is_too_large { None } else { mistake.explains(trial, &suite.limits) }
    };
    let survives = |mistake: &&Mistake| {
        judge.history.borrow().iter().all(|trial| explains(mistake, trial) != Some(false))
    };
    let suspects = suite.mistakes.iter().filter(|it| explains(it, failure) == Some(true));
    let suspects: Vec<&Mistake> = suspects.filter(survives).collect();
    let lacks_modulus = |trial: &Trial| symptoms::missing_modulus(trial).is_some();
    if suspects.is_empty() && !lacks_modulus(failure) {
        return Ok(hints);
    }
    let trials = evidence(judge, suite, failure)?;
    if lacks_modulus(failure)
        && !judge.history.borrow().iter().all(|it| it.passed() || lacks_modulus(it))
    {
        hints.retain(|hint| !symptoms::of(failure).contains(hint));
    }
    let agreement = |mistake| {
        let told: Vec<bool> = trials.iter().filter_map(|it| explains(mistake, it)).collect();
        (!told.contains(&false)).then_some((told.len(), mistake))
    };
    let mut named: Vec<(usize, &Mistake)> = suspects.into_iter().filter_map(agreement).collect();
    let worded = |(tried, Mistake { what, .. }): &(usize, &Mistake)| {
        format!("on {tried} of {tried} inputs, yours acts like a solution that {what}").into()
    };
    if named.iter().any(|it| it.1.is_exact()) {
        named.retain(|it| it.1.is_exact());
    } else {
        // Of the kinds of input that hold every failure, the narrowest says the most.
        let history = judge.history.borrow();
        let of_its_kind = |it: &Mistake| {
            history.iter().filter(|trial| it.shows_on(&trial.test, &suite.limits)).count()
        };
        let failures = history.iter().filter(|trial| !trial.passed()).count();
        let fewest = named.iter().map(|it| of_its_kind(it.1)).min().unwrap_or(0);
        named.retain(|it| of_its_kind(it.1) == fewest && fewest <= LOOSEST_KIND * failures);
    }
    hints.extend(named.iter().take(MOST_HINTS).map(worded));
    Ok(hints)
}

fn passes_each_case_alone(judge: &Judge, failure: &Trial) -> Result<bool> {
    let Input { problem, cases } = &failure.test.input;
    if !(2..=MOST_CASES_APART).contains(&cases.len()) {
        return Ok(false);
    }
    for case in cases {
        let alone = Input { problem: problem.clone(), cases: vec![case.clone()] };
        let Ok(test) = alone.solved(judge.limits) else { return Ok(false) };
        if !judge.test(test)?.passed() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `failure`, and the solution's runs on as many small inputs as time allows.
fn evidence(judge: &Judge, suite: &Suite, failure: &Trial) -> Result<Vec<Trial>> {
    let deadline = Instant::now() + BUDGET;
    let mut seen = HashSet::from([failure.test.input.fingerprint()]);
    let mut trials = vec![failure.clone()];
    for test in suite.evidence() {
        let (test, left) = (test?, deadline.saturating_duration_since(Instant::now()));
        if left.is_zero() {
            break;
        }
        if test.input.area() <= LARGEST_EVIDENCE && seen.insert(test.input.fingerprint()) {
            let trial = judge.try_on(test, judge.time_limit.min(left))?;
            // Larger inputs would be slower still, and say nothing of this failure.
            if trial.verdict() == Verdict::TimeLimit {
                break;
            }
            trials.push(trial);
        }
    }
    Ok(trials)
}
