//! Known mistakes in the downhill problem.

use gridways_core::{Best, Limits, Offset, Piece, Rules, Slope};

use super::{Mistake, count, fails_if, follows, prints, stray_moduli};
use crate::founding::MAX_HEIGHT;
use crate::founding::board::Board;
use crate::founding::board::START;

const SIDES: [(Offset, &str); 4] =
    [((-1, 0), "up"), ((0, -1), "left"), ((0, 1), "right"), ((1, 0), "down")];
const CORNERS: [(Offset, &str); 4] = [
    ((-1, -1), "up and left"),
    ((-1, 1), "up and right"),
    ((1, -1), "down and left"),
    ((1, 1), "down and right"),
];

pub fn mistakes() -> Vec<Mistake> {
    let sides = SIDES.map(|(offset, _)| offset);
    let moving = |what: String, offsets: Vec<Offset>| {
        Some(follows(what, Rules::downhill().piece(Piece::from_offsets(offsets).ok()?)))
    };
    let missing = SIDES.into_iter().filter_map(|(missing, name)| {
        let what = format!("never moves {name} on the way to the goal");
        moving(what, sides.into_iter().filter(|&side| side != missing).collect())
    });
    let added = CORNERS.into_iter().filter_map(|(added, name)| {
        moving(format!("also moves diagonally {name}"), [&sides[..], &[added]].concat())
    });
    let others = [
        follows(
            "moves only right and down, or fills its table row by row; routes also go up and left",
            Rules::downhill().piece(Piece::right_down()),
        ),
        follows(
            "also moves diagonally; only four neighbours count",
            Rules::downhill().piece(Piece::king()),
        ),
        follows(
            "climbs: its comparison of heights is the wrong way round",
            Rules::new().heights(Slope::Uphill),
        ),
        prints("moves between equal heights; a move must go strictly lower", with_ties_broken),
        prints("swaps rows and columns; the first number is the rows", |board, limits| {
            downhill(&Board { rows: board.cols, cols: board.rows, ..board.clone() }, limits)
        }),
        prints(
            "enters each cell once, by a visited set; routes may share cells",
            |board, limits| {
                Some(u8::from(!count(board, &Rules::downhill(), limits)?.is_zero()).to_string())
            },
        ),
        prints(
            "enters each cell but the goal once, by a visited set; routes may share cells",
            ways_into_the_goal,
        ),
        prints(
            "enters each cell but the start once, by a visited set; routes may share cells",
            |board, limits| {
                let values =
                    board.values.iter().rev().map(|height| MAX_HEIGHT + 1 - height).collect();
                ways_into_the_goal(&Board { values, ..*board }, limits)
            },
        ),
        follows(
            "searches breadth first with a visited set, and so loses the longer routes into a cell",
            Rules::downhill().best(Best::FewestMoves),
        ),
        fails_if("mishandles the 1×1 map, which has one route of no moves", |board| {
            board.area() == 1
        }),
        fails_if("mixes up rows and columns: it fails only on maps that are not square", |board| {
            board.rows != board.cols
        }),
        fails_if(
            "moves between equal heights: it fails only where neighbours are equal",
            |board| {
                board
                    .cells()
                    .any(|cell| board.neighbours(cell).any(|other| board[other] == board[cell]))
            },
        ),
    ];
    missing.chain(added).chain(others).chain(stray_moduli(Rules::downhill)).collect()
}

fn downhill(board: &Board, limits: &Limits) -> Option<String> {
    Some(count(board, &Rules::downhill(), limits)?.to_string())
}

/// Level moves both ways would loop, so this allows those to the right and down.
fn with_ties_broken(board: &Board, limits: &Limits) -> Option<String> {
    let mut rising: Vec<usize> = (0..board.area()).rev().collect();
    rising.sort_by_key(|&at| board.values[at]);
    let mut strict = board.clone();
    for (rank, at) in rising.into_iter().enumerate() {
        strict.values[at] = rank.try_into().ok()?;
    }
    downhill(&strict, limits)
}

fn ways_into_the_goal(board: &Board, limits: &Limits) -> Option<String> {
    let goal = board.goal();
    let mut ways = usize::from(goal == START);
    for above in board.neighbours(goal).filter(|&cell| board[cell] > board[goal]) {
        ways += usize::from(!count(board, &Rules::downhill().goal(above), limits)?.is_zero());
    }
    Some(ways.to_string())
}
