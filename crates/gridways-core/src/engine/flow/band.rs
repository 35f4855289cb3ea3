//! Some rows of the map, whose cells pass their totals on a batch at a time.

use fearless_simd::{Level, dispatch};

use super::batch::{BATCH, Batch, Fans};
use crate::Result;
use crate::plan::{Hops, Scattered, Terrain, Weight};
use crate::prefetch::prefetch_at;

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
    /// The cells that await nothing and have yet to pass their totals on, the last first.
    pub ready: Vec<u32>,
    /// How many have done so.
    pub done: usize,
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
        let (ready, sent) = (Vec::new(), Vec::new());
        Self { basin, first, totals, awaited, ready, done: 0, sent, is_sound: true }
    }

    pub fn start(&mut self) -> Result<()> {
        self.basin.terrain.limits.report_share(0.0)?;
        self.weigh_starts();
        list_ready(self.awaited, self.first as u32.., &mut self.ready);
        // A pair of bands begins at their border, so that neither has to wait for the other's end.
        if self.first / self.totals.len() % 2 == 1 {
            self.ready.reverse();
        }
        Ok(())
    }

    pub fn receive(&mut self, Parcel { amount, cell }: Parcel) {
        let at = cell as usize - self.first;
        let left = arrive(&mut self.totals[at], &mut self.awaited[at], amount);
        self.ready.extend((left == 0).then_some(cell));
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

    /// Passes on the totals of about `quota` cells, or of all that are or become ready.
    pub fn drain(&mut self, quota: usize) {
        let Basin { weight, formula, exits, fans, level, .. } = self.basin;
        let (mut batch, mut formula, enough) = (Batch::new(), formula.clone(), self.done + quota);
        while !self.ready.is_empty() && self.is_sound && self.done < enough {
            let rest = self.ready.len().saturating_sub(BATCH);
            let cells = &self.ready[rest..];
            dispatch!(*level, _ => batch.fill(cells, exits, fans, (self.totals, self.first)));
            self.done += cells.len();
            self.ready.truncate(rest);
            self.is_sound &= batch.weigh(&mut formula);
            for &cell in batch.parcels().0 {
                prefetch_at(self.totals, (cell as usize).wrapping_sub(self.first));
            }
            self.is_sound &= dispatch!(*level, _ => batch.share_out(weight.is_odds));
            self.pass_on(&batch);
        }
    }

    fn pass_on(&mut self, batch: &Batch) {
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
        list_ready(&left[..cells.len()], cells.iter().copied(), &mut self.ready);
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
