//! Where the map stands in a figure, with its title and its row and column numbers.

use gridways_core::{Cell, Grid, Result};

use super::figure::{Align, Figure, Point, Shape, Tiles};
use super::font::text_width;
use crate::Scene;
use crate::colour::{Colour, FAINT_INK, INK};
use crate::field::scale::round_step;
use crate::pooling::{Axis, Pooling};

/// Pixels along the map's longer side: it is enlarged towards the first and pooled under the second.
const USUAL_SIDE: usize = 900;
const LONGEST_SIDE: usize = 2400;
/// A thin map is stretched to about this many pixels across.
const THINNEST_SIDE: usize = 72;
/// A cell's side in pixels: the most, the most by stretching, and the least for a number or a rule.
const LARGEST_CELL: usize = 72;
const LARGEST_STRETCHED_CELL: usize = 24;
const SMALLEST_NUMBERED_CELL: f32 = 48.0;
const SMALLEST_RULED_CELL: f32 = 20.0;
const EMS_ALONG_THE_MAP: f32 = 58.0;
const SMALLEST_EM: f32 = 15.0;

pub struct Frame {
    pub pooling: Pooling,
    /// The size of ordinary text, which grows with the figure. Margins are measured in it.
    pub em: f32,
    corner: (u32, u32),
    tile_size: (u32, u32),
}

impl Frame {
    pub fn new(grid: &Grid) -> Self {
        let pooling = Pooling::whole(grid, LONGEST_SIDE, LONGEST_SIDE);
        let (rows, cols) = (pooling.rows.blocks(), pooling.cols.blocks());
        let longer = rows.max(cols);
        let square = USUAL_SIDE.div_ceil(longer).min(LARGEST_CELL);
        let tile = |blocks: usize| match blocks * square < THINNEST_SIDE / 2 {
            true => (THINNEST_SIDE / blocks).min(LARGEST_STRETCHED_CELL).max(square) as u32,
            false => square as u32,
        };
        let em = ((longer * square) as f32 / EMS_ALONG_THE_MAP).max(SMALLEST_EM).round();
        let left = text_width(&grid.rows().to_string(), em * 0.85) + em * 1.8;
        let corner = (left as u32, (em * 4.8) as u32);
        Self { pooling, em, corner, tile_size: (tile(cols), tile(rows)) }
    }

    /// Refuses a picture that would not fit in memory beside `held` bytes.
    pub fn require_memory(&self, scene: &Scene, held: usize) -> Result<()> {
        const PIXEL_BYTES: f32 = 4.0;
        // Generous margins, for a long title and a key of several lines.
        let (width, height) =
            (self.right().max(self.em * 40.0) + self.em * 2.0, self.bottom() + self.em * 12.0);
        let bytes = held
            + self.pooling.len() * size_of::<Colour>()
            + (width * height * PIXEL_BYTES) as usize;
        scene.routes.limits().require_memory(bytes as u128, "the picture")
    }

    pub fn left(&self) -> f32 {
        self.corner.0 as f32
    }

    pub fn right(&self) -> f32 {
        self.left() + self.pooling.cols.blocks() as f32 * self.tile_size.0 as f32
    }

    fn top(&self) -> f32 {
        self.corner.1 as f32
    }

    pub fn bottom(&self) -> f32 {
        self.top() + self.pooling.rows.blocks() as f32 * self.tile_size.1 as f32
    }

    pub fn area(&self) -> f32 {
        (self.right() - self.left()) * (self.bottom() - self.top())
    }

    /// The width and height of one cell.
    fn pitch(&self) -> Point {
        let along = |tile: u32, axis: &Axis| tile as f32 / axis.block as f32;
        (along(self.tile_size.0, &self.pooling.cols), along(self.tile_size.1, &self.pooling.rows))
    }

    /// The shorter side of one cell.
    pub fn cell_size(&self) -> f32 {
        self.pitch().0.min(self.pitch().1)
    }

