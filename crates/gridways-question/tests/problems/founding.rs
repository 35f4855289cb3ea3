//! The founding problems: known answers, loose layouts, and every kind of bad input.

use gridways_core::{Limits, Result};
use gridways_question::{Problem, Solving};
use serde_json::{Value, json};

use crate::source;

const HEIGHTS: &str = "4 5\n50 45 37 32 30\n35 50 40 20 25\n30 30 25 17 28\n27 24 22 15 10\n";

fn solved(problem: &str, text: &str, options: Value) -> Result<String> {
    let (source, limits) = (source(text), Limits::new());
    let solving: Solving = serde_json::from_value(options).unwrap();
    let solved = solving.solve(&Problem::built_in(problem)?, source, false, &limits)?;
    Ok(solved.to_string().trim_end().to_owned())
}

fn answer(problem: &str, text: &str) -> String {
    solved(problem, text, json!({})).unwrap()
}

fn open_floor(side: usize) -> String {
    format!("{side}\n{}", ("0 ".repeat(side) + "\n").repeat(side))
}

#[test]
fn known_answers() {
    assert_eq!(answer("arcades", "3 3 2\n2 2\n3 2\n"), "1 3 2");
    assert_eq!(answer("1513", "1 1 1\n1 1\n"), "0 1");
    assert_eq!(answer("pipes", &open_floor(22)), "4345413252");
    assert_eq!(answer("downhill", HEIGHTS), "3");
    assert_eq!(answer("1520", "1 1\n7"), "1");
}

#[test]
fn arithmetic_can_be_overridden() {
    let with = |options| solved("arcades", "20 20 0", options).unwrap();
    assert_eq!(with(json!({"exact": true})), "35345263800");
    assert_eq!(with(json!({})), (35_345_263_800u64 % 1_000_007).to_string());
    assert_eq!(with(json!({"mod": 1000})), "800");
    assert_eq!(solved("downhill", HEIGHTS, json!({"mod": 2, "strict": true})).unwrap(), "1");
}

#[test]
fn names_read_back() {
    for (typed, name) in [("1513", "arcades"), (" Pipes", "pipes"), ("17070", "17070")] {
        assert_eq!(Problem::built_in(typed).unwrap().name(), name);
    }
    for (typed, hint) in
        [("pipe", "pipes (or 17069)"), ("cses-1683", "cses-1638?"), ("1890", "boj-1890?")]
    {
        assert!(Problem::built_in(typed).unwrap_err().to_string().contains(hint), "{typed}");
    }
}

#[test]
fn layout_does_not_matter() {
    for text in [
        format!("\u{feff}\r\n{}\r\n", HEIGHTS.replace('\n', " \r\n\r\n")),
        HEIGHTS.replace('\n', " "),
        HEIGHTS.replace('\n', "\r"),
        HEIGHTS.replace(' ', "\n"),
        HEIGHTS.replace(' ', "\t"),
        HEIGHTS.replace(' ', "\u{a0}"),
        HEIGHTS.replace(' ', ","),
        HEIGHTS.replace("37 32 30\n", "37\n32 30 ").replace("25\n30 30 ", "25 30\n30 "),
        HEIGHTS.replace("45 37 32 30\n35 ", "\n45 37 32 30 35\n"),
    ] {
        assert_eq!(answer("downhill", &text), "3", "{text:?}");
    }
    // Whole rows' worth of cells that begin in the middle of a row.
    assert_eq!(answer("pipes", "3\n0\n0 0 1\n0 0 1\n0 0\n"), "1");
}

