//! Walls that a solution overlooks, or remembers too long.

use gridways_core::Cell;
use gridways_question::{Filled, Value};

use super::Mistake;

use crate::layout::{Layout, board_size, rows_mut, rows_of};

pub fn mistakes(layout: &Layout) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    if layout.walls.is_empty() && !layout.has_rule("walls") && !layout.has_rule("where") {
        return mistakes;
    }
    for (key, end) in [("from", "start"), ("to", "goal")] {
        let layout = layout.clone();
        let what = format!("never checks whether the {end} is a wall");
        mistakes.push(Mistake::of_each_case(what, move |case, mut filled, limits| {
            let cell = end_of(&filled, key, board_size(&layout.problem, case))?;
            list_walls(&layout, case, &mut filled);
            open(&mut filled, cell);
            filled.solve(limits).ok()
        }));
    }
    if layout.has_rule("walls") {
        mistakes.push(Mistake::changing_rules("misses the last wall of the list", |filled| {
            filled.walls.pop();
            Some(())
        }));
    }
    let Some(map) = layout.problem.map_field().filter(|_| !layout.walls.is_empty()) else {
        return mistakes;
    };
    let walls = layout.walls.clone();
    mistakes.push(Mistake::fails_if("runs past a wall in the first row or column", move |input| {
        let has_one = |case: &Vec<Value>| {
            let rows = rows_of(&case[map]);
            let mut edge = rows[0].iter().chain(rows.iter().filter_map(|row| row.first()));
            edge.any(|item| walls.contains(item))
        };
        input.cases.iter().any(has_one)
    }));
    if matches!(layout.problem.cases(), Ok(Some(_))) {
        let walls = layout.walls.clone();
        mistakes.push(Mistake::changing_input(
            "keeps the walls of the case before",
            move |cases| {
                for later in 1..cases.len() {
                    let before = cases[later - 1][map].clone();
                    for (row, old) in
                        rows_mut(&mut cases[later][map]).iter_mut().zip(rows_of(&before))
                    {
                        let kept = row.iter_mut().zip(old).filter(|it| walls.contains(it.1));
                        kept.for_each(|(item, old)| *item = *old);
                    }
                }
            },
        ));
    }
    mistakes
}

/// The start or the goal, if it is one cell.
fn end_of(filled: &Filled, key: &str, (rows, cols): (usize, usize)) -> Option<Cell> {
    let usual = if key == "from" { "1,1" } else { "-1,-1" };
    let place = filled.options.get(key).map_or(Some(usual), |place| place.as_str())?;
    let index = |text: &str, side: usize| match text.trim().parse::<isize>().ok()? {
        number @ ..0 => side.checked_add_signed(number),
        number => (number as usize).checked_sub(1),
    };
    let (row, col) = place.split_once(',')?;
    Some(Cell::new(index(row, rows)?, index(col, cols)?))
}

/// Moves the map's walls to the list, where one can be taken out and keep its value.
fn list_walls(layout: &Layout, case: &[Value], filled: &mut Filled) {
    let Some(map) = layout.problem.map_field().filter(|_| !layout.walls.is_empty()) else { return };
    filled.options.retain(|key, _| key != "wall-value" && key != "wall-char");
    for (row, items) in (1..).zip(rows_of(&case[map])) {
        let walls = (1..).zip(items).filter(|it| layout.walls.contains(it.1));
        filled.walls.extend(walls.map(|(col, _)| (row, col)));
    }
}

fn open(filled: &mut Filled, Cell { row, col }: Cell) {
    filled.walls.retain(|&wall| wall != (row as i64 + 1, col as i64 + 1));
    if let Some(serde_json::Value::String(formula)) = filled.options.get_mut("where") {
        *formula = format!("(i == {row} and j == {col}) or ({formula})");
    }
}
