//! Cells as typed, and files of them.

use gridways_core::{Cell, ErrorKind, Grid};
use gridways_io::{parse_cell, read_cells};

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
    let cells = |text| read_cells(source(text), &Grid::open(3, 4).unwrap());
    let listed = cells("\u{feff}row,col\r\n3 1 # last row\r\n\r\n1,2\r\n,\r\n").unwrap();
    assert_eq!(listed, [Cell::new(2, 0), Cell::new(0, 1)]);
    let error = cells("1,1\n\n5,1").unwrap_err().to_string();
    assert!(error.starts_with("in: line 3: \"5,1\" is off the map"), "{error}");
    assert!(cells("x,y\n1,1").is_err() && cells("#REF!,2\n1,1").is_err());
}
