//! The shape of a georeferenced map's cells.

use std::ops::Range;

use gridways_core::wording::{Notice, Setting};
use gridways_core::{Cell, message};

use crate::Board;

/// Reprojected rasters are seldom quite square, and a difference of this share is not worth a note.
const NEARLY_SQUARE: f64 = 0.01;
/// EPSG numbers the systems of longitude and latitude here, among a few projected ones.
const CODES_IN_DEGREES: Range<u32> = 4000..5000;

impl Board {
    /// A note for `rule`, which measures lengths in cells, if those are not square on the ground.
    pub(crate) fn unless_square(&self, rule: Setting) -> Option<Notice> {
        let ground = self.georeference.as_ref()?;
        let (_, y) = ground.centre(Cell::new(self.grid.rows() / 2, self.grid.cols() / 2));
        let in_degrees = ground.epsg.is_some_and(|code| CODES_IN_DEGREES.contains(&code));
        let narrowing = if in_degrees && y.abs() < 90.0 { y.to_radians().cos() } else { 1.0 };
        let [_, x_across, x_down, _, y_across, y_down] = ground.transform;
        let (x_across, x_down) = (x_across * narrowing, x_down * narrowing);
        let (width, height) = (x_across.hypot(y_across), x_down.hypot(y_down));
        let slant = (x_across * x_down + y_across * y_down) / (width * height);
        let shape = if (height / width - 1.0).abs() > NEARLY_SQUARE {
            format!("{:.2} times as tall as they are wide", height / width)
        } else if slant.abs() > NEARLY_SQUARE {
            "slanted".to_owned()
        } else {
            return None;
        };
        let cause = message![
            "on the ground the cells are ",
            shape,
            ", but ",
            rule,
            " measures them as square"
        ];
        Some(Notice::from(cause).remedy("for true lengths, resample the map to square cells in a projected system, as gdalwarp does"))
    }
}
