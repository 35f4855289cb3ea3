//! Writes a file whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use gridways_core::{Error, ErrorKind, Result};

/// The error for a failed write. [`save`] adds the file's name.
pub fn io_error(cause: io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot be written: {cause}"))
}

/// Refuses a `path` that is one of `inputs` under any name, or where no file can be made. Call it
/// before long work.
pub fn check_destination(path: &Path, inputs: &[&Path]) -> Result<()> {
    Draft::write(path, inputs, |_| Ok(())).map(drop)
}

/// Lets `write` fill a temporary file, which takes the place of `path` only if all went well.
pub fn save(
    path: &Path,
    inputs: &[&Path],
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    Draft::write(path, inputs, write)?.publish()
}

/// A complete file that has no name yet, so that even a killed process leaves nothing behind.
pub(crate) struct Draft {
    file: File,
    folder: PathBuf,
    target: PathBuf,
}

impl Draft {
    pub fn write(
        path: &Path,
        inputs: &[&Path],
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Self> {
        let fill = |draft: Self| {
            let mut out = BufWriter::with_capacity(1 << 18, &draft.file);
            write(&mut out)?;
            out.into_inner().map_err(|error| io_error(error.into_error()))?;
            Ok(draft)
        };
        Self::empty(path, inputs).and_then(fill).map_err(|error| named(error, path))
    }

    pub fn publish(self) -> Result<()> {
        self.replace_target().map_err(|cause| named(io_error(cause), &self.target))
    }

    /// Only a rename replaces a file in one step, so the draft first gets a name of its own.
    fn replace_target(&self) -> io::Result<()> {
        let give_name = |name: &Path| link(&self.file, name).or_else(|_| copy(&self.file, name));
        let file =
            tempfile::Builder::new().prefix(".gridways-").make_in(&self.folder, give_name)?;
        if let Ok(old) = fs::metadata(&self.target) {
            // Some file systems have no permissions to keep.
            fs::set_permissions(file.path(), old.permissions()).ok();
        }
        Ok(file.persist(&self.target)?)
    }

    fn empty(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let refuse = |reason: &str| Err(Error::new(ErrorKind::Io, reason));
        if inputs.iter().any(|input| same_file(path, input)) {
            return refuse("this file is also an input; choose another name for the output");
        }
        // A link stays a link: the file that it leads to is what gets replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let old = fs::metadata(&target).ok();
        let folder = target.parent().filter(|folder| *folder != Path::new(""));
        let folder = folder.unwrap_or(Path::new("."));
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return refuse("this is a folder or a device; name an ordinary file");
        } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return refuse("this file is read-only; choose another name for the output");
        } else if !folder.is_dir() {
            return refuse(&format!("there is no folder {}; create it first", folder.display()));
        }
        let file = tempfile::tempfile_in(folder).map_err(io_error)?;
        Ok(Self { file, folder: folder.into(), target })
    }
}

#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;
    let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn copy(mut file: &File, name: &Path) -> io::Result<()> {
    file.rewind()?;
    let copied = io::copy(&mut file, &mut File::create_new(name)?);
    copied.map(drop).inspect_err(|_| drop(fs::remove_file(name)))
}

fn named(error: Error, path: &Path) -> Error {
    error.within(path.display().to_string())
}

#[cfg(unix)]
pub(crate) fn same_file(a: &Path, b: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path| fs::metadata(path).map(|file| (file.dev(), file.ino()));
    matches!((identity(a), identity(b)), (Ok(a), Ok(b)) if a == b)
}

#[cfg(not(unix))]
pub(crate) fn same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_that_cannot_be_linked_is_copied_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        let draft = Draft::write(&path, &[], |out| out.write_all(b"1,2").map_err(io_error));
        copy(&draft.unwrap().file, &path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"1,2");
    }
}
