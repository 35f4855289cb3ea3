//! How the answer is read off the table, or why there is no route.

use gridways_core::wording::Notice;
use gridways_core::{Count, ErrorKind, Result, Split};
use gridways_core::{Entry, TableNode};

use super::notation::{Notation, brief};
use super::sums::MOST_DIGITS;
use super::table::Table;
use crate::words::{counted, listed};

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
    let total = counted(brief(&table.total, MOST_DIGITS), &notation.scene.route_noun());
    let mut lines = vec![match terms_of_total(notation, table).or_else(|| only_term(notation)) {
        Some(terms) => format!("{terms} = {total}."),
        None if notation.backward => format!("The sum over every start is {total}."),
        None => format!("The sum over every entry where a route may end is {total}."),
    }];
    let digits = table.total.to_string().len();
    if digits > MOST_DIGITS {
        lines.push(format!("The exact number has {digits} digits; count gives them all."));
    }
    if let (Some(best), Some(value)) = (notation.terms().best, routes.best()?) {
        let value = (value * 1e6).round() / 1e6;
        lines.push(format!("The {} is {value}.", best.optimum));
    }
    if notation.has_checkpoints() && notation.terms().visits.is_none() {
        let part = |(visits, count)| format!("{} with k={visits}", brief(&count, MOST_DIGITS));
        let parts = listed(routes.count_by(Split::Checkpoints)?.into_iter().map(part), "and");
        lines.push(format!("By the number k of checkpoints met: {parts}."));
    }
    Ok(lines)
}

/// The one entry that holds the total, wherever it lies, if the rules leave only one.
fn only_term(notation: &Notation) -> Option<String> {
    let routes = notation.scene.routes;
    let (cells, state): (Vec<_>, _) = match notation.backward {
        _ if notation.has_checkpoints() => return None,
        true => (routes.starts().take(2).collect(), routes.piece().start()),
        false if notation.has_states() => return None,
        false => (routes.goals().take(2).collect(), 0),
    };
    let [cell] = cells[..] else { return None };
    Some(notation.entry(TableNode { cell, state, visits: 0, last_checkpoint: None }))
}

/// `ways[3,3,vertical] + ways[3,3,diagonal] = 1 + 2`, if the window holds them all and they are few.
fn terms_of_total(notation: &Notation, table: &Table) -> Option<String> {
    let routes = notation.scene.routes;
    let is_first = |entry: &Entry| {
        let node = entry.node;
        let underfoot = routes.checkpoints().iter().position(|&cell| cell == node.cell);
        routes.is_start(node.cell)
            && node.state == routes.piece().start()
            && node.last_checkpoint == underfoot
            && (!notation.tracks_visits() || node.visits == usize::from(underfoot.is_some()))
    };
    let counts = |entry: &&Entry| if notation.backward { is_first(entry) } else { entry.ends };
    let terms: Vec<&Entry> = table.entries.iter().filter(counts).collect();
    let sum: Count = terms.iter().map(|entry| &entry.count).sum();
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
