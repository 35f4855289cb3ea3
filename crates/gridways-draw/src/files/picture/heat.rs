//! The figure of a heat map.

use gridways_core::Cell;

use super::figure::{Align, Figure};
use super::frame::Frame;
use super::ground::Ground;
use super::legend::{Legend, Symbol, append_colour_bar, append_key};
use super::markers::Markers;
use crate::Scene;
use crate::colour::{Colour, FLOOR};
use crate::scale::{Scale, short};

pub fn of_heat(scene: &Scene, heat: &[f64], log: bool) -> Figure {
    let (grid, scale) = (scene.grid(), Scale::new(heat, log));
    let frame = Frame::new(grid);
    let (pooling, mut legend) = (&frame.pooling, Legend::default());
    let ground = Ground::new(scene, pooling);
    let heat_of = |cell: Cell| heat[cell.row * grid.cols() + cell.col];
    let colour_of = |value: f64| Colour::heat(scale.level(value));

    let colour_block = |block| {
        let value = pooling.hottest(grid, heat, block);
        ground.colour(block, (value > 0.0).then(|| colour_of(value)))
    };
    let title = scene.heat_title() + if log { " (log scale)" } else { "" };
    let mut figure = frame.figure(&title, pooling.blocks().map(colour_block).collect());
    if frame.is_roomy() {
        let cells = pooling.blocks().map(Cell::from);
        for (cell, &value) in cells.zip(heat).filter(|&(_, &value)| value > 0.0) {
            let (size, ink) = (frame.cell_size() * 0.23, colour_of(value).contrasting());
            figure.text(&short(value, 2), frame.centre(cell), Align::Centre, size, ink);
        }
    }

    let is_visited = |cell| heat_of(cell) > 0.0;
    let markers = Markers { scene, frame: &frame, in_corners: frame.is_roomy() };
    markers.draw(&mut figure, &mut legend, is_visited, is_visited);
    ground.describe(&mut legend);
    let unvisited = heat.iter().filter(|&&value| value == 0.0).count() as u64;
    if scene.value_name().is_none() && unvisited > grid.wall_count() {
        // On a large map, a share can be too small for a float and still not be 0.
        let underflows = heat.iter().any(|&value| value > 0.0 && value < 1e-300);
        let label = if underflows { "under 1e-323" } else { "no route" };
        legend.push((Symbol::Patch(FLOOR, FLOOR), label.into()));
    }
    append_colour_bar(&mut figure, &frame, &scale);
    append_key(&mut figure, &frame, &legend);
    figure
}
