//! Slips in a rule's formula: a comparison, a bound, a condition left out, an end left out of a total.

use std::ops::Range;

use serde_json::Value as Json;

use super::Mistake;
use crate::layout::Layout;
use crate::tokens::{Token, closing, conjuncts, spliced, tokens};

const CONDITIONS: [&str; 3] = ["where", "allow", "require"];
const OTHERS: [&str; 7] = ["from", "to", "least", "most", "by", "weight", "odds"];
const TOTALS: [&str; 4] = ["sum", "xor", "min", "max"];
const OF_A_CELL: [&str; 5] = ["value", "row", "col", "i", "j"];
const OF_A_MOVE: [&str; 4] = ["dr", "dc", "length", "first"];
/// Each comparison, its usual slip, and the change of a bound that errs the other way.
const SLIPS: [(&str, &str, i64); 4] =
    [("<", "<=", -1), ("<=", "<", 1), (">", ">=", 1), (">=", ">", -1)];

/// What a solution has in place of some bytes of a formula.
struct Slip {
    /// Completes "a solution that", but for the formula.
    what: String,
    bytes: Range<usize>,
    with: String,
}

pub fn mistakes(layout: &Layout) -> Vec<Mistake> {
    let (rules, mut mistakes) = (layout.problem.rules(), Vec::new());
    for key in CONDITIONS.into_iter().chain(OTHERS) {
        let written = rules.iter().filter(|rule| rule.0 == key).map(|rule| rule.1);
        for (item, formula) in written.enumerate() {
            // A filled hole may add slips, so these are told by their words and not by their bytes.
            let slips = slips(key, formula);
            for (index, Slip { what, .. }) in slips.iter().enumerate() {
                let earlier = slips[..index].iter().filter(|slip| slip.what == *what).count();
                let again =
                    if earlier == 0 { String::new() } else { format!(" (place {})", earlier + 1) };
                let (described, what) = (format!("{what} `{formula}`{again}"), what.clone());
                mistakes.push(Mistake::changing_rules(described, move |filled| {
                    let text = match filled.options.get_mut(key)? {
                        Json::Array(texts) => texts.get_mut(item)?,
                        text => text,
                    };
                    let mut alike =
                        self::slips(key, text.as_str()?).into_iter().filter(|it| it.what == what);
                    let Slip { bytes, with, .. } = alike.nth(earlier)?;
                    *text = spliced(text.as_str()?, bytes, &with).into();
                    Some(())
                }));
            }
        }
    }
    mistakes
}

fn slips(key: &str, formula: &str) -> Vec<Slip> {
    let (words, mut slips) = (tokens(formula), Vec::new());
    let mut add = |what: String, bytes, with: String| slips.push(Slip { what, bytes, with });
    for (index, word) in words.iter().enumerate() {
        let next = words.get(index + 1);
        if let Some(&(right, wrong, by)) = SLIPS.iter().find(|slip| slip.0 == word.text) {
            add(format!("has {wrong} for {right} in"), word.bytes(), wrong.into());
            let bound = next.and_then(|next| Some((next, next.text.parse::<i64>().ok()?)));
            if let Some((next, bound)) = bound {
                let wrong = bound.saturating_add(by).to_string();
                add(format!("has {wrong} for {bound} in"), next.bytes(), wrong);
            }
        } else if word.text == "==" && key == "require" && !formula.contains('%') {
            add("has <= for == in".into(), word.bytes(), "<=".into());
        } else if TOTALS.contains(&word.text)
            && next.is_some_and(|next| next.text == "(")
            && let Some(end) = closing(&words, index + 1)
            && is_taken_on_cells(&words[index + 2..end])
        {
            // A term that names the move is taken on moves: where each lands, or where it leaves.
            let bytes = words[index + 1].at + 1..words[end].at;
            let term = &formula[bytes.clone()];
            for (end, term) in [("first", term.to_owned()), ("last", on_the_cell_left(term))] {
                let what = format!("leaves the {end} cell out of the {} in", word.text);
                add(what, bytes.clone(), format!("({term}) + 0*dr"));
            }
        }
    }
    let parts = conjuncts(formula);
    for part in parts.iter().filter(|_| CONDITIONS.contains(&key)) {
        let at = formula.find(part).unwrap_or(0);
        let what = if parts.len() == 1 { "ignores".into() } else { format!("ignores `{part}` in") };
        add(what, at..at + part.len(), "True".into());
    }
    slips
}

fn is_taken_on_cells(term: &[Token]) -> bool {
    let is_of_a_move =
        |word: &Token| OF_A_MOVE.contains(&word.text) || word.text.starts_with("prev.");
    let is_one_term = term.iter().all(|word| word.text != "," || word.depth > term[0].depth);
    is_one_term
        && term.iter().any(|word| OF_A_CELL.contains(&word.text))
        && !term.iter().any(is_of_a_move)
}

fn on_the_cell_left(term: &str) -> String {
    let names = tokens(term).into_iter().filter(|word| OF_A_CELL.contains(&word.text));
    names.rev().fold(term.to_owned(), |term, name| spliced(&term, name.at..name.at, "prev."))
}
