//! Cities.

use gridways_core::Cell;

use super::{Painter, staircase};
use crate::founding::MAX_ARCADES;
use crate::founding::board::{Board, START};
use crate::random::Random;

pub const FAMILIES: &[(&str, Painter)] =
    &[("scattered", scattered), ("chain", chain), ("shuffled", shuffled), ("ends", ends)];

/// Puts arcades on distinct `cells`, numbered in that order.
pub fn place(board: &mut Board, cells: impl IntoIterator<Item = impl Into<Cell>>) {
    for (cell, number) in cells.into_iter().zip(1..) {
        board[cell.into()] = number;
    }
}

/// Up to `count` distinct cells, in any order.
pub fn anywhere(board: &Board, count: usize, random: &mut Random) -> Vec<Cell> {
    let mut cells: Vec<Cell> = board.cells().collect();
    random.shuffle(&mut cells);
    cells.truncate(count);
    cells
}

/// Up to `count` cells that one route meets in this order.
pub fn along_a_route(board: &Board, count: usize, random: &mut Random) -> Vec<Cell> {
    let mut cells = staircase(board, random);
    random.shuffle(&mut cells);
    cells.truncate(count);
    cells.sort_unstable();
    cells
}

/// As [`along_a_route`], with the start first and the goal last.
pub fn from_start_to_goal(board: &Board, count: usize, random: &mut Random) -> Vec<Cell> {
    let mut cells = along_a_route(board, count.max(2), random);
    let last = cells.len() - 1;
    (cells[0], cells[last]) = (START, board.goal());
    cells
}

/// With more than a route has cells, most answers would be all zeros.
fn any_count(board: &Board, random: &mut Random) -> usize {
    random.within(1..=board.rows + board.cols - 1).min(MAX_ARCADES)
}

fn scattered(board: &mut Board, random: &mut Random) {
    let count = any_count(board, random).div_ceil(2);
    place(board, anywhere(board, count, random));
}

fn chain(board: &mut Board, random: &mut Random) {
    place(board, along_a_route(board, any_count(board, random), random));
}

/// A chain with one arcade renumbered, so that routes must skip some.
fn shuffled(board: &mut Board, random: &mut Random) {
    let mut cells = along_a_route(board, any_count(board, random), random);
    let moved = cells.remove(random.within(0..=cells.len() - 1));
    cells.insert(random.within(0..=cells.len()), moved);
    place(board, cells);
}

/// Arcades on the start and the goal, one of which may rule out some of those between.
fn ends(board: &mut Board, random: &mut Random) {
    let mut cells = from_start_to_goal(board, any_count(board, random), random);
    if cells.len() > 2 {
        let first = random.pick(&[0, cells.len() - 2]);
        cells.swap(first, first + random.within(0..=1));
    }
    place(board, cells);
}
