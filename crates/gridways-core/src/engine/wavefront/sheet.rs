//! One period of a band's counts, kept so that they can be read by rows of the map.

use std::ops::Range;

use super::Wavefront;
use super::slant::Slant;

/// Keeps the planes of a sheet from falling into the same few sets of the cache.
const PADDING: usize = 8;

pub(super) struct Reader<'a, V> {
    /// Those whose counts it wants.
    pub states: &'a [usize],
    /// Takes a sheet each time that it is full.
    pub read: Read<'a, V>,
}

type Read<'a, V> = Box<dyn FnMut(&Sheet<V>) + Send + 'a>;

pub(super) struct Sheet<V> {
    slant: Slant,
    states: usize,
    /// The band's first mirrored row.
    first_row: usize,
    plane_length: usize,
    /// By layer (in the order of the map's columns), state and row.
    counts: Vec<V>,
    layers: Range<usize>,
    /// Counted from the band's first.
    rows: Range<usize>,
}

/// How many counts a sheet holds.
pub(super) fn length(engine: &Wavefront, states: usize, period: usize) -> usize {
    period * states * (engine.height + PADDING)
}

impl<V: Copy + Default> Sheet<V> {
    pub fn new(engine: &Wavefront, band: usize, states: usize, period: usize) -> Self {
        Self {
            slant: engine.slant,
            states,
            first_row: engine.rows_of(band).start,
            plane_length: engine.height + PADDING,
            counts: vec![V::default(); length(engine, states, period)],
            layers: 0..0,
            rows: 0..0,
        }
    }

    /// Begins a period. Outside these `rows` of the band, every count will be 0.
    pub fn turn_to(&mut self, layers: Range<usize>, rows: Range<usize>) {
        (self.layers, self.rows) = (layers, rows);
    }

    /// `state` is a position among the reader's. `counts` begins at the band's first row.
    #[inline(always)]
    pub fn write(&mut self, layer: usize, state: usize, counts: &[V]) {
        let plane = self.place(layer..layer + 1) * self.states + state;
        self.counts[plane * self.plane_length..][self.rows.clone()]
            .copy_from_slice(&counts[self.rows.clone()]);
    }

    /// Calls `read` with a row of the map, a column, and by cell and state the counts from there on.
    #[inline(always)]
    pub fn for_each_line(&self, mut read: impl FnMut(usize, usize, &[V])) {
        let mut line = vec![V::default(); self.layers.len() * self.states];
        for row in self.rows.clone() {
            let first_layer = self.slant.skew * (self.first_row + row);
            let col = |layer: usize| layer.saturating_sub(first_layer).min(self.slant.cols);
            let cols = col(self.layers.start)..col(self.layers.end);
            if cols.is_empty() {
                continue;
            }
            let first = self.place(first_layer + cols.start..first_layer + cols.end) * self.states;
            let planes = self.counts[first * self.plane_length..].chunks_exact(self.plane_length);
            let line = &mut line[..cols.len() * self.states];
            line.iter_mut().zip(planes).for_each(|(count, plane)| *count = plane[row]);
            read(self.slant.row(self.first_row + row), self.slant.cols(cols).start, line);
        }
    }

    /// How many layers come before `layers` in the sheet.
    #[inline(always)]
    fn place(&self, layers: Range<usize>) -> usize {
        match self.slant.mirrors_cols {
            true => self.layers.end - layers.end,
            false => layers.start - self.layers.start,
        }
    }
}
