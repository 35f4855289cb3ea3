//! Some rows of the map, whose cells pass their totals on a batch at a time.

use fearless_simd::{Level, dispatch};

use super::batch::{BATCH, Batch, Fans};
use crate::Result;
use crate::plan::{Hops, Scattered, Terrain, Weight};

const BATCHES_BETWEEN_REPORTS: usize = 256;

/// What all bands share.
pub(super) struct Basin<'a> {
    pub terrain: Terrain<'a>,
    pub weight: &'a Weight,
    pub formula: Scattered<'a>,
    pub exits: &'a [u8],
    pub fans: Fans,
    pub level: Level,
}

/// What a move brings to a cell.
#[derive(Clone, Copy)]
pub(super) struct Parcel {
    amount: f64,
    pub cell: u32,
}

pub(super) struct Band<'a> {
    basin: &'a Basin<'a>,
    /// The position of its first cell.
    first: usize,
    totals: &'a mut [f64],
    /// For each cell, as many bits as moves into it are still to be made.
    awaited: &'a mut [u8],
    pub arrived: Vec<Parcel>,
    pub sent: Vec<Parcel>,
    /// Whether every weight so far could be worked out, and every product was a normal float.
    pub is_sound: bool,
}

impl<'a> Band<'a> {
    pub fn new(
        basin: &'a Basin,
        first: usize,
        totals: &'a mut [f64],
        awaited: &'a mut [u8],
    ) -> Self {
        let (arrived, sent) = (Vec::new(), Vec::new());
        Self { basin, first, totals, awaited, arrived, sent, is_sound: true }
    }

    /// Passes on all that needs nothing from another band.
    pub fn start(&mut self) -> Result<()> {
        self.weigh_starts();
        let mut springs = Vec::new();
        list_ready(self.awaited, self.first as u32.., &mut springs);
        springs.reverse();
        self.drain(springs)
    }

    /// Passes on what has arrived.
    pub fn resume(&mut self) -> Result<()> {
        let mut ready = Vec::new();
        for Parcel { amount, cell } in self.arrived.drain(..) {
            let at = cell as usize - self.first;
            let left = arrive(&mut self.totals[at], &mut self.awaited[at], amount);
            ready.extend((left == 0).then_some(cell));
        }
        if ready.is_empty() { Ok(()) } else { self.drain(ready) }
    }

    fn weigh_starts(&mut self) {
        let Basin { terrain, weight, formula, .. } = self.basin;
        let (cols, mut formula) = (terrain.grid.cols(), formula.clone());
        let (mut cells, mut weights) = (Vec::new(), Vec::new());
        for (row, totals) in (self.first / cols..).zip(self.totals.chunks_mut(cols)) {
            terrain.mark_starts(row, totals);
            if !weight.is_on_cells() {
                continue;
            }
            let starts = (0..cols).filter(|&col| totals[col] != 0.0);
            cells.clear();
            cells.extend(starts.map(|col| (row * cols + col) as u32));
            weights.resize(cells.len(), 0.0);
            self.is_sound &= formula.numbers(Hops::on(&cells), &mut weights);
            for (&cell, &weight) in cells.iter().zip(&weights) {
                self.is_sound &= weight >= 0.0;
                // Minus 0 would print with its sign.
                totals[cell as usize - row * cols] = weight.abs();
            }
        }
    }

    /// Passes on the totals of the `ready` cells, and of all in the band that this makes ready.
    fn drain(&mut self, mut ready: Vec<u32>) -> Result<()> {
        let Basin { terrain, weight, formula, exits, fans, level } = self.basin;
        let (mut batch, mut formula, mut batches) = (Batch::new(), formula.clone(), 0usize);
        while !ready.is_empty() && self.is_sound {
            if batches.is_multiple_of(BATCHES_BETWEEN_REPORTS) {
                terrain.limits.report(self.first as u64, exits.len() as u64)?;
            }
            batches += 1;
            let rest = ready.len().saturating_sub(BATCH);
            dispatch!(*level, _ => batch.fill(&ready[rest..], exits, fans, (self.totals, self.first)));
            self.is_sound &= batch.weigh(&mut formula);
            self.is_sound &= dispatch!(*level, _ => batch.share_out(weight.is_odds));
            ready.truncate(rest);
            self.pass_on(&batch, &mut ready);
        }
        Ok(())
    }

    fn pass_on(&mut self, batch: &Batch, ready: &mut Vec<u32>) {
        let (totals, first, (cells, amounts)) = (&mut *self.totals, self.first, batch.parcels());
        let (awaited, mut left) = (&mut self.awaited[..totals.len()], [1; 8 * BATCH]);
        for ((&cell, &amount), left) in cells.iter().zip(amounts).zip(&mut left) {
            match (cell as usize).wrapping_sub(first) {
                at if at < totals.len() => {
                    *left = arrive(&mut totals[at], &mut awaited[at], amount)
                }
                _ => self.sent.push(Parcel { amount, cell }),
            }
        }
        // Listing them in that loop would make each of its loads wait for the one before.
        list_ready(&left[..cells.len()], cells.iter().copied(), ready);
    }
}

/// Gives what is still awaited.
#[inline(always)]
fn arrive(total: &mut f64, awaited: &mut u8, amount: f64) -> u8 {
    *total += amount;
    *awaited &= *awaited - 1;
    *awaited
}

/// Adds those of `cells` that await nothing, without a branch for each.
fn list_ready(awaited: &[u8], mut cells: impl Iterator<Item = u32>, ready: &mut Vec<u32>) {
    let mut found = [0; BATCH];
    for awaited in awaited.chunks(BATCH) {
        let mut count = 0;
        for (&awaited, cell) in awaited.iter().zip(&mut cells) {
            found[count % BATCH] = cell;
            count += usize::from(awaited == 0);
        }
        ready.extend_from_slice(&found[..count]);
    }
}
