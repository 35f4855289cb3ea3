//! Heat maps as numbers, and routes as GeoJSON.

mod common;

use std::fs;

use gridways_core::{Cell, Count, Routes, Rules};
use gridways_draw::{
    HeatFormat, RouteFormat, Scene, save_heatmap, write_counts_csv, write_heatmap, write_routes,
};
use gridways_io::Georeference;
use serde_json::{Value, json};

fn corner() -> Routes {
    common::routes_on("..# ... ...", Rules::new())
}

fn place(transform: [f64; 6]) -> Georeference {
    Georeference { transform, epsg: Some(32612), tags: Vec::new() }
}

fn written(format: HeatFormat, scene: &Scene) -> gridways_core::Result<Vec<u8>> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    write_heatmap(&mut bytes, format, scene, &corner().heatmap()?, false)
        .map(|()| bytes.into_inner())
}

fn text(format: HeatFormat, scene: &Scene) -> String {
    String::from_utf8(written(format, scene).unwrap()).unwrap()
}

#[test]
fn csv_has_shares_or_exact_counts() {
    assert_eq!(
        text(HeatFormat::Csv, &Scene::new(&corner(), None)),
        "1,0.4,0\n0.6,0.8,0.4\n0.2,0.6,1\n"
    );
    let huge = "123456789012345678901234567890";
    let counts: Vec<Count> = ["1", huge, "0", "4"].map(|count| count.parse().unwrap()).into();
    let mut bytes = Vec::new();
    write_counts_csv(&mut bytes, 2, &counts).unwrap();
    assert_eq!(String::from_utf8(bytes).unwrap(), format!("1,{huge}\n0,4\n"));
}

#[test]
fn npy_holds_every_bit() {
    let bytes = written(HeatFormat::Npy, &Scene::new(&corner(), None)).unwrap();
    let (header, data) = bytes.split_at(128);
    assert!(String::from_utf8_lossy(header).contains("'shape': (3, 3)"));
    let values: Vec<f64> = data.as_chunks().0.iter().map(|&b| f64::from_le_bytes(b)).collect();
    assert_eq!(values, corner().heatmap().unwrap());
}

#[test]
fn an_esri_grid_runs_from_north_to_south() {
    let routes = corner();
    let header = "ncols 3\nnrows 3\nxllcorner 100\nyllcorner 470\n";
    let north_up = place([100.0, 10.0, 0.0, 500.0, 0.0, -10.0]);
    assert_eq!(
        text(HeatFormat::Esri, &Scene::new(&routes, Some(&north_up)).no_data(Some((-1).into()))),
        format!("{header}cellsize 10\nNODATA_value -1\n1 0.4 -1\n0.6 0.8 0.4\n0.2 0.6 1\n")
    );
    let south_up = place([100.0, 10.0, 0.0, 470.0, 0.0, 5.0]);
    assert_eq!(
        text(HeatFormat::Esri, &Scene::new(&routes, Some(&south_up))),
        format!("{header}dx 10\ndy 5\nNODATA_value -9999\n0.2 0.6 1\n0.6 0.8 0.4\n1 0.4 -9999\n")
    );
    let rotated = place([100.0, 10.0, 1.0, 500.0, 1.0, -10.0]);
    let refusal = written(HeatFormat::Esri, &Scene::new(&routes, Some(&rotated))).unwrap_err();
    assert!(refusal.to_string().contains(".tif"));
}

#[test]
fn no_data_is_never_a_possible_share() {
    let routes = corner();
    for (given, kept) in [(0.0, "-9999"), (1.0, "-9999"), (f64::NAN, "-9999"), (255.0, "255")] {
        let grid = text(HeatFormat::Esri, &Scene::new(&routes, None).no_data(Some(given.into())));
        assert!(grid.contains(&format!("NODATA_value {kept}\n")), "{given}: {grid}");
    }
}

#[test]
fn a_projection_file_is_written_but_the_maps_own_is_kept() {
    let (folder, routes) = (tempfile::tempdir().unwrap(), corner());
    let path = |name| folder.path().join(name);
    let place = place([0.0, 1.0, 0.0, 0.0, 0.0, -1.0]);
    let (scene, heat) = (Scene::new(&routes, Some(&place)), routes.heatmap().unwrap());
    fs::write(path("map.prj"), "its own").unwrap();
    for name in ["heat.asc", "map.asc"] {
        save_heatmap(&path(name), &[&path("map.tif")], &scene, &heat, false).unwrap();
    }
    let projection = fs::read_to_string(path("heat.prj")).unwrap();
    assert!(projection.starts_with(r#"PROJCS["WGS 84 / UTM zone 12N""#));
    assert_eq!(fs::read_to_string(path("map.prj")).unwrap(), "its own");
}

#[test]
fn geojson_passes_through_cell_centres() {
    let (routes, place) = (corner(), place([100.0, 10.0, 0.0, 500.0, 0.0, -10.0]));
    let lines = [vec![Cell::new(0, 0), Cell::new(1, 0)], vec![Cell::new(2, 1)]];
    let mut bytes = Vec::new();
    let scene = Scene::new(&routes, Some(&place));
    write_routes(&mut bytes, RouteFormat::GeoJson, &scene, &lines).unwrap();
    let file: Value = serde_json::from_slice(&bytes).unwrap();
    assert_eq!(file["crs"]["properties"]["name"], "urn:ogc:def:crs:EPSG::32612");
    let points = |index: usize| &file["features"][index]["geometry"]["coordinates"];
    assert_eq!(points(0), &json!([[105.0, 495.0], [105.0, 485.0]]));
    assert_eq!(points(1), &json!([[115.0, 475.0], [115.0, 475.0]]));
    assert_eq!(file["features"][1]["properties"], json!({"route": 2, "moves": 0}));
}
