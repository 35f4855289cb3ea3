//! Each front and the walk against the graph, across the edges of bands, tiles and vectors.

use num_traits::Zero;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::arith::Modulus;
use crate::engine::graph::values::best_scores;
use crate::engine::tests::{MODULI, agrees, any_cell, pick};
use crate::engine::{Engine, Method, Tuning};
use crate::plan::{Objective, Plan, Slides};
use crate::{Grid, Limits, Move, Piece, Place, Routes, Rules, Slope, State};

const CASES: usize = 48;

const GUARDS: [&str; 6] = [
    "value != prev.value",
    "(value + prev.value * dr + i) % 23 != 0",
    "abs(value - prev.value) < 19 or first",
    "dc == prev.dc or value > 1",
    "abs(3 * i - j) % 97 > 0",
    "value < 19 or dr > 0",
];

fn digits(random: &mut TestRng, (rows, cols): (usize, usize)) -> Grid {
    let numbers = (0..rows * cols).map(|_| random.random_range(0..20u8)).collect();
    let mut grid = Grid::from_values(rows, cols, numbers).unwrap();
    for _ in 0..pick(random, &[0, 2, rows * cols / 100]) {
        grid.add_wall(any_cell(random, &grid)).unwrap();
    }
    grid
}

fn with_state(down: i32, right: i32) -> Piece {
    let moves = [(0, right), (down, 0), (down, right)];
    let wide = State::new("wide", moves.map(|by| Move::by(by).to("small"))).covering([(0, -right)]);
    let small = State::new("small", [Move::by(moves[0]).to("wide"), Move::by(moves[1])]);
    Piece::new("small", [small, wide.finishing(false)]).unwrap()
}

/// A map, with a piece that advances from its starts to its goals.
fn advancing(random: &mut TestRng, sizes: &[(usize, usize)]) -> (Grid, Rules) {
    let (rows, cols) = pick(random, sizes);
    let (grid, down, right) =
        (digits(random, (rows, cols)), pick(random, &[1, -1]), pick(random, &[1, -1]));
    let offsets = |moves: &[(i32, i32)]| {
        Piece::from_offsets(moves.iter().map(|by| (by.0 * down, by.1 * right))).unwrap()
    };
    let pieces = [
        offsets(&[(0, 1), (1, 0)]),
        offsets(&[(0, 1), (1, 0), (1, 1)]),
        offsets(&[(0, 1), (1, 0), (1, 1), (1, 2), (3, 1), (0, 2), (2, 0), (2, 2), (35, 0)]),
        offsets(&[(1, -1), (1, 0), (1, 1), (0, 1)]),
        offsets(&[(1, 1), (0, 1), (-1, 1), (1, 0)]),
        with_state(down, right),
    ];
    let far = |side: usize, sign: i32| if sign > 0 { side - 1 } else { 0 };
    let starts =
        [Place::All, Place::Row(far(rows, -down)), (far(rows, -down), far(cols, -right)).into()];
    let goals = [
        Place::All,
        Place::Col(far(cols, right)),
        (far(rows, down), far(cols, right)).into(),
        any_cell(random, &grid).into(),
    ];
    let rules = Rules::new()
        .piece(pick(random, &pieces))
        .start(pick(random, &starts))
        .goal(pick(random, &goals));
    let rules = match random.random_range(0..8) {
        0 => rules.only_where(format!(
            "abs(i * {cols} - abs(j - {}) * {rows}) < {}",
            far(cols, -right * down),
            9 * rows.max(cols)
        )),
        1 | 2 => rules.allow(pick(random, &GUARDS)),
        _ => rules,
    };
    (grid, rules)
}

const LARGE: [(usize, usize); 7] =
    [(1, 9), (9, 1), (20, 31), (65, 40), (257, 9), (530, 6), (3, 2100)];
const SMALL: [(usize, usize); 6] = [(1, 9), (7, 8), (33, 9), (70, 5), (12, 30), (2, 140)];

fn guarded(random: &mut TestRng) -> (Grid, Rules) {
    let (grid, rules) = advancing(random, &LARGE);
    let post = any_cell(random, &grid);
    let rules = match random.random_range(0..8) {
        0 => rules.heights(Slope::Uphill),
        1 => rules.fence(post, (post.row, post.col.saturating_sub(1))),
        _ => rules.allow(pick(random, &GUARDS)),
    };
    (grid, rules.stop_at_goal(random.random_bool(0.2)))
}

fn scored(random: &mut TestRng) -> (Grid, Rules) {
    let (grid, rules) = advancing(random, &LARGE);
    let scores = [
        "sum(value)",
        "sum(value % 2) + 7",
        "sum(value - 9) - 3 * turns",
        "sum(abs(value - prev.value) // 8) + moves",
        "sum(value ** 5 - 70000)",
        "1000000007 * sum(value // 10) - sum(dc)",
    ];
    let with_score = pick(random, &[Rules::least, Rules::most]);
    (grid, with_score(rules, pick(random, &scores)).stop_at_goal(random.random_bool(0.2)))
}

