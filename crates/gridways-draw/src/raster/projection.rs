//! A coordinate system as well-known text, which is how a `.prj` file holds it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Scene;

/// Where the coordinate system of the ESRI grid at `path` is kept.
pub fn projection_path(path: &Path) -> PathBuf {
    match path.extension() {
        Some(extension) if extension == "gz" => path.with_extension("").with_extension("prj"),
        _ => path.with_extension("prj"),
    }
}

/// The coordinate system of the scene, whose map was read from the file `map`.
pub fn projection(scene: &Scene, map: Option<&Path>) -> Option<String> {
    scene.georeference?;
    fs::read_to_string(Some(projection_path(map?)).filter(|path| path.is_file())?).ok()
}
