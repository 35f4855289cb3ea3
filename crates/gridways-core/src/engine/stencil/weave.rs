//! The cells that a walk can reach, dealt into strands so that all its routes are on one at a time.
//!
//! Number the cells row by row. If any two moves, and any two starts, differ by a multiple of `n`,
//! then so do all the cells that routes are on after so many moves. A chessboard's colours are the
//! case of 2; for right and down, each strand is a diagonal.

use std::ops::Range;

use fearless_simd::Level;
use num_integer::Integer;

use super::kernel::{BLOCK, Mask};
use super::painter::{Painter, RUN};
use super::scheme::{Gate, Scheme, span_of};
use crate::plan::{Board, Declined, Guard, require};
use crate::{Cell, Limits, Offset, Result};

/// Longer moves leave most cells in between unvisited.
const LONGEST_MOVE: u32 = 16;
/// How many times larger than the starts' own surroundings the rectangle round them all may be.
const MOST_WASTE: u128 = 16;
/// So many lengths of a numbered row are tried, for the one that gives most strands.
const STRIDES_TRIED: usize = 12;

pub(super) struct Weave {
    rows: Range<usize>,
    cols: Range<usize>,
    /// The numbers in a row. No move crosses those past its cells.
    stride: usize,
    pub strands: usize,
    /// The strand of the starts, and how many further on each move leads.
    first: usize,
    pace: usize,
    /// The places on a strand, and the empty ones kept on each side. Both are whole blocks.
    pub length: usize,
    pub margin: usize,
}

impl Weave {
    pub fn new(board: &Board, moves: u64) -> std::result::Result<Self, Declined> {
        let (grid, starts) = (&board.grid, &board.starts);
        let longest = board
            .offsets
            .iter()
            .map(|by| by.0.unsigned_abs().max(by.1.unsigned_abs()))
            .max()
            .unwrap_or(0);
        require(longest <= LONGEST_MOVE, "a move is long")?;
        // The lines in reach, and how many of them one start reaches.
        let lines = |line: fn(Cell) -> usize, part: fn(Offset) -> i32, side: usize| {
            let reach = |sign: i32| {
                let a_move = board.offsets.iter().map(|&by| sign * part(by)).fold(0, i32::max);
                moves.saturating_mul(a_move as u64).min(side as u64) as usize
            };
            let span = span_of(starts, grid, line).unwrap_or(0..side);
            let lines =
                span.start.saturating_sub(reach(-1))..span.end.saturating_add(reach(1)).min(side);
            (lines, reach(-1) as u128 + reach(1) as u128 + 1)
        };
        let (rows, height) = lines(|cell| cell.row, |by| by.0, grid.rows());
        let (cols, width) = lines(|cell| cell.col, |by| by.1, grid.cols());
        let area = rows.len() as u128 * cols.len() as u128;
        require(
            area <= (height * width * MOST_WASTE).saturating_mul(starts.len(grid).into()),
            "the starts lie far apart",
        )?;
        let widest = cols.len() as u128 + u128::from(longest) + STRIDES_TRIED as u128;
        require(rows.len() as u128 * widest < 1 << 30, "many cells are in reach")?;

        let weave = |stride: usize| {
            let numbered =
                |(down, right): Offset| i64::from(down) * stride as i64 + i64::from(right);
            let mut paces = board.offsets.iter().map(|&by| numbered(by));
            let mut firsts = starts
                .cells(grid)
                .map(|cell| ((cell.row - rows.start) * stride + cell.col - cols.start) as i64);
            let (pace, first) = (paces.next().unwrap_or(0), firsts.next().unwrap_or(0));
            let mut gaps = paces.map(|other| other - pace).chain(firsts.map(|other| other - first));
            let strands =
                match gaps.try_fold(0, |gcd, gap| Some(gap.gcd(&gcd)).filter(|&gcd| gcd != 1)) {
                    Some(0) => stride as i64,
                    gcd => gcd.unwrap_or(1),
                };
            let (first, pace, strands) =
                ((first % strands) as usize, pace.rem_euclid(strands) as usize, strands as usize);
            let length = (rows.len() * stride).div_ceil(strands).next_multiple_of(BLOCK);
            let margin = (longest as usize * (stride + 1) / strands + 2).next_multiple_of(BLOCK);
            Self {
                rows: rows.clone(),
                cols: cols.clone(),
                stride,
                strands,
                first,
                pace,
                length,
                margin,
            }
        };
        let strides = (cols.len().max(1) + longest as usize..).take(STRIDES_TRIED);
        strides.map(weave).min_by_key(|weave| weave.length).ok_or("no cell is in reach")
    }

    /// A strand with its margins.
    pub fn padded(&self) -> usize {
        self.length + 2 * self.margin
    }

    /// The strand that routes are on after `moves`.
    fn strand(&self, moves: u64) -> usize {
        let strands = self.strands as u64;
        ((self.first as u64 + moves % strands * self.pace as u64) % strands) as usize
    }

    /// How many places further along its strand `by` takes a route, as the last of `moves`.
    pub fn places_gained(&self, by: Offset, moves: u64) -> isize {
        let gain = by.0 as isize * self.stride as isize + by.1 as isize;
        (self.strand(moves - 1) as isize + gain - self.strand(moves) as isize)
            / self.strands as isize
    }

    /// For what [`paint`](Self::paint) gives, on the strand that routes are on after `moves`.
    pub fn mask(&self, gate: Gate, moves: u64) -> Mask {
        gate.mask(self.strand(moves) * self.padded() + self.margin, self.strands * self.padded())
    }

    /// The scheme's bytes by plane, strand and place, with the guards of `moment`.
    pub fn paint(
        &self,
        scheme: &Scheme,
        moment: &[Box<dyn Guard>],
        level: Level,
        limits: &Limits,
    ) -> Result<Vec<u8>> {
        let mut bytes = vec![0; scheme.planes * self.strands * self.padded()];
        let (mut painter, mut run) =
            (Painter::new(scheme, moment, level), vec![0; scheme.planes * RUN]);
        for row in self.rows.clone() {
            limits.report_share(0.0)?;
            for first in self.cols.clone().step_by(RUN) {
                let cols = first..self.cols.end.min(first + RUN);
                painter.paint(row, cols.clone(), &mut run, RUN)?;
                let number = (row - self.rows.start) * self.stride + first - self.cols.start;
                for (plane, run) in
                    bytes.chunks_exact_mut(self.strands * self.padded()).zip(run.chunks_exact(RUN))
                {
                    let (mut place, mut strand) = number.div_rem(&self.strands);
                    for &byte in &run[..cols.len()] {
                        plane[strand * self.padded() + self.margin + place] = byte;
                        (place, strand) = if strand + 1 == self.strands {
                            (place + 1, 0)
                        } else {
                            (place, strand + 1)
                        };
                    }
                }
            }
        }
        Ok(bytes)
    }
}
