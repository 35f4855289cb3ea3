//! Routes as GeoJSON, through the centres of their cells.

use std::io::{self, Write};

use gridways_core::Cell;

use crate::Scene;

/// What GeoJSON's coordinates are unless a file says otherwise.
const WGS_84: u32 = 4326;
/// Readers hold numbers as floats, so longer positions are written as strings.
const EXACT_DIGITS: usize = 15;

pub fn write(out: &mut dyn Write, scene: &Scene, routes: &[Vec<Cell>]) -> io::Result<()> {
    let placement = scene.placement();
    write!(out, r#"{{"type": "FeatureCollection", "#)?;
    if let Some(code) = placement.epsg.filter(|&code| code != WGS_84) {
        let name = format!("urn:ogc:def:crs:EPSG::{code}");
        write!(out, r#""crs": {{"type": "name", "properties": {{"name": "{name}"}}}}, "#)?;
    }
    write!(out, r#""features": ["#)?;
    let longest = scene.route_number(routes.len().saturating_sub(1));
    let quote = if longest.len() > EXACT_DIGITS { "\"" } else { "" };
    for (index, route) in routes.iter().enumerate() {
        let mut points: Vec<_> = route.iter().map(|&cell| placement.centre(cell)).collect();
        // A line needs two positions, and a layer is easier to use with one kind of geometry.
        if let [only] = points[..] {
            points.push(only);
        }
        let (number, moves) = (scene.route_number(index), route.len().saturating_sub(1));
        writeln!(out, "{}", if index == 0 { "" } else { "," })?;
        write!(out, r#"{{"type": "Feature", "#)?;
        write!(out, r#""properties": {{"route": {quote}{number}{quote}, "moves": {moves}}}, "#)?;
        write!(out, r#""geometry": {{"type": "LineString", "coordinates": "#)?;
        serde_json::to_writer(&mut *out, &points)?;
        write!(out, "}}}}")?;
    }
    writeln!(out, "\n]}}")
}
