//! Whatever happens to a valid file, reading it ends in a result or a one-line error.

use gridways_core::{Grid, Limits, Result};
use gridways_io::{Format, Meaning, ReadOptions, read_cells, read_piece};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::encodings::{gzipped, utf16};
use crate::pieces::PIECE;
use crate::{read, source};

const TEXTS: [&str; 20] = [
    "2 3\nS.#\n..G\n",
    "3\n010\n0#0\n987\n",
    "Title\n,a,b\n0,\"1,5\",NA\n1,-3e2,\n,,\n",
    "2 3\n1,5;2;3\n4;5;6\n",
    "\t0\t1\n0\t0\t1\n1\t0\t0\n",
    "0 0 1\n0 1 0\n0 0 0\n",
    "a = [[1, 2.5],\n [18446744073709551615, null]]",
    "type octile\nheight 2\nwidth 2\nmap\n.@\nT.\n",
    "ncols 2\nnrows 2\nxllcorner 0\nyllcenter 0\ncellsize 1\nnodata_value -9\n1 2\n-9 4\n",
    "3 3 2\n2 2\n3 2\n",
    "3\n0 0 0\n0 1 0\n0 0 0\n",
    "2 2\n4 3\n2 1\n",
    "row,col\n1,2\n-1 -1\n",
    PIECE,
    "S . #\n. . G\n",
    "2 2\n[\"S.\", ['\\u0023', '.']]",
    "P2\n# grey\n2 1\n255\n0 205\n",
    "north: 2:30N\nsouth: 0\neast: 2\nwest: 0\nrows: 1\ncols: 2\nmultiplier: 0.5\n* 4\n",
    "Title\nid,col,row\n1,2,3\n",
    "a b\n cd\n",
];

const INSERTS: [&str; 20] = [
    "",
    "\n",
    "\r",
    " ",
    "\t",
    ",",
    ";",
    "\"",
    "[",
    "]",
    ".",
    "-",
    "0",
    "1",
    "e",
    "\u{a0}",
    "\u{2212}",
    "99999999999",
    "e-320",
    "0000000000000000000000000000000000000001",
];

fn valid_files() -> Vec<Vec<u8>> {
    let mut files: Vec<Vec<u8>> = TEXTS.map(Vec::from).into();
    files.extend([gzipped(TEXTS[2].as_bytes()), utf16(&format!("\u{feff}{}", TEXTS[3]))]);
    files
}

fn read_every_way(bytes: &[u8]) {
    let limits = Limits::new().max_memory(1 << 20);
    let mut results: Vec<Result<()>> = vec![
        read_piece(source(bytes), &Limits::new()).map(drop),
        read_cells(source(bytes), &Grid::open(3, 3).unwrap(), &Limits::new()).map(drop),
    ];
    for as_flags in [false, true] {
        results.push(crate::contest_table(bytes, as_flags, &limits).map(drop));
    }
    for meaning in [Meaning::Walls, Meaning::Numbers] {
        let plain = ReadOptions { meaning, limits: limits.clone(), ..ReadOptions::default() };
        let forced = [
            Format::Characters,
            Format::Digits,
            Format::Table,
            Format::MovingAi,
            Format::Esri,
            Format::Grass,
            Format::Letters,
        ];
        let forced = forced.map(|format| ReadOptions { format: Some(format), ..plain.clone() });
        let steered = [
            ReadOptions { skip_rows: Some(1), skip_cols: Some(1), ..plain.clone() },
            ReadOptions { size_line: Some(true), wall_chars: vec![' '], ..plain.clone() },
            plain,
        ];
        results.extend(forced.iter().chain(&steered).map(|options| read(bytes, options).map(drop)));
    }
    for error in results.into_iter().filter_map(Result::err).map(|error| error.to_string()) {
        assert!(error.starts_with("in: ") && !error.contains(char::is_control), "{error:?}");
    }
}

#[test]
fn every_truncation() {
    for file in valid_files() {
        (0..=file.len()).for_each(|len| read_every_way(&file[..len]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn mutations(
        mut file in select(valid_files()),
        edits in prop::collection::vec(
            (
                any::<Index>(),
                0..4usize,
                prop_oneof![
                    4 => select(&INSERTS[..]).prop_map(Vec::from),
                    1 => any::<u8>().prop_map(|byte| vec![byte]),
                ],
            ),
            1..5,
        ),
    ) {
        for (place, removed, inserted) in edits {
            let start = place.index(file.len() + 1);
            file.splice(start..file.len().min(start + removed), inserted);
        }
        read_every_way(&file);
    }
}
