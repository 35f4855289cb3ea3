//! One entry's sum, term by term, with the reason why each missing term is missing.

use gridways_core::{Cell, Entry};

use super::notation::{Link, Notation, brief};
use super::recurrence::MOST_TERMS;
use crate::words::{counted, listed};

/// Longer numbers are shortened, even in a sum.
pub const MOST_DIGITS: usize = 40;

/// An entry as the sum of its terms.
pub struct Sum {
    pub name: String,
    pub total: String,
    /// What each adds, the entry that it comes from, and by which move.
    pub terms: Vec<[String; 3]>,
    /// A line for each reason why some moves add nothing.
    pub missing: Vec<String>,
}

pub fn parts(notation: &Notation, entry: &Entry) -> Sum {
    let mut terms: Vec<[String; 3]> = Vec::new();
    if let Some(seed) = &entry.seed {
        let reason = if notation.backward { "stop here" } else { "start here" };
        terms.push([brief(seed, MOST_DIGITS), reason.into(), String::new()]);
    }
    let mut missing: Vec<(String, Vec<String>)> = Vec::new();
    for link in notation.links(entry.node.state) {
        let cell = notation.scene.shifted(entry.node.cell, link.offset);
        let action =
            link.action() + if notation.terms.weight.is_some() { ", times its weight" } else { "" };
        let found = entry
            .sources
            .iter()
            .filter(|(n, _)| link.joins(entry.node.cell, n.cell) && n.state == link.state);
        let before = terms.len();
        terms.extend(found.map(|(node, count)| {
            [brief(count, MOST_DIGITS), notation.entry(*node), action.clone()]
        }));
        if let Some(cell) = cell.filter(|_| terms.len() == before) {
            let state = match notation.has_states() {
                true => format!(" in {}", notation.state(link.state)),
                false => String::new(),
            };
            let place = notation.cell(cell) + &state;
            let reason = obstacle(notation, entry, &link, cell);
            match missing.iter_mut().find(|(other, _)| *other == reason) {
                Some((_, places)) => places.push(place),
                None => missing.push((reason, vec![place])),
            }
        }
    }

    let way = if notation.backward { "to" } else { "from" };
    let line = |(reason, places)| format!("nothing {way} {}: {reason}", listed(places, "or"));
    let missing = missing.into_iter().take(MOST_TERMS).map(line).collect();
    Sum {
        name: notation.entry(entry.node),
        total: brief(&entry.count, MOST_DIGITS),
        terms,
        missing,
    }
}

/// Lines that are aligned for a fixed-width font.
pub fn spell_out(notation: &Notation, entry: &Entry) -> Vec<String> {
    let Sum { name, total, terms, missing } = parts(notation, entry);
    let mut lines = vec![format!("{name} = {total}")];
    let widest =
        |part: usize| terms.iter().map(|term| term[part].chars().count()).max().unwrap_or(0);
    let (digits, name_width) = (widest(0), widest(1));
    for (position, [count, name, action]) in terms.iter().enumerate().take(MOST_TERMS) {
        let sign = if position == 0 { '=' } else { '+' };
        lines.push(
            format!("  {sign} {count:>digits$}   {name:name_width$}   {action}").trim_end().into(),
        );
    }
    if terms.len() > MOST_TERMS {
        lines.push(format!("  + {}", counted(terms.len() - MOST_TERMS, "more term")));
    }
    lines.extend(missing.iter().map(|line| format!("    {line}")));
    lines
}

/// Why `link`, whose other end is `there`, adds nothing to `entry`.
fn obstacle(notation: &Notation, entry: &Entry, link: &Link, there: Cell) -> String {
    let (scene, terms, here) = (&notation.scene, &notation.terms, entry.node.cell);
    if !scene.grid().is_open(there) {
        return "a wall".into();
    }
    for &need in &link.needs {
        match scene.shifted(here, need) {
            None => return "the move needs a cell off the map".into(),
            Some(cell) if !scene.grid().is_open(cell) => {
                return format!("the wall on {} is in the way", notation.cell(cell));
            }
            Some(_) => {}
        }
    }
    let (from, to) = if notation.backward { (here, there) } else { (there, here) };
    if let Some(refusal) = scene.routes.refusal(from, to) {
        return refusal.worded(notation.dialect);
    }
    let reason = match (notation.backward, &terms.best) {
        (true, _) if terms.stop_at_goal && entry.ends => "a route stops here",
        (true, Some(_)) => "not a best way there",
        (false, Some(_)) => "not a best way here",
        (true, None) => "no route can go on that way",
        (false, None) => "no such route comes that way",
    };
    reason.into()
}

/// Why `cell` has no entry at all.
pub fn why_empty(notation: &Notation, cell: Cell) -> String {
    let reason = match notation.scene.grid().is_open(cell) {
        true => "No route passes through it",
        false => "It is a wall",
    };
    format!("{reason}, so it adds nothing to the answer.")
}
