//! The planes of some rows and some slanted layers, turned so that each layer's bytes lie together.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use super::painter::{Painter, RUN};
use super::scheme::{Scheme, overlap};
use crate::Result;
use crate::engine::wavefront::Slant;

/// The side of the squares that are turned in registers.
const SQUARE: usize = 16;
/// So many rows are painted before they are turned, to write whole cache lines.
const GROUP: usize = 64;
/// Keeps the rows of a square out of each other's cache sets.
const PADDING: usize = 64;

pub(super) struct Tile<'a> {
    painter: Painter<'a>,
    slant: Slant,
    level: Level,
    planes: usize,
    /// A multiple of `GROUP`.
    rows: usize,
    /// By row of a group, plane and layer.
    painted: Vec<u8>,
    /// By layer, plane and row.
    turned: Vec<u8>,
}

impl<'a> Tile<'a> {
    pub const MOST_LAYERS: usize = RUN;

    pub fn new(scheme: &'a Scheme<'a>, slant: Slant, level: Level, rows: usize) -> Self {
        let (painter, planes) = (Painter::new(scheme, &[], level), scheme.planes);
        Self { painter, slant, level, planes, rows, painted: Vec::new(), turned: Vec::new() }
    }

    pub fn bytes(planes: usize, rows: usize) -> u128 {
        (planes * (RUN + PADDING)) as u128 * (rows + GROUP) as u128
    }

    /// Fills it from the mirrored row `top` down. Returns the bits of the starts and goals that it holds.
    pub fn fill(&mut self, top: usize, layers: Range<usize>) -> Result<u8> {
        let length = layers.len().next_multiple_of(SQUARE);
        let (stride, layer_bytes) = (length + PADDING, self.planes * self.rows);
        self.painted.resize(GROUP * self.planes * stride, 0);
        self.turned.resize(length * layer_bytes, 0);
        self.painter.ends_seen = 0;
        for first in (0..self.rows).step_by(GROUP) {
            for row in 0..GROUP {
                self.paint(top + first + row, &layers, row * self.planes * stride, stride)?;
            }
            for plane in 0..self.planes {
                let from = (&self.painted[plane * stride..], self.planes * stride);
                let onto = (&mut self.turned[plane * self.rows + first..], layer_bytes);
                dispatch!(self.level, simd => turn(simd, from, onto, length));
            }
        }
        Ok(self.painter.ends_seen)
    }

    /// The bytes of each of these layers, which count from the tile's first.
    pub fn layers(&self, layers: Range<usize>) -> std::slice::ChunksExact<'_, u8> {
        let layer_bytes = self.planes * self.rows;
        self.turned[layers.start * layer_bytes..layers.end * layer_bytes].chunks_exact(layer_bytes)
    }

    fn paint(&mut self, row: usize, layers: &Range<usize>, at: usize, stride: usize) -> Result<()> {
        let (slant, planes) = (self.slant, &mut self.painted[at..][..self.planes * stride]);
        let first = slant.skew * row;
        let held = overlap(layers, &(first..first + slant.cols));
        if row >= slant.rows || held.is_empty() {
            planes.fill(0);
            return Ok(());
        }
        let cols = slant.cols(held.start - first..held.end - first);
        let bytes = held.start - layers.start..held.end - layers.start;
        self.painter.paint(slant.row(row), cols, &mut planes[bytes.start..], stride)?;
        for plane in planes.chunks_exact_mut(stride) {
            plane[..bytes.start].fill(0);
            plane[bytes.end..layers.len()].fill(0);
            if slant.mirrors_cols {
                dispatch!(self.level, _ => plane[bytes.clone()].reverse());
            }
        }
        Ok(())
    }
}

/// Transposes a group of rows of `length` bytes. Each side comes with the distance between its rows.
#[inline(always)]
fn turn<S: Simd>(simd: S, from: (&[u8], usize), onto: (&mut [u8], usize), length: usize) {
    for col in (0..length).step_by(SQUARE) {
        for row in (0..GROUP).step_by(SQUARE) {
            let mut square = [u8x16::splat(simd, 0); SQUARE];
            for (at, line) in square.iter_mut().enumerate() {
                *line = u8x16::from_slice(simd, &from.0[(row + at) * from.1 + col..][..SQUARE]);
            }
            // Each perfect shuffle turns one bit of a byte's row into one of its column.
            for _ in 0..SQUARE.ilog2() {
                let before = square;
                for at in 0..SQUARE / 2 {
                    (square[2 * at], square[2 * at + 1]) =
                        before[at].interleave(before[at + SQUARE / 2]);
                }
            }
            for (at, line) in square.iter().enumerate() {
                line.store_slice(&mut onto.0[(col + at) * onto.1 + row..][..SQUARE]);
            }
        }
    }
}
