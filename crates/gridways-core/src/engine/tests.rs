//! Each fast engine against the general one, at awkward sizes and moduli, at every instruction level
//! of this processor and on several thread counts.

use fearless_simd::Level;
use num_traits::Zero;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRng, TestRunner};

use super::*;
use crate::Approx;
use crate::arith::{Approximate, Exact};
use crate::{Cell, Grid, Limits, Move, Offset, Piece, Place, Rules, Slope, State, Visits};

pub(super) const MODULI: [u64; 10] = [
    1,
    2,
    1_000_007,
    720_720 * 720_720,
    (1 << 31) - 1,
    1 << 31,
    (1 << 31) + 1,
    1 << 63,
    u64::MAX - 58,
    u64::MAX,
];

pub(super) fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ]
        .into_iter()
        .flatten(),
    );
    levels
}

pub(super) fn pick<T: Clone>(random: &mut TestRng, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())].clone()
}

fn seeded<T: std::fmt::Debug>(make: fn(&mut TestRng) -> T) -> impl Strategy<Value = T> {
    Just(()).prop_perturb(move |(), mut random| make(&mut random))
}

pub(super) fn any_cell(random: &mut TestRng, grid: &Grid) -> Cell {
    Cell::new(random.random_range(0..grid.rows()), random.random_range(0..grid.cols()))
}

/// Sides near the lengths of a word, a tile and a band.
pub(super) fn awkward_size(random: &mut TestRng) -> (usize, usize) {
    let long = pick(random, &[1, 5, 30, 63, 127, 255, 511, 700, 2047]) + random.random_range(0..3);
    let short = random.random_range(1..=(20_000 / long).min(140));
    pick(random, &[(long, short), (short, long)])
}

fn with_checkpoints(random: &mut TestRng, grid: &Grid, rules: Rules) -> Rules {
    let mut cells: Vec<Cell> =
        (0..pick(random, &[0, 0, 1, 4])).map(|_| any_cell(random, grid)).collect();
    cells.sort_unstable();
    cells.dedup();
    let turn = random.random_range(0..=cells.len());
    cells.rotate_left(turn);
    match random.random_range(0..6) {
        0 => rules.via(cells),
        1 => rules.checkpoints(cells).visits(Visits::Exactly(1)),
        _ => rules.checkpoints(cells),
    }
}

pub(super) fn advancing_case(random: &mut TestRng) -> (Grid, Rules) {
    let ((rows, cols), walls) = (awkward_size(random), pick(random, &[0.0, 0.001, 0.02]));
    let grid = Grid::from_fn(rows, cols, |_| random.random_bool(walls)).unwrap();
    let families: [&[Offset]; 6] = [
        &[(0, 1), (1, 0)],
        &[(0, 1), (1, 0), (1, 1), (1, 2), (3, 1), (0, 2)],
        &[(1, -1), (1, 0), (1, 1), (0, 1)],
        &[(1, 1), (0, 1), (-1, 1), (-2, 1)],
        &[(1, -2), (1, 2), (2, -1), (2, 1)],
        &[(2, -1), (-1, 2), (1, 0), (0, 1)],
    ];
    let (family, down, right) =
        (pick(random, &families), pick(random, &[1, -1]), pick(random, &[1, -1]));
    let states = pick(random, &[1, 1, 2, 3]);
    let mut state = |number: usize| {
        let mut one_move = |by: &Offset| {
            let clear = random
                .random_bool(0.15)
                .then(|| (random.random_range(-1..=1), random.random_range(-1..=1)));
            Move::by((by.0 * down, by.1 * right))
                .to(random.random_range(0..states).to_string())
                .clear(clear)
        };
        State::new(number.to_string(), family.iter().map(&mut one_move)).finishing(number != 1)
    };
    let piece = Piece::new("0", (0..states).map(&mut state)).unwrap();
    let mut rules = Rules::new().piece(piece).stop_at_goal(random.random_bool(0.3));
    let far = |side: usize, sign: i32| if sign > 0 { side - 1 } else { 0 };
    rules = rules.start(pick(
        random,
        &[Place::Edge, Place::Row(far(rows, -down)), (far(rows, -down), far(cols, -right)).into()],
    ));
    rules = rules.goal(pick(
        random,
        &[Place::Edge, Place::Col(far(cols, right)), (far(rows, down), far(cols, right)).into()],
    ));
    if random.random_bool(0.3) {
        rules = rules.start(any_cell(random, &grid)).goal(any_cell(random, &grid));
    }
    let rules = with_checkpoints(random, &grid, rules);
    (grid, rules)
}

