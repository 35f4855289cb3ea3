//! Positions, samples and heat maps where counts are too large to list.

use std::collections::HashMap;

use gridways_core::{Cell, Count, ErrorKind, Grid, Limits, Routes, Rules};

fn right_down(side: usize) -> Routes {
    Routes::new(&Grid::open(side, side).unwrap(), &Rules::new()).unwrap()
}

fn spelled(route: &[Cell]) -> String {
    route.windows(2).map(|pair| if pair[0].row == pair[1].row { 'R' } else { 'D' }).collect()
}

#[test]
fn a_far_position_and_its_rank_agree_in_any_amount_of_memory() {
    let grid = Grid::open(300, 300).unwrap();
    let position: Count = format!("1{}", "0".repeat(150)).parse().unwrap();
    let found = [1 << 30, 8 << 20].map(|bytes| {
        let routes =
            Routes::with_limits(&grid, &Rules::new(), Limits::new().max_memory(bytes)).unwrap();
        let next_two: Vec<_> = routes.iter_from(&position).unwrap().take(2).collect();
        assert_eq!(routes.rank(&next_two[0]).unwrap(), position);
        assert_eq!(
            routes.rank(&next_two[1]).unwrap().to_string(),
            format!("1{}1", "0".repeat(149))
        );
        (next_two, routes.sample(4, 9).unwrap())
    });
    assert_eq!(found[0], found[1]);
}

#[test]
fn rank_says_why_cells_are_not_a_route() {
    let why = |cells: &[(usize, usize)]| {
        let error = right_down(2)
            .rank(&cells.iter().map(|&cell| cell.into()).collect::<Vec<_>>())
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NotARoute);
        error.to_string()
    };
    assert!(why(&[]).contains("no cells"));
    assert!(why(&[(0, 1), (1, 1)]).contains("no route may start on (0, 1)"));
    assert!(why(&[(0, 0), (1, 1)]).contains("the move from (0, 0) to (1, 1)"));
    assert!(why(&[(0, 0), (0, 1)]).contains("not a goal"));
    assert!(why(&[(0, 0), (0, 2)]).contains("off the map"));
}

#[test]
fn samples_pass_a_chi_square_test() {
    let (routes, each) = (70, 1000.0);
    let mut seen = HashMap::<_, f64>::new();
    for route in right_down(5).sample(routes * each as usize, 2026).unwrap() {
        *seen.entry(route).or_default() += 1.0;
    }
    assert_eq!(seen.len(), routes);
    let chi_square: f64 = seen.values().map(|times| (times - each).powi(2) / each).sum();
    // The middle 99% for 69 degrees of freedom.
    assert!((42.5..103.0).contains(&chi_square), "{chi_square}");
}

#[test]
fn a_seed_gives_the_same_routes_in_every_release() {
    let sample = |side, n| {
        right_down(side)
            .sample(n, 1)
            .unwrap()
            .iter()
            .map(|route| spelled(route))
            .collect::<Vec<_>>()
    };
    assert_eq!(sample(5, 3), ["DDRDRRDR", "DRRRDRDD", "DDDRRRDR"]);
    assert_eq!(
        sample(40, 1),
        ["RDDRRDRRDRDDDDDRDRDRDRRDRDRDDDDRRDDRRDRRRRRRRRRDRDRDDDDRRDRRRDRDRDDRDRDRDRDDDD"]
    );
    assert_eq!(sample(40, 9)[..4], sample(40, 4));
}

#[test]
fn a_heat_map_holds_where_counts_pass_any_float() {
    let side = 700;
    let shares = right_down(side).heatmap().unwrap();
    // Every route crosses each anti-diagonal once.
    let mut crossings = vec![0.0; 2 * side - 1];
    shares
        .iter()
        .enumerate()
        .for_each(|(index, share)| crossings[index / side + index % side] += share);
    assert!(crossings.iter().all(|sum| (sum - 1.0).abs() < 1e-10));
    assert!((shares[1] - 0.5).abs() < 1e-12);
}
