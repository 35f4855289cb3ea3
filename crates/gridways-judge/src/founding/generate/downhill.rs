//! Height maps.

use std::cmp::Ordering;
use std::collections::VecDeque;

use gridways_core::Cell;

use super::{Painter, staircase};
use crate::founding::MAX_HEIGHT;
use crate::founding::board::{Board, START};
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
pub fn winding(board: &mut Board, random: &mut Random) {
    let route = wander(board, random);
    let step = random.within(1..=(LONGEST_ROUTE / route.len()).min(20));
    spread_from(board, &route, step, 3 * step, random);
}

/// As [`winding`], with many equal neighbours.
pub fn plateaus(board: &mut Board, random: &mut Random) {
    let route = wander(board, random);
    spread_from(board, &route, 1, 1, random);
}

/// Bumpy ground tilted towards the goal: many routes.
pub fn slope(board: &mut Board, random: &mut Random) {
    let bump = random.within(3..=14);
    for cell in board.cells() {
        board[cell] = tilt(board, cell) + random.within(0..=bump) as u16;
    }
    staircase(board, random).into_iter().for_each(|cell| board[cell] = tilt(board, cell) + 3);
}

/// One route. On one side lie countless descents from the start that never reach the goal, and on
/// the other as many to the goal that the start never reaches: a search from either end must
/// remember its zeros.
pub fn traps(board: &mut Board, random: &mut Random) {
    let route = staircase(board, random);
    for cell in board.cells() {
        let level = route[cell.row + cell.col];
        let lift = match cell.row.cmp(&level.row) {
            Ordering::Greater => 0,
            Ordering::Equal => 7,
            Ordering::Less => 14,
        };
        board[cell] = tilt(board, cell) + lift;
    }
}

/// One route between walls, folded to be as long as the map and the heights allow.
pub fn corridor(board: &mut Board, random: &mut Random) {
    random.pick::<Painter>(&[corridor_by_rows, corridor_by_columns])(board, random);
}

pub fn corridor_by_columns(board: &mut Board, random: &mut Random) {
    let mut mirror = board.transposed();
    corridor_by_rows(&mut mirror, random);
    *board = mirror.transposed();
}

pub fn corridor_by_rows(board: &mut Board, _: &mut Random) {
    let mut spare = LONGEST_ROUTE - (board.rows + board.cols - 1);
    let mut route = Vec::new();
    let mut row = 0;
    // Each fold runs out along one row and back along the next but one.
    while row + 4 < board.rows {
        let width = (board.cols - 1).min(spare / 2);
        spare -= 2 * width;
        route.extend((0..=width).map(|col| Cell::new(row, col)));
        route.push(Cell::new(row + 1, width));
        route.extend((0..=width).rev().map(|col| Cell::new(row + 2, col)));
        route.push(Cell::new(row + 3, 0));
        row += 4;
    }
    route.extend((0..board.cols).map(|col| Cell::new(row, col)));
    route.extend((row + 1..board.rows).map(|row| Cell::new(row, board.cols - 1)));
    board.values.fill(WALL);
    route.into_iter().rev().zip(1..).for_each(|(cell, height)| board[cell] = height);
}

/// Falls by 6 with each move right or down, to 1 at the goal.
pub fn tilt(board: &Board, cell: Cell) -> u16 {
    (6 * (board.rows - 1 - cell.row + board.cols - 1 - cell.col) + 1) as u16
}

/// A route from corner to corner that repeats no cell. The more it is pulled right and down, the
/// shorter it is, and at 100% it goes no other way.
fn wander(board: &Board, random: &mut Random) -> Vec<Cell> {
    let mut pull = random.pick(&[0, 0, 20, 40]);
    loop {
        let mut seen = Board::blank(board.problem, board.rows, board.cols);
        seen[START] = 1;
        let mut route = vec![START];
        while let Some(&head) = route.last().filter(|&&head| head != board.goal()) {
            let mut ways: Vec<Cell> = board.neighbours(head).filter(|&to| seen[to] == 0).collect();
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
    board: &mut Board,
    route: &[Cell],
    step: usize,
    roughness: usize,
    random: &mut Random,
) {
    let headroom = LONGEST_ROUTE - step * (route.len() - 1);
    let lowest = random.within(1..=headroom.min(5 * step));
    for (&cell, height) in route.iter().rev().zip((lowest..).step_by(step)) {
        board[cell] = height as u16;
    }
    let mut sources = route.to_vec();
    random.shuffle(&mut sources);
    let mut sources = VecDeque::from(sources);
    while let Some(source) = sources.pop_front() {
        for cell in board.neighbours(source) {
            if board[cell] == 0 {
                let near = usize::from(board[source]);
                let (low, high) = (near.saturating_sub(roughness).max(1), near + roughness);
                board[cell] = random.within(low..=high.min(LONGEST_ROUTE)) as u16;
                sources.push_back(cell);
            }
        }
    }
}
