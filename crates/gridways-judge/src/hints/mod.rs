//! Likely causes of a failure.
//!
//! On a tiny input many mistakes give the same wrong number, so the solution is run on more inputs,
//! and the mistakes that predict most of what it does there are named.

mod arcades;
mod downhill;
mod pipes;
pub mod symptoms;

use std::time::{Duration, Instant};

use gridways_core::wording::Message;
use gridways_core::{Count, Limits, Result, Rules};

use crate::Founding;
use crate::contest::ARCADES_MODULUS;
use crate::trial::Judge;
use crate::{Case, Ending, Suite, Trial, Verdict};

const BUDGET: Duration = Duration::from_secs(3);
const LARGEST_EVIDENCE: usize = 1024;
const MOST_HINTS: usize = 3;
/// The moduli that other problems ask for, and slips in typing that of the arcades.
const STRAY_MODULI: [u64; 10] = [
    1_000_000_007,
    1_000_000_009,
    1_000_000_000,
    998_244_353,
    100_000_007,
    10_000_007,
    1_000_009,
    1_000_000,
    100_007,
    10_007,
];

/// `None` if the mistaken rules give no answer, as when they allow a loop.
type Output = dyn Fn(&Case, &Limits) -> Option<String>;

enum Effect {
    /// The output of a variation of the rules or of the arithmetic.
    Prints(Box<Output>),
    /// Any failure, on the inputs of one kind.
    FailsIf(fn(&Case) -> bool),
}

struct Mistake {
    /// Completes "a solution that".
    what: String,
    effect: Effect,
}

impl Mistake {
    fn prints(
        what: impl Into<String>,
        output: impl Fn(&Case, &Limits) -> Option<String> + 'static,
    ) -> Self {
        Self { what: what.into(), effect: Effect::Prints(Box::new(output)) }
    }

    fn follows(what: impl Into<String>, rules: Rules) -> Self {
        Self::prints(what, move |case, limits| Some(count(case, &rules, limits)?.to_string()))
    }

    fn fails_if(what: &str, applies: fn(&Case) -> bool) -> Self {
        Self { what: what.into(), effect: Effect::FailsIf(applies) }
    }

    /// Whether this mistake would show on the trial's input, and whether it gives what happened.
    fn predicts(&self, trial: &Trial, limits: &Limits) -> (bool, bool) {
        match &self.effect {
            Effect::Prints(output) => output(&trial.case, limits)
                .map_or((false, false), |output| {
                    (output != trial.expected, trial.printed(&output))
                }),
            Effect::FailsIf(applies) => {
                (applies(&trial.case), applies(&trial.case) != trial.passed())
            }
        }
    }

    /// On how many of `trials` it gives what happened, unless they speak against it.
    fn agreement(&self, trials: &[Trial], limits: &Limits) -> Option<usize> {
        let (mut shows, mut seen, mut agrees) = (0, 0, 0);
        for trial in trials {
            let (would_show, happened) = self.predicts(trial, limits);
            // A kind of input is a weak clue unless every failure is of that kind.
            if matches!(self.effect, Effect::FailsIf(_)) && !would_show && !happened {
                return None;
            }
            shows += usize::from(would_show);
            seen += usize::from(would_show && happened);
            agrees += usize::from(happened);
        }
        // A second mistake can hide this one on many inputs, but hardly on most.
        (3 * seen >= shows).then_some(agrees)
    }
}

fn known_mistakes(problem: Founding) -> Vec<Mistake> {
    match problem {
        Founding::Arcades => arcades::mistakes(),
        Founding::Pipes | Founding::SmallPipes => pipes::mistakes(),
        Founding::Downhill => downhill::mistakes(),
    }
}

fn count(case: &Case, rules: &Rules, limits: &Limits) -> Option<Count> {
    case.routes(rules, limits).and_then(|routes| routes.count()).ok()
}

