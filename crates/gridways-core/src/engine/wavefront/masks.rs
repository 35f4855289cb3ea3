//! Turns the walls, stored row by row, into bit masks stored layer by layer.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use super::slant::Slant;
use crate::plan::{Lattice, Places};
use crate::{Cell, Offset};

/// Masks are made for this many layers at a time: one for each bit of a `u64x8`.
pub(super) const TILE: usize = 512;

/// A set of open cells.
#[derive(PartialEq, Eq)]
pub(super) enum Mask {
    /// Those around which these cells are open.
    Room(Vec<Offset>),
    /// The starts on which the piece has room.
    Starts,
    /// The goals, and perhaps the cells from which a state has no move.
    Goals { dead_ends_of: Option<usize> },
}

/// A tile's worth of the cells of one row of the map, from column `first` on.
#[derive(Clone, Copy)]
struct Stretch<'a, S> {
    simd: S,
    lattice: Lattice<'a>,
    row: usize,
    first: i64,
}

impl<S: Simd> Stretch<'_, S> {
    #[inline(always)]
    fn within(self, mask: &Mask) -> u64x8<S> {
        match mask {
            Mask::Room(room) => self.with_room(room),
            Mask::Starts => {
                self.among(&self.lattice.starts)
                    & self.with_room(&[(0, 0)])
                    & self.with_room(&self.lattice.first_body)
            }
            Mask::Goals { dead_ends_of } => {
                let mut goals = self.among(&self.lattice.goals);
                if let Some(state) = *dead_ends_of {
                    let mut stuck = u64x8::splat(self.simd, u64::MAX);
                    for step in &self.lattice.steps[state] {
                        stuck &= self.with_room(&step.needs) ^ u64::MAX;
                    }
                    goals |= stuck;
                }
                goals & self.with_room(&[(0, 0)])
            }
        }
    }

    #[inline(always)]
    fn with_room(self, room: &[Offset]) -> u64x8<S> {
        let mut bits = u64x8::splat(self.simd, u64::MAX);
        for &(down, right) in room {
            let row = Cell::new(self.row, 0).shifted((down, 0)).row;
            let open = self.lattice.grid.walls().absent_from(row, self.first + i64::from(right));
            bits &= u64x8::load_array(self.simd, open);
        }
        bits
    }

    #[inline(always)]
    fn among(self, places: &Places) -> u64x8<S> {
        u64x8::load_array(self.simd, places.held_from(self.row, self.first))
    }
}

/// Says which cells each of `masks` holds, for the tile from `first_layer` on.
///
/// `out` is indexed by layer, then mask, then word; a word has a bit for each of 64 of `rows`. Only
/// those in `open_words` have open cells.
#[inline(always)]
pub(super) fn fill<S: Simd>(
    simd: S,
    (lattice, slant, masks): (Lattice, &Slant, &[Mask]),
    (rows, open_words, first_layer): (Range<usize>, Range<usize>, usize),
    out: &mut [u64],
) {
    let words = out.len() / TILE / masks.len();
    out.fill(0);
    for word in open_words {
        for (number, mask) in masks.iter().enumerate() {
            let (mut any, mut all) = (u64x8::splat(simd, 0), u64x8::splat(simd, u64::MAX));
            let mut block = [any; 64];
            for (bits, row) in block.iter_mut().zip(rows.start + 64 * word..rows.end) {
                let mut first = first_layer as i64 - (slant.skew * row) as i64;
                if first <= -(TILE as i64) || first >= slant.cols as i64 {
                    continue;
                }
                if slant.mirrors_cols {
                    first = slant.cols as i64 - TILE as i64 - first;
                }
                *bits = Stretch { simd, lattice, row: slant.row(row), first }.within(mask);
                any |= *bits;
            }
            if any.as_slice() == [0; 8] {
                continue;
            }
            block.iter().for_each(|&bits| all &= bits);
            let column = out[number * words + word..].iter_mut().step_by(masks.len() * words);
            if all.as_slice() == [u64::MAX; 8] {
                column.for_each(|rows| *rows = u64::MAX);
                continue;
            }
            transpose(&mut block);
            let mirror = if slant.mirrors_cols { TILE - 1 } else { 0 };
            for (rows, bit) in column.zip((0..TILE).map(|layer| layer ^ mirror)) {
                *rows = block[bit % 64].as_slice()[bit / 64];
            }
        }
    }
}

/// Transposes the 64×64 bits of each lane, by swapping ever smaller squares.
#[inline(always)]
fn transpose<S: Simd>(block: &mut [u64x8<S>; 64]) {
    for side in [32usize, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << side) + 1);
        for pair in block.chunks_exact_mut(2 * side) {
            let (upper, lower) = pair.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = ((*upper >> side as u32) ^ *lower) & low_halves;
                *upper ^= swapped << side as u32;
                *lower ^= swapped;
            }
        }
    }
}
