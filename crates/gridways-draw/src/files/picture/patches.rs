//! The outline of starts or goals that lie together, where a marker on each would hide them all.

use gridways_core::Cell;

use super::figure::{Figure, Point};
use super::frame::Frame;
use crate::colour::{Colour, PAPER};

/// More cells than this take too long to go through.
const MOST_CELLS: usize = 8_000_000;
/// Fewer blocks than this are better shown by a marker.
const FEWEST_BLOCKS: usize = 13;
/// A line of blocks has 2 sides of outline for each, and scattered ones have 4.
const MOST_SIDES_A_BLOCK: f32 = 1.5;
/// The share of the map that an outline may hide.
const MOST_COVER: f32 = 0.03;
/// In ems.
const WIDTH: f32 = 0.2;

pub struct Outline(Vec<[Point; 2]>);

impl Outline {
    /// `None` unless `cells` form solid patches that leave most of the map free.
    pub fn of(frame: &Frame, mut cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let pooling = &frame.pooling;
        let (rows, cols) = (pooling.rows.blocks(), pooling.cols.blocks());
        let mut inside = vec![false; pooling.len()];
        for cell in cells.by_ref().take(MOST_CELLS) {
            inside[pooling.index_of(cell)?] = true;
        }
        let blocks = inside.iter().filter(|&&is| is).count();
        if cells.next().is_some() || !(FEWEST_BLOCKS..=pooling.len() / 2).contains(&blocks) {
            return None;
        }
        // A step off the top or the left wraps round to a block that is not there.
        let holds =
            |(row, col): (usize, usize)| row < rows && col < cols && inside[row * cols + col];
        let sides = pooling.blocks().filter(|&block| holds(block)).flat_map(|(row, col)| {
            let (below, right) = (row + 1, col + 1);
            [
                ((row.wrapping_sub(1), col), [(row, col), (row, right)]),
                ((below, col), [(below, col), (below, right)]),
                ((row, col.wrapping_sub(1)), [(row, col), (below, col)]),
                ((row, right), [(row, right), (below, right)]),
            ]
        });
        let block_side = (frame.area() / pooling.len() as f32).sqrt();
        let affordable = frame.area() * MOST_COVER / (block_side * frame.em * WIDTH);
        let most = affordable.min(blocks as f32 * MOST_SIDES_A_BLOCK) as usize;
        let outer = sides.filter(|&(beyond, _)| !holds(beyond)).take(most + 1);
        let outer: Vec<_> = outer.map(|(_, ends)| ends.map(|end| frame.corner_of(end))).collect();
        (outer.len() <= most).then_some(Self(outer))
    }

    pub fn draw(&self, figure: &mut Figure, frame: &Frame, colour: Colour) {
        for (colour, width) in [(PAPER, 1.8 * WIDTH), (colour, WIDTH)] {
            self.0.iter().for_each(|&side| figure.line(side, colour, frame.em * width));
        }
    }
}