/// One start and one goal, near opposite corners, and a piece whose room depends only on its state.
fn end_to_end_case(random: &mut TestRng) -> (Grid, Rules) {
    let (rows, cols) = pick(random, &[(2, 9), (3, 3), (40, 70), (131, 64), (1100, 21), (1601, 9)]);
    let walls = pick(random, &[0.0, 0.01]);
    let grid = Grid::from_fn(rows, cols, |_| random.random_bool(walls)).unwrap();
    let (down, right) = (pick(random, &[1, -1]), pick(random, &[1, -1]));
    let moves =
        [(0, 1), (1, 0), (1, 1), (3, 1), (2, -1)].map(|by: Offset| (by.0 * down, by.1 * right));
    let lanky =
        State::new("lanky", moves.map(|by| Move::by(by).to("small"))).covering([(-down, -right)]);
    let small = State::new("small", [Move::by(moves[0]).to("lanky"), Move::by(moves[1])]);
    let stateful = Piece::new("small", [small.finishing(random.random_bool(0.5)), lanky]).unwrap();
    let piece = pick(random, &[stateful, Piece::from_offsets(moves).unwrap()]);
    let mut near = |side: usize, sign: i32| {
        let inset = random.random_range(0..=side / 8);
        if sign > 0 { side - 1 - inset } else { inset }
    };
    let (start, goal) =
        ((near(rows, -down), near(cols, -right)), (near(rows, down), near(cols, right)));
    let rules = pick(random, &[Rules::new().piece(piece).start(start).goal(goal), Rules::pipes()]);
    (grid, rules)
}

fn open_case(random: &mut TestRng) -> (Grid, Rules) {
    let mut grid = Grid::open(random.random_range(1..90), random.random_range(1..90)).unwrap();
    for _ in 0..pick(random, &[0, 1, 6, 60]).min(grid.rows() * grid.cols() / 30) {
        grid.add_wall(any_cell(random, &grid)).unwrap();
    }
    let mut rules = with_checkpoints(random, &grid, Rules::new());
    if random.random_bool(0.3) {
        rules = rules.start(any_cell(random, &grid)).goal(any_cell(random, &grid));
    }
    (grid, rules)
}

fn terrain_case(random: &mut TestRng) -> (Grid, Rules) {
    let (rows, cols) = awkward_size(random);
    let (tilt, roughness, walls) =
        (pick(random, &[-10, 0, 10]), pick(random, &[5, 16, 60]), pick(random, &[0.0, 0.03]));
    let unit = pick(random, &[1.0, 10.0]);
    let mut height = |index: usize| match random.random_bool(walls) {
        true => f32::NAN,
        false => {
            ((index / cols + index % cols) as i32 * tilt + random.random_range(0..roughness)) as f32
                / unit
        }
    };
    let grid = Grid::from_values(rows, cols, (0..rows * cols).map(&mut height).collect()).unwrap();
    let piece = pick(
        random,
        &[Piece::four(), Piece::eight(), Piece::king(), Piece::knight(), Piece::right_down()],
    );
    let mut rules =
        Rules::new().piece(piece).heights(pick(random, &[Slope::Downhill, Slope::Uphill]));
    let (start, goal) = (any_cell(random, &grid).into(), any_cell(random, &grid).into());
    rules = rules.start(pick(random, &[Place::All, Place::Highest, Place::Lowest, start]));
    rules = rules.goal(pick(random, &[Place::DeadEnds, Place::Edge, Place::All, goal]));
    if random.random_bool(0.2) {
        rules = rules.max_change(18.0 / unit);
    }
    (grid, rules.stop_at_goal(random.random_bool(0.3)))
}

fn trimmed<T: Zero>(mut counts: Vec<T>) -> Vec<T> {
    counts.truncate(counts.iter().rposition(|count| !count.is_zero()).map_or(0, |last| last + 1));
    counts
}

const CASES: u32 = 150;

