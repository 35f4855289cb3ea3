//! The moves out of a batch of cells, laid end to end.
//!
//! Each cell writes eight entries whatever its moves, and the next cell's overwrite those to spare.
//! So no branch depends on the map.

use std::array::from_fn;
use std::hint::select_unpredictable;

use crate::engine::exits::set_bits;
use crate::plan::{Hops, Scattered};

/// Long enough to repay starting a formula, and short enough to stay in the nearest cache.
pub(super) const BATCH: usize = 128;
const MOST_MOVES: usize = 8 * BATCH;

/// For each byte of exits.
pub(super) struct Fans(Box<[Fan; 256]>);

/// The first `count` entries are the legal moves.
#[derive(Clone, Copy, Default)]
struct Fan {
    strides: [u32; 8],
    bits: [u8; 8],
    count: u8,
}

impl Fans {
    pub fn new(strides: [usize; 8]) -> Self {
        Self(Box::new(from_fn(|exits| {
            let mut legal = set_bits(exits as u8);
            let bits = from_fn(|_| legal.next().unwrap_or(0) as u8);
            let strides = bits.map(|bit| strides[usize::from(bit)] as u32);
            Fan { strides, bits, count: exits.count_ones() as u8 }
        })))
    }
}

pub(super) struct Batch {
    /// For each cell, its total and how many moves it has.
    cells: Vec<(f64, u8)>,
    moves: usize,
    from: [u32; MOST_MOVES],
    to: [u32; MOST_MOVES],
    bits: [u8; MOST_MOVES],
    weights: [f64; MOST_MOVES],
    amounts: [f64; MOST_MOVES],
}

impl Batch {
    pub fn new() -> Self {
        let (cells, floats) = ([0; MOST_MOVES], [0.0; MOST_MOVES]);
        let bits = [0; MOST_MOVES];
        Self {
            cells: Vec::new(),
            moves: 0,
            from: cells,
            to: cells,
            bits,
            weights: floats,
            amounts: floats,
        }
    }

    /// `totals` are those from the cell `first` on.
    #[inline(always)]
    pub fn fill(
        &mut self,
        cells: &[u32],
        exits: &[u8],
        fans: &Fans,
        (totals, first): (&[f64], usize),
    ) {
        let mut legal = [0; BATCH];
        legal.iter_mut().zip(cells).for_each(|(legal, &cell)| *legal = exits[cell as usize]);
        self.cells.resize(cells.len(), (0.0, 0));
        let mut at = 0;
        for ((&cell, legal), entry) in cells.iter().zip(legal).zip(&mut self.cells) {
            let Fan { strides, bits, count } = fans.0[usize::from(legal)];
            *eight(&mut self.from, at) = [cell; 8];
            *eight(&mut self.to, at) = from_fn(|lane| cell.wrapping_add(strides[lane]));
            *eight(&mut self.bits, at) = bits;
            *entry = (totals[cell as usize - first], count);
            at += usize::from(count);
        }
        self.moves = at;
    }

    /// False if the formula fails on any move.
    pub fn weigh(&mut self, formula: &mut Scattered) -> bool {
        let (from, to, steps) =
            (&self.from[..self.moves], &self.to[..self.moves], &self.bits[..self.moves]);
        formula.numbers(Hops { from, to, steps }, &mut self.weights[..self.moves])
    }

    /// Works out what each move carries. False if a weight is negative, or a float loses some of it.
    #[inline(always)]
    pub fn share_out(&mut self, is_odds: bool) -> bool {
        let (mut at, mut is_sound) = (0, true);
        for &(total, count) in &self.cells {
            let sum = if is_odds { sum_of_first(count, eight(&mut self.weights, at)) } else { 1.0 };
            let share = total / select_unpredictable(sum > 0.0, sum, 1.0);
            is_sound &= (total == 0.0) | is_full(share);
            *eight(&mut self.amounts, at) = [share; 8];
            at += usize::from(count);
        }
        for (amount, &weight) in self.amounts[..self.moves].iter_mut().zip(&self.weights) {
            let is_nothing = (weight == 0.0) | (*amount == 0.0);
            *amount *= weight;
            is_sound &= (weight >= 0.0) & (is_nothing | is_full(*amount));
        }
        is_sound
    }

    /// Where each move lands, and what it carries.
    pub fn parcels(&self) -> (&[u32], &[f64]) {
        (&self.to[..self.moves], &self.amounts[..self.moves])
    }
}

#[inline(always)]
fn eight<T>(list: &mut [T; MOST_MOVES], at: usize) -> &mut [T; 8] {
    list[at..].first_chunk_mut().expect("no cell has more than eight moves")
}

#[inline(always)]
fn sum_of_first(count: u8, floats: &[f64; 8]) -> f64 {
    const MASKS: [u64; 16] = [!0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];
    let masks = &MASKS[8 - usize::from(count)..][..8];
    let kept: [f64; 8] = from_fn(|lane| f64::from_bits(floats[lane].to_bits() & masks[lane]));
    let pairs: [f64; 4] = from_fn(|lane| kept[lane] + kept[lane + 4]);
    (pairs[0] + pairs[2]) + (pairs[1] + pairs[3])
}

/// Whether it is positive, finite and has all its digits.
#[inline(always)]
fn is_full(float: f64) -> bool {
    (f64::MIN_POSITIVE..=f64::MAX).contains(&float)
}
