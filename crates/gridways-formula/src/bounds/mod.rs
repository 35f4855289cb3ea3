//! Interval arithmetic: what a formula can give when its variables are known only to lie in ranges.

mod reals;
mod wholes;

use std::cmp::Ordering;

use crate::operator::{Binary, Comparison, Unary};
use crate::program::{Op, Program, Step};
use crate::{Formula, Interval, Kind, Scalar, Variable};

/// What evaluation can come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Holds the result of every evaluation that does not fail.
    pub range: Interval,
    /// False only if none fails.
    pub may_fail: bool,
}

impl Bounds {
    fn sure(range: Interval) -> Self {
        Self { range, may_fail: false }
    }

    fn failure(kind: Kind) -> Self {
        Self { range: zero(kind), may_fail: true }
    }

    fn failing_if(self, may_fail: bool) -> Self {
        Self { may_fail: self.may_fail || may_fail, ..self }
    }
}

fn zero(kind: Kind) -> Interval {
    Interval::point(Scalar::Whole(0).widened(kind))
}

impl Formula {
    /// Bounds on its result while each variable stays in its range and is not NaN. They are exact
    /// if every range is a point.
    pub fn bounds(&self, range_of: impl Fn(Variable) -> Interval) -> Bounds {
        let program = &self.0.program;
        let steps = program.bounds(&range_of);
        Bounds { range: steps[program.result].range, may_fail: steps.iter().any(|it| it.may_fail) }
    }
}

impl Program {
    /// The bounds of each step by itself. One that cannot be reached gives 0 and does not fail.
    pub fn bounds(&self, range_of: &dyn Fn(Variable) -> Interval) -> Vec<Bounds> {
        let mut all: Vec<Bounds> = Vec::with_capacity(self.steps.len());
        let mut skip_to = 0;
        for (at, step) in self.steps.iter().enumerate() {
            all.push(match step.op {
                _ if at < skip_to => Bounds::sure(zero(step.kind)),
                Op::When { test, is, end } => {
                    if all[test].range.truth() == Some(!is) {
                        skip_to = end;
                    }
                    Bounds::sure(zero(step.kind))
                }
                Op::Read(variable) => match step.kind {
                    Kind::Whole => Bounds::sure(range_of(variable).of_kind(Kind::Whole)),
                    Kind::Real => reals::spanning(range_of(variable).real_ends().into()),
                },
                _ => computed(step, &all),
            });
        }
        all
    }
}

fn computed(step: &Step, earlier: &[Bounds]) -> Bounds {
    let range = |slot: usize| earlier[slot].range;
    let ranges = || step.op.operands().iter().map(|&slot| range(slot));
    if ranges().all(|range| range.only().is_some()) {
        let result = step.op.apply(|slot| range(slot).low());
        return result.map_or(Bounds::failure(step.kind), |it| Bounds::sure(Interval::point(it)));
    }
    let truth = |truth| Bounds::sure(Interval::of_truth(truth));
    match step.op {
        Op::Unary(Unary::Not, a) => truth(range(a).truth().map(|truth| !truth)),
        Op::Unary(operator, a) if step.kind == Kind::Whole => wholes::unary(operator, range(a)),
        Op::Unary(operator, a) => reals::unary(operator, range(a).real_ends()),
        Op::Binary(operator, [a, b]) if step.kind == Kind::Whole => {
            wholes::binary(operator, range(a), range(b))
        }
        Op::Binary(Binary::Divide, [a, b]) => reals::quotient(range(a), range(b)),
        Op::Binary(operator, [a, b]) => reals::binary(operator, range(a), range(b)),
        Op::Compare(comparison, [a, b]) => truth(compared(comparison, range(a), range(b))),
        Op::Select([test, a, b]) => {
            // `or` gives its left operand only where that is true, and `and` only where it is 0.
            let then = if a == test { without_zero(range(a)) } else { range(a) };
            let otherwise = if b == test { zero(step.kind) } else { range(b) };
            Bounds::sure(match range(test).truth() {
                Some(true) => then,
                Some(false) => otherwise,
                None => then.hull(otherwise),
            })
        }
        Op::Lookup(ref table, _) => {
            let (range, may_fail) = table.bounds(&ranges().collect::<Vec<_>>());
            Bounds { range: range.unwrap_or(zero(step.kind)), may_fail }
        }
        Op::Member(ref set, _) => truth(set.truth(&ranges().collect::<Vec<_>>())),
        Op::Number(_) | Op::Read(_) | Op::Fail(_) | Op::When { .. } => Bounds::failure(step.kind),
    }
}

fn compared(comparison: Comparison, a: Interval, b: Interval) -> Option<bool> {
    let possible = a.low().compare(b.high())..=a.high().compare(b.low());
    let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter();
    let mut truths = orders.filter(|it| possible.contains(it)).map(|it| comparison.holds(it));
    let first = truths.next()?;
    truths.all(|truth| truth == first).then_some(first)
}

fn without_zero(range: Interval) -> Interval {
    match (range.low(), range.high()) {
        (Scalar::Whole(0), Scalar::Whole(high)) => Interval::whole(1, high),
        (Scalar::Whole(low), Scalar::Whole(0)) => Interval::whole(low, -1),
        _ => range,
    }
}