    /// Whether a cell has room for a number.
    pub fn is_roomy(&self) -> bool {
        self.cell_size() >= SMALLEST_NUMBERED_CELL
    }

    pub fn centre(&self, cell: Cell) -> Point {
        let (width, height) = self.pitch();
        (
            self.left() + (cell.col as f32 + 0.5) * width,
            self.top() + (cell.row as f32 + 0.5) * height,
        )
    }

    /// The top left of a block.
    pub fn corner_of(&self, (row, col): (usize, usize)) -> Point {
        let (width, height) = (self.tile_size.0 as f32, self.tile_size.1 as f32);
        (self.left() + col as f32 * width, self.top() + row as f32 * height)
    }

    /// A figure of the map with one colour for each block. It ends at the map's lower edge.
    pub fn figure(&self, title: &str, blocks: impl Iterator<Item = Colour>) -> Figure {
        let mut colours = Vec::with_capacity(self.pooling.len());
        colours.extend(blocks);
        let (em, title_size) = (self.em, self.em * 1.25);
        let right = self.right().max(self.left() + text_width(title, title_size).max(em * 24.0));
        let (corner, tile_size, cols) = (self.corner, self.tile_size, self.pooling.cols.blocks());
        let mut figure = Figure {
            width: (right + em * 1.8) as u32,
            height: self.bottom() as u32,
            shapes: vec![Shape::Tiles(Tiles { corner, tile_size, cols, colours })],
        };
        figure.text(title, (self.left(), em * 1.7), Align::Left, title_size, INK);
        self.rule(&mut figure);
        self.number(&mut figure);
        figure
    }

    /// The border, and lines between cells that are large enough.
    fn rule(&self, figure: &mut Figure) {
        let (left, right) = (self.left() - 0.5, self.right() + 0.5);
        let (top, bottom) = (self.top() - 0.5, self.bottom() + 0.5);
        if self.cell_size() >= SMALLEST_RULED_CELL {
            let (width, height) = self.pitch();
            let xs = (1..self.pooling.cols.blocks()).map(|col| left + col as f32 * width);
            let ys = (1..self.pooling.rows.blocks()).map(|row| top + row as f32 * height);
            xs.for_each(|x| figure.faint_line([(x, top), (x, bottom)], INK, 1.0, 0.12));
            ys.for_each(|y| figure.faint_line([(left, y), (right, y)], INK, 1.0, 0.12));
        }
        figure.outline((left, top), (right, bottom));
    }

    fn number(&self, figure: &mut Figure) {
        let (size, tick) = (self.em * 0.85, self.em * 0.3);
        let (left, top) = (self.left() - 0.5, self.top() - 0.5);
        let (rows, cols) = (self.pooling.rows.cells.len(), self.pooling.cols.cells.len());
        let widest = text_width(&cols.to_string(), size);
        for number in round_numbers(cols, (widest + size * 2.0) / self.pitch().0) {
            let x = self.centre(Cell::new(0, number - 1)).0.floor() + 0.5;
            figure.line([(x, top - tick), (x, top)], FAINT_INK, 1.0);
            figure.text(&number.to_string(), (x, top - self.em), Align::Centre, size, FAINT_INK);
        }
        for number in round_numbers(rows, size * 3.0 / self.pitch().1) {
            let y = self.centre(Cell::new(number - 1, 0)).1.floor() + 0.5;
            figure.line([(left - tick, y), (left, y)], FAINT_INK, 1.0);
            figure.text(&number.to_string(), (left - tick * 2.0, y), Align::Right, size, FAINT_INK);
        }
    }
}

/// 1, then round numbers up to `last` that are at least `gap` apart; or if none fits, `last`.
fn round_numbers(last: usize, gap: f32) -> impl Iterator<Item = usize> {
    let step = (round_step(f64::from(gap).max(1.0)).round() as usize).min(last);
    std::iter::once(1).chain((step..=last).step_by(step).filter(|&number| number > 1))
}
