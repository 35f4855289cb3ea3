//! What stands under the map: the colour bar and the key.

use super::figure::{Align, Figure, Shape, Tiles};
use super::font::text_width;
use super::frame::Frame;
use super::markers::Marker;
use crate::colour::{Colour, FAINT_INK, INK};
use crate::scale::Scale;

enum Symbol {
    /// A square of one colour, or that runs from one to another.
    Patch(Colour, Colour),
    Line(Colour),
    Marker(Marker),
    None,
}

#[derive(Default)]
pub struct Legend {
    items: Vec<(Symbol, String)>,
}

impl Legend {
    pub fn swatch(&mut self, colour: Colour, label: &str) {
        self.ramp(colour, colour, label);
    }

    pub fn ramp(&mut self, from: Colour, to: Colour, label: &str) {
        self.items.push((Symbol::Patch(from, to), label.into()));
    }

    pub fn line(&mut self, colour: Colour, label: &str) {
        self.items.push((Symbol::Line(colour), label.into()));
    }

    pub fn marker(&mut self, marker: Marker, label: &str) {
        self.items.push((Symbol::Marker(marker), label.into()));
    }

    pub fn remark(&mut self, text: &str) {
        self.items.push((Symbol::None, text.into()));
    }

    /// Adds the key to the foot of `figure`, in as many lines as it needs.
    pub fn append(&self, figure: &mut Figure, frame: &Frame) {
        let em = frame.em;
        let (mut x, mut y) = (frame.left(), figure.height as f32 + em * 1.6);
        for (symbol, label) in &self.items {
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
}

/// Adds the labelled colour scale to the foot of `figure`.
pub fn append_colour_bar(figure: &mut Figure, frame: &Frame, scale: &Scale) {
    let (em, left) = (frame.em, frame.left());
    let top = (figure.height as f32 + em * 1.2).floor();
    let width = (frame.right() - left).clamp(em * 24.0, em * 34.0);
    bar(figure, (left, top), (width, em), Colour::heat);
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
    figure.shapes.push(Shape::Tiles(Tiles {
        corner,
        tile_size: (1, size.1 as u32),
        cols,
        colours,
    }));
    let (left, top) = (corner.0 as f32 - 0.5, corner.1 as f32 - 0.5);
    let (right, bottom) = (left + cols as f32 + 1.0, top + size.1 + 1.0);
    figure.outline((left, top), (right, bottom));
}
