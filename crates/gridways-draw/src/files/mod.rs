//! The kinds of output file, and which writer makes each.

mod geojson;
mod picture;
mod raster;
mod save;

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;

use gridways_core::wording::Notice;
use gridways_core::{Cell, Error, Result};
pub use raster::{write_counts_csv, write_heat_csv};
use save::same_file;
pub use save::{check_destination, io_error, save};

use crate::Scene;
use crate::words::listed;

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
        let refusal = Error::invalid("the extension chooses the format");
        refusal.remedy(format!("for {content}, use {names}")).within(path.display().to_string())
    })
}

/// Writes a heat map. `log` asks for a logarithmic colour scale, and changes no number.
pub fn write_heatmap(
    out: &mut (impl Write + Seek),
    format: HeatFormat,
    scene: &Scene,
    heat: &[f64],
    log: bool,
) -> Result<()> {
    let cols = scene.grid().cols();
    let written = match format {
        HeatFormat::Png => picture::write_png(out, &picture::of_heat(scene, heat, log)),
        HeatFormat::Csv => raster::write_heat_csv(out, cols, heat),
        HeatFormat::Npy => raster::write_npy(out, cols, heat),
        HeatFormat::Esri => return raster::write_esri(out, scene, heat),
        HeatFormat::GeoTiff => raster::write_geotiff(out, scene, heat),
    };
    written.map_err(io_error)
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
) -> Result<Option<Notice>> {
    let format = HeatFormat::from_path(path)?;
    let scene = &Scene { map_file: inputs.first().copied(), ..*scene };
    let sidecar = raster::projection_path(path);
    let is_maps_own = |map| same_file(&sidecar, &raster::projection_path(map));
    let projection = (format == HeatFormat::Esri).then(|| raster::projection(scene));
    save(path, inputs, |out| {
        write_heatmap(out, format, scene, heat, log)?;
        match projection.iter().flatten().find(|_| !scene.map_file.is_some_and(is_maps_own)) {
            Some(text) => save(&sidecar, inputs, |out| write!(out, "{text}").map_err(io_error)),
            None => Ok(()),
        }
    })?;
    let kept = || fs::read_to_string(&sidecar).ok();
    let is_foreign =
        projection.is_some_and(|text| sidecar.is_file() && (text.is_none() || text != kept()));
    let (sidecar, path) = (sidecar.display(), path.display());
    let note =
        Notice::from(format!("{sidecar} was there already, and a GIS will place {path} by it"));
    Ok(is_foreign.then(|| note.remedy("delete it unless it is this map's coordinate system")))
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
