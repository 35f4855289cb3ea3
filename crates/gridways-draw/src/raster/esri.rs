//! The ESRI ASCII grid.

use std::io::Write;

use gridways_core::{Cell, Error, ErrorKind, Number, Result};

use super::decimal::push_decimal;
use super::{USUAL_NO_DATA, no_data};
use crate::{Scene, io_error};

pub fn write_esri(out: &mut dyn Write, scene: &Scene, heat: &[f64]) -> Result<()> {
    let grid = scene.grid();
    let (rows, cols) = (grid.rows(), grid.cols());
    let [left, dx, x_skew, top, y_skew, dy] = scene.placement().transform;
    if x_skew != 0.0 || y_skew != 0.0 || dx <= 0.0 {
        let text = "an ESRI grid cannot hold a rotated or mirrored map; name a .tif file";
        return Err(Error::new(ErrorKind::Invalid, text));
    }
    let bottom = top.min(top + dy * rows as f64);
    let cell_size = match dy.abs() {
        height if (height - dx).abs() <= dx * 1e-12 => format!("cellsize {dx}"),
        height => format!("dx {dx}\ndy {height}"),
    };
    let wall = Some(no_data(scene, heat)).filter(|value| value.is_finite());
    let wall = Number::from(wall.unwrap_or(USUAL_NO_DATA)).to_string();
    let corner = format!("xllcorner {left}\nyllcorner {bottom}");
    writeln!(out, "ncols {cols}\nnrows {rows}\n{corner}\n{cell_size}\nNODATA_value {wall}")
        .map_err(io_error)?;

    let mut line = Vec::new();
    for from_north in 0..rows {
        let row = if dy < 0.0 { from_north } else { rows - 1 - from_north };
        line.clear();
        for (col, &value) in heat[row * cols..][..cols].iter().enumerate() {
            if value > 0.0 || grid.is_open(Cell::new(row, col)) {
                push_decimal(&mut line, value);
            } else {
                line.extend_from_slice(wall.as_bytes());
            }
            line.push(b' ');
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line).map_err(io_error)?;
    }
    Ok(())
}
