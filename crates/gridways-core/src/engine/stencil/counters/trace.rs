//! Works out which slots each cell of a layer adds up, a wire at a time for all its rows.

use std::ops::Range;

use super::{Counters, distance};
use crate::arith::Lanes;
use crate::engine::stencil::front::Shape;

/// A state that a route comes to in this layer.
pub(super) struct Busy {
    /// How far its slot is from its cell's first.
    pub slot: u32,
    /// Its parts of `reached` and of `sources`, which has two wires or more.
    flags: usize,
    sources: Range<usize>,
}

#[derive(Clone, Default)]
pub(super) struct Sum {
    pub is_wanted: bool,
    pub onto: u32,
    pub sources: [u32; 2],
}

impl<A: Lanes> Counters<'_, A> {
    /// Fills `sources` and `busy`, and marks the band's cells that are reached.
    #[inline(always)]
    pub(super) fn trace(&mut self, layer: usize, bytes: &[u8]) {
        let (Shape { slant, rows, above, reach, .. }, length) = (self.shape, self.ring.slot.length);
        let (a_cell, end, nothing) =
            (self.wires.len() * length, self.ring.end as u32, self.ring.nothing() as u32);
        self.sources.clear();
        self.busy.clear();
        for (state, wires) in self.wires.iter().enumerate() {
            let (flags, first_source) = (self.flags(layer, state) + above, self.sources.len());
            self.reached[flags..][..rows].fill(0);
            for wire in wires {
                let (gates, used) = (&bytes[wire.gate.plane * rows..][..rows], self.sources.len());
                let mut before = gates;
                if let Some(link) = wire.link {
                    let (back, down) = slant.of_move(link.by);
                    let flags = self.flags(layer + reach + 1 - back as usize, link.from) + above;
                    before = &self.reached[flags.wrapping_add_signed(-down as isize)..][..rows];
                }
                let passes =
                    |(gate, before): (&u8, &u8)| (gate & wire.gate.bit != 0) & (*before != 0);
                if !gates.iter().zip(before).fold(false, |any, pair| any | passes(pair)) {
                    continue;
                }
                self.sources.resize(used + rows, 0);
                let sources = &mut self.sources[used..];
                wire.shift.fill(self.dial, bytes, sources);
                let (mut slot, step, lap) = match wire.link {
                    Some(link) => {
                        let ahead = self.ring.end - distance(link, self.shape) * a_cell
                            + link.from * length;
                        let first = self.ring.wrapped(self.top + above * a_cell);
                        (self.ring.wrapped(first + ahead) as u32, a_cell as u32, end)
                    }
                    None => (self.ring.start() as u32, 0, 0),
                };
                for (source, pair) in sources.iter_mut().zip(gates.iter().zip(before)) {
                    let shifted = slot.min(slot.wrapping_sub(lap)).wrapping_sub(*source);
                    (*source, slot) =
                        (if passes(pair) { shifted } else { nothing }, slot.wrapping_add(step));
                }
                for (flag, &source) in self.reached[flags..].iter_mut().zip(&*sources) {
                    *flag |= u8::from(source != nothing);
                }
            }
            if self.sources.len() > first_source {
                self.sources.resize(self.sources.len().max(first_source + 2 * rows), nothing);
                let sources = first_source..self.sources.len();
                self.busy.push(Busy { slot: (state * length) as u32, flags, sources });
            }
        }
    }

    /// Fills `sums` from `sources`.
    #[inline(always)]
    pub(super) fn list_sums(&mut self) {
        let (rows, cells) = (self.shape.rows, self.cells());
        let a_row = self.sources.len() / rows - self.busy.len();
        self.sums.resize(rows * a_row, Sum::default());
        let mut place = 0;
        for busy in &self.busy {
            let (first, others) = self.sources[busy.sources.clone()].split_at(rows);
            for (index, terms) in others.chunks_exact(rows).enumerate() {
                let inputs =
                    cells.clone().zip(&self.reached[busy.flags..]).zip(first.iter().zip(terms));
                for (sums, ((cell, &reached), (&first, &term))) in
                    self.sums.chunks_exact_mut(a_row).zip(inputs)
                {
                    let onto = cell + busy.slot;
                    sums[place] = Sum {
                        is_wanted: reached != 0,
                        onto,
                        sources: [if index == 0 { first } else { onto }, term],
                    };
                }
                place += 1;
            }
        }
    }
}
