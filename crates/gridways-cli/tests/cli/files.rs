//! Output files and pipes.

use std::fs;
use std::io::Read;

use crate::run::{command, run_in};

#[test]
fn the_extension_picks_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let cases: [(&str, &str, &[u8]); 9] = [
        ("heatmap", "a.png", b"\x89PNG"),
        ("heatmap", "a.csv", b"0.5"),
        ("heatmap --counts", "b.csv", b"2,1\n1,2\n"),
        ("heatmap", "a.npy", b"\x93NUMPY"),
        ("heatmap", "a.asc", b"ncols"),
        ("heatmap", "a.tif", b"II*\0"),
        ("list", "a.svg", b"<svg"),
        ("central", "a.geojson", b"LineString"),
        ("explain", "a.html", b"<html"),
    ];
    for (query, name, mark) in cases {
        let line = format!("{query} --size 2x2 -o {name}");
        assert_eq!(run_in(folder.path(), &line, "").answer(), "");
        let written = fs::read(folder.path().join(name)).unwrap();
        assert!(written.windows(mark.len()).any(|window| window == mark), "{line}");
    }
}

#[test]
fn a_refusal_leaves_every_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.csv");
    fs::write(&map, "0,0,0\n0,0,0\n").unwrap();
    for (line, word) in [
        ("heatmap map.csv -o ./map.csv", "input"),
        ("heatmap --size 2x3 --mask map.csv -o map.csv", "input"),
        ("heatmap --size 2x3 --wall 1,1 -o map.csv", "wall"),
        ("heatmap map.csv -o heat.bmp", ".png"),
        ("heatmap map.csv --counts -o heat.png", "--counts"),
        ("list map.csv -o missing/routes.svg", "missing"),
        ("explain map.csv -o page.txt", ".html"),
    ] {
        run_in(folder.path(), line, "").assert_refused(&[word]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{line}");
        assert_eq!(fs::read_to_string(&map).unwrap(), "0,0,0\n0,0,0\n", "{line}");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    for line in [
        "list --size 40x40 --limit all",
        "list --size 40x40 --limit all --json",
        "sample --size 40x40 -n 5000 --seed 1",
        "heatmap --size 300x300",
    ] {
        let mut child = command(line).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let output = command("count --size 3x3").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("standard output"));
}

#[test]
fn routes_are_numbered_by_their_place_in_the_list() {
    let folder = tempfile::tempdir().unwrap();
    let list = |options: &str| run_in(folder.path(), &format!("list --size 50x50 {options}"), "");
    assert!(list("--skip 20 --limit 1 --draw").answer().starts_with("Route 21: "));
    for (skip, limit, name, expected) in [
        ("20", 1, "a.svg", ">21<"),
        ("20", 11, "a.svg", ">21 to 31<"),
        ("99999999999999999999", 2, "a.svg", ">100…000001<"),
        ("20", 2, "a.geojson", r#""route": 22,"#),
        ("99999999999999999999", 2, "a.geojson", r#""route": "100000000000000000001","#),
    ] {
        assert_eq!(list(&format!("--skip {skip} --limit {limit} -o {name}")).answer(), "");
        let written = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(written.contains(expected), "no {expected} in {name}");
    }
}
