//! The explanation, as text and as the data of a page.

mod common;

use common::routes_on;
use gridways_core::wording::Flags;
use gridways_core::{Best, Cell, Grid, Move, Piece, Place, Routes, Rules, Slope, State, Visits};
use gridways_draw::explain::{Options, html, text};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

fn options(backward: bool, cell: Option<(usize, usize)>) -> Options {
    Options { cell: cell.map(Cell::from), backward, width: 80, title: "the map".into() }
}

/// Compares words, whatever the spaces and line breaks between them.
#[track_caller]
fn assert_says(routes: &Routes, options: &Options, phrases: &[&str]) {
    let said = text(routes, options, &Flags).unwrap();
    let words = said.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(words.contains(phrase), "no {phrase:?} in\n{said}");
    }
}

fn page_data(page: &str) -> Value {
    let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_table_is_filled_in_either_direction() {
    let routes = routes_on("..# ... ...", Rules::new());
    let forward = [
        "ways[r,c] = ways[r-1,c] move down + ways[r,c-1] move right",
        "1 | 1 1 # 2 | 1 2 2 3 | 1 3 5",
        "ways[2,3] = 2 = 2 ways[2,2] move right nothing from 1,3: a wall",
        "ways[3,3] = 5 routes.",
    ];
    assert_says(&routes, &options(false, Some((1, 2))), &forward);
    let backward = [
        "ways[r,c] = ways[r,c+1] move right + ways[r+1,c] move down",
        "1 | 5 2 # 2 | 3 2 1 3 | 1 1 1",
        "It is a wall",
        "ways[1,1] = 5 routes.",
    ];
    assert_says(&routes, &options(true, Some((0, 2))), &backward);
}

#[test]
fn a_pipe_lies_flat_only_after_lying_flat_or_diagonally() {
    let phrases = [
        "ways[r,c,horizontal] = ways[r,c-1,horizontal] move right + ways[r,c-1,diagonal] move right",
        "move down-right, if [r-1,c] and [r,c-1] are open",
        "ways, vertical",
        "= 3 routes.",
    ];
    let routes = routes_on(".... .... .... ....", Rules::new().piece(Piece::pipe()));
    assert_says(&routes, &options(false, None), &phrases);
}

#[test]
fn checkpoints_split_the_table_by_visits() {
    let routes = routes_on("... ... ...", Rules::new().checkpoints([(1, 1), (2, 1)]));
    let phrases = ["ways, k=2", "1 with k=0, 3 with k=1 and 2 with k=2", "ways[2,2,k=1,m=1]"];
    assert_says(&routes, &options(false, Some((2, 1))), &phrases);
    assert_says(&routes, &options(true, None), &["ways[1,1,m=none] = 6 routes."]);
}

#[test]
fn heights_and_best_routes_put_conditions_on_terms() {
    let grid = Grid::from_values(2, 2, vec![9, 3, 5, 4]).unwrap();
    let downhill = Routes::new(&grid, &Rules::new().heights(Slope::Downhill)).unwrap();
    let phrases = [
        "move down, if height[r-1,c] > height[r,c]",
        "from the highest cell down",
        "nothing from 1,2: height 3 is not above 4",
    ];
    assert_says(&downhill, &options(false, Some((1, 1))), &phrases);
    assert_says(&downhill, &options(true, None), &["move down, if height[r,c] > height[r+1,c]"]);
    let shortest = routes_on("... ...", Rules::new().piece(Piece::king()).best(Best::Shortest));
    let phrases = ["best[r-1,c-1] + √2 = best[r,c]", "The least length is 2.414214."];
    assert_says(&shortest, &options(false, None), &phrases);
}

#[test]
fn without_a_route_it_shows_how_far_the_fill_gets() {
    let phrases = ["1 | 1 1 # 2 | 1 # . 3 | # . .", "The answer is 0"];
    assert_says(&routes_on("..# .#. #..", Rules::new()), &options(false, None), &phrases);
}

#[test]
fn a_large_map_shows_a_window_that_fits_the_width() {
    let routes = Routes::new(&Grid::open(200, 200).unwrap(), &Rules::new()).unwrap();
    let options = options(false, Some((99, 149)));
    assert_says(&routes, &options, &["rows 94 to 105", "ways[100,150] =", "has 119 digits"]);
    assert!(text(&routes, &options, &Flags).unwrap().lines().all(|line| line.len() <= 80));
}

#[test]
fn a_users_names_stay_text() {
    let name = "</script><b>\x1b[31m";
    let states = [name, "other"].map(|name| State::new(name, [Move::by((0, 1))]));
    let routes = routes_on("...", Rules::new().piece(Piece::new(name, states).unwrap()));
    let options = Options { title: name.into(), ..options(false, None) };
    assert!(!text(&routes, &options, &Flags).unwrap().contains('\x1b'));
    let page = html(&routes, &options, &Flags).unwrap();
    assert!(!page.contains("<b>"));
    assert_eq!(page_data(&page)["title"], r"</script><b>\u{1b}[31m");
}

fn any_routes() -> impl Strategy<Value = Option<Routes>> {
    let pieces = vec!["right-down", "right-down-diagonal", "eight", "knight", "pipe", "-1,1 1,1"];
    let map = (prop::collection::vec(0..12u8, 16), prop::sample::select(pieces));
    let checkpoints = prop::sample::subsequence((0..16usize).collect::<Vec<_>>(), 0..3);
    let rules = (0..6usize, checkpoints.prop_shuffle(), 0..4usize, any::<[bool; 3]>());
    (map, rules).prop_map(|((values, piece), (kind, checkpoints, visits, flags))| {
        let mut grid = Grid::from_values(4, 4, values).unwrap();
        grid.add_walls_at_value(0);
        let mut rules = Rules::new().piece(piece.parse().unwrap()).stop_at_goal(flags[0]);
        rules = rules.checkpoints(checkpoints.iter().map(|cell| (cell / 4, cell % 4)));
        rules = if visits < 3 { rules.visits(Visits::Exactly(visits)) } else { rules };
        rules = if flags[1] { rules.start(Place::Row(0)) } else { rules };
        rules = if flags[2] { rules.goal(Place::Col(3)) } else { rules };
        rules = match kind {
            0 => rules.heights(Slope::Downhill),
            1 => rules.heights(Slope::Uphill).max_change(6),
            2 => rules.best(Best::Shortest),
            3 => rules.best(Best::Cheapest),
            _ => rules,
        };
        Routes::new(&grid, &rules).ok().filter(|routes| routes.count().is_ok())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_sum_adds_up_from_entries_filled_before_it(routes in any_routes(), backward: bool) {
        let Some(routes) = routes else { return Ok(()) };
        let data = page_data(&html(&routes, &options(backward, None), &Flags).unwrap());
        let mut filled = Vec::new();
        for step in data["steps"].as_array().unwrap() {
            let [name, total] = ["name", "total"].map(|key| step[key].as_str().unwrap());
            let mut sum = 0;
            for term in step["terms"].as_array().unwrap() {
                let [count, source] = [0, 1].map(|part| term[part].as_str().unwrap());
                sum += count.parse::<u64>().unwrap();
                let is_ready = source.ends_with("here") || filled.contains(&(source, count));
                prop_assert!(is_ready, "{} needs {} after {:?}", name, term, filled);
            }
            prop_assert_eq!(sum.to_string(), total);
            filled.push((name, total));
        }
        if let Some(best) = routes.best().unwrap() {
            let table = routes.explain(backward, Cell::new(0, 0)..=Cell::new(3, 3)).unwrap();
            let ends = table.entries.iter().filter(|entry| entry.ends);
            let least = ends.map(|entry| entry.best.unwrap()).fold(f64::INFINITY, f64::min);
            prop_assert!((least - best).abs() < 1e-9, "{} is not {}", least, best);
        }
        let count = routes.count().unwrap();
        let answer = if count.is_zero() { "The answer is 0".into() } else { format!(" {count} ") };
        assert_says(&routes, &options(backward, Some((2, 2))), &[&answer]);
    }
}

#[test]
fn best_values_have_a_grid_of_their_own() {
    let king = |best| routes_on("... ...", Rules::new().piece(Piece::king()).best(best));
    let costs = Grid::from_values(2, 2, vec![1, 4, 2, 7]).unwrap();
    let cheapest = Routes::new(&costs, &Rules::new().best(Best::Cheapest)).unwrap();
    for (routes, rows) in [
        (&king(Best::Shortest), "1 | 0 1 2 2 | 1 1.414 2.414 ways"),
        (&king(Best::FewestMoves), "1 | 0 1 2 2 | 1 1 2 ways"),
        (&cheapest, "1 | 0 2.5 2 | 1.5 6 ways"),
    ] {
        assert_says(routes, &options(false, None), &[rows]);
        assert_says(routes, &options(true, None), &[rows]);
    }
    let data = page_data(&html(&cheapest, &options(false, None), &Flags).unwrap());
    let expected = serde_json::json!([{"title": "best", "shown": ["0", "2.5", "1.5", "6"]}]);
    assert_eq!(data["bests"], expected);
}

#[test]
fn wording_fits_the_rules() {
    let slope = Grid::from_values(1, 2, vec![1, 2]).unwrap();
    let uphill = Routes::new(&slope, &Rules::new().heights(Slope::Uphill)).unwrap();
    assert_says(&uphill, &options(true, None), &["finish an uphill route"]);
    let long = Routes::new(&Grid::open(2, 50).unwrap(), &Rules::new()).unwrap();
    assert_says(&long, &options(false, None), &["ways[2,50] = 50 routes."]);
    assert_says(&long, &options(true, None), &["ways[1,1] = 50 routes."]);
}
