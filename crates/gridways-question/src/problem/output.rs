//! A case's output, from its results.

use gridways_core::{Count, Error, ErrorKind, Limits, Result};
use gridways_formula::{Cause, Constant, Kind};

use super::document::Keys;
use super::expression::{Constants, Expression, Span};
use super::results::{number, score};
use super::template::{Hole, Template};
use super::{Filled, Preset, Problem, Results};
use crate::{Amount, Answer};

const BEST_RULES: [&str; 5] = ["shortest", "fewest-moves", "cheapest", "least", "most"];
/// A count of 0 and its space, and the same as a number.
const BYTES_PER_PART: u128 = 64;

pub(super) struct Output {
    text: Template,
    pub none: Option<Template>,
    /// There if `{by}` is printed.
    pub by_range: Option<Span>,
}

impl Output {
    pub fn new(keys: &mut Keys, fields: &[&str], preset: &Preset) -> Result<Self> {
        let known = [fields, &["count", "best", "cells", "by"]].concat();
        let text = match keys.take("output") {
            Some(entry) => Template::of(&entry, &known)?,
            None => Template::lone(Expression::new("count", &keys.origin, &known)?),
        };
        let none = keys.read("none", |entry| Template::of(&entry, fields))?;
        let by_range = keys.read("by-range", |entry| Span::of(&entry, fields))?;
        let mut is_split = false;
        for Hole { formula, .. } in &text.holes {
            let refuse =
                |cause: &str, remedy: &str| Err(formula.origin.refuse(cause).remedy(remedy));
            if formula.has("best") && !preset.has_any(&BEST_RULES) {
                return refuse(
                    "`best` needs a best-route rule",
                    "add one to [rules], such as least or most",
                );
            } else if !formula.has("by") || (fields.contains(&"by") && !preset.has("by")) {
                continue;
            } else if formula.text() != "by" {
                return refuse("`by` cannot be part of a formula", "write {by}");
            } else if !preset.has("by") {
                return refuse("{by} needs a split", "add the like of by = \"turns\" to [rules]");
            } else if by_range.is_none() {
                return refuse("{by} needs its range", "add the like of by-range = \"0..n\"");
            }
            is_split = true;
        }
        Ok(Self { text, none, by_range: by_range.filter(|_| is_split) })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let others = self.none.iter().flat_map(Template::names);
        self.text.names().chain(others).chain(self.by_range.iter().flat_map(Span::names))
    }

    pub fn template(&self, results: &Results) -> &Template {
        self.none.as_ref().filter(|_| results.has_none).unwrap_or(&self.text)
    }

    pub fn has(&self, name: &str) -> bool {
        self.text.names().any(|named| named == name)
    }
}

impl Problem {
    /// Whether the output names `count`, `best`, `cells` or `by`.
    pub fn prints(&self, name: &str) -> bool {
        self.0.output.has(name)
    }

    /// Whether there is an output of its own for no route.
    pub fn has_none(&self) -> bool {
        self.0.output.none.is_some()
    }
}

impl Filled {
    /// The text for `results`, without the line's end.
    pub fn output(&self, results: &Results, limits: &Limits) -> Result<String> {
        let (output, answer) = (&self.problem.0.output, &results.answer);
        let mut constants = self.constants.clone();
        constants.extend(results.cells.map(|cells| ("cells".into(), (cells as i64).into())));
        constants.extend(answer.best.iter().flatten().map(|best| ("best".into(), score(best))));
        let text =
            output.template(results).fill(|hole| match (hole.formula.text(), &answer.count) {
                ("by", _) if output.by_range.is_some() => {
                    let parts = self.parts(answer, limits)?;
                    let texts = parts.iter().map(|part| amount(part, hole));
                    Ok(texts.collect::<Result<Vec<_>>>()?.join(" "))
                }
                ("count", Some(count)) => amount(count, hole),
                (_, count) => {
                    if let Some(count) = count.as_ref().filter(|_| hole.formula.has("count")) {
                        constants.insert("count".into(), number(count)?);
                    }
                    formula(hole, &constants)
                }
            });
        Ok(text?.trim_end_matches('\n').to_owned())
    }

    /// The split's counts over `by-range`, zeros included.
    pub(super) fn parts(&self, answer: &Answer, limits: &Limits) -> Result<Vec<Amount>> {
        let Some((span, by)) = self.problem.0.output.by_range.as_ref().zip(answer.by.as_ref())
        else {
            return Ok(Vec::new());
        };
        let keys = span.range(&self.constants)?;
        let count = (*keys.end() as i128 - *keys.start() as i128 + 1).max(0) as u128;
        limits.require_memory(count * BYTES_PER_PART, &format!("printing {count} counts"))?;
        Ok(keys
            .map(|key| by.get(&key).cloned().unwrap_or(Amount::Whole(Count::default())))
            .collect())
    }
}

fn amount(amount: &Amount, hole: &Hole) -> Result<String> {
    if hole.decimals.is_none() {
        Ok(amount.to_string())
    } else {
        Ok(printed(&number(amount)?, hole.decimals))
    }
}

fn formula(Hole { formula, decimals }: &Hole, constants: &Constants) -> Result<String> {
    if !formula.has("best") || constants.contains_key("best") {
        return Ok(printed(&formula.constant(constants)?, *decimals));
    }
    // As a variable, a `best` that is missing fails only if the formula comes to read it.
    let lazy = formula.compile(constants).ok();
    let value = lazy.and_then(|lazy| lazy.evaluate(|_| Err(Cause::Missing.into())).ok());
    value.map(|value| printed(&value.into(), *decimals)).ok_or_else(|| {
        let error = Error::new(ErrorKind::NoRoutes, "there is no route, and so no `best`");
        formula.origin.blame(error).remedy("add the like of none = \"-1\", to print then")
    })
}

fn printed(value: &Constant, decimals: Option<usize>) -> String {
    if let Some(items) = value.items() {
        let spaced = || items.map(|item| printed(&item, decimals)).collect::<Vec<_>>().join(" ");
        return value.to_text().unwrap_or_else(spaced);
    }
    match (decimals, value.to_f64()) {
        (Some(places), Some(real)) if value.kind() == Some(Kind::Real) => {
            let text = format!("{real:.places$}");
            let is_zero = !text.contains(|digit| matches!(digit, '1'..='9'));
            if is_zero { text.replace('-', "") } else { text }
        }
        (Some(places @ 1..), _) => format!("{value}.{}", "0".repeat(places)),
        _ => value.to_string(),
    }
}
