//! Where each block of a picture falls on the colour scale.

use super::scale::Scale;
use super::{Field, Numbers, Quantity};
use crate::pooling::Pooling;

/// Counts that span this many powers of ten get a logarithmic scale unasked.
const WIDE_SPAN: f64 = 2.0;

pub struct Shading {
    pub scale: Scale,
    /// For each block, in the scale's terms; NaN for no colour.
    positions: Vec<f64>,
}

impl Shading {
    /// A block shows its strongest cell and not the mean, so that a narrow path survives.
    pub fn new(field: &Field, pooling: &Pooling) -> Self {
        // Counts are compared by their logarithms, which a float can always hold.
        let are_logs = field.is_of_counts() && !matches!(field.numbers, Numbers::Residues(..));
        let position = |index| {
            let value = field.numbers.at(index);
            let position = if are_logs { value.log10() } else { value.to_f64() };
            let means_no_route = match field.quantity {
                Quantity::Best { .. } | Quantity::Extra => false,
                _ => position == if are_logs { f64::NEG_INFINITY } else { 0.0 },
            };
            if means_no_route { f64::NAN } else { position }
        };
        let is_extra = field.quantity == Quantity::Extra;
        let stronger = |a: f64, b| if is_extra { a.min(b) } else { a.max(b) };
        let strongest =
            |block| pooling.cells(block, field.cols()).map(position).fold(f64::NAN, stronger);
        let mut positions = Vec::with_capacity(pooling.len());
        positions.extend(pooling.blocks().map(strongest));

        let least = positions.iter().copied().fold(f64::INFINITY, f64::min);
        let most = positions.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let log = match are_logs {
            true => field.log || most - least >= WIDE_SPAN || !10f64.powf(most).is_normal(),
            false => field.log && least >= 0.0,
        };
        if log != are_logs {
            positions
                .iter_mut()
                .for_each(|at| *at = if log { at.log10() } else { 10f64.powf(*at) });
        }
        let scale = match field.quantity {
            _ if log => Scale::log(&positions, field.is_of_flow()),
            Quantity::Extra => Scale::root(&positions),
            Quantity::Best { .. } if least.is_finite() => Scale::linear(&positions, least),
            _ => Scale::linear(&positions, 0.0),
        };
        Self { scale: scale.reversed(is_extra), positions }
    }

    pub fn is_coloured(&self, block: usize) -> bool {
        !self.positions[block].is_nan()
    }

    /// How strong the colour of each block is, from 0 to 1.
    pub fn strengths(&self) -> impl Iterator<Item = Option<f64>> {
        let strength =
            |&at: &f64| (!at.is_nan()).then(|| self.scale.strength(self.scale.level(at)));
        self.positions.iter().map(strength)
    }
}
