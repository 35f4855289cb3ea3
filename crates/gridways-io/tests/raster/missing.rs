//! Cells without data stay apart from other walls, whatever the format and the meaning.

use gridways_core::{Cell, Place, Routes, Rules};
use gridways_io::{Meaning, ReadOptions};

use crate::npy::npy;
use crate::png::{GREY, png};
use crate::read;
use crate::tiff_writer::{Tiff, UNSIGNED};

/// Three rows of seven. The middle one has no data (9) at column 1 and a wall (1) at column 5.
const CELLS: [u8; 21] = {
    let mut cells = [0; 21];
    (cells[8], cells[12]) = (9, 1);
    cells
};

#[test]
fn only_a_cell_without_data_has_a_border() {
    let text = |hole| {
        let row = |row: &[u8]| row.iter().map(|cell| format!("{cell} ")).collect::<String>() + "\n";
        CELLS.chunks(7).map(row).collect::<String>().replace('9', hole)
    };
    let floats = CELLS.map(|cell| if cell == 9 { f32::NAN } else { cell.into() });
    let maps = [
        text("NA").into_bytes(),
        format!("ncols 7\nnrows 3\nnodata_value 9\n{}", text("9")).into(),
        format!("north: 3\nsouth: 0\neast: 7\nwest: 0\nrows: 3\ncols: 7\n{}", text("*")).into(),
        npy("'<f4'", false, "(3, 7)", &floats.map(f32::to_le_bytes).concat()),
        Tiff::new(7, UNSIGNED, 8, &CELLS.map(u64::from)).with_text(42113, "9").bytes(),
        png((3, 7), (8, GREY, false), &Vec::from_iter(CELLS.chunks(7)), &[(b"tRNS", &[0, 9])]),
    ];
    for bytes in &maps {
        for meaning in [Meaning::Walls, Meaning::LabelledWalls, Meaning::Numbers, Meaning::Any] {
            let options =
                ReadOptions { meaning, wall_values: vec![1.into()], ..Default::default() };
            let map = read(bytes, &options).unwrap();
            let routes = Routes::new(&map.grid, &Rules::new().start(Place::Border)).unwrap();
            let beside = [2, 4].map(|col| routes.is_start(Cell::new(1, col)));
            assert_eq!(
                (beside, map.grid.wall_count()),
                ([true, false], 2),
                "{} {meaning:?}",
                map.format
            );
        }
    }
}
