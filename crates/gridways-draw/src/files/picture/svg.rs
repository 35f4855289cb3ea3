//! Writes a figure as SVG.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::figure::{Figure, Point, Shape, Tiles};
use super::{font, png};

pub fn write_svg(out: &mut dyn Write, figure: &Figure) -> io::Result<()> {
    let Figure { width, height, shapes } = figure;
    writeln!(
        out,
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' \
         width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         font-family='Noto Sans, Helvetica, Arial, sans-serif' \
         stroke-linecap='round' stroke-linejoin='round'>\n\
         <rect width='{width}' height='{height}' fill='white'/>"
    )?;
    shapes.iter().try_for_each(|shape| write_shape(out, shape))?;
    writeln!(out, "</svg>")
}

fn write_shape(out: &mut dyn Write, shape: &Shape) -> io::Result<()> {
    match shape {
        Shape::Tiles(tiles) => write_tiles(out, tiles),
        Shape::Line { points, colour, width, opacity } => writeln!(
            out,
            "<polyline fill='none' stroke='{colour}' stroke-width='{width:.1}' \
             stroke-opacity='{opacity:.2}' points='{}'/>",
            point_list(points)
        ),
        Shape::Disc { centre: (x, y), radius, colour } => {
            writeln!(out, "<circle cx='{x:.1}' cy='{y:.1}' r='{radius:.1}' fill='{colour}'/>")
        }
        Shape::Square { centre: (x, y), half, colour } => {
            let corners = [-half, *half].map(|side| [(x + side, y + side), (x - side, y + side)]);
            writeln!(out, "<polygon fill='{colour}' points='{}'/>", point_list(&corners.concat()))
        }
        Shape::Text { text, at: (x, y), align, size, colour } => {
            let anchor = ["start", "middle", "end"][*align as usize];
            writeln!(
                out,
                "<text x='{x:.1}' y='{:.1}' text-anchor='{anchor}' font-size='{size:.1}' \
                 fill='{colour}'>{}</text>",
                y + size * font::BASELINE_DROP,
                text.replace('&', "&amp;").replace('<', "&lt;")
            )
        }
    }
}

/// The image has its full size, since some viewers blur one that they enlarge.
fn write_tiles(out: &mut dyn Write, tiles: &Tiles) -> io::Result<()> {
    let ((x, y), (tile_width, tile_height)) = (tiles.corner, tiles.tile_size);
    let mut rgb =
        Vec::with_capacity(size_of_val(&tiles.colours[..]) * (tile_width * tile_height) as usize);
    for row in tiles.colours.chunks(tiles.cols) {
        let line: Vec<_> = row.iter().flat_map(|tile| tile.0.repeat(tile_width as usize)).collect();
        rgb.extend(line.repeat(tile_height as usize));
    }
    let width = tiles.cols as u32 * tile_width;
    let height = (tiles.colours.len() / tiles.cols) as u32 * tile_height;
    let mut image = Vec::new();
    png::encode(&mut image, width, height, &rgb)?;
    writeln!(
        out,
        "<image x='{x}' y='{y}' width='{width}' height='{height}' \
         style='image-rendering:pixelated' xlink:href='data:image/png;base64,{}'/>",
        STANDARD.encode(image)
    )
}

fn point_list(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}
