//! Runs every `console` block of the README and the manual. `TRYCMD=overwrite` refreshes them.

use std::path::Path;
use std::{env, fs};

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

#[test]
fn transcripts_are_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    // The commands see a copy of the repository's root, so that they can write nothing into it.
    let scratch = tempfile::tempdir().unwrap();
    copy_folder(&root.join("examples"), &scratch.path().join("examples"));
    fs::create_dir(scratch.path().join("docs")).unwrap();
    env::set_current_dir(&scratch).unwrap();
    trycmd::TestCases::new()
        .register_bin("gridways", Path::new(env!("CARGO_BIN_EXE_gridways")))
        .case(root.join("README*.md"))
        .case(root.join("docs/*.md"))
        .run();
}
