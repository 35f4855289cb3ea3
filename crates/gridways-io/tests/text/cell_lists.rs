//! Cells as typed, and files of them.

use gridways_core::{Cell, ErrorKind, Grid, Limits, Result};
use gridways_io::{CellList, parse_cell, read_cells};

use crate::source;

#[test]
fn cells_count_from_one_or_from_the_end() {
    let grid = Grid::open(3, 4).unwrap();
    for text in ["2,4", " 2 4 ", "2.0,4E+00", "(2, 4)", "-2,\u{2212}1", "\"2\";\"4\""] {
        assert_eq!(parse_cell(text, &grid).unwrap(), Cell::new(1, 3), "{text}");
    }
    let kind = |text| parse_cell(text, &grid).unwrap_err().kind();
    for text in ["4,1", "1,-5", "99999999999999999999,1", "-9223372036854775808,1"] {
        assert_eq!(kind(text), ErrorKind::OffMap, "{text}");
    }
    for text in ["", "2", "0,1", "1,2,3", "1.5,2", "a,b"] {
        assert_eq!(kind(text), ErrorKind::Invalid, "{text}");
    }
}

#[test]
fn files_keep_their_order_and_name_a_bad_line() {
    let cells = |text| list(text).map(|list| list.cells);
    let listed = cells("\u{feff}row,col\r\n3 1 # last row\r\n\r\n1,2\r\n,\r\n").unwrap();
    assert_eq!(listed, [Cell::new(2, 0), Cell::new(0, 1)]);
    let error = cells("1,1\n\n5,1").unwrap_err().to_string();
    assert!(error.starts_with("in: line 3: \"5,1\" is off the map"), "{error}");
    assert!(cells("x,y\n1,1").is_err() && cells("#REF!,2\n1,1").is_err());
}

fn list(text: &str) -> Result<CellList> {
    read_cells(source(text), &Grid::open(3, 4).unwrap(), &Limits::new().max_memory(1 << 20))
}

#[test]
fn titles_and_other_columns_are_passed_over() {
    for text in [
        "Closed cells\nrow,col,Remarks\n2,3,flooded\n1,4,",
        "Walls 2024\nRow;Column;Note\n2;3;\"since 3;4\"\n1;4;5 days",
        "id,col,row\n7,3,2\n8,4,1",
        ",row,col\n0,2,3\n1,1,4",
        "name\trow\tcol\nold mill\t2\t3\n\t1\t4",
        "Closed cells\n2,3,flooded in 2021\n(1, 4) \"fallen tree\"",
        "col row\n3 2\n4 1",
    ] {
        assert_eq!(list(text).unwrap().cells, [Cell::new(1, 2), Cell::new(0, 3)], "{text:?}");
    }
    assert!(list("Closed cells\n1,1").unwrap().notes[0].cause.to_string().contains("Closed cells"));
    assert!(list("No walls today\nrow,col").unwrap().cells.is_empty());
}

#[test]
fn what_could_be_a_cell_is_never_passed_over() {
    for (text, line) in [
        ("l,2\n1,1", 1),
        ("NA,NA\n1,1", 1),
        ("1,x\n1,1", 1),
        ("lon,lat\n1,1", 1),
        ("...\n.#.", 1),
        ("1,1\nmore\n2,2", 2),
        ("1,1\n1,2,3", 2),
        ("1,1 to 3,3", 1),
        ("row,col,note\n1,,2", 2),
    ] {
        let error = list(text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("in: line {line}:")), "{text:?}: {error}");
    }
}

#[test]
fn a_list_must_fit_in_memory() {
    assert_eq!(list(&"1,1\n".repeat(100_000)).unwrap_err().kind(), ErrorKind::TooLarge);
}
