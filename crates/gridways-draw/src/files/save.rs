//! Writes a file whole or not at all, and never over an input.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use gridways_core::{Error, ErrorKind, Result};

/// The error for a failed write. [`save`] adds the file's name.
pub fn io_error(cause: io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot be written: {cause}"))
}

/// Refuses a `path` that is one of `inputs` under any name, or where no file can be made. Call it
/// before long work.
pub fn check_destination(path: &Path, inputs: &[&Path]) -> Result<()> {
    draft(path, inputs).map(drop).map_err(|error| error.within(path.display().to_string()))
}

/// Lets `write` fill a temporary file, which takes the place of `path` only if all went well.
pub fn save(
    path: &Path,
    inputs: &[&Path],
    write: impl FnOnce(&mut BufWriter<AtomicWriteFile>) -> Result<()>,
) -> Result<()> {
    const BUFFER_BYTES: usize = 1 << 18;
    let saved = draft(path, inputs).and_then(|file| {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
        write(&mut out)?;
        out.flush().and_then(|()| out.into_parts().0.commit()).map_err(io_error)
    });
    saved.map_err(|error| error.within(path.display().to_string()))
}

/// On Linux a draft has no name, so that even a killed process leaves nothing behind.
fn draft(path: &Path, inputs: &[&Path]) -> Result<AtomicWriteFile> {
    let refuse = |cause: &str, remedy| Err(Error::new(ErrorKind::Io, cause).remedy(remedy));
    // A link stays a link: the file that it leads to is what gets replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let missing = target.parent().filter(|folder| *folder != Path::new("") && !folder.is_dir());
    if inputs.iter().any(|input| same_file(path, input)) {
        refuse("this file is also an input", "choose another name for the output")
    } else if target.exists() && !target.is_file() {
        refuse("this is a folder or a device", "name an ordinary file")
    } else if target.metadata().is_ok_and(|old| old.permissions().readonly()) {
        refuse("this file is read-only", "choose another name for the output")
    } else if let Some(folder) = missing {
        refuse(&format!("there is no folder {}", folder.display()), "create it first")
    } else {
        AtomicWriteFile::open(target).map_err(io_error)
    }
}

/// Only ordinary files are compared, since that opens them, and opening a pipe can block.
pub(super) fn same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}
