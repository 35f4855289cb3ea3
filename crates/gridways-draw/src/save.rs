//! Writes a file whole or not at all, and never over an input.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use gridways::{Error, ErrorKind, Result};
use tempfile::NamedTempFile;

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

/// A complete file that is not yet under its name. Dropping it deletes it.
pub(crate) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn write(
        path: &Path,
        inputs: &[&Path],
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Self> {
        let fill = |draft: Self| {
            let mut out = BufWriter::with_capacity(1 << 18, draft.file.as_file());
            write(&mut out)?;
            out.into_inner().map_err(|error| io_error(error.into_error()))?;
            Ok(draft)
        };
        Self::empty(path, inputs).and_then(fill).map_err(|error| named(error, path))
    }

    pub fn publish(self) -> Result<()> {
        let outcome = self.file.persist(&self.target);
        outcome.map(drop).map_err(|failure| named(io_error(failure.error), &self.target))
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
        // Unlike a plain temporary file, this one gets the permissions of any new file.
        let create = |name: &Path| fs::File::create_new(name);
        let file = tempfile::Builder::new().prefix(".gridways-").make_in(folder, create);
        let file = file.map_err(io_error)?;
        if let Some(old) = old {
            // Some file systems have no permissions to keep.
            file.as_file().set_permissions(old.permissions()).ok();
        }
        Ok(Self { file, target })
    }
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
