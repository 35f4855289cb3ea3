//! What the tests share.

use gridways_core::{Grid, Routes, Rules};

/// Routes on a map whose rows are separated by spaces, with `#` for a wall.
pub fn routes_on(map: &str, rules: Rules) -> Routes {
    let rows: Vec<&[u8]> = map.split(' ').map(str::as_bytes).collect();
    let grid = Grid::from_fn(rows.len(), rows[0].len(), |cell| rows[cell.row][cell.col] == b'#');
    Routes::new(&grid.unwrap(), &rules).unwrap()
}
