//! Files that are large enough for threads and long lines: each route gives the cells written.

use std::ops::ControlFlow;

use gridways_core::{Cell, ErrorKind, Grid, Limits};
use gridways_io::{ReadOptions, Source, read_map};

use crate::encodings::gzipped;
use crate::{contest_table, heights, read, walls};

fn noise(cell: Cell) -> u64 {
    ((cell.row * 1_000_003 + cell.col) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40
}

fn is_wall(cell: Cell) -> bool {
    noise(cell).is_multiple_of(5)
}

/// Grows row by row through every width of storage, and some rows are too odd for a packer.
fn height(cell: Cell) -> i64 {
    let size = (noise(cell) % (1 << (cell.row / 20 + 1).min(23))) as i64;
    if cell.row > 500 && noise(cell).is_multiple_of(9001) { -size } else { size }
}

/// Rows with a mix of endings, trailing spaces and blank lines.
fn written((rows, cols): (usize, usize), gap: &str, text: impl Fn(Cell) -> String) -> String {
    let endings = ["\n", "\n", "\r\n", "\n", " \n", "\n", "\n", "\n\n", "\n", "\r", "\n"];
    let row = |row| {
        let cells: Vec<_> = (0..cols).map(|col| text(Cell::new(row, col))).collect();
        cells.join(gap) + endings[row % endings.len()]
    };
    (0..rows).map(row).collect()
}

fn every_cell(grid: &Grid, size: (usize, usize), holds: impl Fn(Cell) -> bool) -> bool {
    (grid.rows(), grid.cols()) == size
        && (0..size.0).all(|row| (0..size.1).all(|col| holds(Cell::new(row, col))))
}

fn has_walls(grid: &Grid, size: (usize, usize)) -> bool {
    every_cell(grid, size, |cell| grid.is_open(cell) != is_wall(cell))
}

fn has_heights(grid: &Grid, size: (usize, usize)) -> bool {
    every_cell(grid, size, |cell| grid.value(cell).unwrap().to_i128() == Some(height(cell).into()))
}

fn threads(threads: usize, options: ReadOptions) -> ReadOptions {
    ReadOptions { limits: Limits::new().threads(threads), ..options }
}

fn flag(cell: Cell) -> String {
    u8::from(is_wall(cell)).to_string()
}

#[test]
fn characters_from_a_file() {
    let start = Cell::new(1200, 7);
    assert!(!is_wall(start));
    let symbol = |cell| {
        if cell == start {
            "S"
        } else if is_wall(cell) {
            "#"
        } else {
            "."
        }
        .to_owned()
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, written((1700, 1921), "", symbol)).unwrap();
    for count in [1, 3] {
        let grid = read_map(Source::Path(file.path()), &threads(count, walls())).unwrap().grid;
        assert!(has_walls(&grid, (1700, 1921)));
        assert_eq!(grid.markers().0, [start]);
    }
}

#[test]
fn tables_of_any_proportions() {
    // The narrow one has a line that begins at every offset; the wide one's lines span blocks.
    for size in [(400_000, 3), (9, 150_000)] {
        let text = written(size, ",", flag);
        for count in [1, 3] {
            assert!(has_walls(&read(&text, &threads(count, walls())).unwrap().grid, size));
        }
    }
}

#[test]
fn heights_by_every_route() {
    let size = (700, 801);
    let text = format!("700 801\n{}", written(size, " ", |cell| height(cell).to_string()));
    let one_line = text.replace(['\n', '\r'], " ");
    for count in [1, 3] {
        let options = threads(count, heights());
        assert!(has_heights(&read(&text, &options).unwrap().grid, size));
        for bytes in [text.as_bytes(), one_line.as_bytes(), &gzipped(text.as_bytes())] {
            let contest = contest_table(bytes, false, &options.limits);
            assert!(has_heights(contest.unwrap().grid().unwrap(), size));
        }
    }
    let rows = written(size, ", ", |cell| height(cell).to_string());
    let rows: Vec<_> = rows.split(['\n', '\r']).filter(|row| !row.is_empty()).collect();
    assert!(has_heights(
        &read(&format!("[[{}]]", rows.join("], [")), &heights()).unwrap().grid,
        size
    ));
}

#[test]
fn decimals_by_every_route() {
    let size = (500, 701);
    // Whole rows come first and now and then, and a few rows have a number that no packer takes.
    let number = |cell: Cell| match noise(cell) {
        noise if cell.row < 150 || cell.row.is_multiple_of(7) => (noise % 300) as f64,
        noise if noise.is_multiple_of(9001) => 1.0 / 3.0,
        noise if noise.is_multiple_of(501) => -9999.0,
        noise => (noise as f64 - 8e6) / 100.0,
    };
    let holds = |grid: &Grid, cell: Cell| grid.value(cell).unwrap().to_f64() == number(cell);
    let rows = |gap| written(size, gap, |cell| number(cell).to_string());
    let header = "ncols 701\nnrows 500\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n";
    let (table, esri) = (rows(","), header.to_owned() + &rows(" "));
    for count in [1, 3] {
        let grid = read(&table, &threads(count, heights())).unwrap().grid;
        assert!(every_cell(&grid, size, |cell| holds(&grid, cell)));
        let grid = read(&esri, &threads(count, heights())).unwrap().grid;
        assert!(every_cell(&grid, size, |cell| match grid.is_open(cell) {
            true => holds(&grid, cell) && number(cell) != -9999.0,
            false => number(cell) == -9999.0,
        }));
    }
}

#[test]
fn points_that_may_group_thousands_are_noticed_on_any_line() {
    let error = read("1;2\n3;4\n5;1.250\n2.500;6\n", &heights()).unwrap_err().to_string();
    assert!(error.contains("\"1.250\" could set off decimals or thousands"), "{error}");
    assert!(read("1;2\n5;1.250\n2.5;6\n", &heights()).is_ok());
}

#[test]
fn the_first_fault_is_reported_on_any_number_of_threads() {
    let faulty =
        |cell: Cell| if cell.row >= 1100 && cell.col == 9 { "7".to_owned() } else { flag(cell) };
    let with_faults = format!("1300 1300\n{}", written((1300, 1300), " ", faulty));
    let with_surplus = format!("1300 1300\n{}", written((1320, 1300), " ", flag));
    for (text, expected) in
        [(with_faults, "in: line 1202: \"7\""), (with_surplus, "in: line 1420: ")]
    {
        for count in [1, 3] {
            let limits = Limits::new().threads(count);
            let error = contest_table(&text, true, &limits).unwrap_err();
            assert!(error.to_string().starts_with(expected), "{error}");
        }
    }
}

#[test]
fn a_watcher_can_stop_the_reading() {
    let text = ("0".repeat(2000) + "\n").repeat(2000);
    let stop_late =
        |done| if done > 0.5 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    for count in [1, 3] {
        let limits = Limits::new().threads(count).watch(stop_late);
        let error = read(&text, &ReadOptions { limits, ..walls() }).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Interrupted);
    }
}

#[test]
fn digits_among_walls() {
    let size = (1300, 1733);
    let has_wall = |cell: Cell| cell.row % 400 > 390 && is_wall(cell);
    let symbol = |cell| match (has_wall(cell), noise(cell) % 10) {
        (true, 0) => "#".to_owned(),
        (true, _) if cell.row == 395 => "~".to_owned(),
        (true, _) => ".".to_owned(),
        (false, digit) => digit.to_string(),
    };
    let text = written(size, "", symbol);
    for count in [1, 3] {
        let options = ReadOptions { wall_chars: vec!['~'], ..threads(count, heights()) };
        let grid = read(&text, &options).unwrap().grid;
        let digit = |cell| grid.value(cell).filter(|_| grid.is_open(cell))?.to_i128();
        let expected = |cell| (!has_wall(cell)).then(|| (noise(cell) % 10).into());
        assert!(every_cell(&grid, size, |cell| digit(cell) == expected(cell)));
    }
}
