//! Counts that are known from elsewhere, and sizes that defeat recursion or a table of the area.

use gridways_core::{Best, Count, Grid, Piece, Place, Routes, Rules, Slope, Split};

fn routes(rows: usize, cols: usize, rules: &Rules) -> Routes {
    Routes::new(&Grid::open(rows, cols).unwrap(), rules).unwrap()
}

fn count(rows: usize, cols: usize, rules: &Rules) -> String {
    routes(rows, cols, rules).count().unwrap().to_string()
}

fn moving(moves: &str) -> Rules {
    Rules::new().piece(moves.parse().unwrap())
}

#[test]
fn the_founding_problems() {
    let city = |arcades| {
        routes(3, 3, &Rules::arcades(arcades)).count_by_mod(Split::Checkpoints, 1_000_007).unwrap()
    };
    assert_eq!(city([(1, 1), (2, 1)]), [(0, 1), (1, 3), (2, 2)]);
    assert_eq!(city([(0, 0), (2, 2)]), [(2, 6)]);
    assert_eq!(city([(2, 2), (0, 0)]), []);
    assert_eq!(count(22, 22, &Rules::pipes()), "4345413252");
    let heights =
        vec![50, 45, 37, 32, 30, 35, 50, 40, 20, 25, 30, 30, 25, 17, 28, 27, 24, 22, 15, 10];
    let hill = Routes::new(&Grid::from_values(4, 5, heights).unwrap(), &Rules::downhill()).unwrap();
    assert_eq!(hill.count().unwrap(), 3.into());
}

#[test]
fn classic_sequences() {
    assert_eq!(count(51, 51, &Rules::new()), "100891344545564193334812497256");
    assert_eq!(count(11, 11, &moving("right-down-diagonal")), "8097453");
    assert_eq!(count(11, 21, &moving("1,1 -1,1").goal((0, 20))), "16796");
    assert_eq!(count(6, 11, &moving("1,1 0,1 -1,1").goal((0, 10))), "2188");
    assert_eq!(count(8, 8, &moving("knight").best(Best::FewestMoves)), "108");
}

#[test]
fn a_winding_corridor_needs_no_recursion() {
    let side = 2000;
    let height = |index: usize| {
        let (row, col) = (index / side, index % side);
        let along = if row % 4 < 2 { col } else { side - 1 - col };
        let is_corridor = row % 2 == 0 || along == side - 1;
        if is_corridor { (side * side - row * side - along) as u32 } else { u32::MAX }
    };
    let grid = Grid::from_values(side, side, (0..side * side).map(height).collect()).unwrap();
    let routes = Routes::new(&grid, &Rules::downhill().goal(Place::Lowest)).unwrap();
    assert_eq!((routes.count().unwrap(), routes.count_mod(7).unwrap()), (1.into(), 1));
    assert_eq!(routes.central().unwrap().len(), (side + 1) * side / 2);
}

#[test]
fn an_open_board_costs_nothing_for_its_area() {
    let board = routes(100_000, 100_000, &Rules::new());
    let digits = board.count().unwrap().to_string();
    for modulus in [1_000_000_007, 1_000_007, 3 << 40, u64::MAX] {
        let remainder = digits
            .bytes()
            .fold(0, |rest, digit| (rest * 10 + u128::from(digit - b'0')) % u128::from(modulus));
        assert_eq!(u128::from(board.count_mod(modulus).unwrap()), remainder);
    }
    let approximate = board.count_approx().unwrap().to_string();
    assert_eq!(approximate[2..8], digits[1..7]);
    assert!(approximate.ends_with(&format!("e+{}", digits.len() - 1)));
    assert_eq!(board.count_mod(1_000_007).unwrap(), 0);
    board.require_route().unwrap();
    assert_eq!(count(2, 2_000_000_000, &Rules::new()), "2000000000");
}

#[test]
fn shortest_routes_tie_exactly() {
    // Any order of 40 diagonal and 59 straight moves is shortest, however floats would add them.
    let shortest = count(41, 100, &Rules::new().piece(Piece::eight()).best(Best::Shortest));
    assert_eq!(shortest, count(41, 60, &Rules::new()));
    // A second goal, further off, changes nothing but calls for a search.
    let searched = moving("eight").best(Best::Shortest).goal((40, 99)).goal((40, 100));
    assert_eq!(count(41, 101, &searched), shortest);
    let vast = routes(90_000, 100_000, &Rules::new().best(Best::FewestMoves));
    assert_eq!(vast.best().unwrap(), Some(189_998.0));
    assert_eq!(
        vast.count_mod(u64::MAX).unwrap(),
        routes(90_000, 100_000, &Rules::new()).count_mod(u64::MAX).unwrap()
    );
}

#[test]
fn heights_and_costs_are_read_as_the_decimals_that_they_print_as() {
    let slope = Grid::from_values(1, 3, vec![1.2, 1.1, 1.0]).unwrap();
    let within = |change: f64| {
        Routes::new(&slope, &Rules::new().heights(Slope::Downhill).max_change(change))
            .unwrap()
            .count()
            .unwrap()
    };
    assert_eq!((within(0.1), within(0.099_999_999)), (Count::from(1), Count::from(0)));
    let costs = Grid::from_values(1, 2, vec![1.005, 1.005]).unwrap();
    let cheapest = Routes::new(&costs, &Rules::new().best(Best::Cheapest).cost_scale(100)).unwrap();
    assert_eq!(cheapest.best().unwrap(), Some(101.0));
}

#[test]
fn equally_long_routes_are_split_by_moves_at_no_cost() {
    use gridways_core::{Place, Split};

    let by_moves = |side, rules: Rules| {
        let routes = Routes::new(&Grid::open(side, side).unwrap(), &rules).unwrap();
        (
            routes.count_by_mod(Split::Moves, 1_000_000_007).unwrap(),
            routes.count_mod(1_000_000_007).unwrap(),
        )
    };
    let moves = |text: &str| Rules::new().piece(text.parse().unwrap());
    let from_the_top = moves("SW S SE").start(Place::Row(0)).goal(Place::Row(999));
    for (side, rules, length) in [
        (1_000_000, Rules::new(), 1_999_998),
        (1_000_000, moves("1,2 2,1"), 666_666),
        (1000, from_the_top, 999),
        (1_000_000, moves("four").best(Best::FewestMoves), 1_999_998),
    ] {
        let (parts, count) = by_moves(side, rules);
        assert_eq!(parts, [(length, count)]);
    }
    assert_eq!(by_moves(3, moves("E S SE")).0, [(2, 1), (3, 6), (4, 6)]);
    assert_eq!(by_moves(2, Rules::new().goal(Place::Edge)).0, [(0, 1), (1, 2), (2, 2)]);
}