/// Compares `method`, or without one the graph's fast paths, with the graph in plain big integers,
/// with no vectors or threads. False if the engine declines the case.
pub(super) fn agrees((grid, rules): &(Grid, Rules), modulus: u64, method: Option<Method>) -> bool {
    let solver = |level, threads| Solver {
        tuning: Tuning {
            level,
            least_area_for_threads: 1,
            least_rows_for_halves: 2,
            least_cells_for_vectors: 0,
        },
        ..Solver::new(Plan::new(grid, rules, Limits::new().threads(threads)).unwrap())
    };
    let general = solver(Level::fallback(), 1);
    general.graph.get_or_init(|| Graph::build(&general.plan, Keep::OnRoutes, None).unwrap().into());
    let by_checkpoints =
        (!general.plan.checkpoints.cells.is_empty()).then_some(Some(Split::Checkpoints));
    for split in [None].into_iter().chain(by_checkpoints) {
        let expected = trimmed(general.count_generally(&General::Graph, &Exact, split).unwrap());
        let residues =
            trimmed(expected.iter().map(|count| u64::try_from(count % modulus).unwrap()).collect());
        let levels =
            levels().into_iter().take(if method == Some(Method::Sweep) { 1 } else { usize::MAX });
        for (level, threads) in levels.zip([1, 2, 3].into_iter().cycle()) {
            let solver = solver(level, threads);
            let engine = || {
                method.map_or(Ok(Engine::General(General::Graph)), |method| {
                    method.engine(&solver.plan, solver.tuning, split)
                })
            };
            let Ok(first) = engine() else { return false };
            let modular = Modulus(modulus).count_on(&solver, first, split).unwrap();
            assert_eq!(trimmed(modular), residues, "{level:?}");
            assert_eq!(
                trimmed(Exact.count_on(&solver, engine().unwrap(), split).unwrap()),
                expected,
                "{level:?}"
            );
            let mut approximate = Approximate.count_on(&solver, engine().unwrap(), split).unwrap();
            approximate.resize(expected.len(), Approx::default());
            for (got, count) in
                approximate.into_iter().zip(&expected).filter(|(_, count)| !count.is_zero())
            {
                assert!((got.over(Approx::of(count)) - 1.0).abs() < 1e-9, "{got} for {count}");
            }
        }
    }
    true
}

/// The engine must run on `CASES` cases, and may decline only a third as many on the way.
fn compare(make: fn(&mut TestRng) -> (Grid, Rules), method: Option<Method>) {
    let mut runner = TestRunner::new(ProptestConfig {
        cases: CASES,
        max_global_rejects: CASES / 3,
        rng_seed: RngSeed::Fixed(17069),
        failure_persistence: None,
        ..ProptestConfig::default()
    });
    let outcome = runner.run(&(seeded(make), prop::sample::select(&MODULI)), |(case, modulus)| {
        prop_assume!(agrees(&case, modulus, method));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn wavefront() {
    compare(advancing_case, Some(Method::Wavefront));
}

#[test]
fn wavefront_from_both_ends() {
    compare(end_to_end_case, Some(Method::Wavefront));
}

#[test]
fn sweep() {
    compare(advancing_case, Some(Method::Sweep));
}

#[test]
fn open_board() {
    compare(open_case, Some(Method::OpenBoard));
}

#[test]
fn descent() {
    compare(terrain_case, Some(Method::Descent));
}

#[test]
fn graph_by_residues() {
    compare(terrain_case, None);
}

#[test]
fn the_founding_problems_get_the_fast_engines() {
    let solver = |grid: &Grid, rules| Solver::new(Plan::new(grid, &rules, Limits::new()).unwrap());
    let (open, hill) =
        (Grid::open(600, 600).unwrap(), Grid::from_values(2, 2, vec![4, 3, 2, 1]).unwrap());
    let arcades = solver(&open, Rules::arcades((0..100).map(|index| (index, index))));
    assert!(matches!(arcades.choose(Some(Split::Checkpoints)), Engine::OpenBoard(_)));
    assert!(matches!(solver(&open, Rules::pipes()).choose(None), Engine::Wavefront(_)));
    assert!(matches!(solver(&hill, Rules::downhill()).choose(None), Engine::Descent(_)));
}
