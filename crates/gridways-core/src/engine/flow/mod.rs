//! The total weight that arrives at each cell, in floats, where a rule on each move leaves no loop.
//!
//! A cell passes its total on once every move into it has been made. Such cells go in batches, so
//! the weight's formula is worked out with vectors. Each band of rows is one job, and what crosses to
//! another band waits for the next round. Bands and rounds depend on the map alone, so threads change
//! no sum.

mod band;
mod batch;
#[cfg(test)]
mod tests;

use band::{Band, Basin};
use batch::Fans;

use super::{Tuning, exits};
use crate::plan::{Declined, Plan, Terrain, Weight, require};
use crate::threads::run_jobs;
use crate::{Result, huge_pages};

/// A total, the moves out and in, and a place among the ready cells.
const CELL_BYTES: u128 = 6 + size_of::<f64>() as u128;
/// Each border between bands holds work up, so past two bands each has about this many times the
/// least area for threads.
const BAND_IN_LEAST_AREAS: u64 = 16;
/// A round that begins with fewer ready cells than this is not worth starting a thread for.
const LEAST_READY_FOR_THREADS: usize = 64;
/// A band's round ends after this part of its cells, so that the others seldom run out of work.
const ROUNDS: usize = 32;

pub(crate) struct Flow<'a> {
    terrain: Terrain<'a>,
    weight: &'a Weight,
    tuning: Tuning,
    threads: usize,
}

impl<'a> Flow<'a> {
    /// Unless the plan needs a general engine.
    pub fn new(plan: &'a Plan, tuning: Tuning) -> Option<Self> {
        let flow = Self::checked(plan, tuning);
        match flow {
            Ok(_) => plan.limits.narrate(format_args!("engine: flow, since no route can loop")),
            Err(reason) => plan.limits.narrate(format_args!("not the flow: {reason}")),
        }
        flow.ok()
    }

    fn checked(plan: &'a Plan, tuning: Tuning) -> std::result::Result<Self, Declined> {
        let (terrain, weight) = plan.weighted_terrain()?;
        require(terrain.has_no_loop(), "a route might come back to a cell")?;
        let bytes = plan.bytes() + u128::from(plan.grid.area()) * CELL_BYTES;
        require(plan.limits.fits(bytes), "its tables would not fit")?;
        Ok(Self { terrain, weight, tuning, threads: tuning.threads_for(plan) })
    }

    /// Row by row. `None` if a weight is negative or fails, or a float cannot hold some product in full.
    pub fn totals(&self) -> Result<Option<Vec<f64>>> {
        let Self { terrain, weight, tuning: Tuning { level, .. }, .. } = *self;
        let exits = exits::find(terrain, level)?;
        let mut awaited = exits::entries(terrain, &exits, level)?;
        let mut totals = huge_pages::untouched(exits.len());
        let band_cells = self.band_rows() * terrain.grid.cols();
        let formula = weight.clause.scattered(&terrain.extent(), level);
        let fans = Fans::new(exits::strides(terrain));
        let basin = Basin { terrain, weight, formula, exits: &exits, fans, level };
        let parts = totals.chunks_mut(band_cells).zip(awaited.chunks_mut(band_cells));
        let band = |(first, (totals, awaited))| Band::new(&basin, first, totals, awaited);
        let mut bands: Vec<Band> = (0..).step_by(band_cells).zip(parts).map(band).collect();

        run_jobs(self.threads, bands.iter_mut(), Band::start)?;
        while bands.iter().all(|band| band.is_sound) {
            let sent: Vec<_> = bands.iter_mut().flat_map(|band| band.sent.drain(..)).collect();
            sent.into_iter().for_each(|it| bands[it.cell as usize / band_cells].receive(it));
            let threads = match bands.iter().map(|band| band.ready.len()).sum() {
                0 => return Ok(Some(totals)),
                1..LEAST_READY_FOR_THREADS => 1,
                _ => self.threads,
            };
            let done = bands.iter().map(|band| band.done as u64).sum();
            terrain.limits.report(done, exits.len() as u64)?;
            let busy: Vec<_> = bands.iter_mut().filter(|band| !band.ready.is_empty()).collect();
            run_jobs(threads, busy.into_iter(), |band| {
                band.drain(band_cells.div_ceil(ROUNDS));
                Ok(())
            })?;
        }
        terrain.limits.narrate(format_args!("giving up the flow: floats cannot hold some weight"));
        Ok(None)
    }

    fn band_rows(&self) -> usize {
        let least_areas = self.terrain.grid.area() / self.tuning.least_area_for_threads;
        let bands = (least_areas / BAND_IN_LEAST_AREAS).max(least_areas.clamp(1, 2));
        self.terrain.grid.rows().div_ceil(bands.next_power_of_two() as usize)
    }
}
