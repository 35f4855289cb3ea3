//! Every query, against a brute force's list of routes. Listing uses the general engine, and
//! counting whichever engine the rules call for.

mod brute_force;
mod puzzles;

use std::collections::BTreeMap;

use brute_force::{Keep, Puzzle, Verdict};
use gridways_core::{Cell, Count, ErrorKind, Routes, Split};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzles::{cell, puzzle, routes_of};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        // A puzzle that the brute force gives up on does not count, and few may be lost.
        max_global_rejects: 1000,
        rng_seed: RngSeed::Fixed(1513),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn queries_agree_with_the_brute_force(puzzle in puzzle()) {
        let routes = routes_of(&puzzle);
        match puzzle.solve() {
            Verdict::GaveUp => return Err(TestCaseError::reject("too many routes to try")),
            Verdict::InfinitelyMany => {
                assert_eq!(routes.count().unwrap_err().kind(), ErrorKind::InfinitelyMany);
                assert_eq!(routes.iter().unwrap_err().kind(), ErrorKind::InfinitelyMany);
            }
            Verdict::Routes(found, least) => {
                let expected: Vec<Vec<Cell>> = found.into_iter().map(|route| route.into_iter().map(cell).collect()).collect();
                check_counts(&puzzle, &routes, &expected);
                check_order(&routes, &expected);
                if expected.is_empty() {
                    assert_eq!(routes.require_route().unwrap_err().kind(), ErrorKind::NoRoutes);
                    assert_eq!(routes.heatmap().unwrap_err().kind(), ErrorKind::NoRoutes);
                    assert_eq!(routes.best().unwrap(), None);
                } else {
                    routes.require_route().unwrap();
                    check_traffic(&routes, &expected);
                    let is_least = routes.best().unwrap().map(|best| (best - least).abs() < 1e-9);
                    assert_eq!(is_least, (puzzle.keep != Keep::All).then_some(true));
                }
            }
        }
    }
}

fn check_counts(puzzle: &Puzzle, routes: &Routes, expected: &[Vec<Cell>]) {
    let total = expected.len() as u64;
    assert_eq!(routes.count().unwrap(), total.into());
    assert_eq!(routes.count_approx().unwrap().to_f64(), total as f64);
    for modulus in [1, 6, u64::MAX] {
        assert_eq!(routes.count_mod(modulus).unwrap(), total % modulus);
    }
    for split in [Split::Checkpoints, Split::Moves, Split::Turns] {
        let mut parts = BTreeMap::<usize, u64>::new();
        for route in expected {
            let step = |pair: &[Cell]| {
                (pair[1].row.wrapping_sub(pair[0].row), pair[1].col.wrapping_sub(pair[0].col))
            };
            let key = match split {
                Split::Checkpoints => {
                    puzzle.checkpoints.iter().filter(|&&at| route.contains(&cell(at))).count()
                }
                Split::Moves => route.len() - 1,
                _ => route.windows(3).filter(|three| step(three) != step(&three[1..])).count(),
            };
            *parts.entry(key).or_default() += 1;
        }
        let exact = parts.iter().map(|(&key, &count)| (key, Count::from(count)));
        assert_eq!(routes.count_by(split).unwrap(), exact.collect::<Vec<_>>());
        let residues =
            parts.iter().map(|(&key, count)| (key, count % 4)).filter(|part| part.1 != 0);
        assert_eq!(routes.count_by_mod(split, 4).unwrap(), residues.collect::<Vec<_>>());
        let approximate = routes.count_by_approx(split).unwrap();
        assert!(approximate.into_iter().map(|(key, count)| (key, count.to_f64() as u64)).eq(parts));
    }
}

fn check_order(routes: &Routes, expected: &[Vec<Cell>]) {
    assert_eq!(routes.iter().unwrap().collect::<Vec<_>>(), expected);
    assert_eq!(routes.get(&(expected.len() as u64).into()).unwrap(), None);
    for (position, route) in expected.iter().enumerate().step_by(1 + expected.len() / 8) {
        assert_eq!(routes.rank(route).unwrap(), (position as u64).into());
        let rest: Vec<_> = routes.iter_from(&(position as u64).into()).unwrap().collect();
        assert_eq!(rest, expected[position..]);
        for part in [&route[1..], &route[..route.len() - 1]] {
            assert_eq!(routes.rank(part).is_ok(), expected.iter().any(|route| route == part));
        }
    }
}

fn check_traffic(routes: &Routes, expected: &[Vec<Cell>]) {
    let (rows, cols) = (routes.grid().rows(), routes.grid().cols());
    let mut visits = vec![0; rows * cols];
    expected.iter().flatten().for_each(|cell| visits[cell.row * cols + cell.col] += 1);
    assert!(
        routes
            .visit_counts()
            .unwrap()
            .into_iter()
            .eq(visits.iter().map(|&visits| Count::from(visits)))
    );
    for (share, &visits) in routes.heatmap().unwrap().into_iter().zip(&visits) {
        assert!((share - visits as f64 / expected.len() as f64).abs() < 1e-12);
    }
    assert!(routes.sample(3, 7).unwrap().iter().all(|route| expected.contains(route)));

    let central = routes.central().unwrap();
    assert!(expected.contains(&central));
    assert!(
        (1..central.len()).all(|length| !expected.iter().any(|route| *route == central[..length]))
    );
    // With one node a cell, each step can be checked against the cells' visits.
    if routes.piece().states().len() == 1 && routes.checkpoints().is_empty() {
        for (length, chosen) in central.iter().enumerate() {
            let onward = expected.iter().filter(|route| route.starts_with(&central[..length]));
            let busiest = onward
                .map(|route| route[length])
                .rev()
                .max_by_key(|cell| visits[cell.row * cols + cell.col]);
            assert_eq!(busiest, Some(*chosen));
        }
    }
}
