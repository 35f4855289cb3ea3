//! Turns the walls, stored row by row, into bit masks stored layer by layer.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use super::slant::Slant;
use crate::model::CellSet;
use crate::{Cell, Offset};

/// Masks are made for this many layers at a time: one for each bit of a `u64x8`.
pub(super) const TILE: usize = 512;

/// Says where each of `rooms` is open, for the tile from `first_layer` on.
///
/// `masks` is indexed by layer, then room, then word; a word has a bit for each of 64 of `rows`.
#[inline(always)]
pub(super) fn fill<S: Simd>(
    simd: S,
    (walls, slant, rooms): (&CellSet, &Slant, &[Vec<Offset>]),
    (rows, first_layer): (Range<usize>, usize),
    masks: &mut [u64],
) {
    let words = masks.len() / TILE / rooms.len();
    for (word, first_row) in rows.clone().step_by(64).enumerate() {
        for (number, room) in rooms.iter().enumerate() {
            let mut block = [u64x8::splat(simd, 0); 64];
            for (bits, row) in block.iter_mut().zip(first_row..rows.end) {
                let mut first = first_layer as i64 - (slant.skew * row) as i64;
                if first <= -(TILE as i64) || first >= slant.cols as i64 {
                    continue;
                }
                if slant.mirrors_cols {
                    first = slant.cols as i64 - TILE as i64 - first;
                }
                *bits = u64x8::splat(simd, u64::MAX);
                for &(down, right) in room {
                    let row = Cell::new(slant.row(row), 0).shifted((down, 0)).row;
                    *bits &=
                        u64x8::load_array(simd, walls.absent_from(row, first + i64::from(right)));
                }
            }
            transpose(&mut block);
            let mirror = if slant.mirrors_cols { TILE - 1 } else { 0 };
            for (bit, bits) in block.iter().enumerate() {
                for (lane, &mask) in bits.as_slice().iter().enumerate() {
                    let layer = (lane * 64 + bit) ^ mirror;
                    masks[(layer * rooms.len() + number) * words + word] = mask;
                }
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
