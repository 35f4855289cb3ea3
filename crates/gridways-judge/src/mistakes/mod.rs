//! What solutions get wrong, derived from a problem's rules.

mod arithmetic;
mod formulas;
mod kinds;
mod moves;
mod rules;
mod walls;

use gridways_core::{ErrorKind, Limits};
use gridways_question::{Filled, Value};

pub use arithmetic::output_for_no_route;
pub use kinds::too_little_room;

use crate::layout::{Layout, ROWS};
use crate::{Input, Test, Trial};

/// `None` if the mistaken rules give no answer, as when they allow a loop.
type Output = dyn Fn(&Input, &Limits) -> Option<String>;

/// The output of mistaken rules that leave no route, where the problem promises one. A solution may
/// then do anything but pass.
const LOST: &str = "(no route)";

enum Effect {
    /// The output under other rules.
    Counts(Box<Output>),
    /// The right output, changed.
    Rewrites(Box<dyn Fn(&str) -> String>),
    /// Any failure, on the inputs of one kind.
    FailsIf(Box<dyn Fn(&Input) -> bool>),
}

pub struct Mistake {
    /// Completes "a solution that".
    pub what: String,
    effect: Effect,
}

/// The likely mistakes, given the problem's `smallest` input and a `typical` one.
pub fn derive(layout: &Layout, smallest: &Test, typical: &Test, limits: &Limits) -> Vec<Mistake> {
    let Ok(filled) = layout.problem.fill(&typical.input.cases[0], limits) else {
        return Vec::new();
    };
    let is_one_row = layout.sides[ROWS].is_none() && typical.input.size().0 == 1;
    let mut mistakes: Vec<Mistake> = (moves::mistakes(layout, &filled, is_one_row).into_iter())
        .chain(formulas::mistakes(layout))
        .chain(rules::mistakes(layout))
        .collect();
    // A solution whose rules allow a loop never ends, which needs no search to find.
    mistakes.retain(|mistake| mistake.output(typical, limits).is_some());
    mistakes.extend(rules::misreadings(layout));
    mistakes.extend(walls::mistakes(layout));
    mistakes.extend(arithmetic::mistakes(layout, &filled));
    mistakes.extend(too_little_room(layout));
    mistakes.extend(kinds::edges(layout, &smallest.input));
    mistakes
}

fn solved(filled: &Filled, limits: &Limits) -> Option<String> {
    match filled.solve(limits) {
        Err(error) if error.kind() == ErrorKind::NoRoutes => Some(LOST.into()),
        output => output.ok(),
    }
}

impl Mistake {
    pub fn counts(
        what: impl Into<String>,
        output: impl Fn(&Input, &Limits) -> Option<String> + 'static,
    ) -> Self {
        Self { what: what.into(), effect: Effect::Counts(Box::new(output)) }
    }

    /// One that gives each case the `output` of its values and its rules.
    fn of_each_case(
        what: impl Into<String>,
        output: impl Fn(&[Value], Filled, &Limits) -> Option<String> + 'static,
    ) -> Self {
        Self::counts(what, move |Input { problem, cases }, limits| {
            let one = |case: &Vec<Value>| output(case, problem.fill(case, limits).ok()?, limits);
            Some(cases.iter().map(one).collect::<Option<Vec<_>>>()?.join("\n"))
        })
    }

    fn changing_rules(
        what: impl Into<String>,
        change: impl Fn(&mut Filled) -> Option<()> + 'static,
    ) -> Self {
        Self::of_each_case(what, move |_, mut filled, limits| {
            change(&mut filled)?;
            solved(&filled, limits)
        })
    }

    fn changing_input(
        what: impl Into<String>,
        change: impl Fn(&mut [Vec<Value>]) + 'static,
    ) -> Self {
        Self::counts(what, move |Input { problem, cases }, limits| {
            let mut cases = cases.clone();
            change(&mut cases);
            let one = |case: &Vec<Value>| solved(&problem.fill(case, limits).ok()?, limits);
            Some(cases.iter().map(one).collect::<Option<Vec<_>>>()?.join("\n"))
        })
    }

    fn rewrites(what: impl Into<String>, change: impl Fn(&str) -> String + 'static) -> Self {
        Self { what: what.into(), effect: Effect::Rewrites(Box::new(change)) }
    }

    pub fn fails_if(what: impl Into<String>, applies: impl Fn(&Input) -> bool + 'static) -> Self {
        Self { what: what.into(), effect: Effect::FailsIf(Box::new(applies)) }
    }

    /// Whether telling what it does takes another count.
    pub fn recounts(&self) -> bool {
        matches!(self.effect, Effect::Counts(_))
    }

    /// Whether it says what is printed, and not only where a solution fails.
    pub fn is_exact(&self) -> bool {
        !matches!(self.effect, Effect::FailsIf(_))
    }

    fn output(&self, test: &Test, limits: &Limits) -> Option<String> {
        match &self.effect {
            Effect::Counts(output) => output(&test.input, limits),
            Effect::Rewrites(change) => Some(change(&test.expected)),
            Effect::FailsIf(_) => None,
        }
    }

    /// Whether a solution that makes it fails `test`.
    pub fn shows_on(&self, test: &Test, limits: &Limits) -> bool {
        let is_wrong = |output: String| !test.input.problem.accepts(&test.expected, &output);
        match &self.effect {
            Effect::FailsIf(applies) => applies(&test.input),
            _ => self.output(test, limits).is_some_and(is_wrong),
        }
    }

    /// Whether it gives what happened, or `None` if it does not say what happens on that input. A
    /// solution may pass some inputs of the kind that it fails on, but fails on no other.
    pub fn explains(&self, trial: &Trial, limits: &Limits) -> Option<bool> {
        match &self.effect {
            Effect::FailsIf(applies) => Some(trial.passed() || applies(&trial.test.input)),
            Effect::Rewrites(change) => Some(trial.printed(&change(&trial.test.expected))),
            Effect::Counts(output) => {
                let output = output(&trial.test.input, limits)?;
                // A mistaken count can outgrow the integers that hold every right one.
                let is_wrapped = || arithmetic::in_any_width(&output).any(|it| trial.printed(&it));
                let fails_so = output != trial.test.expected && !trial.passed();
                Some(
                    trial.printed(&output) || (fails_so && (output.contains(LOST) || is_wrapped())),
                )
            }
        }
    }
}
