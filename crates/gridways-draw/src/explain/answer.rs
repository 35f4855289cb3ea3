//! How the answer is read off the table, or why there is no route.

use gridways_core::wording::Notice;
use gridways_core::{Entry, TableNode};
use gridways_core::{ErrorKind, Figure, Result, Split};

use super::notation::{Notation, brief};
use super::sums::MOST_DIGITS;
use super::table::Table;
use crate::words::{counted, listed, printable};

const MOST_TERMS: usize = 8;

pub fn describe(notation: &Notation, table: &Table) -> Result<Vec<String>> {
    let routes = notation.scene.routes;
    if table.total.is_zero() {
        return match routes.require_route() {
            Err(reason) if reason.kind() == ErrorKind::NoRoutes => {
                let reason = Notice { context: Vec::new(), ..reason.notice().clone() };
                Ok(vec![format!("The answer is 0: {}.", reason.worded(notation.dialect))])
            }
            outcome => outcome.map(|()| Vec::new()),
        };
    }
    let total = match notation.terms.weight {
        Some(_) => format!(
            "{}, the total weight of the {}s",
            brief(&table.total, MOST_DIGITS),
            notation.scene.route_noun()
        ),
        None => counted(brief(&table.total, MOST_DIGITS), &notation.scene.route_noun()),
    };
    let mut lines = vec![match terms_of_total(notation, table).or_else(|| only_term(notation)) {
        Some(terms) => format!("{terms} = {total}."),
        None if notation.backward => format!("The sum over every start is {total}."),
        None => format!("The sum over every entry where a route may end is {total}."),
    }];
    if let Figure::Exact(total) = &table.total
        && let digits = total.to_string().len()
        && digits > MOST_DIGITS
    {
        lines.push(format!("The exact number has {digits} digits; count gives them all."));
    }
    if let Some(best) = &notation.terms.best {
        let values: Vec<String> = match routes.best_scores()? {
            Some(scores) => scores.iter().map(i64::to_string).collect(),
            None => routes
                .best()?
                .iter()
                .map(|value| ((value * 1e6).round() / 1e6).to_string())
                .collect(),
        };
        lines.push(printable(&format!("The {} is {}.", best.optimum, values.join(", then "))));
    }
    if notation.has_checkpoints() && notation.terms.visits.is_none() && routes.has_whole_weights() {
        let part = |(visits, count)| {
            format!("{} with k={visits}", brief(&Figure::Exact(count), MOST_DIGITS))
        };
        let parts = listed(routes.count_by(Split::Checkpoints)?.into_iter().map(part), "and");
        lines.push(format!("By the number k of checkpoints met: {parts}."));
    }
    Ok(lines)
}

/// The one entry that holds the total, wherever it lies, if the rules leave only one.
fn only_term(notation: &Notation) -> Option<String> {
    let routes = notation.scene.routes;
    let (cells, state): (Vec<_>, _) = match notation.backward {
        _ if notation.has_checkpoints() || !notation.further.is_empty() => return None,
        true if notation.terms.weight.is_some() => return None,
        true => (routes.starts().take(2).collect(), routes.piece().start()),
        false if notation.has_states() => return None,
        false => (routes.goals().take(2).collect(), 0),
    };
    let [cell] = cells[..] else { return None };
    Some(notation.entry(TableNode {
        cell,
        state,
        visits: 0,
        last_checkpoint: None,
        recalled: Default::default(),
    }))
}

/// `ways[3,3,vertical] + ways[3,3,diagonal] = 1 + 2`, if the window holds them all and they are few.
fn terms_of_total(notation: &Notation, table: &Table) -> Option<String> {
    let counts = |entry: &&Entry| if notation.backward { entry.starts } else { entry.ends };
    let terms: Vec<&Entry> = table.entries.iter().filter(counts).collect();
    let sum: Figure = terms.iter().map(|entry| &entry.count).sum();
    if terms.len() > MOST_TERMS || sum != table.total {
        return None;
    }
    let names: Vec<_> = terms.iter().map(|entry| notation.entry(entry.node)).collect();
    let counts: Vec<_> = terms.iter().map(|entry| brief(&entry.count, MOST_DIGITS)).collect();
    Some(match &names[..] {
        [only] => only.clone(),
        _ => format!("{} = {}", names.join(" + "), counts.join(" + ")),
    })
}
