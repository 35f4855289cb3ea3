//! What stands under the map: the colour bar and the key.

use super::figure::{Align, Figure, Point, Shape, Tiles};
use super::font::text_width;
use super::frame::Frame;
use crate::colour::{Colour, FAINT_INK, GOAL, INK, PAPER, START};
use crate::field::scale::Scale;

pub type Legend = Vec<(Symbol, String)>;

pub enum Symbol {
    /// A square of one colour, or that runs from one to another.
    Patch(Colour, Colour),
    Line(Colour),
    Marker(Marker),
    None,
}

#[derive(Clone, Copy)]
pub enum Marker {
    Start,
    Goal,
    Checkpoint,
}

impl Marker {
    pub fn draw(self, figure: &mut Figure, centre: Point, radius: f32) {
        /// Crowded markers are small, and their white rims would cover each other.
        const SMALLEST_RIMMED: f32 = 5.0;
        // Each layer is a share of the radius and a colour.
        let layers: &[_] = match (self, radius >= SMALLEST_RIMMED) {
            (Self::Start, true) => &[(1.0, PAPER), (0.78, START)],
            (Self::Start, false) => &[(0.7, START)],
            (Self::Goal, true) => &[(0.92, PAPER), (0.7, GOAL)],
            (Self::Goal, false) => &[(0.6, GOAL)],
            (Self::Checkpoint, _) => &[(1.0, INK), (0.84, PAPER)],
        };
        figure.shapes.extend(layers.iter().map(|&(share, colour)| match self {
            Self::Goal => Shape::Square { centre, half: radius * share, colour },
            _ => Shape::Disc { centre, radius: radius * share, colour },
        }));
    }
}

/// Adds the key to the foot of `figure`, in as many lines as it needs.
pub fn append_key(figure: &mut Figure, frame: &Frame, legend: &Legend) {
    let em = frame.em;
    let (mut x, mut y) = (frame.left(), figure.height as f32 + em * 1.6);
    for (symbol, label) in legend {
        let indent = if matches!(symbol, Symbol::None) { 0.0 } else { em * 1.5 };
        let width = indent + text_width(label, em * 0.9);
        if x > frame.left() && x + width > figure.width as f32 - em {
            (x, y) = (frame.left(), y + em * 1.7);
        }
        match *symbol {
            Symbol::Patch(from, to) => {
                bar(figure, (x, y - em / 2.0), (em, em), |level| from.towards(to, level));
            }
            Symbol::Line(colour) => figure.line([(x, y), (x + em, y)], colour, em / 4.0),
            Symbol::Marker(marker) => marker.draw(figure, (x + em / 2.0, y), em * 0.55),
            Symbol::None => {}
        }
        figure.text(label, (x + indent, y), Align::Left, em * 0.9, INK);
        x += width + em * 1.5;
    }
    figure.height = (y + em * 1.6) as u32;
}

/// Adds the labelled colour scale to the foot of `figure`.
pub fn append_colour_bar(figure: &mut Figure, frame: &Frame, scale: &Scale, unit: &str) {
    let (em, left) = (frame.em, frame.left());
    let top = (figure.height as f32 + em * 2.4).floor();
    figure.text(
        &format!("{unit}{}", scale.remark()),
        (left, top - em * 0.9),
        Align::Left,
        em * 0.9,
        INK,
    );
    let width = (frame.right() - left).clamp(em * 24.0, em * 34.0);
    bar(figure, (left, top), (width, em), |level| Colour::heat(scale.strength(level)));
    for (level, label) in scale.ticks() {
        let x = (left + level as f32 * (width + 1.0)).floor() - 0.5;
        figure.line([(x, top + em + 0.5), (x, top + em * 1.3)], FAINT_INK, 1.0);
        let inside = x.max(text_width(&label, em * 0.85) / 2.0 + em / 2.0);
        figure.text(&label, (inside, top + em * 2.0), Align::Centre, em * 0.85, INK);
    }
    figure.height = (top + em * 2.4) as u32;
}

/// An outlined box whose colour changes from level 0 on the left to level 1 on the right.
fn bar(figure: &mut Figure, corner: (f32, f32), size: (f32, f32), colour: impl Fn(f64) -> Colour) {
    let (corner, cols) = ((corner.0 as u32, corner.1 as u32), size.0 as usize);
    let colours = (0..cols).map(|col| colour(col as f64 / (cols - 1) as f64)).collect();
    let tile_size = (1, size.1 as u32);
    figure.shapes.push(Shape::Tiles(Tiles { corner, tile_size, cols, colours }));
    let (left, top) = (corner.0 as f32 - 0.5, corner.1 as f32 - 0.5);
    let (right, bottom) = (left + cols as f32 + 1.0, top + size.1 + 1.0);
    figure.outline((left, top), (right, bottom));
}
