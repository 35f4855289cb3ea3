//! How much worse than the best the routes through each cell are.

/// Sums of one route's floats, taken in two orders, differ by less than this part of either.
pub(crate) const ROUNDING: f64 = 1e-11;

/// For each cell, by how much the best route through it is worse than `best`; NaN off the routes.
pub(crate) struct Corridor {
    pub best: f64,
    pub excess: Vec<f64>,
}

/// By how much a distance in floats is worse than the best.
#[inline]
pub(super) fn rough_excess(distance: f64, best: f64) -> f64 {
    if distance - best > best * ROUNDING { distance - best } else { 0.0 }
}
