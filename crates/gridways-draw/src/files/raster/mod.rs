//! Heat maps as numbers. Every writer streams, a row or less at a time.

mod decimal;
mod esri;
mod geotiff;
mod projection;

use std::io::{self, Write};

pub use esri::write_esri;
pub use geotiff::write_geotiff;
use gridways_core::Count;
pub use projection::{projection, projection_path};

use crate::Scene;

const USUAL_NO_DATA: f64 = -9999.0;

/// Writes a heat map of `cols` columns, to 9 significant digits.
pub fn write_heat_csv(out: &mut dyn Write, cols: usize, heat: &[f64]) -> io::Result<()> {
    heat.chunks(cols).try_for_each(|row| write_line(out, row.iter().copied(), b',', decimal::push))
}

/// Writes exact counts in `cols` columns.
pub fn write_counts_csv(out: &mut dyn Write, cols: usize, counts: &[Count]) -> io::Result<()> {
    let push = |line: &mut Vec<u8>, count: &Count| line.extend(count.to_string().bytes());
    counts.chunks(cols).try_for_each(|row| write_line(out, row.iter(), b',', push))
}

/// NumPy's array file, version 1.0.
pub fn write_npy(out: &mut dyn Write, cols: usize, heat: &[f64]) -> io::Result<()> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    /// Room for any two sides, and it puts the data on the 64-byte boundary that the format asks for.
    const HEADER_BYTES: usize = 128 - MAGIC.len() - size_of::<u16>();
    let (rows, kind) = (heat.len() / cols, if cfg!(target_endian = "big") { ">f8" } else { "<f8" });
    let text =
        format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    out.write_all(&[MAGIC, &(HEADER_BYTES as u16).to_le_bytes()].concat())?;
    writeln!(out, "{text:<0$}", HEADER_BYTES - 1)?;
    out.write_all(bytemuck::cast_slice(heat))
}

fn write_line<T>(
    out: &mut dyn Write,
    cells: impl Iterator<Item = T>,
    separator: u8,
    push: impl Fn(&mut Vec<u8>, T),
) -> io::Result<()> {
    let mut line = Vec::new();
    for cell in cells {
        push(&mut line, cell);
        line.push(separator);
    }
    line.pop();
    line.push(b'\n');
    out.write_all(&line)
}

/// The input's no-data value, unless it has none or a cell's heat could be taken for it.
fn no_data(scene: &Scene, heat: &[f64]) -> f64 {
    let is_free = |&value: &f64| {
        value.is_nan() || value < 0.0 || (value > 1.0 && heat.iter().all(|&h| h < value - 0.5))
    };
    scene.no_data.map(|number| number.to_f64()).filter(is_free).unwrap_or(USUAL_NO_DATA)
}
