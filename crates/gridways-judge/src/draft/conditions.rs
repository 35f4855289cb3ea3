//! Meeting the formulas of `valid` that do not name the count.

use std::ops::RangeInclusive;

use gridways_core::{Error, Result};
use gridways_question::{Problem, Value};

use super::Drafter;
use crate::random::Random;
use crate::tokens::{conjuncts, has, literals, split};

/// One of the parts that `and` joins in a formula of `valid`.
pub struct Condition {
    pub text: String,
    /// The fields that it names, in order.
    pub fields: Vec<usize>,
    pub names_only_numbers: bool,
}

impl Condition {
    pub fn all_of(problem: &Problem) -> Vec<Self> {
        let parts = problem.conditions().flat_map(conjuncts).filter(|text| !has(text, "count"));
        let condition = |text: &str| {
            let all = problem.fields();
            let fields: Vec<usize> =
                (0..all.len()).filter(|&it| has(text, &all[it].name)).collect();
            let names_only_numbers = fields.iter().all(|&it| all[it].depth() == 0);
            Self { text: text.into(), fields, names_only_numbers }
        };
        parts.map(condition).collect()
    }
}

pub fn unmet(condition: &str) -> Error {
    Error::invalid(format!("none that was tried meets `{condition}`"))
}

impl Drafter {
    /// A formula that cannot be worked out is false.
    pub(super) fn holds(&self, formula: &str, values: &[Value]) -> bool {
        let value = self.layout.problem.evaluate(formula, values);
        value.is_ok_and(|value| value.truth() == Some(true))
    }

    pub(super) fn whole(&self, formula: &str, values: &[Value]) -> Option<i64> {
        self.layout.problem.evaluate(formula, values).ok()?.to_i64()
    }

    /// Whether a condition on the map's lengths probably asks for a square.
    pub(super) fn ties_sides(&self) -> bool {
        let compares_lengths = |it: &Condition| matches!(split(&it.text, "==")[..], [a, b] if has(a, "len") && has(b, "len"));
        self.conditions.iter().any(compares_lengths)
    }

    /// Adds a number near `wanted` that meets the conditions of which it is the last field.
    pub(super) fn push_number(
        &self,
        values: &mut Vec<Value>,
        wanted: i64,
        range: &RangeInclusive<i64>,
        random: &mut Random,
    ) -> Result<()> {
        let index = values.len();
        let is_due = |it: &&Condition| it.names_only_numbers && it.fields.last() == Some(&index);
        let due: Vec<&Condition> = self.conditions.iter().filter(is_due).collect();
        values.push(Value::Number(wanted));
        let Some(failed) = due.iter().find(|it| !self.holds(&it.text, values)) else {
            return Ok(());
        };
        // An equation is often off by just what this number must change by.
        let gap = match split(&failed.text, "==")[..] {
            [left, right] => self.whole(&format!("({left}) - ({right})"), values).unwrap_or(0),
            _ => 0,
        };
        let mut fits = |number: i64| {
            values[index] = Value::Number(number);
            range.contains(&number) && due.iter().all(|it| self.holds(&it.text, values))
        };
        let around = |middle: i64, reach| {
            (0..=reach).flat_map(move |by| [middle.saturating_sub(by), middle.saturating_add(by)])
        };
        let (low, high) = (*range.start(), *range.end());
        let others = (around(wanted, 4)
            .chain([gap, gap.saturating_neg()].map(|it| wanted.saturating_add(it))))
        .chain([low, high].into_iter().flat_map(|end| around(end, 2)))
        .chain(literals(&failed.text).into_iter().flat_map(|it| around(it, 1)))
        .chain((0..32).map(|_| random.magnitude(low, high)));
        let mut good =
            others.into_iter().find(|&it| fits(it)).ok_or_else(|| unmet(&failed.text))?;
        let mut bad = wanted;
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            if fits(middle) { good = middle } else { bad = middle }
        }
        values[index] = Value::Number(good);
        Ok(())
    }
}
