//! Paints a figure and writes it as PNG.

use std::io::{self, Write};

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use super::figure::{Figure, Point, Shape, Tiles};
use super::font;
use crate::colour::Colour;

pub fn write_png(out: &mut dyn Write, figure: &Figure) -> io::Result<()> {
    let mut canvas = Pixmap::new(figure.width, figure.height).ok_or(io::ErrorKind::OutOfMemory)?;
    canvas.fill(tiny_skia::Color::WHITE);
    for shape in &figure.shapes {
        paint_shape(&mut canvas, shape);
    }
    // Every pixel is opaque, so its fourth byte is dropped, in place.
    let (mut rgb, mut kept) = (canvas.take(), [true, true, true, false].into_iter().cycle());
    rgb.retain(|_| kept.next() == Some(true));
    encode(out, figure.width, figure.height, &rgb)
}

pub fn encode(out: &mut dyn Write, width: u32, height: u32, rgb: &[u8]) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb)?;
    Ok(writer.finish()?)
}

fn paint_shape(canvas: &mut Pixmap, shape: &Shape) {
    let (outline, colour) = match *shape {
        Shape::Tiles(ref tiles) => return paint_tiles(canvas, tiles),
        Shape::Line { ref points, colour, width, opacity } => {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
            if let Some(path) = through(points) {
                let paint = paint(colour, opacity);
                canvas.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
            }
            return;
        }
        Shape::Disc { centre: (x, y), radius, colour } => {
            (PathBuilder::from_circle(x, y, radius), colour)
        }
        Shape::Square { centre: (x, y), half, colour } => (
            Rect::from_ltrb(x - half, y - half, x + half, y + half).map(PathBuilder::from_rect),
            colour,
        ),
        Shape::Text { ref text, at: (x, y), align, size, colour } => {
            let left = x - font::text_width(text, size) * f32::from(align as u8) / 2.0;
            (font::outline(text, size, left, (y + size * font::BASELINE_DROP).round()), colour)
        }
    };
    if let Some(path) = outline {
        let paint = paint(colour, 1.0);
        canvas.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }
}

fn paint_tiles(canvas: &mut Pixmap, tiles: &Tiles) {
    let (left, top) = (tiles.corner.0 as usize, tiles.corner.1 as usize);
    let (width, height) = (tiles.tile_size.0 as usize, tiles.tile_size.1 as usize);
    let line_bytes = canvas.width() as usize * 4;
    let lines = canvas.data_mut().chunks_mut(line_bytes).skip(top);
    let rows = tiles.colours.chunks(tiles.cols).flat_map(|row| std::iter::repeat_n(row, height));
    for (line, row) in lines.zip(rows) {
        for (tile, colour) in line[left * 4..].chunks_mut(width * 4).zip(row) {
            tile.chunks_exact_mut(4).for_each(|pixel| pixel[..3].copy_from_slice(&colour.0));
        }
    }
}

fn through(points: &[Point]) -> Option<Path> {
    let (&(x, y), rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    path.finish()
}

fn paint(Colour([red, green, blue]): Colour, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0).round() as u8);
    paint
}
