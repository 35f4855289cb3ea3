//! What a formula's shape says about a whole variable, so that less of a total need be kept.

use std::collections::BTreeMap;

use crate::operator::{Binary, Comparison, Unary};
use crate::program::{Op, Slot};
use crate::{Formula, Kind, Scalar, Variable};

/// How much of a whole variable's value matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// None of it.
    Unused,
    /// It appears only as `x % K` for one constant, whose size this is.
    OnlyModulo(i64),
    /// It is only compared with constants. All values below `least` have the same effect, and so
    /// have all above `greatest`.
    OnlyCompared {
        /// The least of those constants, rounded down.
        least: i64,
        /// The greatest, rounded up.
        greatest: i64,
    },
    /// Perhaps all of it.
    Free,
}

impl Usage {
    /// The usage in two formulas together.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unused, usage) | (usage, Self::Unused) => usage,
            (
                Self::OnlyCompared { least: a, greatest: b },
                Self::OnlyCompared { least, greatest },
            ) => Self::OnlyCompared { least: least.min(a), greatest: greatest.max(b) },
            _ if self == other => self,
            _ => Self::Free,
        }
    }

    fn compared_with(number: Scalar) -> Self {
        Self::OnlyCompared { least: number.floor(), greatest: number.ceil() }
    }
}

/// A constant plus constant multiples of variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Linear {
    /// The value where every variable is 0.
    pub constant: i64,
    /// The variables by index, each once, with factors other than 0.
    pub terms: Vec<(Variable, i64)>,
}

impl Formula {
    /// The greatest value of a whole variable for which this condition can be true, if it says so
    /// by `<`, `<=` or `==` with a constant: either way round, in a chain, or under `and`. Where
    /// no whole number would do, or any would, this is the nearest end of their range.
    pub fn upper_limit(&self, variable: Variable) -> Option<i64> {
        let limit = |(comparison, number): (Comparison, Scalar)| match comparison {
            Comparison::AtMost | Comparison::Equal => Some(number.floor()),
            Comparison::Less if number.compare(i64::MAX.into()).is_gt() => Some(i64::MAX),
            Comparison::Less => Some(number.ceil().saturating_sub(1)),
            _ => None,
        };
        self.demands(variable).into_iter().filter_map(limit).min()
    }

    /// The least value, as [`upper_limit`](Self::upper_limit) gives the greatest.
    pub fn lower_limit(&self, variable: Variable) -> Option<i64> {
        let limit = |(comparison, number): (Comparison, Scalar)| match comparison {
            Comparison::AtLeast | Comparison::Equal => Some(number.ceil()),
            Comparison::Greater if number.compare(i64::MIN.into()).is_lt() => Some(i64::MIN),
            Comparison::Greater => Some(number.floor().saturating_add(1)),
            _ => None,
        };
        self.demands(variable).into_iter().filter_map(limit).max()
    }

    /// The comparisons of `variable` with constants that must all hold for this to be true.
    fn demands(&self, variable: Variable) -> Vec<(Comparison, Scalar)> {
        let program = &self.0.program;
        let mut must_hold = vec![false; program.steps.len()];
        must_hold[program.result] = true;
        let mut demands = Vec::new();
        for (at, step) in program.steps.iter().enumerate().rev() {
            match step.op {
                _ if !must_hold[at] => {}
                Op::Select([test, then, otherwise]) if otherwise == test => {
                    (must_hold[test], must_hold[then]) = (true, true);
                }
                Op::Compare(comparison, [a, b]) if self.is_read(a, variable) => {
                    demands.extend(self.number(b).map(|number| (comparison, number)));
                }
                Op::Compare(comparison, [a, b]) if self.is_read(b, variable) => {
                    demands.extend(self.number(a).map(|number| (comparison.mirrored(), number)));
                }
                _ => {}
            }
        }
        demands
    }

    /// How much of a whole variable's value this formula depends on.
    pub fn usage(&self, variable: Variable) -> Usage {
        let program = &self.0.program;
        let mut usage =
            if self.is_read(program.result, variable) { Usage::Free } else { Usage::Unused };
        for step in &program.steps {
            for (place, &slot) in step.op.operands().iter().enumerate() {
                if self.is_read(slot, variable) {
                    usage = usage.and(self.usage_in(&step.op, place).unwrap_or(Usage::Free));
                }
            }
        }
        usage
    }

    /// How `op` uses the operand at `place`, unless freely.
    fn usage_in(&self, op: &Op, place: usize) -> Option<Usage> {
        let as_truth = Some(Usage::compared_with(Scalar::Whole(0)));
        match (op, place) {
            (&Op::Binary(Binary::Modulo, [_, divisor]), 0) => {
                let size = self.number(divisor)?.to_i64()?.checked_abs()?;
                (size > 0).then_some(Usage::OnlyModulo(size))
            }
            (Op::Compare(_, operands), _) => {
                self.number(operands[1 - place]).map(Usage::compared_with)
            }
            (Op::Member(set, _), _) => Some(
                set.rows()
                    .iter()
                    .map(|row| Usage::compared_with(row[place]))
                    .fold(Usage::Unused, Usage::and),
            ),
            (Op::When { .. } | Op::Unary(Unary::Not, _), _) | (Op::Select(_), 0) => as_truth,
            // `x and y` gives `x` only where it is 0.
            (Op::Select([test, _, otherwise]), 2) if test == otherwise => as_truth,
            _ => None,
        }
    }

    /// Its terms, if it is whole and only adds and subtracts constants and constant multiples of
    /// variables. Evaluating it may overflow on the way where these terms do not.
    pub fn linear(&self) -> Option<Linear> {
        let program = &self.0.program;
        // How many times each step's number goes into the result.
        let mut factors = vec![0i128; program.steps.len()];
        factors[program.result] = 1;
        let (mut constant, mut terms) = (0, BTreeMap::new());
        for (at, step) in program.steps.iter().enumerate().rev() {
            let factor = factors[at];
            let add = |sum: &mut i128, times: i64| {
                *sum = sum.checked_add(factor.checked_mul(times.into())?)?;
                Some(())
            };
            match step.op {
                _ if step.kind == Kind::Real => None,
                Op::Number(number) => add(&mut constant, number.to_i64()?),
                Op::Read(variable) => add(terms.entry(variable).or_default(), 1),
                Op::Unary(Unary::Negate, a) => add(&mut factors[a], -1),
                Op::Binary(Binary::Add, [a, b]) => {
                    add(&mut factors[a], 1).and(add(&mut factors[b], 1))
                }
                Op::Binary(Binary::Subtract, [a, b]) => {
                    add(&mut factors[a], 1).and(add(&mut factors[b], -1))
                }
                Op::Binary(Binary::Multiply, [a, b]) => match self.number(a) {
                    Some(times) => add(&mut factors[b], times.to_i64()?),
                    None => add(&mut factors[a], self.number(b)?.to_i64()?),
                },
                _ => None,
            }?;
        }
        let terms = terms.into_iter().filter(|term| term.1 != 0);
        let terms = terms.map(|(variable, factor)| Some((variable, factor.try_into().ok()?)));
        Some(Linear { constant: constant.try_into().ok()?, terms: terms.collect::<Option<_>>()? })
    }

    fn number(&self, slot: Slot) -> Option<Scalar> {
        self.0.program.steps[slot].number()
    }

    fn is_read(&self, slot: Slot, variable: Variable) -> bool {
        self.0.program.steps[slot].op == Op::Read(variable)
    }
}
