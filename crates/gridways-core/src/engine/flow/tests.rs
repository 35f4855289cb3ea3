//! The flow against the general engines, at every instruction level of this processor.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::arith::Approximate;
use crate::engine::Solver;
use crate::engine::tests::{any_cell, levels, pick};
use crate::{Direction, Grid, Limits, Piece, Place, Rules, Slope};

fn plan(grid: &Grid, rules: &Rules, threads: usize) -> Plan {
    Plan::new(grid, &rules.clone().goal(Place::All), Limits::new().threads(threads)).unwrap()
}

fn case(random: &mut TestRng) -> (Grid, Rules) {
    let (rows, cols) = pick(random, &[(1, 9), (7, 1), (23, 30), (9, 131), (60, 65)]);
    let (tilt, walls) = (pick(random, &[0.0, 2.0, -2.0]), pick(random, &[0.0, 0.05]));
    let mut height = |index: usize| match random.random_bool(walls) {
        true => f32::NAN,
        false => 200.0 + tilt * (index / cols) as f32 + random.random_range(0..20) as f32 / 4.0,
    };
    let grid = Grid::from_values(rows, cols, (0..rows * cols).map(&mut height).collect()).unwrap();
    let piece = pick(random, &[Piece::four(), Piece::eight(), Piece::king(), Piece::knight()]);
    let start = any_cell(random, &grid).into();
    let rules = Rules::new()
        .piece(piece)
        .heights(pick(random, &[Slope::Downhill, Slope::Uphill]))
        .start(pick(random, &[Place::All, Place::Edge, start]));
    let rules = pick(random, &[rules.clone(), rules.allow("(i + 2*j + dr) % 7")]);
    let formula = pick(
        random,
        &[
            "abs(prev.value - value) / length",
            "0.25",
            "value / 500",
            "(row + prev.col) % 3",
            "j % 4",
        ],
    );
    (grid, pick(random, &[rules.clone().odds(formula), rules.weight(formula)]))
}

#[test]
fn totals_are_those_of_the_graph_and_the_same_on_any_threads() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for _ in 0..50 {
        let (grid, rules) = case(&mut random);
        let general = Solver::new(plan(&grid, &rules, 1));
        let expected = general.table(&Approximate, Direction::Forward).unwrap();
        let least_area_for_threads = pick(&mut random, &[1, 10, 100, 1 << 19]);
        let totals = |(level, threads)| {
            let tuning = Tuning { level, least_area_for_threads, ..Tuning::default() };
            Flow::checked(&plan(&grid, &rules, threads), tuning).unwrap().totals().unwrap().unwrap()
        };
        let all: Vec<_> =
            levels().into_iter().zip([1, 2, 3].into_iter().cycle()).map(totals).collect();
        assert!(all.iter().all(|totals| *totals == all[0]), "{rules:?}");
        for (got, expected) in all[0].iter().zip(expected.iter().map(|total| total.to_f64())) {
            assert!((got - expected).abs() <= expected * 1e-12, "{got} for {expected}: {rules:?}");
        }
    }
}

#[test]
fn it_gives_up_on_what_floats_cannot_hold_and_on_weights_that_fail() {
    let grid = Grid::from_values(1, 5, vec![5, 4, 3, 2, 1]).unwrap();
    for weight in ["1e-100 * dc", "1e100 * dc", "3 - j", "dc / (value - 2)"] {
        let plan = plan(&grid, &Rules::downhill().weight(weight), 1);
        assert_eq!(Flow::checked(&plan, Tuning::default()).unwrap().totals().unwrap(), None);
    }
}
