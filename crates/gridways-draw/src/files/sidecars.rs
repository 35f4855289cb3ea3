//! The files that a GIS reads beside a raster, and that must not outlive it.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use gridways_core::Result;
use gridways_core::wording::Notice;

use super::raster::projection_files;
use super::save::{io_error, same_file, save};

/// GDAL adds these to a raster's whole name: overviews, statistics and a mask.
const CACHES: [&str; 5] = [".ovr", ".aux.xml", ".msk", ".ovr.aux.xml", ".msk.ovr"];
/// Files of these kinds also keep their coordinate system in a `.prj` of their stem.
const SHARING_A_PROJECTION: [&str; 4] = ["shp", "bil", "flt", "grd"];

/// Removes what described the raster that stood at `path` before.
pub fn remove_caches(path: &Path, inputs: &[&Path]) -> Vec<Notice> {
    let ends = CACHES.into_iter().flat_map(|end| [end.to_owned(), end.to_uppercase()]);
    let caches =
        ends.map(|end| PathBuf::from(OsString::from_iter([path.as_os_str(), end.as_ref()])));
    caches
        .filter(|cache| !is_among(cache, inputs))
        .filter_map(|cache| remove(&cache, path))
        .collect()
}

/// The `.prj` of an ESRI grid that is about to be written.
pub struct ProjectionFile<'a> {
    grid: &'a Path,
    text: Option<String>,
    /// An input's coordinate system has the same file, which then stays as it is.
    is_an_inputs: bool,
    /// Whether a file that is there belonged to the grid that is replaced, and to nothing else.
    is_stale: bool,
}

impl<'a> ProjectionFile<'a> {
    pub fn new(grid: &'a Path, text: Option<String>, inputs: &[&Path]) -> Self {
        let theirs: Vec<PathBuf> =
            inputs.iter().flat_map(|input| projection_files(input)).collect();
        let theirs: Vec<&Path> =
            theirs.iter().map(PathBuf::as_path).chain(inputs.iter().copied()).collect();
        let is_an_inputs = projection_files(grid).iter().any(|file| is_among(file, &theirs));
        let is_shared = SHARING_A_PROJECTION.iter().any(|end| grid.with_extension(end).exists());
        Self { grid, text, is_an_inputs, is_stale: grid.is_file() && !is_shared }
    }

    pub fn write(&self) -> Result<()> {
        let Some(text) = self.text.as_ref().filter(|_| !self.is_an_inputs) else { return Ok(()) };
        let [lower, upper] = projection_files(self.grid);
        let path = if upper.is_file() && !lower.is_file() { upper } else { lower };
        save(&path, &[], |out| out.write_all(text.as_bytes()).map_err(io_error))
    }

    /// Removes a stale file, and names any other that may misplace the grid.
    pub fn tidy(&self) -> Vec<Notice> {
        let tidy = |file: PathBuf| {
            let kept = fs::read(file.is_file().then_some(&file)?).ok();
            if self.text.is_some()
                && kept.map(|kept| String::from_utf8_lossy(&kept).into_owned()) == self.text
            {
                return None;
            } else if self.is_stale && !self.is_an_inputs {
                return remove(&file, self.grid);
            }
            let (file, grid) = (file.display(), self.grid.display());
            let note = Notice::from(format!(
                "{file} was there already, and a GIS will place {grid} by it"
            ));
            Some(note.remedy("delete it unless it is this map's coordinate system"))
        };
        projection_files(self.grid).into_iter().filter_map(tidy).collect()
    }
}

fn is_among(file: &Path, others: &[&Path]) -> bool {
    others.iter().any(|other| same_file(file, other))
}

/// Gives a note if `file` is there and stays.
fn remove(file: &Path, raster: &Path) -> Option<Notice> {
    let cause = fs::remove_file(file).err().filter(|_| file.is_file())?;
    let (file, raster) = (file.display(), raster.display());
    let note =
        Notice::from(format!("{file} describes an older {raster}, and cannot be removed: {cause}"));
    Some(note.remedy("delete it before a GIS opens the new one"))
}
