//! A file is written whole or not at all, and never over an input.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use gridways_core::Result;
use gridways_draw::{FieldFormat, RouteFormat, check_destination, io_error, save};

fn write_new(out: &mut impl Write) -> Result<()> {
    out.write_all(b"new").map_err(io_error)
}

fn files_in(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    fs::write(&path, "old").unwrap();
    let failure = save(&path, &[], |out| {
        out.write_all(&vec![b'x'; 1 << 20]).unwrap();
        assert!(
            !cfg!(target_os = "linux") || files_in(folder.path()) == 1,
            "the draft has no name"
        );
        Err(io_error(io::ErrorKind::StorageFull.into()))
    });
    assert!(failure.unwrap_err().to_string().contains("out.csv"));
    assert_eq!((fs::read_to_string(&path).unwrap(), files_in(folder.path())), ("old".into(), 1));
    save(&path, &[], write_new).unwrap();
    assert_eq!((fs::read_to_string(&path).unwrap(), files_in(folder.path())), ("new".into(), 1));
}

#[test]
fn checking_makes_no_file_and_names_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    check_destination(&folder.path().join("out.csv"), &[]).unwrap();
    assert_eq!(files_in(folder.path()), 0);
    let refusal = |path: &Path| check_destination(path, &[]).unwrap_err().to_string();
    assert!(refusal(&folder.path().join("missing/out.csv")).contains("no folder"));
    assert!(refusal(folder.path()).contains("is a folder"));
}

#[cfg(unix)]
#[test]
fn an_input_is_refused_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("map.csv"), "map").unwrap();
    fs::hard_link(path("map.csv"), path("hard.csv")).unwrap();
    std::os::unix::fs::symlink("map.csv", path("soft.csv")).unwrap();
    for name in ["map.csv", "./map.csv", "hard.csv", "soft.csv"] {
        let refusal = save(&path(name), &[&path("map.csv")], write_new).unwrap_err();
        assert!(refusal.to_string().contains("also an input"), "{name}");
    }
    assert_eq!(fs::read_to_string(path("map.csv")).unwrap(), "map");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_as_after_an_ordinary_write() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
    fs::write(path("plain"), "old").unwrap();
    save(&path("saved"), &[], write_new).unwrap();
    assert_eq!(mode("saved"), mode("plain"));

    fs::set_permissions(path("plain"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("plain", path("link")).unwrap();
    save(&path("link"), &[], write_new).unwrap();
    assert!(path("link").is_symlink());
    assert_eq!((fs::read_to_string(path("plain")).unwrap(), mode("plain")), ("new".into(), 0o640));
}

#[test]
fn the_extension_chooses_the_format() {
    assert_eq!(FieldFormat::from_path(Path::new("a.b.TIFF")).unwrap(), FieldFormat::GeoTiff);
    assert_eq!(RouteFormat::from_path(Path::new("a.geojson")).unwrap(), RouteFormat::GeoJson);
    let refusal = RouteFormat::from_path(Path::new("a.jpg")).unwrap_err().to_string();
    assert!(refusal.contains("a.jpg") && refusal.contains(".png, .svg or .geojson"), "{refusal}");
}
