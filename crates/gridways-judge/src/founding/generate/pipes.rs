//! Pipe boards.

use gridways_core::{Cell, Grid, Routes, Rules};

use super::Painter;
use crate::founding::board::{Board, START};
use crate::random::Random;

pub const FAMILIES: &[(&str, Painter)] =
    &[("sparse", sparse), ("scattered", scattered), ("dense", dense)];

pub fn place_walls(board: &mut Board, cells: impl IntoIterator<Item = (usize, usize)>) {
    cells.into_iter().for_each(|cell| board[cell.into()] = 1);
}

/// Makes walls of about `percent` of the cells, sparing all that one route needs.
fn wall_around_a_route(board: &mut Board, percent: usize, random: &mut Random) {
    let routes = Grid::open(board.rows, board.cols)
        .and_then(|board| Routes::new(&board, &Rules::pipes())?.sample(1, random.seed()))
        .expect("an open board of a legal size has a route");
    board.values.fill_with(|| random.chance(percent).into());
    cells_needed_by(&routes[0]).into_iter().for_each(|cell| board[cell] = 0);
}

/// What must be open for the pipe's head to take `route`.
pub fn cells_needed_by(route: &[Cell]) -> Vec<Cell> {
    let swept = route.windows(2).flat_map(|step| {
        let (from, to) = (step[0], step[1]);
        [from, Cell::new(from.row, to.col), Cell::new(to.row, from.col), to]
    });
    swept.chain([START]).collect()
}

pub fn sparse(board: &mut Board, random: &mut Random) {
    wall_around_a_route(board, random.within(2..=8), random);
}

pub fn scattered(board: &mut Board, random: &mut Random) {
    wall_around_a_route(board, random.within(10..=25), random);
}

pub fn dense(board: &mut Board, random: &mut Random) {
    wall_around_a_route(board, random.within(30..=60), random);
}
