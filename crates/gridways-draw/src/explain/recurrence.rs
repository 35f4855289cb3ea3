//! The recurrence, derived from the piece and the rules.

use gridways_core::{Slope, Superlative};

use super::notation::{Link, Notation, relative};
use super::rules::MOST_STATES;
use crate::words::{counted, listed, printable, unbroken, wrapped};

pub const MOST_TERMS: usize = 24;
const NARROWEST_COMMENT: usize = 20;

/// What one entry counts, and why its terms add up to it.
pub fn meaning(notation: &Notation) -> String {
    let parts = [
        (notation.has_states(), ",s", " in state s"),
        (notation.tracks_visits(), ",k", ", having met k checkpoints"),
        (notation.tracks_last(), ",m", ", with checkpoint m the last one met"),
    ];
    let used = parts.iter().filter(|(used, ..)| *used);
    let (index, situation): (String, String) =
        used.map(|&(_, index, words)| (index, words)).unzip();
    let index =
        notation.further.iter().fold(index, |all, further| all + "," + &unbroken(&further.name));
    let noun = notation.scene.route_noun();
    let number = if notation.terms.weight.is_some() { "total weight" } else { "number" };
    if notation.backward {
        let article = if noun.starts_with("uphill") { "an" } else { "a" };
        format!(
            "Let ways[r,c{index}] be the {number} of ways to finish {article} {noun} from row r, \
             column c{situation}. Each of them has one first move, so split them by that move and add:"
        )
    } else {
        format!(
            "Let ways[r,c{index}] be the {number} of {noun}s from a start to row r, column \
             c{situation}. Each of them has one last move, so split them by that move and add:"
        )
    }
}

/// An equation for each state, a term to a line. Comments wrap at about `room` columns.
pub fn equations(notation: &Notation, room: usize) -> Vec<String> {
    let (mut lines, states) = (Vec::new(), notation.states().len());
    for state in 0..states.min(MOST_STATES) {
        let left = notation.any_entry(state);
        let (links, indent) = (notation.links(state), left.chars().count());
        let term = |link: &Link| notation.any_term(link);
        let width = links.iter().map(|link| term(link).chars().count()).max().unwrap_or(0);
        lines.extend((state > 0).then(String::new));
        lines.extend(links.is_empty().then(|| format!("{left} = 0")));
        for (position, link) in links.iter().enumerate().take(MOST_TERMS) {
            let (left, sign) = if position == 0 { (left.as_str(), '=') } else { ("", '+') };
            let lead = format!("{left:indent$} {sign} {:width$}   ", term(link));
            let room = room.max(lead.chars().count() + NARROWEST_COMMENT);
            lines.extend(wrapped(&comment(notation, link), &lead, room).lines().map(String::from));
        }
        if links.len() > MOST_TERMS {
            let more = counted(links.len() - MOST_TERMS, "more term");
            lines.push(format!("{:indent$} + {more}", ""));
        }
    }
    if states > MOST_STATES {
        lines.push(format!("and likewise for {}", counted(states - MOST_STATES, "more state")));
    }
    lines
}

/// The move behind a term, and when it is allowed.
fn comment(notation: &Notation, link: &Link) -> String {
    let mut conditions = Vec::new();
    if !link.needs.is_empty() {
        let cells = listed(link.needs.iter().map(|&need| format!("[{}]", relative(need))), "and");
        let verb = if link.needs.len() == 1 { "is" } else { "are" };
        conditions.push(format!("{cells} {verb} open"));
    }
    let there = relative(link.offset);
    let (from, to) = if notation.backward { ("r,c", &*there) } else { (&*there, "r,c") };
    conditions.extend(notation.scene.routes.conditions(link.step.offset(), from, to));
    let mut comment =
        link.action() + if link.step.slides() { ", for each n from 1 that has room" } else { "" };
    for (index, condition) in conditions.iter().enumerate() {
        let (gap, word) = if index == 0 { (", ", "if") } else { (" ", "and") };
        comment += &format!("{gap}{}", unbroken(&printable(&format!("{word} {condition}"))));
    }
    comment
}

pub fn remarks(notation: &Notation) -> Vec<String> {
    let terms = &notation.terms;
    let mut remarks: Vec<String> = notation
        .further
        .iter()
        .map(|index| printable(&format!("The index {}.", index.meaning)))
        .collect();
    remarks.extend(terms.weight.iter().map(|weight| {
        printable(&format!("Each term is multiplied by its move's weight: {weight}."))
    }));
    remarks.extend([base_case(notation), "Walls and cells off the map hold 0.".into()]);
    remarks.extend(terms.stop_at_goal.then(|| match notation.backward {
        true => "Where a route can end, it does: the entry is that 1, with no other terms.".into(),
        false => "Where a route can end, it does: that entry is a term of no other.".into(),
    }));
    remarks.extend(checkpoint_case(notation));
    remarks.extend(terms.best.clone().map(|best| best_case(notation, best)));
    remarks.push(order(notation));
    remarks
}

