//! A picture as a list of shapes, in pixels from its top left.

use crate::colour::{Colour, FAINT_INK};

pub type Point = (f32, f32);

pub struct Figure {
    pub width: u32,
    pub height: u32,
    /// From back to front, on white.
    pub shapes: Vec<Shape>,
}

/// Rows of colours, each of which covers a whole number of pixels.
pub struct Tiles {
    pub corner: (u32, u32),
    pub tile_size: (u32, u32),
    pub cols: usize,
    pub colours: Vec<Colour>,
}

/// A line has round ends and corners. A text's `at` is level with the middle of a digit.
pub enum Shape {
    Tiles(Tiles),
    Line { points: Vec<Point>, colour: Colour, width: f32, opacity: f32 },
    Disc { centre: Point, radius: f32, colour: Colour },
    Square { centre: Point, half: f32, colour: Colour },
    Text { text: String, at: Point, align: Align, size: f32, colour: Colour },
}

/// As a number, how many halves of a text lie left of its point.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Figure {
    pub fn line(&mut self, points: impl Into<Vec<Point>>, colour: Colour, width: f32) {
        self.faint_line(points, colour, width, 1.0);
    }

    pub fn faint_line(
        &mut self,
        via: impl Into<Vec<Point>>,
        colour: Colour,
        width: f32,
        opacity: f32,
    ) {
        self.shapes.push(Shape::Line { points: via.into(), colour, width, opacity });
    }

    pub fn outline(&mut self, (left, top): Point, (right, bottom): Point) {
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
        self.line(corners, FAINT_INK, 1.0);
    }

    pub fn text(&mut self, text: &str, at: Point, align: Align, size: f32, colour: Colour) {
        self.shapes.push(Shape::Text { text: text.into(), at, align, size, colour });
    }
}
