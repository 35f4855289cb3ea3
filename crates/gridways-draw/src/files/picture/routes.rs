//! The figure of some routes.

use std::collections::HashSet;

use gridways_core::{Cell, Result};

use super::figure::{Align, Figure, Point, Shape};
use super::font::text_width;
use super::frame::Frame;
use super::ground::Ground;
use super::legend::{Legend, Symbol, append_key};
use super::markers::Markers;
use super::title;
use crate::Scene;
use crate::colour::{Colour, INK, PAPER};
use crate::words::elided;

/// More routes than this share the first colour, and are translucent so that busy stretches show.
const COLOURS: [u32; 10] = [
    0xc8283c, 0x6a3d9a, 0xf08c00, 0x008b8b, 0x1f2630, 0xe060b0, 0x7a9a01, 0x8c564b, 0x2b4acb,
    0x40b8e0,
];
const MOST_DIGITS: usize = 12;

pub fn of_routes(scene: &Scene, routes: &[Vec<Cell>]) -> Result<Figure> {
    let frame = Frame::new(scene.grid());
    let cell_bytes = size_of::<Cell>() + size_of::<Point>();
    let bytes = routes.iter().map(|route| size_of::<Shape>() + route.len() * cell_bytes);
    frame.require_memory(scene, bytes.sum())?;
    let (ground, mut legend) = (Ground::new(scene, &frame.pooling), Legend::default());
    let colours = frame.pooling.blocks().map(|block| ground.colour(block, None));
    let mut figure = frame.figure(&title::of_routes(scene, routes), colours);
    let number = |index| elided(&scene.route_number(index), MOST_DIGITS);
    if routes.len() <= COLOURS.len() {
        draw_apart(&mut figure, &frame, routes);
        if routes.len() > 1 || scene.skipped.is_some() {
            for (index, &colour) in COLOURS[..routes.len()].iter().enumerate() {
                legend.push((Symbol::Line(Colour::hex(colour)), number(index)));
            }
        }
    } else {
        draw_together(&mut figure, &frame, routes);
        if scene.skipped.is_some() {
            let span = format!("{} to {}", number(0), number(routes.len() - 1));
            legend.push((Symbol::Line(Colour::hex(COLOURS[0])), span));
        }
    }
    if frame.is_roomy() {
        write_values(&mut figure, &frame, scene);
    }
    let firsts: HashSet<_> = routes.iter().filter_map(|route| route.first()).collect();
    let lasts: HashSet<_> = routes.iter().filter_map(|route| route.last()).collect();
    let markers = Markers { scene, frame: &frame, ends: [true; 2], in_corners: false };
    markers.draw(&mut figure, &mut legend, |c| firsts.contains(&c), |c| lasts.contains(&c));
    ground.describe(&mut legend);
    append_key(&mut figure, &frame, &legend);
    Ok(figure)
}

/// Gives each route its own colour, and its own lane where the cells have room.
fn draw_apart(figure: &mut Figure, frame: &Frame, routes: &[Vec<Cell>]) {
    let (cell, count) = (frame.cell_size(), routes.len() as f32);
    let width = (cell * 0.4 / count).clamp(frame.em / 7.0, frame.em / 3.0);
    let lane = (cell * 0.5 / count).min(width * 1.3);
    let mut lines = Vec::new();
    for (index, (route, colour)) in routes.iter().zip(COLOURS.map(Colour::hex)).enumerate() {
        let shift = (index as f32 - (count - 1.0) / 2.0) * lane;
        lines.push((beside(&corners(frame, route), shift), colour));
    }
    for (points, _) in &lines {
        figure.faint_line(points.clone(), PAPER, width + frame.em / 7.0, 0.7);
    }
    lines.into_iter().for_each(|(points, colour)| figure.line(points, colour, width));
}

fn draw_together(figure: &mut Figure, frame: &Frame, routes: &[Vec<Cell>]) {
    let width = (frame.cell_size() * 0.2).clamp(frame.em / 10.0, frame.em / 3.0);
    let opacity = (1.6 / (routes.len() as f32).sqrt()).max(0.05);
    for route in routes {
        figure.faint_line(corners(frame, route), Colour::hex(COLOURS[0]), width, opacity);
    }
}

/// The line that runs `distance` to the right of the one through `points`.
fn beside(points: &[Point], distance: f32) -> Vec<Point> {
    let normal = |pair: &[Point]| {
        let (across, down) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
        let length = across.hypot(down).max(f32::MIN_POSITIVE);
        (-down / length, across / length)
    };
    let normals: Vec<Point> = points.windows(2).map(normal).collect();
    let moved = |(index, &(x, y)): (usize, &Point)| {
        let (a, b) = (normals[index.saturating_sub(1)], normals[index.min(normals.len() - 1)]);
        // A turn of over 135° would put the corner far away.
        let reach = distance / (1.0 + a.0 * b.0 + a.1 * b.1).max(0.25);
        (x + (a.0 + b.0) * reach, y + (a.1 + b.1) * reach)
    };
    points.iter().enumerate().map(moved).collect()
}

/// The route's two ends, and the cells between them where it turns.
fn corners(frame: &Frame, route: &[Cell]) -> Vec<Point> {
    let turns = route.windows(3).filter(|run| {
        run[0].row + run[2].row != 2 * run[1].row || run[0].col + run[2].col != 2 * run[1].col
    });
    let cells = route.first().into_iter().chain(turns.map(|run| &run[1])).chain(route.last());
    cells.map(|&cell| frame.centre(cell)).collect()
}

/// Puts each height or cost in a corner of its cell, on a patch in case a line passes there.
fn write_values(figure: &mut Figure, frame: &Frame, scene: &Scene) {
    let side = frame.cell_size();
    for cell in frame.pooling.blocks().map(Cell::from) {
        let Some(label) = scene.value(cell).map(|value| value.to_string()) else { continue };
        let (x, y) = frame.centre(cell);
        let size = (side * 0.19).min(side * 0.84 / text_width(&label, 1.0));
        let (left, middle) = (x - side * 0.42, y - side * 0.34);
        let ends = [left + size * 0.3, left + text_width(&label, size) - size * 0.3];
        figure.faint_line(ends.map(|x| (x, middle)), PAPER, size * 1.15, 0.75);
        figure.text(&label, (left, middle), Align::Left, size, INK);
    }
}