#[test]
fn bad_input_names_its_line_and_cause() {
    for (problem, text, expected) in [
        ("downhill", " \n", "in: the input is empty"),
        ("downhill", "\n4", "line 2: the input ends before COLS"),
        ("downhill", "0 3", "line 1: ROWS must be a whole number from 1"),
        ("downhill", "2 2\n4 3\n2\n", "line 3: the first line promises 2 rows of 2 (4 numbers)"),
        ("downhill", "1 2\n4 3\n\n2 1\n", "line 4: the first line promises 1 row of 2"),
        ("downhill", "1 2\n4 3 9\n", "there is more, from \"9\" on"),
        ("downhill", "3 2\n6 5 4\n3 2 1\n", "they lie in 2 rows of 3"),
        ("downhill", "2 2\n4 3\n2 oops\n", "line 3: \"oops\" is not a number"),
        ("downhill", "1 2\n4 nan\n", "\"nan\" is not a number"),
        ("downhill", "1 2\n1e999 1\n", "\"1e999\" is infinite"),
        ("downhill", "2000000000 2000000000\n1 2\n", "line 1: the first line promises"),
        ("pipes", "3\n0 0 0\n0 2 0\n0 0 0\n", "line 3: \"2\" is neither 0"),
        ("arcades", "3 3 1\n4 1\n", "line 2: arcades holds 4 at row 1, column 1, but"),
        ("arcades", "3 3 1\n1 -1\n", "holds -1 at row 1, column 2"),
        ("arcades", "3 3 2\n2 2\n2 2\n", "line 3: rows 1 and 2 of arcades are the same"),
        ("arcades", "3 3 0\n2 2\n", "line 2: the first line promises 0 rows of 2"),
    ] {
        let error = solved(problem, text, json!({})).unwrap_err().to_string();
        assert!(error.contains(expected), "{text:?}: {error}");
    }
}

#[test]
fn a_promise_past_the_memory_limit_is_refused() {
    let text = open_floor(300);
    let pipes = Problem::built_in("pipes").unwrap();
    let error =
        Solving::default().solve(&pipes, source(&text), false, &Limits::new().max_memory(1000));
    assert!(error.err().unwrap().to_string().contains("line 1: reading this 300x300 map needs"));
}

#[test]
fn strict_refuses_only_what_is_past_the_limits() {
    let row = |row: usize| (0..20).map(|col| format!("{} ", 99 - row - col)).collect::<String>();
    let slope = format!("20 20\n{}", (0..20).map(row).collect::<Vec<_>>().join("\n"));
    for (problem, text, expected) in [
        ("arcades", "51 3 0", "N is 51, but problem arcades allows 1 to 50"),
        ("pipes", &open_floor(2), "allows 3 to 32"),
        ("pipes", "3\n0 1 0\n0 0 0\n0 0 0", "requires grid[0][1] == 0"),
        ("17070", &open_floor(17), "allows 3 to 16"),
        ("17070", &open_floor(16), "requires count <= 1000000;"),
        ("downhill", "2 2\n4 3\n2 0", "line 3: heights holds 0 at row 2, column 2"),
        ("downhill", "1 1\n10001", "from 1 to 10000"),
        ("downhill", &slope, "the count is 35345263800"),
    ] {
        assert!(solved(problem, text, json!({"mod": 7})).is_ok(), "{text:?}");
        let error =
            solved(problem, text, json!({"mod": 7, "strict": true})).unwrap_err().to_string();
        assert!(error.contains(expected), "{text:?}: {error}");
    }
    assert!(solved("pipes", &open_floor(32), json!({"strict": true})).is_ok());
}

#[test]
fn an_empty_field_before_a_number_is_an_error() {
    for (problem, text, line) in [
        ("downhill", "2,3\n6,,4\n3,2,1,0\n", 2),
        ("downhill", "2;3\n6;5;4;3\n; 2;1\n", 3),
        ("downhill", "1,2\n6, \"\" ,4\n", 2),
        ("downhill", "1,,2\n6,4\n", 1),
        ("downhill", "1,2,6,,4\n", 1),
        ("arcades", "3,3,1\n2,,2\n", 2),
    ] {
        let error = solved(problem, text, json!({})).unwrap_err().to_string();
        assert!(error.contains(&format!("line {line}: a field is empty")), "{text:?}: {error}");
    }
    assert_eq!(answer("downhill", "2,3,,\n6, 5, 4,\n,,,\n3,2,1,,\n"), "3");
    // A line this long is read in parts, each of which begins with a separator.
    let falling: String = (1..=200_000).rev().map(|height| format!(",{height}")).collect();
    assert_eq!(answer("downhill", &format!("1,200000{falling}\n")), "1");
    let grid = gridways_core::Grid::open(3, 3).unwrap();
    assert!(gridways_io::parse_cell("2,,3", &grid).unwrap_err().to_string().contains("empty"));
}
