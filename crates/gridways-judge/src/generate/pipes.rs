//! Pipe boards.

use gridways_core::{Cell, Grid, Routes, Rules};

use super::Painter;
use crate::case::{Case, START};
use crate::random::Random;

pub const FAMILIES: &[(&str, Painter)] =
    &[("sparse", sparse), ("scattered", scattered), ("dense", dense)];

pub fn place_walls(case: &mut Case, cells: impl IntoIterator<Item = (usize, usize)>) {
    cells.into_iter().for_each(|cell| case[cell.into()] = 1);
}

/// Makes walls of about `percent` of the cells, sparing all that one route needs.
fn wall_around_a_route(case: &mut Case, percent: usize, random: &mut Random) {
    let routes = Grid::open(case.rows, case.cols)
        .and_then(|board| Routes::new(&board, &Rules::pipes())?.sample(1, random.seed()))
        .expect("an open board of a legal size has a route");
    case.values.fill_with(|| random.chance(percent).into());
    cells_needed_by(&routes[0]).into_iter().for_each(|cell| case[cell] = 0);
}

/// What must be open for the pipe's head to take `route`.
pub fn cells_needed_by(route: &[Cell]) -> Vec<Cell> {
    let swept = route.windows(2).flat_map(|step| {
        let (from, to) = (step[0], step[1]);
        [from, Cell::new(from.row, to.col), Cell::new(to.row, from.col), to]
    });
    swept.chain([START]).collect()
}

pub fn sparse(case: &mut Case, random: &mut Random) {
    wall_around_a_route(case, random.within(2..=8), random);
}

pub fn scattered(case: &mut Case, random: &mut Random) {
    wall_around_a_route(case, random.within(10..=25), random);
}

pub fn dense(case: &mut Case, random: &mut Random) {
    wall_around_a_route(case, random.within(30..=60), random);
}
