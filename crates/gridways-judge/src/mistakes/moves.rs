//! A move missing, added or misjudged.

use gridways_core::{Move, Offset, Piece, State};
use gridways_question::Filled;

use super::Mistake;
use crate::layout::Layout;

const DIRECTIONS: [(Offset, &str); 8] = [
    ((-1, 0), "up"),
    ((0, -1), "left"),
    ((0, 1), "right"),
    ((1, 0), "down"),
    ((-1, -1), "up and left"),
    ((-1, 1), "up and right"),
    ((1, -1), "down and left"),
    ((1, 1), "down and right"),
];
/// The moves of a piece with more are taken by direction.
const MOST_NAMED: usize = 16;
/// No slide on a board that is traced by hand is longer.
const LONGEST_LEAP: i32 = 100;

pub fn mistakes(layout: &Layout, typical: &Filled, is_one_row: bool) -> Vec<Mistake> {
    let Some(piece) = piece_of(typical) else { return Vec::new() };
    let all: Vec<(&State, &Move)> = (piece.states().iter())
        .flat_map(|state| state.moves().iter().map(move |step| (state, step)))
        .collect();
    let varies =
        layout.problem.rules().iter().any(|rule| rule.0 == "moves" && rule.1.contains('{'));
    let mut mistakes = Vec::new();
    if varies || all.len() > MOST_NAMED {
        for (way, name) in
            DIRECTIONS.into_iter().filter(|way| all.iter().any(|it| heading(it.1) == way.0))
        {
            mistakes.push(keeping(format!("never moves {name}"), move |_, it| heading(it) != way));
        }
        mistakes.push(keeping("stops its jumps one short of the longest", |state, step| {
            Some(reach(step)) != state.moves().iter().map(reach).max()
        }));
    } else {
        for &(state, step) in &all {
            let (by, name) = (step.offset(), state.name().to_owned());
            let what = match piece.states().len() {
                1 => format!("never {}", worded(by)),
                _ => format!("never {} from the state {name}", worded(by)),
            };
            mistakes
                .push(keeping(what, move |state, it| (state.name(), it.offset()) != (&name, by)));
        }
    }
    for (by, _) in DIRECTIONS
        .into_iter()
        .filter(|way| piece.states().len() == 1 && (way.0.0 == 0 || !is_one_row))
    {
        if all.iter().all(|it| heading(it.1) != by) && all.iter().any(|it| reach(it.1) == 1) {
            let added = move |state: &State| [state.moves(), &[Move::by(by)]].concat();
            mistakes.push(moving(format!("also {}", worded(by)), added));
        }
    }
    if all.iter().any(|it| it.1.slides()) {
        mistakes.push(leaping("slides only one cell at a time", 1));
        mistakes.push(leaping("slides through walls", LONGEST_LEAP));
    }
    if all.iter().any(|it| !it.1.clearance().is_empty()) {
        mistakes.push(moving("does not check the cells that a move passes", |state| {
            let unchecked = |step: &Move| match step.clearance().is_empty() || step.slides() {
                true => step.clone(),
                false => stretched(step, 1),
            };
            state.moves().iter().map(unchecked).collect()
        }));
    }
    for (index, state) in piece.states().iter().enumerate().take(MOST_NAMED) {
        // The first state's body also decides where routes start.
        for &(row, col) in state.body().iter().filter(|_| index != piece.start()) {
            let name = state.name().to_owned();
            let what =
                format!("does not check the cell at {row},{col} from the head in the state {name}");
            mistakes.push(restating(what, move |state| {
                let body =
                    state.body().iter().filter(|&&it| (state.name(), it) != (&name, (row, col)));
                State::new(state.name(), state.moves().to_vec()).covering(body.copied())
            }));
        }
    }
    mistakes
}

fn piece_of(filled: &Filled) -> Option<Piece> {
    filled.piece.clone().or_else(|| filled.options.get("moves")?.as_str()?.parse().ok())
}

fn heading(step: &Move) -> Offset {
    (step.offset().0.signum(), step.offset().1.signum())
}

fn reach(step: &Move) -> i32 {
    step.offset().0.abs().max(step.offset().1.abs())
}

fn worded(by: Offset) -> String {
    match DIRECTIONS.iter().find(|way| way.0 == by) {
        Some((_, name)) if by.0 != 0 && by.1 != 0 => format!("moves diagonally {name}"),
        Some((_, name)) => format!("moves {name}"),
        None if by == (0, 0) => "stays where it is".into(),
        None => format!("jumps by {},{}", by.0, by.1),
    }
}

/// A jump by `times` that step, which needs only the cell that it lands on.
fn stretched(step: &Move, times: i32) -> Move {
    let jump =
        Move::by((step.offset().0.saturating_mul(times), step.offset().1.saturating_mul(times)));
    step.next_state().into_iter().fold(jump, Move::to)
}

fn leaping(what: &str, longest: i32) -> Mistake {
    moving(what, move |state| {
        let jumps = |step: &Move| match step.slides() {
            true => (1..=longest).map(|times| stretched(step, times)).collect(),
            false => vec![step.clone()],
        };
        state.moves().iter().flat_map(jumps).collect()
    })
}

fn keeping(what: impl Into<String>, keeps: impl Fn(&State, &Move) -> bool + 'static) -> Mistake {
    moving(what, move |state| state.moves().iter().filter(|it| keeps(state, it)).cloned().collect())
}

fn moving(what: impl Into<String>, moves: impl Fn(&State) -> Vec<Move> + 'static) -> Mistake {
    restating(what, move |state| {
        State::new(state.name(), moves(state)).covering(state.body().to_vec())
    })
}

fn restating(what: impl Into<String>, change: impl Fn(&State) -> State + 'static) -> Mistake {
    Mistake::changing_rules(what, move |filled| {
        let piece = piece_of(filled)?;
        let states = piece.states().iter().map(|state| change(state).finishing(state.may_finish()));
        filled.piece = Some(Piece::new(piece.states()[piece.start()].name(), states).ok()?);
        filled.options.remove("moves");
        Some(())
    })
}
