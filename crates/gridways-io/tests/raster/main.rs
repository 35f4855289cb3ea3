//! The binary formats, on files that these tests write themselves.

mod beside;
mod damage;
mod missing;
mod npy;
mod pgm;
mod png;
mod tiff;
mod tiff_writer;

use gridways_core::wording::Flags;
use gridways_core::{Cell, Grid, Result};
use gridways_io::{Map, Meaning, ReadOptions, Source, read_map};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

fn numbers() -> ReadOptions {
    ReadOptions { meaning: Meaning::Numbers, ..ReadOptions::default() }
}

fn band(band: usize) -> ReadOptions {
    ReadOptions { band: Some(band), ..numbers() }
}

fn read(bytes: &[u8], options: &ReadOptions) -> Result<Map> {
    read_map(Source::Bytes { name: "sample", bytes }, options)
}

/// The grid with `/` between rows, `#` for a wall and `.` for an open cell without a number.
fn show(grid: &Grid) -> String {
    let cell = |cell| match grid.value(cell) {
        _ if !grid.is_open(cell) => "#".into(),
        Some(value) => value.to_string(),
        None => ".".into(),
    };
    let row = |row| (0..grid.cols()).map(|col| cell(Cell::new(row, col))).collect::<Vec<_>>();
    (0..grid.rows()).map(|at| row(at).join(" ")).collect::<Vec<_>>().join(" / ")
}

#[track_caller]
fn shown(bytes: &[u8], options: &ReadOptions) -> String {
    show(&read(bytes, options).unwrap().grid)
}

#[track_caller]
fn assert_refused(bytes: &[u8], options: &ReadOptions, words: &str) {
    let message = read(bytes, options).unwrap_err().to_string();
    assert!(message.starts_with("sample") && message.contains(words), "{message}");
}

fn notes(bytes: &[u8], options: &ReadOptions) -> String {
    read(bytes, options).unwrap().notes.iter().map(|note| note.worded(&Flags) + "\n").collect()
}
