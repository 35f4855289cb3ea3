//! Random small puzzles under every combination of rules, and the same in the library's terms.

use gridways_core::{Best, Cell, Grid, Move, Piece, Place, Routes, Rules, Slope, State, Visits};
use proptest::prelude::*;
use proptest::test_runner::TestRng;

use crate::brute_force::{Keep, Point, Puzzle, Shape};

pub fn puzzle() -> impl Strategy<Value = Puzzle> {
    Just(()).prop_perturb(|(), mut random| random_puzzle(&mut random))
}

fn several<T: Ord>(
    random: &mut TestRng,
    least: usize,
    most: usize,
    mut one: impl FnMut(&mut TestRng) -> T,
) -> Vec<T> {
    let mut items = Vec::new();
    for _ in 0..random.random_range(least..=most) {
        let item = one(random);
        if !items.contains(&item) {
            items.push(item);
        }
    }
    items
}

fn random_shapes(random: &mut TestRng) -> Vec<Shape> {
    let near = |random: &mut TestRng| (random.random_range(-1..=1), random.random_range(-1..=1));
    let offsets: &[Point] = match random.random_range(0..5) {
        0 => &[(0, 1), (1, 0)],
        1 => &[(0, 1), (1, 0), (1, 1), (1, -1), (1, 2)],
        2 => &[(0, 1), (1, 0), (0, -1), (-1, 0)],
        3 => &[(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)],
        _ => &[(0, 1), (1, 0), (2, -1), (-1, 2), (-2, -1), (0, 2), (1, 1)],
    };
    let (count, plain) = (random.random_range(0..=3usize).max(1), random.random_bool(0.6));
    let extras = if plain { 0 } else { 1 };
    let shape = |_| {
        let mut moves = Vec::new();
        for &by in offsets {
            if random.random_bool(0.9) {
                moves.push((by, random.random_range(0..count), several(random, 0, extras, near)));
            }
        }
        Shape { body: several(random, 0, extras, near), moves, may_finish: random.random_bool(0.9) }
    };
    (0..count).map(shape).collect()
}

fn random_puzzle(random: &mut TestRng) -> Puzzle {
    let (rows, cols) = (random.random_range(1..=5), random.random_range(1..=5));
    let (walls, highest) = (random.random_range(0.0..0.25), random.random_range(1..12));
    let mut number = || (!random.random_bool(walls)).then(|| random.random_range(0..=highest));
    let map = (0..rows).map(|_| (0..cols).map(|_| number()).collect()).collect();
    let cell = |random: &mut TestRng| (random.random_range(0..rows), random.random_range(0..cols));
    let places = |random: &mut TestRng, usual: Point| match random.random_range(0..4) {
        0 => several(random, 1, 12, cell),
        1 => several(random, 1, 2, cell),
        _ => vec![usual],
    };
    let (starts, goals) = (places(random, (0, 0)), places(random, (rows - 1, cols - 1)));
    let keep = [Keep::Shortest, Keep::FewestMoves, Keep::Cheapest]
        .get(random.random_range(0..7))
        .copied()
        .unwrap_or(Keep::All);
    let climb = if keep != Keep::Cheapest && random.random_bool(0.35) {
        [-1, 1][random.random_range(0..2)]
    } else {
        0
    };
    let checkpoints =
        if random.random_bool(0.4) { several(random, 1, 4, cell) } else { Vec::new() };
    Puzzle {
        map,
        shapes: random_shapes(random),
        starts,
        goals,
        dead_ends: random.random_bool(0.2),
        stop_at_goal: random.random_bool(0.3),
        climb,
        max_change: (climb != 0 && random.random_bool(0.3)).then(|| random.random_range(0..6)),
        visits: random
            .random_bool(0.2)
            .then(|| random.random_range(0..=checkpoints.len() + 1).min(checkpoints.len().max(1))),
        checkpoints,
        keep,
    }
}

pub fn cell((row, col): Point) -> Cell {
    Cell::new(row as usize, col as usize)
}

pub fn routes_of(puzzle: &Puzzle) -> Routes {
    let numbers =
        puzzle.map.iter().flatten().map(|number| number.map_or(f64::NAN, f64::from)).collect();
    let grid = Grid::from_values(puzzle.map.len(), puzzle.map[0].len(), numbers).unwrap();
    let state = |(number, shape): (usize, &Shape)| {
        let moves = shape
            .moves
            .iter()
            .map(|(by, to, clear)| Move::by(*by).to(to.to_string()).clear(clear.clone()));
        State::new(number.to_string(), moves)
            .covering(shape.body.clone())
            .finishing(shape.may_finish)
    };
    let piece = Piece::new("0", puzzle.shapes.iter().enumerate().map(state)).unwrap();
    let mut rules = Rules::new().piece(piece).stop_at_goal(puzzle.stop_at_goal);
    rules = puzzle.starts.iter().fold(rules, |rules, &start| rules.start(cell(start)));
    rules = puzzle.goals.iter().fold(rules, |rules, &goal| rules.goal(cell(goal)));
    if puzzle.dead_ends {
        rules = rules.goal(Place::DeadEnds);
    }
    if puzzle.climb != 0 {
        rules = rules.heights(if puzzle.climb > 0 { Slope::Uphill } else { Slope::Downhill });
    }
    rules = puzzle.max_change.into_iter().fold(rules, Rules::max_change);
    let checkpoints = puzzle.checkpoints.iter().copied().map(cell);
    rules = match puzzle.visits {
        Some(visits) if visits > 0 && visits == checkpoints.len() => rules.via(checkpoints),
        Some(visits) => rules.checkpoints(checkpoints).visits(Visits::Exactly(visits)),
        None => rules.checkpoints(checkpoints),
    };
    rules = match puzzle.keep {
        Keep::All => rules,
        Keep::Shortest => rules.best(Best::Shortest),
        Keep::FewestMoves => rules.best(Best::FewestMoves),
        Keep::Cheapest => rules.best(Best::Cheapest),
    };
    Routes::new(&grid, &rules).unwrap()
}
