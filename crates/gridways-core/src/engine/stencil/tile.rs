//! The planes of some rows and some slanted layers, turned so that each layer's bytes lie together.

use std::ops::Range;
use std::slice::{ChunksExact, ChunksExactMut};

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use super::painter::{Painter, RUN};
use super::scheme::{Scheme, overlap};
use crate::Result;
use crate::engine::wavefront::Slant;

/// The side of the squares that are turned in registers.
const SQUARE: usize = 16;
/// So many rows are painted before they are turned, to write whole cache lines.
const GROUP: usize = 64;
/// A painted row. Its spare bytes keep the rows of a square out of each other's cache sets.
const LINE: usize = RUN + 64;

type Painted = [[u8; LINE]; GROUP];

pub(super) struct Tile<'a> {
    painter: Painter<'a>,
    slant: Slant,
    level: Level,
    planes: usize,
    /// A multiple of `GROUP`.
    rows: usize,
    /// For each plane, by row of a group and layer.
    painted: Vec<u8>,
    /// By layer, plane and row.
    turned: Vec<u8>,
}

impl<'a> Tile<'a> {
    pub const MOST_LAYERS: usize = RUN;

    pub fn new(scheme: &'a Scheme<'a>, slant: Slant, level: Level, rows: usize) -> Self {
        let (painter, planes) = (Painter::new(scheme, &[], level), scheme.planes);
        Self {
            painter,
            slant,
            level,
            planes,
            rows,
            painted: vec![0; planes * size_of::<Painted>()],
            turned: Vec::new(),
        }
    }

    pub fn bytes(planes: usize, rows: usize) -> u128 {
        (planes * LINE) as u128 * (rows + GROUP) as u128
    }

    /// Fills it from the mirrored row `top` down. Returns the bits of the starts and goals that it holds.
    pub fn fill(&mut self, top: usize, layers: Range<usize>) -> Result<u8> {
        let length = layers.len().next_multiple_of(SQUARE);
        let layer_bytes = self.planes * self.rows;
        self.turned.resize(length * layer_bytes, 0);
        self.painter.ends_seen = 0;
        for first in (0..self.rows).step_by(GROUP) {
            for row in 0..GROUP {
                self.paint(top + first + row, &layers, row * LINE)?;
            }
            for (plane, painted) in self.painted.as_chunks().0.as_chunks().0.iter().enumerate() {
                let layers = self.turned.chunks_exact_mut(layer_bytes);
                dispatch!(self.level, simd => turn(simd, painted, layers, plane * self.rows + first));
            }
        }
        Ok(self.painter.ends_seen)
    }

    /// The bytes of each of these layers, which count from the tile's first.
    pub fn layers(&self, layers: Range<usize>) -> ChunksExact<'_, u8> {
        let layer_bytes = self.planes * self.rows;
        self.turned[layers.start * layer_bytes..layers.end * layer_bytes].chunks_exact(layer_bytes)
    }

    /// Paints the line at `at` in each plane.
    fn paint(&mut self, row: usize, layers: &Range<usize>, at: usize) -> Result<()> {
        let (slant, first) = (self.slant, self.slant.skew * row);
        let held = overlap(layers, &(first..first + slant.cols));
        let mut bytes = 0..0;
        if row < slant.rows && !held.is_empty() {
            let cols = slant.cols(held.start - first..held.end - first);
            bytes = held.start - layers.start..held.end - layers.start;
            let planes = &mut self.painted[at + bytes.start..];
            if row + 1 < slant.rows {
                self.painter.foresee(slant.row(row + 1), cols.clone());
            }
            self.painter.paint(slant.row(row), cols, planes, size_of::<Painted>())?;
        }
        for line in self.painted[at..].chunks_mut(size_of::<Painted>()) {
            line[..bytes.start].fill(0);
            line[bytes.end..layers.len()].fill(0);
            if slant.mirrors_cols {
                dispatch!(self.level, _ => line[bytes.clone()].reverse());
            }
        }
        Ok(())
    }
}

/// Writes each column of `painted` into one of `layers`, from `first` on. They are whole squares.
#[inline(always)]
fn turn<S: Simd>(simd: S, painted: &Painted, mut layers: ChunksExactMut<u8>, first: usize) {
    for col in (0..RUN.min(layers.len())).step_by(SQUARE) {
        let mut columns = [[[0; SQUARE]; GROUP / SQUARE]; SQUARE];
        for (part, rows) in painted.as_chunks::<SQUARE>().0.iter().enumerate() {
            let mut square = [u8x16::splat(simd, 0); SQUARE];
            for (line, row) in square.iter_mut().zip(rows) {
                *line = u8x16::from_slice(simd, &row[col..col + SQUARE]);
            }
            // Each perfect shuffle turns one bit of a byte's row into one of its column.
            for _ in 0..SQUARE.ilog2() {
                let before = square;
                for at in 0..SQUARE / 2 {
                    (square[2 * at], square[2 * at + 1]) =
                        before[at].interleave(before[at + SQUARE / 2]);
                }
            }
            for (column, line) in columns.iter_mut().zip(square) {
                line.store_slice(&mut column[part]);
            }
        }
        for (column, layer) in columns.iter().zip(&mut layers) {
            layer[first..first + GROUP].copy_from_slice(column.as_flattened());
        }
    }
}
