//! The ESRI ASCII grid.

use std::io::Write;

use gridways_core::{Cell, Error, Number, Result};

use super::{USUAL_NO_DATA, decimal, no_data, write_line};
use crate::{Scene, io_error};

/// Sides that differ by less than this share differ only by rounding.
const SQUARE_WITHIN: f64 = 1e-12;

pub fn write_esri(out: &mut dyn Write, scene: &Scene, heat: &[f64]) -> Result<()> {
    let grid = scene.grid();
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
    let wall = Some(no_data(scene, heat)).filter(|value| value.is_finite());
    let wall = Number::from(wall.unwrap_or(USUAL_NO_DATA)).to_string();
    let corner = format!("xllcorner {left}\nyllcorner {bottom}");
    writeln!(out, "ncols {cols}\nnrows {rows}\n{corner}\n{cell_size}\nNODATA_value {wall}")
        .map_err(io_error)?;

    (0..rows).try_for_each(|from_north| {
        let row = if dy < 0.0 { from_north } else { rows - 1 - from_north };
        let push = |line: &mut Vec<u8>, col| match grid.is_open(Cell::new(row, col)) {
            true => decimal::push(line, heat[row * cols + col]),
            false => line.extend(wall.bytes()),
        };
        write_line(out, 0..cols, b' ', push).map_err(io_error)
    })
}
