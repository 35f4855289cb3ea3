//! The share of a count that is done, weighed by what its layers cost.

use std::f64::consts::E;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::Wavefront;
use super::outline::Outline;
use crate::engine::legs::Origin;
use crate::{Limits, Result};

/// The natural logarithm of about what a limb holds.
const LOG_OF_A_LIMB: f64 = 32.0;
/// A pass is weighed at so many of its bands, and at so many layers of each.
const SAMPLES: usize = 16;

pub(super) struct Progress {
    limits: Limits,
    /// Whether counts take more limbs as they grow.
    is_exact: bool,
    /// The effort before each pass, and lastly that of them all. Empty if nobody watches.
    milestones: Vec<f64>,
    done: Mutex<f64>,
}

impl Progress {
    pub fn new<'a>(
        limits: Limits,
        is_exact: bool,
        passes: impl IntoIterator<Item = (&'a Wavefront<'a>, Origin)>,
    ) -> Self {
        let mut progress = Self { limits, is_exact, milestones: Vec::new(), done: Mutex::new(0.0) };
        if progress.limits.is_watched() {
            let mut total = 0.0;
            progress.milestones.push(total);
            for (engine, origin) in passes {
                total += progress.effort_of_pass(engine, origin);
                progress.milestones.push(total);
            }
        }
        progress
    }

    /// Counts the passes before this one as done, since those that no route needs are left out.
    pub fn skip_to(&self, pass: usize) {
        if let Some(&milestone) = self.milestones.get(pass) {
            let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
            *done = done.max(milestone);
        }
    }

    /// Tells the watcher that `band` is about to make `layers`.
    pub fn advance(
        &self,
        engine: &Wavefront,
        origin: Origin,
        band: usize,
        layers: &Range<usize>,
    ) -> Result<()> {
        let Some(total) = self.milestones.last() else { return Ok(()) };
        let effort = layers.len() as f64 * self.effort(engine, origin, band, middle(layers));
        // The lock is held over the report, so that shares never go back.
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        let share = *done / total.max(1.0);
        *done += effort;
        self.limits.report_share(share)
    }

    fn effort_of_pass(&self, engine: &Wavefront, origin: Origin) -> f64 {
        sum_by_samples(0..engine.bands(), |band| {
            let layers = Outline::new(engine, band).layers(engine, origin);
            sum_by_samples(layers, |layer| self.effort(engine, origin, band, layer))
        })
    }

    /// Of one layer of a band: its rows times its limbs, taking a count to be about the ways to
    /// choose which of the layers so far went down a row.
    fn effort(&self, engine: &Wavefront, origin: Origin, band: usize, layer: usize) -> f64 {
        let rows = engine.rows_of(band);
        if !self.is_exact {
            return rows.len() as f64;
        }
        let (first_row, first_layer) = engine.corner(origin);
        let (down, on) =
            (middle(&rows).saturating_sub(first_row), layer.saturating_sub(first_layer));
        let climbs = engine.recurrence.rows_below > 0;
        let chosen = if climbs { on } else { down.min(on.saturating_sub(down)) }.max(1) as f64;
        let log = chosen * (E * on.max(1) as f64 / chosen).ln();
        rows.len() as f64 * (1.0 + log / LOG_OF_A_LIMB)
    }
}

fn middle(range: &Range<usize>) -> usize {
    range.start + range.len() / 2
}

/// About the sum of a smooth `term` over `range`.
fn sum_by_samples(range: Range<usize>, term: impl Fn(usize) -> f64) -> f64 {
    let stride = range.len().div_ceil(SAMPLES).max(1);
    let parts = range.clone().step_by(stride).map(|first| first..range.end.min(first + stride));
    parts.map(|part| part.len() as f64 * term(middle(&part))).sum()
}
