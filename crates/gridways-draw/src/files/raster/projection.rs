//! A coordinate system as well-known text, which is how a `.prj` file holds it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use flate2::read::DeflateDecoder;
use gridways_core::wording::Notice;

use crate::Scene;

/// Made by the build script.
static EPSG_SYSTEMS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/epsg.deflate"));

/// Where the coordinate system of the ESRI grid at `path` may be kept, in the order that GDAL looks.
pub fn projection_files(path: &Path) -> [PathBuf; 2] {
    let is_packed = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
    let grid = if is_packed { path.with_extension("") } else { path.into() };
    ["prj", "PRJ"].map(|end| grid.with_extension(end))
}

/// The coordinate system of the scene.
pub fn projection(scene: &Scene) -> Option<String> {
    let known = scene.georeference?.epsg.and_then(of_code);
    known.or_else(|| scene.system.map(String::from)).or_else(|| beside(scene.map_file?))
}

/// A note if the scene's coordinate system is a code alone, of which nothing can be written.
pub fn unless_known(scene: &Scene) -> Option<Notice> {
    let code = scene.georeference.filter(|place| place.tags.is_empty())?.epsg?;
    let cause = format!("EPSG:{code} is not in the built-in table, so the file names no system");
    projection(scene).is_none().then(|| Notice::from(cause).remedy("give its well-known text"))
}

fn of_code(code: u32) -> Option<String> {
    let prefix = format!("{code} ");
    let mut lines = BufReader::new(DeflateDecoder::new(EPSG_SYSTEMS)).lines().map_while(Result::ok);
    lines.find_map(|line| line.strip_prefix(&prefix).map(String::from))
}

fn beside(map: &Path) -> Option<String> {
    let file = projection_files(map).into_iter().find(|file| file.is_file())?;
    Some(String::from_utf8_lossy(&fs::read(file).ok()?).into_owned())
}
