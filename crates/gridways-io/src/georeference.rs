//! Where a map lies on the ground.

use gridways::Cell;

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
}
