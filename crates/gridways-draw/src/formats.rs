//! The kinds of output file, and which writer makes each.

use std::fs;
use std::io::Write;
use std::path::Path;

use gridways_core::{Cell, Error, ErrorKind, Result};

use crate::save::{Draft, same_file};
use crate::words::listed;
use crate::{Scene, geojson, io_error, picture, raster, save};

/// A file format for heat maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeatFormat {
    /// A picture with a legend.
    Png,
    /// Rows of numbers, 0 for walls.
    Csv,
    /// A NumPy array of `float64`, 0 for walls.
    Npy,
    /// An ESRI ASCII grid, no-data for walls.
    Esri,
    /// A GeoTIFF of `float64`, no-data for walls.
    GeoTiff,
}

/// A file format for routes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteFormat {
    /// A picture with a legend.
    Png,
    /// The same picture, with the routes as vectors.
    Svg,
    /// A feature for each route, in the map's coordinates.
    GeoJson,
}

impl HeatFormat {
    /// The format that the extension of `path` names.
    pub fn from_path(path: &Path) -> Result<Self> {
        let known = [
            ("png", Self::Png),
            ("csv", Self::Csv),
            ("npy", Self::Npy),
            ("asc", Self::Esri),
            ("tif", Self::GeoTiff),
            ("tiff", Self::GeoTiff),
        ];
        by_extension(path, "a heat map", &known)
    }
}

impl RouteFormat {
    /// The format that the extension of `path` names.
    pub fn from_path(path: &Path) -> Result<Self> {
        let known = [("png", Self::Png), ("svg", Self::Svg), ("geojson", Self::GeoJson)];
        by_extension(path, "routes", &known)
    }
}

fn by_extension<F: Copy>(path: &Path, content: &str, known: &[(&str, F)]) -> Result<F> {
    let extension = path.extension().unwrap_or_default();
    let found = known.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
    found.map(|&(_, format)| format).ok_or_else(|| {
        let names = listed(known.iter().map(|(name, _)| format!(".{name}")), "or");
        let text = format!("the extension chooses the format; for {content}, use {names}");
        Error::new(ErrorKind::Invalid, text).within(path.display().to_string())
    })
}

/// Writes a heat map. `log` asks for a logarithmic colour scale, and changes no number.
pub fn write_heatmap(
    out: &mut dyn Write,
    format: HeatFormat,
    scene: &Scene,
    heat: &[f64],
    log: bool,
) -> Result<()> {
    write_with_projection(out, format, scene, heat, log, None)
}

/// Saves a heat map in the format that `path` names. The first of `inputs` is the map's file.
///
/// An ESRI grid keeps its coordinate system in a `.prj` file beside it, so one is read beside the map
/// and written beside the output, where that applies. The result is a note for the user if another
/// `.prj` is left there.
pub fn save_heatmap(
    path: &Path,
    inputs: &[&Path],
    scene: &Scene,
    heat: &[f64],
    log: bool,
) -> Result<Option<String>> {
    let format = HeatFormat::from_path(path)?;
    let map = inputs.first().copied();
    let projection = match format {
        HeatFormat::Esri | HeatFormat::GeoTiff => raster::projection(scene, map),
        _ => None,
    };
    let projection = projection.as_deref();
    let write =
        |out: &mut dyn Write| write_with_projection(out, format, scene, heat, log, projection);
    let draft = Draft::write(path, inputs, write)?;
    let sidecar = raster::projection_path(path);
    let is_the_maps_own = map.is_some_and(|map| same_file(&sidecar, &raster::projection_path(map)));
    let note = match projection {
        _ if format != HeatFormat::Esri => None,
        Some(text) if !is_the_maps_own => {
            save(&sidecar, inputs, |out| out.write_all(text.as_bytes()).map_err(io_error))?;
            None
        }
        _ if !sidecar.is_file() => None,
        Some(text) if fs::read(&sidecar).is_ok_and(|kept| kept == text.as_bytes()) => None,
        _ => Some(format!(
            "{} was there already, and a GIS will place {} by it; delete it unless it is this \
             map's coordinate system",
            sidecar.display(),
            path.display()
        )),
    };
    draft.publish()?;
    Ok(note)
}

fn write_with_projection(
    out: &mut dyn Write,
    format: HeatFormat,
    scene: &Scene,
    heat: &[f64],
    log: bool,
    projection: Option<&str>,
) -> Result<()> {
    let cols = scene.grid().cols();
    let written = match format {
        HeatFormat::Png => picture::write_png(out, &picture::of_heat(scene, heat, log)),
        HeatFormat::Csv => raster::write_heat_csv(out, cols, heat),
        HeatFormat::Npy => raster::write_npy(out, cols, heat),
        HeatFormat::Esri => return raster::write_esri(out, scene, heat),
        HeatFormat::GeoTiff => raster::write_geotiff(out, scene, heat, projection),
    };
    written.map_err(io_error)
}

/// Writes routes, each given as its cells.
pub fn write_routes(
    out: &mut dyn Write,
    format: RouteFormat,
    scene: &Scene,
    routes: &[Vec<Cell>],
) -> Result<()> {
    let written = match format {
        RouteFormat::Png => picture::write_png(out, &picture::of_routes(scene, routes)),
        RouteFormat::Svg => picture::write_svg(out, &picture::of_routes(scene, routes)),
        RouteFormat::GeoJson => geojson::write(out, scene, routes),
    };
    written.map_err(io_error)
}
