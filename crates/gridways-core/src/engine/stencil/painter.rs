//! Works a scheme's tests and gauges out for a run of cells in one row.

use std::ops::Range;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};
use gridways_formula::Number;

use super::scheme::{Gauge, Scheme, Test, overlap};
use crate::model::with_values;
use crate::plan::{Guard, Hop, Sieve, Strip};
use crate::prefetch::prefetch;
use crate::{Cell, Grid, Offset, Result};

/// The longest run: enough that starting a formula costs little beside running it.
pub(super) const RUN: usize = 2048;
const WORDS: usize = RUN / 64;

/// Each thread needs its own.
pub(super) struct Painter<'a> {
    scheme: &'a Scheme<'a>,
    level: Level,
    /// For each test.
    sieves: Vec<Vec<Sieve<'a>>>,
    /// For each gauge.
    strips: Vec<Strip<'a>>,
    wide: Vec<u32>,
    /// The bits of the gates of starts and goals that have been set since this was last cleared.
    pub ends_seen: u8,
}

impl<'a> Painter<'a> {
    /// The moves must pass the guards of `moment` too.
    pub fn new(scheme: &'a Scheme<'a>, moment: &'a [Box<dyn Guard>], level: Level) -> Self {
        let board = scheme.stencil.board();
        let sieves_of = |test: &Test| {
            let guards = scheme.stencil.move_guards().chain(moment.iter().map(|guard| &**guard));
            let pairs = guards.filter_map(|guard| Some((guard, test.arrival?)));
            pairs.map(|(guard, arrival)| guard.sieve(arrival.by, arrival.previous, board)).collect()
        };
        let strip_of =
            |gauge: &Gauge<'a>| gauge.clause.strip(gauge.by, gauge.previous, &board.extent());
        Self {
            scheme,
            level,
            sieves: scheme.tests.iter().map(sieves_of).collect(),
            strips: scheme.gauges.iter().map(strip_of).collect(),
            wide: Vec::new(),
            ends_seen: 0,
        }
    }

    /// Writes a byte for each of `cols` at the start of each plane, which lie `stride` apart.
    /// Fails wherever a formula does on open cells, whether or not a route comes there.
    pub fn paint(
        &mut self,
        row: usize,
        cols: Range<usize>,
        planes: &mut [u8],
        stride: usize,
    ) -> Result<()> {
        let (scheme, grid) = (self.scheme, &self.scheme.stencil.grid);
        for (index, test) in scheme.tests.iter().enumerate() {
            let plane = &mut planes[test.gate.plane * stride..][..cols.len()];
            if test.gate.bit == 1 {
                plane.fill(0);
            }
            if !test.rows.contains(&row) {
                continue;
            }
            let inside = on_grid(grid, row, &cols, &test.needs);
            if !inside.is_empty() {
                let bytes = &mut plane[inside.start - cols.start..][..inside.len()];
                self.apply_test(index, Cell::new(row, inside.start), bytes)?;
            }
        }
        for (gauge, strip) in scheme.gauges.iter().zip(&mut self.strips) {
            let inside = on_grid(grid, row, &cols, &[(-gauge.by.0, -gauge.by.1)]);
            if inside.is_empty() {
                continue;
            }
            let first = Cell::new(row, inside.start);
            let bytes_of = |plane: usize| {
                let start = plane * stride + inside.start - cols.start;
                start..start + inside.len()
            };
            if gauge.planes.len() == 1 {
                let bytes = &mut planes[bytes_of(gauge.planes.start)];
                read(gauge, strip, grid, first, bytes)?;
                if gauge.least != 0 {
                    bytes.iter_mut().for_each(|byte| *byte = byte.wrapping_sub(gauge.least as u8));
                }
                continue;
            }
            self.wide.resize(inside.len(), 0);
            read(gauge, strip, grid, first, &mut self.wide)?;
            for (plane, shift) in gauge.planes.clone().zip([0, 8, 16, 24]) {
                let (bytes, least) = (&mut planes[bytes_of(plane)], gauge.least as u32);
                dispatch!(self.level, _ => for (byte, number) in bytes.iter_mut().zip(&self.wide) {
                    *byte = (number.wrapping_sub(least) >> shift) as u8;
                });
            }
        }
        Ok(())
    }

