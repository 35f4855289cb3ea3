//! Height maps.

use std::cmp::Ordering;
use std::collections::VecDeque;

use gridways_core::Cell;

use super::{Painter, staircase};
use crate::case::{Case, START};
use crate::contest::MAX_HEIGHT;
use crate::random::Random;

pub const FAMILIES: &[(&str, Painter)] = &[
    ("winding", winding),
    ("plateaus", plateaus),
    ("slope", slope),
    ("corridor", corridor),
    ("traps", traps),
];

/// No move can enter a cell of the greatest height.
pub const WALL: u16 = MAX_HEIGHT;
/// Each cell of a route has a height of its own.
const LONGEST_ROUTE: usize = MAX_HEIGHT as usize;

/// A route that wanders in all four directions through rough ground.
pub fn winding(case: &mut Case, random: &mut Random) {
    let route = wander(case, random);
    let step = random.within(1..=(LONGEST_ROUTE / route.len()).min(20));
    spread_from(case, &route, step, 3 * step, random);
}

/// As [`winding`], with many equal neighbours.
pub fn plateaus(case: &mut Case, random: &mut Random) {
    let route = wander(case, random);
    spread_from(case, &route, 1, 1, random);
}

/// Bumpy ground tilted towards the goal: many routes.
pub fn slope(case: &mut Case, random: &mut Random) {
    let bump = random.within(3..=14);
    for cell in case.cells() {
        case[cell] = tilt(case, cell) + random.within(0..=bump) as u16;
    }
    staircase(case, random).into_iter().for_each(|cell| case[cell] = tilt(case, cell) + 3);
}

/// One route. On one side lie countless descents from the start that never reach the goal, and on
/// the other as many to the goal that the start never reaches: a search from either end must
/// remember its zeros.
pub fn traps(case: &mut Case, random: &mut Random) {
    let route = staircase(case, random);
    for cell in case.cells() {
        let level = route[cell.row + cell.col];
        let lift = match cell.row.cmp(&level.row) {
            Ordering::Greater => 0,
            Ordering::Equal => 7,
            Ordering::Less => 14,
        };
        case[cell] = tilt(case, cell) + lift;
    }
}

/// One route between walls, folded to be as long as the map and the heights allow.
pub fn corridor(case: &mut Case, random: &mut Random) {
    random.pick::<Painter>(&[corridor_by_rows, corridor_by_columns])(case, random);
}

pub fn corridor_by_columns(case: &mut Case, random: &mut Random) {
    let mut mirror = case.transposed();
    corridor_by_rows(&mut mirror, random);
    *case = mirror.transposed();
}

pub fn corridor_by_rows(case: &mut Case, _: &mut Random) {
    let mut spare = LONGEST_ROUTE - (case.rows + case.cols - 1);
    let mut route = Vec::new();
    let mut row = 0;
    // Each fold runs out along one row and back along the next but one.
    while row + 4 < case.rows {
        let width = (case.cols - 1).min(spare / 2);
        spare -= 2 * width;
        route.extend((0..=width).map(|col| Cell::new(row, col)));
        route.push(Cell::new(row + 1, width));
        route.extend((0..=width).rev().map(|col| Cell::new(row + 2, col)));
        route.push(Cell::new(row + 3, 0));
        row += 4;
    }
    route.extend((0..case.cols).map(|col| Cell::new(row, col)));
    route.extend((row + 1..case.rows).map(|row| Cell::new(row, case.cols - 1)));
    case.values.fill(WALL);
    route.into_iter().rev().zip(1..).for_each(|(cell, height)| case[cell] = height);
}

/// Falls by 6 with each move right or down, to 1 at the goal.
pub fn tilt(case: &Case, cell: Cell) -> u16 {
    (6 * (case.rows - 1 - cell.row + case.cols - 1 - cell.col) + 1) as u16
}

/// A route from corner to corner that repeats no cell. The more it is pulled right and down, the
/// shorter it is, and at 100% it goes no other way.
fn wander(case: &Case, random: &mut Random) -> Vec<Cell> {
    let mut pull = random.pick(&[0, 0, 20, 40]);
    loop {
        let mut seen = Case::blank(case.problem, case.rows, case.cols);
        seen[START] = 1;
        let mut route = vec![START];
        while let Some(&head) = route.last().filter(|&&head| head != case.goal()) {
            let mut ways: Vec<Cell> = case.neighbours(head).filter(|&to| seen[to] == 0).collect();
            if ways.iter().any(|&to| to > head) && random.chance(pull) {
                ways.retain(|&to| to > head);
            }
            if ways.is_empty() {
                route.pop();
            } else {
                let next = random.pick(&ways);
                seen[next] = 1;
                route.push(next);
            }
        }
        if route.len() <= LONGEST_ROUTE {
            return route;
        }
        pull += 20;
    }
}

/// Lets `route` fall by `step` a move, then gives every other cell a height within `roughness` of a
/// neighbour's.
fn spread_from(
    case: &mut Case,
    route: &[Cell],
    step: usize,
    roughness: usize,
    random: &mut Random,
) {
    let headroom = LONGEST_ROUTE - step * (route.len() - 1);
    let lowest = random.within(1..=headroom.min(5 * step));
    for (&cell, height) in route.iter().rev().zip((lowest..).step_by(step)) {
        case[cell] = height as u16;
    }
    let mut sources = route.to_vec();
    random.shuffle(&mut sources);
    let mut sources = VecDeque::from(sources);
    while let Some(source) = sources.pop_front() {
        for cell in case.neighbours(source) {
            if case[cell] == 0 {
                let near = usize::from(case[source]);
                let (low, high) = (near.saturating_sub(roughness).max(1), near + roughness);
                case[cell] = random.within(low..=high.min(LONGEST_ROUTE)) as u16;
                sources.push_back(cell);
            }
        }
    }
}