/// For a problem that asks for the whole count.
fn stray_moduli(rules: fn() -> Rules) -> impl Iterator<Item = Mistake> {
    STRAY_MODULI.into_iter().chain([ARCADES_MODULUS]).map(move |modulus| {
        let what = format!("counts modulo {modulus}, though this problem has no modulus");
        Mistake::prints(what, move |case, limits| {
            Some((count(case, &rules(), limits)?.to_u64()? % modulus).to_string())
        })
    })
}

pub fn hints(judge: &Judge, failure: &Trial) -> Result<Vec<Message>> {
    let mut hints = symptoms::of(failure);
    let mut suspects = known_mistakes(failure.case.problem);
    suspects.retain(|mistake| mistake.predicts(failure, judge.limits) == (true, true));
    let ended_itself = matches!(failure.run.ending, Ending::Exited(_));
    if suspects.is_empty()
        || !ended_itself
        || (failure.verdict() == Verdict::Crash && !hints.is_empty())
    {
        return Ok(hints);
    }
    let trials = evidence(judge, failure)?;
    let mut ranked: Vec<(usize, Mistake)> = suspects
        .into_iter()
        .filter_map(|mistake| Some((mistake.agreement(&trials, judge.limits)?, mistake)))
        .collect();
    let best = ranked.iter().map(|&(agrees, _)| agrees).max();
    // Beside a plain symptom, a loose likeness would only mislead.
    let needed = if hints.is_empty() { best } else { Some(trials.len()) };
    ranked.retain(|&(agrees, _)| Some(agrees) == needed);
    if ranked.iter().any(|(_, mistake)| matches!(mistake.effect, Effect::Prints(_))) {
        ranked.retain(|(_, mistake)| matches!(mistake.effect, Effect::Prints(_)));
    }
    hints.extend(ranked.into_iter().take(MOST_HINTS).map(|(agrees, Mistake { what, .. })| {
        let tried = trials.len();
        format!("on {agrees} of {tried} inputs, yours acts like a solution that {what}").into()
    }));
    Ok(hints)
}

/// `failure`, and the solution's runs on as many of the smaller fixed inputs as time allows.
fn evidence(judge: &Judge, failure: &Trial) -> Result<Vec<Trial>> {
    let deadline = Instant::now() + BUDGET;
    let mut trials = vec![failure.clone()];
    for case in Suite::fixed(failure.case.problem).cases(judge.limits) {
        let (case, left) = (case?, deadline.saturating_duration_since(Instant::now()));
        if case.area() > LARGEST_EVIDENCE || left.is_zero() {
            break;
        }
        if case != failure.case {
            let trial = judge.try_on(case, judge.time_limit.min(left))?;
            // Larger inputs would be slower still, and say nothing of this failure.
            if trial.verdict() == Verdict::TimeLimit {
                break;
            }
            trials.push(trial);
        }
    }
    Ok(trials)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This is why no seed can let a known mistake pass.
    #[test]
    fn the_fixed_inputs_expose_every_known_mistake() {
        let limits = Limits::new();
        for problem in
            [Founding::Arcades, Founding::Pipes, Founding::SmallPipes, Founding::Downhill]
        {
            assert!(Suite::fixed(problem).cases(&limits).len() <= 40, "the guide promises 40");
            let mut unseen = known_mistakes(problem);
            for case in Suite::fixed(problem).cases(&limits).map(Result::unwrap) {
                let right = case.answer(&limits).unwrap();
                unseen.retain(|mistake| match &mistake.effect {
                    Effect::Prints(output) => output(&case, &limits).is_none_or(|got| got == right),
                    Effect::FailsIf(applies) => !applies(&case),
                });
            }
            // Arithmetic that is wide enough for a problem's greatest answer is no mistake in it.
            let harmless = |what: &str| match problem {
                Founding::Downhill => {
                    what.contains("modulo 1000000007") || what.contains("modulo 1000000009")
                }
                Founding::SmallPipes => what.contains("-bit") || what.contains("modulo"),
                _ => false,
            };
            let unseen: Vec<String> =
                unseen.into_iter().map(|m| m.what).filter(|what| !harmless(what)).collect();
            assert_eq!(unseen, [""; 0], "{problem}");
        }
    }
}
