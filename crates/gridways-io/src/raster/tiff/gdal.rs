//! GDAL's own tags: the no-data value, and each band's scale and offset.

use gridways_core::{Number, Result};

use super::directory::{Directory, Tag};
use crate::errors::quoted;
use crate::raster::sample::Sample;
use crate::raster::scaling::Scaling;
use crate::raster::{Input, damaged};

const METADATA: Tag = Tag(42112, "GDAL_METADATA");
const NO_DATA: Tag = Tag(42113, "GDAL_NODATA");

pub(super) fn no_data(input: &mut Input, tags: &Directory) -> Result<Option<Number>> {
    let text = tags.text(input, NO_DATA)?;
    let text = text.trim();
    if let Ok(whole) = text.parse::<i128>() {
        return Ok(Some(whole.into()));
    }
    let float = match text.to_ascii_lowercase().as_str() {
        "" | "none" => return Ok(None),
        // Old Windows builds of GDAL spell the special floats their own way.
        "1.#qnan" | "-1.#qnan" | "-1.#ind" | "-nan(ind)" => f64::NAN,
        "1.#inf" => f64::INFINITY,
        "-1.#inf" => f64::NEG_INFINITY,
        word if word.contains("inf") => parse_float(word, "no-data value")?,
        // The lowest float64, rounded up in print, would parse as an infinity.
        digits => parse_float(digits, "no-data value")?.clamp(f64::MIN, f64::MAX),
    };
    Ok(Some(float.into()))
}

/// The stored values that `no_data` stands for. Writers print the extreme floats with too few
/// digits, so a number very near one means that one too.
pub(super) fn stored_forms<T: Sample>(no_data: Number) -> Vec<T> {
    let float = no_data.to_f64();
    let extremes = [f32::MAX.into(), f64::MAX].map(|extreme| extreme.copysign(float));
    let near = extremes.into_iter().filter(|extreme| (float / extreme - 1.0).abs() < 1e-5);
    near.map(Number::from).chain([no_data]).filter_map(T::stored).collect()
}

/// `band` counts from 0.
pub(super) fn scaling(input: &mut Input, tags: &Directory, band: usize) -> Result<Option<Scaling>> {
    let xml = tags.text(input, METADATA)?;
    // Metadata with no role in it cannot change a cell, however it is written.
    if !xml.contains("role") {
        return Ok(None);
    }
    let xml = roxmltree::Document::parse(xml.trim())
        .map_err(|error| damaged(error).within(METADATA.1))?;
    let sample = band.to_string();
    let item = |role: &str, default: f64| {
        let mut items = xml.descendants().filter(|item| item.attribute("sample") == Some(&sample));
        let Some(item) = items.find(|item| item.attribute("role") == Some(role)) else {
            return Ok(default);
        };
        let value = parse_float(item.text().unwrap_or_default().trim(), role)?;
        match value.is_finite() && (role != "scale" || value != 0.0) {
            true => Ok(value),
            false => Err(damaged(format!("the {role} is {value}"))),
        }
    };
    Ok(Scaling::new(item("scale", 1.0)?, item("offset", 0.0)?))
}

/// Some writers use their locale's decimal comma.
fn parse_float(text: &str, what: &str) -> Result<f64> {
    let float = text.replace(',', ".").parse();
    float.map_err(|_| damaged(format!("the {what} {} is not a number", quoted(text))))
}
