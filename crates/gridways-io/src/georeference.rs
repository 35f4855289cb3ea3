//! Where a map lies on the ground.

use gridways_core::{Cell, Grid};

/// The value of a GeoTIFF tag, kept in its own type so that it can be written back unchanged.
#[derive(Clone, Debug, PartialEq)]
pub enum GeoTag {
    /// 16-bit whole numbers.
    Shorts(Vec<u16>),
    /// 64-bit floats.
    Doubles(Vec<f64>),
    /// ASCII text.
    Text(String),
}

/// In cells: without it, 0.3 / 0.1 would fall just short of column 3.
const NUDGE: f64 = 1e-9;

/// The link between cells and map coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Georeference {
    /// In GDAL's order, for cell corners: `x = t[0] + col·t[1] + row·t[2]` and
    /// `y = t[3] + col·t[4] + row·t[5]`.
    pub transform: [f64; 6],
    /// The EPSG code of the coordinate system, where the file gives one.
    pub epsg: Option<u32>,
    /// The source's GeoTIFF tags by number; empty for other formats.
    pub tags: Vec<(u16, GeoTag)>,
}

impl Georeference {
    /// The map coordinates of the middle of `cell`.
    pub fn centre(&self, cell: Cell) -> (f64, f64) {
        let t = &self.transform;
        let (row, col) = (cell.row as f64 + 0.5, cell.col as f64 + 0.5);
        (t[0] + col * t[1] + row * t[2], t[3] + col * t[4] + row * t[5])
    }

    /// The cell of `grid` that covers the point, if any. A point on the border between two cells
    /// belongs to the later row or column.
    pub fn cell_at(&self, x: f64, y: f64, grid: &Grid) -> Option<Cell> {
        let t = &self.transform;
        let (east, north) = (x - t[0], y - t[3]);
        let determinant = t[1] * t[5] - t[2] * t[4];
        let index = |scaled: f64, side: usize| {
            let index = (scaled / determinant + NUDGE).floor();
            (0.0..side as f64).contains(&index).then_some(index as usize)
        };
        let row = index(north * t[1] - east * t[4], grid.rows())?;
        Some(Cell::new(row, index(east * t[5] - north * t[2], grid.cols())?))
    }
}