fn counted(random: &mut TestRng) -> (Grid, Rules) {
    let (grid, rules) = advancing(random, &SMALL);
    let conditions = [
        "sum(value) % 3 == 1",
        "sum(value) % 50 < 30",
        "sum(value - 7) % 16 != 2",
        "sum(value ** 4 + dr) % 37 < 9",
        "sum(value) % 5000 > 40",
        "sum(value // 9) <= 25",
        "sum(value // 6) >= 17",
        "sum(value % 3 - 1) in (-1, 0, 2)",
        "xor(value) > 9",
        "xor(value % 4 - 2 + dr) == -1",
        "turns <= 17",
        "turns > 3",
        "moves % 4 == 1",
    ];
    let rules = match random.random_range(0..10) {
        0 => rules.allow("turns < 9"),
        _ => rules.require(pick(random, &conditions)),
    };
    (grid, rules)
}

fn walked(random: &mut TestRng) -> (Grid, Rules) {
    let size = pick(random, &[(1, 9), (6, 7), (15, 14), (4, 70), (2, 2100)]);
    let grid = digits(random, size);
    let named = |moves: &str| moves.parse::<Piece>().unwrap();
    let pieces = [
        "four",
        "king",
        "knight",
        "four stay",
        "right-down",
        "NE NW SE SW",
        "0,3 0,-1 1,1 -1,0",
        "right",
    ];
    let piece =
        if random.random_bool(0.1) { with_state(1, 1) } else { named(pick(random, &pieces)) };
    let (start, moves) =
        (any_cell(random, &grid), pick(random, &[1, 2, 7, 12, if size.1 < 20 { 131 } else { 20 }]));
    let mut rules =
        Rules::new().piece(piece).start(pick(random, &[start.into(), start.into(), Place::Row(0)]));
    rules =
        rules.goal(pick(random, &[Place::All, Place::Edge, Place::Row(start.row), start.into()]));
    rules = match random.random_range(0..6) {
        2 => rules.steps(pick(random, &[0, moves])..=moves).allow("value % 7 != (moves + dr) % 7"),
        0 => rules.steps(moves / 2..=moves),
        1 => rules.allow(format!("moves <= {moves}")).require("moves % 3 != 1"),
        _ => rules.steps(moves..=moves),
    };
    (grid, if random.random_bool(0.4) { rules.allow(pick(random, &GUARDS)) } else { rules })
}

/// The engine must itself answer all but a few cases, and most must have routes.
fn compare(make: fn(&mut TestRng) -> (Grid, Rules), method: Method) {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let (mut answered, mut with_routes) = (0, 0);
    for _ in 0..CASES {
        let (case, modulus) = (make(&mut random), pick(&mut random, &MODULI));
        let plan = Plan::new(&case.0, &case.1, Limits::new()).unwrap();
        let tuning = Tuning { least_cells_for_vectors: 0, ..Tuning::default() };
        let Ok(Engine::Vectors(vectors)) = method.engine(&plan, tuning, None) else { continue };
        assert!(vectors.modular(Modulus(modulus)).unwrap().is_some());
        assert!(agrees(&case, modulus, Some(method)));
        if let Some(Objective::Scores(scores)) = &plan.objective {
            let expected = best_scores(&plan, scores).unwrap().map(|scores| scores[0]);
            assert_eq!(vectors.best_score().unwrap(), Some(expected));
        }
        answered += 1;
        with_routes += usize::from(!vectors.exact().unwrap().unwrap().is_zero());
    }
    assert!(answered >= CASES * 3 / 4 && with_routes >= CASES / 2, "{answered}, {with_routes}");
}

#[test]
fn guards() {
    compare(guarded, Method::Bands);
}

#[test]
fn scores() {
    compare(scored, Method::Bands);
}

#[test]
fn counters() {
    compare(counted, Method::Bands);
}

#[test]
fn walks() {
    compare(walked, Method::Walk);
}

#[test]
fn a_slide_adds_only_where_it_lands() {
    let grid = digits(&mut TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]), (40, 35));
    let slides = Rules::new().piece("E* S* 1,1".parse().unwrap());
    for rules in [slides.clone().most("sum(value - 15)"), slides.require("sum(value) % 5 == 0")] {
        let plan = Plan::with_slides(&grid, &rules, Slides::Gliding, Limits::new()).unwrap();
        let Ok(Engine::Vectors(vectors)) = Method::Bands.engine(&plan, Tuning::default(), None)
        else {
            panic!("the bands declined");
        };
        let whole_slides =
            Routes::new(&grid, &rules).unwrap().count_by_formula("0 * moves").unwrap();
        assert!(plan.glides());
        assert_eq!(vectors.exact().unwrap().as_ref(), Some(&whole_slides[0].1.0));
    }
}

#[test]
fn a_formula_may_fail_only_where_no_route_goes() {
    let mut grid = Grid::open(60, 60).unwrap();
    (0..60).for_each(|row| grid.add_wall((row, 58)).unwrap());
    let count =
        |rules: Rules| Routes::new(&grid, &rules.goal((59, 57))).unwrap().count_mod(1_000_003);
    let expected = count(Rules::new()).unwrap();
    assert_eq!(count(Rules::new().allow("100 // (59 - j) > 0")).unwrap(), expected);
    assert_eq!(count(Rules::new().least("sum(0 // (59 - j))")).unwrap(), expected);
    let error = count(Rules::new().allow("100 // (50 - j) < 777")).unwrap_err();
    assert!(error.to_string().contains("zero"), "{error}");
}
