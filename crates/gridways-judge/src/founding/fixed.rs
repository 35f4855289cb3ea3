//! The inputs of every suite, each built against a mistake. The most needed come first, for a suite
//! with no room for all.

use gridways_core::Cell;

use crate::founding::Founding;
use crate::founding::board::Board;
use crate::founding::generate::Painter;
use crate::founding::generate::arcades::{along_a_route, anywhere, from_start_to_goal, place};
use crate::founding::generate::downhill::{
    WALL, corridor_by_columns, corridor_by_rows, plateaus, slope, tilt, traps, winding,
};
use crate::founding::generate::pipes::{dense, place_walls, scattered, sparse};
use crate::founding::{MAX_ARCADES, MAX_HEIGHT};
use crate::random::Random;

/// Rows, columns and what to fill them with.
pub type Input = (usize, usize, Painter);

pub fn inputs(problem: Founding) -> Vec<Input> {
    match problem {
        Founding::Arcades => ARCADES.to_vec(),
        Founding::Downhill => DOWNHILL.to_vec(),
        Founding::Pipes | Founding::SmallPipes => {
            let largest = *problem.sides().end();
            let side = |side: usize| side.min(largest);
            PIPES.iter().map(|&(wanted, painter)| (side(wanted), side(wanted), painter)).collect()
        }
    }
}

pub fn later_inputs(problem: Founding) -> &'static [Input] {
    match problem {
        // The band ends on the goal; then short of it, where an overflow is reduced out of sight.
        Founding::Arcades => &[
            (50, 50, |board, _| band_of_arcades(board, 0)),
            (44, 50, |board, _| band_of_arcades(board, 5)),
            (50, 37, |board, _| band_of_arcades(board, 1)),
        ],
        Founding::Pipes | Founding::SmallPipes | Founding::Downhill => &[],
    }
}

/// Touching arcades, three wide, up to `gap` diagonal steps before the goal. The routes that keep to
/// them double 16 times, which passes 32 bits unless arcade cells reduce their sums too.
fn band_of_arcades(board: &mut Board, gap: usize) {
    const DOUBLINGS: usize = MAX_ARCADES / 3;
    let (top, left) = (board.rows - 1 - gap - DOUBLINGS, board.cols - 1 - gap - DOUBLINGS);
    let step = |k| [(top + k, left + k), (top + k, left + k + 1), (top + k + 1, left + k)];
    place(board, (0..DOUBLINGS).flat_map(step).chain([(top + DOUBLINGS, left + DOUBLINGS)]));
}

fn blank(_: &mut Board, _: &mut Random) {}

const DOWNHILL: &[Input] = &[
    (1, 1, |board, _| board.values = vec![1]),
    // The largest map, with the greatest height and the greatest answer.
    (500, 500, a_billion_routes),
    // A route goes up; then left.
    (2, 3, |board, _| board.values = vec![6, 3, 2, 5, 4, 1]),
    (3, 2, |board, _| board.values = vec![6, 5, 3, 4, 2, 1]),
    // Routes that meet, and routes of different lengths that meet: a visited set loses some.
    (2, 2, |board, _| board.values = vec![4, 3, 2, 1]),
    (3, 3, |board, _| board.values = vec![9, 6, 3, 8, 7, 2, 4, 5, 1]),
    (3, 3, |board, _| board.values = vec![9, 8, 4, 6, 7, 5, 3, 2, 1]),
    // Equal heights.
    (1, 2, |board, _| board.values = vec![1, 1]),
    (2, 1, |board, _| board.values = vec![1, 1]),
    (2, 3, |board, _| board.values = vec![6, 3, 2, 5, 3, 1]),
    (3, 2, |board, _| board.values = vec![6, 5, 3, 3, 2, 1]),
    // 10,000 cells on one route, the deepest that a search can go.
    (100, 201, corridor_by_columns),
    (500, 499, corridor_by_rows),
    (60, 60, traps),
    (500, 500, traps),
    // A spiral has a short cut along each diagonal.
    (4, 5, |board, _| {
        board.values = vec![20, 9, 8, 7, 6, 19, 10, 11, 12, 5, 18, 15, 14, 13, 4, 17, 16, 3, 2, 1];
    }),
    (5, 4, |board, _| {
        board.values = vec![20, 19, 18, 17, 9, 10, 15, 16, 8, 11, 14, 3, 7, 12, 13, 2, 6, 5, 4, 1];
    }),
    // Only a step off one edge and onto the opposite one leads to the goal.
    (1, 3, |board, _| board.values = vec![2, 3, 1]),
    (3, 1, |board, _| board.values = vec![2, 3, 1]),
    (1, 1, |board, _| board.values = vec![MAX_HEIGHT]),
    (1, 2, |board, _| board.values = vec![MAX_HEIGHT, 1]),
    (2, 2, |board, _| board.values = vec![1, 2, 3, 4]),
    // The start is not the highest cell, nor the goal the lowest.
    (3, 3, |board, _| board.values = vec![7, 6, 1, 8, 5, 4, 9, 4, 3]),
    // The only route goes up; then left.
    (3, 5, corridor_by_columns),
    (5, 3, corridor_by_rows),
    (5, 5, winding),
    (5, 5, plateaus),
    (8, 7, winding),
    // 705,432 routes, then 601,080,390: past each smaller modulus, and past a float's digits.
    (12, 12, smooth_slope),
    (17, 17, smooth_slope),
    (19, 28, a_billion_routes),
    (30, 20, slope),
    (40, 50, winding),
    (1, 500, smooth_slope),
    (500, 1, smooth_slope),
    (500, 500, winding),
    // The start reaches every cell but the goal.
    (500, 500, |board, random| {
        smooth_slope(board, random);
        let goal = board.goal();
        board[goal] = WALL;
    }),
];

