//! Boards far too large for a pass, which binomials must count.

use std::sync::{Arc, Mutex};

use gridways_core::{Cell, Count, Grid, Limits, Piece, Routes, Rules};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

const PRIME: u64 = 1_000_000_007;

/// With what its engines say.
fn heard(grid: &Grid, rules: &Rules) -> (Routes, impl Fn(&str) -> bool + use<>) {
    let lines = Arc::new(Mutex::new(String::new()));
    let written = Arc::clone(&lines);
    let limits = Limits::new().listen(move |line| written.lock().unwrap().push_str(line));
    let routes = Routes::with_limits(grid, rules, limits).unwrap();
    (routes, move |words: &str| lines.lock().unwrap().contains(words))
}

fn moves(text: &str) -> Rules {
    Rules::new().piece(text.parse().unwrap())
}

fn scattered(rows: usize, cols: usize, walls: usize) -> Grid {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut grid = Grid::open(rows, cols).unwrap();
    for _ in 0..walls {
        grid.add_wall((random.random_range(1..rows - 1), random.random_range(1..cols - 1)))
            .unwrap();
    }
    grid
}

fn big(count: Count) -> BigUint {
    count.to_string().parse().unwrap()
}

#[test]
fn any_two_moves_cross_a_huge_board() {
    let count = |side, rules: Rules| {
        Routes::new(&Grid::open(side, side).unwrap(), &rules).unwrap().count_mod(PRIME).unwrap()
    };
    let by_units = count(333_334, Rules::new());
    assert_eq!(count(1_000_000, moves("1,2 2,1")), by_units);
    assert_eq!(count(1_000_001, moves("1,2 2,1")), 0);
    assert_eq!(
        count(1_000_000, moves("-1,2 -2,1").start((999_999, 0)).goal((0, 999_999))),
        by_units
    );
    assert_eq!(
        count(1_000_000, moves("1,1 1,-1").start((0, 400_000)).goal((666_666, 400_000))),
        by_units
    );
    assert_eq!(count(2_000_000_000, moves("1,1")), 1);
    assert_eq!(count(2_000_000_000, moves("2,2")), 0);
}

#[test]
fn an_edge_in_the_way_is_not_ignored() {
    let rules = moves("1,1 1,-1").goal((20, 0));
    let catalan = Routes::new(&Grid::open(21, 21).unwrap(), &rules).unwrap().count().unwrap();
    assert_eq!(catalan, 16_796.into());
}

#[test]
fn two_moves_among_walls_give_as_many_routes_as_are_listed() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut by_binomials = 0;
    for _ in 0..400 {
        let mut offset = || (random.random_range(-3..=3), random.random_range(-3..=3));
        let (a, b): ((i32, i32), (i32, i32)) = (offset(), offset());
        if a.0 * b.1 == a.1 * b.0 {
            continue;
        }
        let place = |i: i32, j: i32| {
            Cell::new((200 + i * a.0 + j * b.0) as usize, (200 + i * a.1 + j * b.1) as usize)
        };
        let mut near = || place(random.random_range(-1..7), random.random_range(-1..7));
        let mut grid = Grid::open(400, 400).unwrap();
        for wall in [near(), near(), Cell::new(201, 203)] {
            grid.add_wall(wall).unwrap();
        }
        let rules = Rules::new().piece(Piece::from_offsets([a, b]).unwrap());
        let mut checkpoints = vec![near(), near()];
        checkpoints.dedup();
        let (routes, said) =
            heard(&grid, &rules.start(place(0, 0)).goal(place(5, 4)).checkpoints(checkpoints));
        let count = routes.count().unwrap();
        by_binomials += usize::from(said("engine: open board") && !count.is_zero());
        assert_eq!(count, (routes.iter().unwrap().count() as u64).into(), "{a:?} {b:?}");
    }
    assert!(by_binomials > 200, "{by_binomials}");
}

#[test]
fn many_walls_on_a_long_strip_need_no_pass_in_floats() {
    let (routes, said) = heard(&scattered(30, 1_000_000_000, 49), &Rules::new());
    let approximate = routes.count_approx().unwrap().to_f64();
    assert!(said("big integers"));
    let exact: f64 = routes.count().unwrap().to_string().parse().unwrap();
    assert!((approximate / exact - 1.0).abs() < 1e-9);
}

#[test]
fn exact_counts_take_the_cheaper_arithmetic() {
    for (side, walls, way) in [(20_000, 49, "big integers"), (4000, 300, "many primes")] {
        let (routes, said) = heard(&scattered(side, side, walls), &Rules::new());
        let count = big(routes.count().unwrap());
        assert!(said(way), "{side}");
        assert_eq!(count % u64::MAX, routes.count_mod(u64::MAX).unwrap().into());
    }
}
