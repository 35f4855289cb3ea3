//! The figure of a field.

use gridways_core::{Cell, Result};

use super::figure::{Align, Figure};
use super::font::text_width;
use super::frame::Frame;
use super::ground::Ground;
use super::legend::{Legend, Symbol, append_colour_bar, append_key};
use super::markers::Markers;
use crate::colour::{Colour, FLOOR};
use crate::field::shading::Shading;
use crate::field::text::briefly;
use crate::{Field, Quantity};

pub fn of_field(field: &Field) -> Result<Figure> {
    let (scene, grid) = (&field.scene, field.scene.grid());
    let frame = Frame::new(grid);
    let (pooling, mut legend) = (&frame.pooling, Legend::default());
    frame.require_memory(scene, field.numbers.bytes() + pooling.len() * size_of::<f64>())?;
    let (ground, shading) = (Ground::new(scene, pooling), Shading::new(field, pooling));
    let blocks = || pooling.blocks().zip(shading.strengths());

    let colours =
        blocks().map(|(block, strength)| ground.colour(block, strength.map(Colour::heat)));
    let mut figure = frame.figure(&field.title(), colours);
    if frame.is_roomy() {
        let digits = if field.quantity == Quantity::Share { 2 } else { 3 };
        for ((block, strength), value) in blocks().zip(field.numbers.iter()) {
            let Some(ink) = strength.map(|at| Colour::heat(at).contrasting()) else { continue };
            let (label, side) = (briefly(value, digits), frame.cell_size());
            let size = (side * 0.23).min(side * 0.9 / text_width(&label, 1.0));
            figure.text(&label, frame.centre(Cell::from(block)), Align::Centre, size, ink);
        }
    }

    let is_used = |cell| pooling.index_of(cell).is_some_and(|block| shading.is_coloured(block));
    let markers =
        Markers { scene, frame: &frame, ends: field.ends(), in_corners: frame.is_roomy() };
    markers.draw(&mut figure, &mut legend, is_used, is_used);
    ground.describe(&mut legend);
    let is_blank = |(block, strength): (_, Option<f64>)| {
        strength.is_none() && pooling.wall_share(grid, block) < 1.0
    };
    if scene.value_name().is_none() && blocks().any(is_blank) {
        legend.push((Symbol::Patch(FLOOR, FLOOR), field.blank().into()));
    }
    append_colour_bar(&mut figure, &frame, &shading.scale, &field.unit());
    append_key(&mut figure, &frame, &legend);
    Ok(figure)
}
