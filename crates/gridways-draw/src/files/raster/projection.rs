//! A coordinate system as well-known text, which is how a `.prj` file holds it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use flate2::read::DeflateDecoder;

use crate::Scene;

/// Made by the build script.
static EPSG_SYSTEMS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/epsg.deflate"));

/// Where the coordinate system of the ESRI grid at `path` is kept.
pub fn projection_path(path: &Path) -> PathBuf {
    match path.extension() {
        Some(extension) if extension == "gz" => path.with_extension("").with_extension("prj"),
        _ => path.with_extension("prj"),
    }
}

/// The coordinate system of the scene.
pub fn projection(scene: &Scene) -> Option<String> {
    scene.georeference?.epsg.and_then(of_code).or_else(|| beside(scene.map_file?))
}

fn of_code(code: u32) -> Option<String> {
    let prefix = format!("{code} ");
    let mut lines = BufReader::new(DeflateDecoder::new(EPSG_SYSTEMS)).lines().map_while(Result::ok);
    lines.find_map(|line| line.strip_prefix(&prefix).map(String::from))
}

fn beside(map: &Path) -> Option<String> {
    fs::read_to_string(Some(projection_path(map)).filter(|path| path.is_file())?).ok()
}
