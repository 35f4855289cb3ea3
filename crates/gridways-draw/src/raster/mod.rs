//! Heat maps as numbers. Every writer streams, a row or less at a time.

mod csv;
mod decimal;
mod esri;
mod geotiff;
mod npy;
mod projection;

use std::io::{self, Write};

pub use csv::{write_counts_csv, write_heat_csv};
pub use esri::write_esri;
pub use geotiff::write_geotiff;
pub use npy::write_npy;
pub use projection::{projection, projection_path};

use crate::Scene;

const USUAL_NO_DATA: f64 = -9999.0;

/// The input's no-data value, unless it has none or a cell's heat could be taken for it.
fn no_data(scene: &Scene, heat: &[f64]) -> f64 {
    let is_free = |&value: &f64| {
        value.is_nan() || value < 0.0 || (value > 1.0 && heat.iter().all(|&h| h < value - 0.5))
    };
    scene.no_data.map(|number| number.to_f64()).filter(is_free).unwrap_or(USUAL_NO_DATA)
}

fn write_doubles(out: &mut dyn Write, values: &[f64]) -> io::Result<()> {
    let mut bytes = Vec::new();
    for chunk in values.chunks(1 << 15) {
        bytes.clear();
        bytes.extend(chunk.iter().flat_map(|value| value.to_le_bytes()));
        out.write_all(&bytes)?;
    }
    Ok(())
}