    /// Readies the map's numbers for a run that is painted soon.
    pub fn foresee(&self, row: usize, cols: Range<usize>) {
        let grid = &self.scheme.stencil.grid;
        if let Some(values) = grid.values() {
            with_values!(values, all => prefetch(&all[grid.index(Cell::new(row, 0))..][cols]));
        }
    }

    /// All that the test needs of the cells from `first` on is on the grid.
    fn apply_test(&mut self, index: usize, first: Cell, bytes: &mut [u8]) -> Result<()> {
        let (board, test) = (self.scheme.stencil.board(), &self.scheme.tests[index]);
        let from =
            test.arrival.map_or(first, |arrival| first.shifted((-arrival.by.0, -arrival.by.1)));
        let mut passing: Option<[u64; WORDS]> = None;
        let mut keep = |words: [u64; WORDS]| match &mut passing {
            Some(all) => all.iter_mut().zip(words).for_each(|(all, one)| *all &= one),
            None => passing = Some(words),
        };
        for &need in test.needs.iter().filter(|_| self.scheme.has_walls) {
            let cell = first.shifted(need);
            keep(board.grid.walls().absent_from(cell.row, cell.col as i64));
        }
        if test.arrival.is_some_and(|arrival| arrival.goals_stop_it) {
            keep(board.goals.held_from(from.row, from.col as i64).map(|word| !word));
        }
        if let Some(places) = test.among {
            keep(places.held_from(first.row, first.col as i64));
        }
        let bit = test.gate.bit;
        match &passing {
            Some(words) => dispatch!(self.level, simd => spread(simd, words, bit, bytes)),
            None => dispatch!(self.level, _ => bytes.iter_mut().for_each(|byte| *byte |= bit)),
        }
        if test.among.is_some() {
            self.ends_seen |= bytes.iter().fold(0, |seen, byte| seen | byte) & test.gate.bit;
        }
        self.sieves[index].iter_mut().try_for_each(|sieve| sieve(from, test.gate.bit, bytes))
    }
}

/// Those of `cols` from which each of `needs` is on the grid.
fn on_grid(grid: &Grid, row: usize, cols: &Range<usize>, needs: &[Offset]) -> Range<usize> {
    needs.iter().fold(cols.clone(), |cols, &(down, right)| {
        let has_row = row.checked_add_signed(down as isize).is_some_and(|row| row < grid.rows());
        let end = if has_row { grid.cols().saturating_sub(right.max(0) as usize) } else { 0 };
        overlap(&cols, &(right.min(0).unsigned_abs() as usize..end))
    })
}

/// The low bits of a gauge's formula on the cells from `first` on.
fn read<T: Number>(
    gauge: &Gauge,
    strip: &mut Strip,
    grid: &Grid,
    first: Cell,
    out: &mut [T],
) -> Result<()> {
    for at in strip.numbers(first, out).err().unwrap_or_default() {
        let to = Cell::new(first.row, first.col + at);
        let from = to.shifted((-gauge.by.0, -gauge.by.1));
        if grid.is_open(from) && grid.is_open(to) {
            gauge.clause.value(Hop { from, to, previous: gauge.previous })?;
        }
    }
    Ok(())
}

/// Sets `bit` in each byte whose bit in `words` is set.
#[inline(always)]
fn spread<S: Simd>(simd: S, words: &[u64], bit: u8, bytes: &mut [u8]) {
    let (blocks, rest) = bytes.as_chunks_mut::<64>();
    for (block, &word) in blocks.iter_mut().zip(words) {
        let (on, off) = (u8x64::splat(simd, bit), u8x64::splat(simd, 0));
        let bits = mask8x64::from_bitmask(simd, word).select(on, off);
        (u8x64::from_slice(simd, block) | bits).store_slice(block);
    }
    for (at, byte) in rest.iter_mut().enumerate() {
        *byte |= bit * (words[blocks.len()] >> at & 1) as u8;
    }
}
