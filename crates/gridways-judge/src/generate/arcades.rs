//! Cities.

use gridways_core::Cell;

use super::{Painter, staircase};
use crate::case::{Case, START};
use crate::contest::MAX_ARCADES;
use crate::random::Random;

pub const FAMILIES: &[(&str, Painter)] =
    &[("scattered", scattered), ("chain", chain), ("shuffled", shuffled), ("ends", ends)];

/// Puts arcades on distinct `cells`, numbered in that order.
pub fn place(case: &mut Case, cells: impl IntoIterator<Item = impl Into<Cell>>) {
    for (cell, number) in cells.into_iter().zip(1..) {
        case[cell.into()] = number;
    }
}

/// Up to `count` distinct cells, in any order.
pub fn anywhere(case: &Case, count: usize, random: &mut Random) -> Vec<Cell> {
    let mut cells: Vec<Cell> = case.cells().collect();
    random.shuffle(&mut cells);
    cells.truncate(count);
    cells
}

/// Up to `count` cells that one route meets in this order.
pub fn along_a_route(case: &Case, count: usize, random: &mut Random) -> Vec<Cell> {
    let mut cells = staircase(case, random);
    random.shuffle(&mut cells);
    cells.truncate(count);
    cells.sort_unstable();
    cells
}

/// As [`along_a_route`], with the start first and the goal last.
pub fn from_start_to_goal(case: &Case, count: usize, random: &mut Random) -> Vec<Cell> {
    let mut cells = along_a_route(case, count.max(2), random);
    let last = cells.len() - 1;
    (cells[0], cells[last]) = (START, case.goal());
    cells
}

/// With more than a route has cells, most answers would be all zeros.
fn any_count(case: &Case, random: &mut Random) -> usize {
    random.within(1..=case.rows + case.cols - 1).min(MAX_ARCADES)
}

fn scattered(case: &mut Case, random: &mut Random) {
    let count = any_count(case, random).div_ceil(2);
    place(case, anywhere(case, count, random));
}

fn chain(case: &mut Case, random: &mut Random) {
    place(case, along_a_route(case, any_count(case, random), random));
}

/// A chain with one arcade renumbered, so that routes must skip some.
fn shuffled(case: &mut Case, random: &mut Random) {
    let mut cells = along_a_route(case, any_count(case, random), random);
    let moved = cells.remove(random.within(0..=cells.len() - 1));
    cells.insert(random.within(0..=cells.len()), moved);
    place(case, cells);
}

/// Arcades on the start and the goal, one of which may rule out some of those between.
fn ends(case: &mut Case, random: &mut Random) {
    let mut cells = from_start_to_goal(case, any_count(case, random), random);
    if cells.len() > 2 {
        let first = random.pick(&[0, cells.len() - 2]);
        cells.swap(first, first + random.within(0..=1));
    }
    place(case, cells);
}
