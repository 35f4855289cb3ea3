//! Undoes the differencing that helps a row compress.

use crate::raster::sample::ByteOrder;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Predictor {
    None,
    /// Each sample is stored less the one to its left.
    Horizontal,
    /// The samples' bytes are regrouped, most significant first, and then differenced.
    Float,
}

impl Predictor {
    /// Restores `row`, whose pixels have `step` samples of `width` bytes, to plain samples in `order`.
    pub fn undo(
        self,
        row: &mut [u8],
        scratch: &mut Vec<u8>,
        (step, width): (usize, usize),
        order: ByteOrder,
    ) {
        match (self, width) {
            (Self::None, _) => {}
            (Self::Horizontal, 1) => accumulate::<1>(row, step, order),
            (Self::Horizontal, 2) => accumulate::<2>(row, step, order),
            (Self::Horizontal, 4) => accumulate::<4>(row, step, order),
            (Self::Horizontal, _) => accumulate::<8>(row, step, order),
            (Self::Float, _) => {
                accumulate::<1>(row, step, order);
                scratch.clear();
                scratch.extend_from_slice(row);
                for (rank, plane) in scratch.chunks_exact(row.len() / width).enumerate() {
                    let at = if order == ByteOrder::Big { rank } else { width - 1 - rank };
                    row.chunks_exact_mut(width).zip(plane).for_each(|(out, &byte)| out[at] = byte);
                }
            }
        }
    }
}

/// Replaces each sample by the wrapping sum of its band so far.
fn accumulate<const WIDTH: usize>(row: &mut [u8], step: usize, order: ByteOrder) {
    let samples = row.as_chunks_mut::<WIDTH>().0;
    for band in 0..step {
        let mut sum = 0u64;
        for sample in samples[band..].iter_mut().step_by(step) {
            sum = sum.wrapping_add(order.unsigned(sample));
            match order {
                ByteOrder::Little => sample.copy_from_slice(&sum.to_le_bytes()[..WIDTH]),
                ByteOrder::Big => sample.copy_from_slice(&sum.to_be_bytes()[8 - WIDTH..]),
            }
        }
    }
}
