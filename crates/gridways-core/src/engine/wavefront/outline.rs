//! Where a band has open cells, so that a pass can skip the layers and words that have none.

use std::ops::Range;

use super::Wavefront;
use crate::engine::legs::Origin;

pub(super) struct Outline {
    /// For each 64 rows, layers that hold all their open cells.
    words: Vec<Range<usize>>,
    /// Those and the layers of the rows above that the band keeps copies of.
    layers: Range<usize>,
}

impl Outline {
    pub fn new(engine: &Wavefront, band: usize) -> Self {
        let rows = engine.rows_of(band);
        let of_word = |first: usize| open_layers(engine, first..rows.end.min(first + 64));
        let words: Vec<_> = rows.clone().step_by(64).map(of_word).collect();
        let above = rows.start.saturating_sub(engine.recurrence.rows_above)..rows.start;
        let layers = hull(words.iter().cloned().chain([open_layers(engine, above)]));
        Self { words, layers }
    }

    /// The layers in which the band has work on a pass from `origin`.
    pub fn layers(&self, engine: &Wavefront, origin: Origin) -> Range<usize> {
        let first = self.layers.start.max(engine.corner(origin).1);
        let end = self.layers.end.min(engine.layers.end);
        if first < end { first..end } else { 0..0 }
    }

    /// The words from the first to the last that has an open cell in `layers`.
    pub fn words_in(&self, layers: Range<usize>) -> Range<usize> {
        let meets = |open: &Range<usize>| open.start < layers.end && layers.start < open.end;
        let first = self.words.iter().position(meets);
        first.zip(self.words.iter().rposition(meets)).map_or(0..0, |(first, last)| first..last + 1)
    }
}

/// Whether the walls are many enough to be worth a look at every row.
pub(super) fn follows_walls(engine: &Wavefront) -> bool {
    let grid = &engine.lattice.grid;
    grid.walls().bytes() >= grid.rows() as u128
}

fn open_layers(engine: &Wavefront, rows: Range<usize>) -> Range<usize> {
    let Wavefront { lattice, slant, .. } = engine;
    if !rows.is_empty() && !follows_walls(engine) {
        return slant.skew * rows.start..slant.skew * (rows.end - 1) + slant.cols;
    }
    hull(rows.map(|row| {
        let cols = slant.cols(lattice.grid.walls().absent_span(slant.row(row)));
        slant.skew * row + cols.start..slant.skew * row + cols.end
    }))
}

fn hull(ranges: impl Iterator<Item = Range<usize>>) -> Range<usize> {
    let filled = ranges.filter(|range| !range.is_empty());
    filled.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0)
}
