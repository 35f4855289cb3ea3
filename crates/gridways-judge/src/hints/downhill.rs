//! Known mistakes in the downhill problem.

use gridways_core::{Best, Limits, Offset, Piece, Rules, Slope};

use super::{Mistake, count, stray_moduli};
use crate::Case;
use crate::case::START;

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
        Some(Mistake::follows(what, Rules::downhill().piece(Piece::from_offsets(offsets).ok()?)))
    };
    let missing = SIDES.into_iter().filter_map(|(missing, name)| {
        let what = format!("never moves {name} on the way to the goal");
        moving(what, sides.into_iter().filter(|&side| side != missing).collect())
    });
    let added = CORNERS.into_iter().filter_map(|(added, name)| {
        moving(format!("also moves diagonally {name}"), [&sides[..], &[added]].concat())
    });
    let others = [
        Mistake::follows(
            "moves only right and down, or fills its table row by row; routes also go up and left",
            Rules::downhill().piece(Piece::right_down()),
        ),
        Mistake::follows(
            "also moves diagonally; only four neighbours count",
            Rules::downhill().piece(Piece::king()),
        ),
        Mistake::follows(
            "climbs: its comparison of heights is the wrong way round",
            Rules::new().heights(Slope::Uphill),
        ),
        Mistake::prints(
            "moves between equal heights; a move must go strictly lower",
            with_ties_broken,
        ),
        Mistake::prints("swaps rows and columns; the first number is the rows", |case, limits| {
            downhill(&Case { rows: case.cols, cols: case.rows, ..case.clone() }, limits)
        }),
        Mistake::prints(
            "enters each cell once, by a visited set; routes may share cells",
            |case, limits| {
                Some(u8::from(!count(case, &Rules::downhill(), limits)?.is_zero()).to_string())
            },
        ),
        Mistake::prints(
            "enters each cell but the goal once, by a visited set; routes may share cells",
            ways_into_the_goal,
        ),
        Mistake::follows(
            "searches breadth first with a visited set, and so loses the longer routes into a cell",
            Rules::downhill().best(Best::FewestMoves),
        ),
        Mistake::fails_if("mishandles the 1×1 map, which has one route of no moves", |case| {
            case.area() == 1
        }),
        Mistake::fails_if(
            "mixes up rows and columns: it fails only on maps that are not square",
            |case| case.rows != case.cols,
        ),
        Mistake::fails_if(
            "moves between equal heights: it fails only where neighbours are equal",
            |case| {
                case.cells()
                    .any(|cell| case.neighbours(cell).any(|other| case[other] == case[cell]))
            },
        ),
    ];
    missing.chain(added).chain(others).chain(stray_moduli(Rules::downhill)).collect()
}

fn downhill(case: &Case, limits: &Limits) -> Option<String> {
    Some(count(case, &Rules::downhill(), limits)?.to_string())
}

/// Level moves both ways would loop, so this allows those to the right and down.
fn with_ties_broken(case: &Case, limits: &Limits) -> Option<String> {
    let mut rising: Vec<usize> = (0..case.area()).rev().collect();
    rising.sort_by_key(|&at| case.values[at]);
    let mut strict = case.clone();
    for (rank, at) in rising.into_iter().enumerate() {
        strict.values[at] = rank.try_into().ok()?;
    }
    downhill(&strict, limits)
}

fn ways_into_the_goal(case: &Case, limits: &Limits) -> Option<String> {
    let goal = case.goal();
    let mut ways = usize::from(goal == START);
    for above in case.neighbours(goal).filter(|&cell| case[cell] > case[goal]) {
        ways += usize::from(!count(case, &Rules::downhill().goal(above), limits)?.is_zero());
    }
    Some(ways.to_string())
}