fn smooth_slope(board: &mut Board, _: &mut Random) {
    board.cells().for_each(|cell| board[cell] = tilt(board, cell));
}

/// Nine 3×4 slopes of ten routes each, corner to corner, amid a corridor. Any modulus that can
/// change a legal answer changes this one.
fn a_billion_routes(board: &mut Board, _: &mut Random) {
    let (top, left) = ((board.rows - 19) / 2, (board.cols - 28) / 2);
    let (bottom, right) = (top + 18, left + 27);
    let mut open = vec![(0..=0, 0..=left), (0..=top, left..=left)];
    open.extend((0..9).map(|k| (top + 2 * k..=top + 2 * k + 2, left + 3 * k..=left + 3 * k + 3)));
    let goal = board.goal();
    open.extend([(bottom..=goal.row, right..=right), (goal.row..=goal.row, right..=goal.col)]);
    board.values.fill(WALL);
    for (rows, cols) in open {
        for cell in rows.flat_map(|row| cols.clone().map(move |col| Cell::new(row, col))) {
            board[cell] = tilt(board, cell);
        }
    }
}

const LARGEST: usize = usize::MAX;

const PIPES: &[(usize, Painter)] = &[
    (3, blank),
    // The greatest answer.
    (LARGEST, blank),
    (4, blank),
    (5, blank),
    (3, wall_on_goal),
    (5, wall_on_goal),
    // Each of the three cells that the first diagonal move needs, then the same further in.
    (3, |board, _| place_walls(board, [(0, 2)])),
    (3, |board, _| place_walls(board, [(1, 1)])),
    (3, |board, _| place_walls(board, [(1, 2)])),
    (5, |board, _| place_walls(board, [(2, 3)])),
    (5, |board, _| place_walls(board, [(3, 2)])),
    // Both cells beside the last diagonal move; then each alone.
    (4, |board, _| place_walls(board, [(2, 3), (3, 2)])),
    (4, |board, _| place_walls(board, [(2, 3)])),
    (4, |board, _| place_walls(board, [(3, 2)])),
    // A wall in the first row, which a table's set-up may run past.
    (5, |board, _| place_walls(board, [(0, 2)])),
    (6, |board, _| place_walls(board, [(0, 3)])),
    // Walls that no route touches, but that a wrong first position does.
    (4, |board, _| place_walls(board, [(1, 0), (2, 0)])),
    // One route, beside countless dead ends for a search from the start; then from the goal.
    (LARGEST, |board, _| {
        let side = board.rows;
        place_walls(board, (2..side).map(|row| (row, side - 2)));
    }),
    (LARGEST, |board, _| place_walls(board, (0..board.cols - 2).map(|col| (1, col)))),
    (LARGEST, wall_on_goal),
    (LARGEST, |board, _| board.values[2..].fill(1)),
    (LARGEST, sparse),
    (LARGEST, scattered),
    (LARGEST, dense),
    (7, scattered),
    (10, sparse),
    // Just past 32 bits.
    (22, blank),
];

fn wall_on_goal(board: &mut Board, _: &mut Random) {
    let goal = board.goal();
    board[goal] = 1;
}

const ARCADES: &[Input] = &[
    (1, 1, blank),
    // A route through all 50. With the goal free, each count is a sum over the last arcade.
    (50, 50, |board, _| place(board, (0..50).map(|k| (k, k - k.min(1))))),
    // On the start, on the goal, and on both.
    (1, 2, |board, _| place(board, [(0, 0)])),
    (2, 1, |board, _| place(board, [(1, 0)])),
    (1, 1, |board, _| place(board, [(0, 0)])),
    (1, 2, |board, _| place(board, [(0, 0), (0, 1)])),
    // Out of order.
    (2, 1, |board, _| place(board, [(1, 0), (0, 0)])),
    (1, 4, |board, _| place(board, [(0, 2), (0, 1)])),
    (4, 1, |board, _| place(board, [(2, 0), (1, 0)])),
    // A route meets 1 and 3; another meets 2 alone.
    (2, 3, |board, _| place(board, [(0, 1), (1, 0), (0, 2)])),
    (3, 2, |board, _| place(board, [(1, 0), (0, 1), (2, 0)])),
    // The start's number and the goal's rule out some arcades between them.
    (3, 3, |board, _| place(board, [(0, 1), (0, 0), (1, 1), (2, 2), (2, 1)])),
    (2, 3, blank),
    (50, 50, blank),
    // 1,352,078 routes, just past the modulus.
    (12, 13, blank),
    (1, 50, |board, _| place(board, (0..50).map(|col| (0, col)))),
    (50, 1, |board, _| place(board, (0..50).rev().map(|row| (row, 0)))),
    (50, 50, |board, random| place(board, from_start_to_goal(board, MAX_ARCADES, random))),
    (50, 50, |board, random| place(board, anywhere(board, MAX_ARCADES, random))),
    (30, 50, |board, random| place(board, along_a_route(board, MAX_ARCADES, random))),
    (50, 30, |board, random| place(board, anywhere(board, 20, random))),
    (16, 18, |board, random| place(board, along_a_route(board, 6, random))),
    // The routes that avoid the arcade are an exact multiple of the modulus.
    (11, 50, |board, _| place(board, [(4, 21)])),
    // Every route meets them out of order, after countless ways to get there; then before.
    (50, 50, |board, _| place(board, [(49, 49), (48, 49), (49, 48)])),
    (50, 50, |board, _| place(board, [(0, 1), (1, 0), (0, 0)])),
    (3, 3, |board, _| place(board, [(1, 1), (2, 1)])),
    (5, 5, |board, random| place(board, along_a_route(board, 5, random))),
    (5, 5, |board, _| place(board, board.cells())),
];
