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

pub enum Shape {
    Tiles(Tiles),
    /// With round ends and corners.
    Line {
        points: Vec<Point>,
        colour: Colour,
        width: f32,
        opacity: f32,
    },
    Disc {
        centre: Point,
        radius: f32,
        colour: Colour,
    },
    Polygon {
        corners: Vec<Point>,
        colour: Colour,
    },
    /// `at` is level with the middle of a digit.
    Text {
        text: String,
        at: Point,
        align: Align,
        size: f32,
        colour: Colour,
    },
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Figure {
    pub fn line(&mut self, points: impl Into<Vec<Point>>, colour: Colour, width: f32) {
        self.shapes.push(Shape::Line { points: points.into(), colour, width, opacity: 1.0 });
    }

    pub fn outline(&mut self, (left, top): Point, (right, bottom): Point) {
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
        self.line(corners, FAINT_INK, 1.0);
    }

    pub fn square(&mut self, (x, y): Point, half: f32, colour: Colour) {
        let (left, right, top, bottom) = (x - half, x + half, y - half, y + half);
        let corners = vec![(left, top), (right, top), (right, bottom), (left, bottom)];
        self.shapes.push(Shape::Polygon { corners, colour });
    }

    pub fn text(&mut self, text: &str, at: Point, align: Align, size: f32, colour: Colour) {
        self.shapes.push(Shape::Text { text: text.into(), at, align, size, colour });
    }
}
