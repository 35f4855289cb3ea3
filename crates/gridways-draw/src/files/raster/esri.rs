//! The ESRI ASCII grid.

use std::io::Write;

use gridways_core::{Error, Number, Result};

use super::{no_data, row_with_gaps};
use crate::field::decimal;
use crate::field::text::{exactly, write_line};
use crate::{Field, Quantity, io_error};

/// GDAL reads a grid with no decimal point as 32-bit integers.
const WHOLE_BELOW: f64 = i32::MAX as f64;
/// Sides that differ by less than this share differ only by rounding.
const SQUARE_WITHIN: f64 = 1e-12;

pub fn write_esri(out: &mut dyn Write, field: &Field) -> Result<()> {
    let (scene, grid) = (&field.scene, field.scene.grid());
    let (rows, cols) = (grid.rows(), grid.cols());
    let [left, dx, x_skew, top, y_skew, dy] = scene.placement().transform;
    if x_skew != 0.0 || y_skew != 0.0 || dx <= 0.0 {
        let refusal = Error::invalid("an ESRI grid cannot hold a rotated or mirrored map");
        return Err(refusal.remedy("name a .tif file"));
    }
    let bottom = top.min(top + dy * rows as f64);
    let cell_size = match dy.abs() {
        height if (height - dx).abs() <= dx * SQUARE_WITHIN => format!("cellsize {dx}"),
        height => format!("dx {dx}\ndy {height}"),
    };
    let wall = Number::from(no_data(field, f64::is_finite)).to_string();
    let corner = format!("xllcorner {left}\nyllcorner {bottom}");
    writeln!(out, "ncols {cols}\nnrows {rows}\n{corner}\n{cell_size}\nNODATA_value {wall}")
        .map_err(io_error)?;

    (0..rows).try_for_each(|from_north| {
        let row = if dy < 0.0 { from_north } else { rows - 1 - from_north };
        let push = |line: &mut Vec<u8>, value| match value {
            None => line.extend(wall.bytes()),
            Some(share) if field.quantity == Quantity::Share => decimal::push(line, share),
            Some(value) => line.extend(exactly(value, WHOLE_BELOW).bytes()),
        };
        write_line(out, row_with_gaps(field, row), b' ', push).map_err(io_error)
    })
}
