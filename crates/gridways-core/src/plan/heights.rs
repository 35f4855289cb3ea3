//! The height rule.

use crate::model::{Decimal, with_values};
use crate::{Cell, Grid, Number, Slope};

#[derive(Clone, Debug)]
pub(crate) struct Heights {
    pub slope: Slope,
    pub max_change: Option<Number>,
}

impl Heights {
    /// Both cells must be on `grid`.
    #[inline]
    pub fn allows(&self, grid: &Grid, from: Cell, to: Cell) -> bool {
        let Some(values) = grid.values() else { return false };
        let (high, low) = match self.slope {
            Slope::Downhill => (grid.index(from), grid.index(to)),
            Slope::Uphill => (grid.index(to), grid.index(from)),
        };
        with_values!(values, heights => heights[high] > heights[low])
            && self.max_change.is_none_or(|limit| within(values.get(high), values.get(low), limit))
    }
}

/// Whether `high − low ≤ limit`, reading each as the decimal that it prints as.
fn within(high: Number, low: Number, limit: Number) -> bool {
    let (a, b, most) = (high.to_f64(), low.to_f64(), limit.to_f64());
    // Wider than the gap between any float, even an `f32`, and its decimal.
    let doubt = (a.abs() + b.abs() + most) * 1e-6 + 1e-40;
    if (a - b - most).abs() > doubt {
        return a - b < most;
    }
    if doubt < 1e9 && [a, b, most].iter().all(|number| number.fract() == 0.0) {
        return a - b <= most;
    }
    let exactly =
        || Some(Decimal::at_most(&high.decimal()?.minus(&low.decimal()?), &limit.decimal()?));
    exactly().unwrap_or(false)
}