fn base_case(notation: &Notation) -> String {
    if !notation.backward {
        let first = notation.state(notation.scene.routes.piece().start());
        let state = if notation.has_states() { format!(" in {first}") } else { String::new() };
        let own = if notation.terms.weight.is_some() { "its own weight" } else { "1" };
        let unless =
            if notation.terms.has_scores { ", unless a better one comes there" } else { "" };
        return format!(
            "A start{state} gets {own} more, for the route that has not moved yet{unless}."
        );
    }
    let terms = &notation.terms;
    let needs = [
        notation
            .states()
            .iter()
            .any(|s| !s.may_finish())
            .then(|| "the state may end a route".into()),
        terms.visits.filter(|_| notation.has_checkpoints()).map(|visits| format!("k = {visits}")),
        terms.best.as_ref().map(|_| "no goal does better".to_string()),
    ];
    let needs = listed(
        needs.into_iter().flatten().chain(terms.requirements.iter().map(|text| printable(text))),
        "and",
    );
    let condition = if needs.is_empty() { needs } else { format!(", if {needs}") };
    format!("A goal gets 1 more, for stopping there{condition}.")
}

fn checkpoint_case(notation: &Notation) -> Option<String> {
    let text = match (notation.has_checkpoints(), notation.backward, notation.skips_none()) {
        (false, ..) => return None,
        (_, false, true) => {
            "A checkpoint is different. Only routes that have met all the earlier ones may land on \
             it, so its terms are read at k-1, and it holds 0 unless it is the k-th."
        }
        (_, false, false) => {
            "Checkpoint i is different. Landing on it adds a visit and makes it the last, so only \
             m = i is filled there, and its terms are read at k-1 and summed over every earlier \
             last checkpoint: none, or any below i. That is why the table must remember m."
        }
        (_, true, true) => {
            "A move onto a checkpoint is different. It is allowed only if that is the next one, \
             and its term is read at k+1."
        }
        (_, true, false) if notation.tracks_visits() => {
            "A move onto checkpoint i is different. It is allowed only if m is none or below i, \
             and its term is read at k+1 and m = i."
        }
        (_, true, false) => {
            "A move onto checkpoint i is different. It is allowed only if m is none or below i, \
             and its term is read at m = i."
        }
    };
    Some(format!("{text} A start on a checkpoint has met it."))
}

fn best_case(notation: &Notation, Superlative { optimum, search, .. }: Superlative) -> String {
    let apart =
        match notation.has_states() || notation.has_checkpoints() || !notation.further.is_empty() {
            true => " It has the same further indices as ways.",
            false => "",
        };
    let optimum = printable(&optimum);
    format!(
        "best[r,c] is the {optimum} from a start to that cell, found first by {search}.{apart} \
         Every beginning of a best route is itself best, so only moves that keep the equality count."
    )
}

fn order(notation: &Notation) -> String {
    let (terms, backward) = (&notation.terms, notation.backward);
    let (reason, order) = if notation.scene.moves_in_reading_order() {
        let order = if backward { "from the last row back" } else { "row by row" };
        ("Every move goes to a later row, or right along its own", order)
    } else if let Some(slope) = terms.slope {
        let downhill = slope == Slope::Downhill;
        let order = if downhill == backward {
            "from the lowest cell up"
        } else {
            "from the highest cell down"
        };
        (if downhill { "Every move goes lower" } else { "Every move goes higher" }, order)
    } else if terms.limits_moves {
        (
            "Every move adds 1 to moves",
            if backward { "from the most moves down" } else { "from the fewest moves up" },
        )
    } else if terms.best.is_some() && !terms.has_scores {
        let order =
            if backward { "from the largest best down" } else { "from the smallest best up" };
        ("No move that counts lowers best", order)
    } else {
        ("No route comes back to an entry", "in a topological order")
    };
    let search = match backward {
        true => {
            " A memoised search from the start finds such an order by itself: it computes an \
                 entry when first asked, and must remember a 0 like any other answer."
        }
        false => "",
    };
    format!("{reason}, so filling the table {order} has each term ready before its sum.{search}")
}
