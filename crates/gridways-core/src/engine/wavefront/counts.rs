//! A count in each kind of number: which lanes hold it, and which passes make it.

use num_bigint::BigUint;

use super::halves::Halves;
use super::pass::Pass;
use super::progress::Progress;
use super::recurrence::Recurrence;
use super::{LONG_PERIOD, Wavefront};
use crate::arith::{LaneFloats, Lanes, Limbs, Modulus, Product, SmallModulus, Whole};
use crate::engine::legs;
use crate::{Approx, Result};

impl Wavefront<'_> {
    pub fn modular(&self, modulus: Modulus) -> Result<Vec<u64>> {
        match SmallModulus::new(modulus.0) {
            Some(small) => self.count(small, None),
            None => self.count(modulus, None),
        }
    }

    /// `None` for a piece with so many moves that limbs would have no bits to spare.
    pub fn exact(&self) -> Option<Result<Vec<BigUint>>> {
        let (limbs, period) = self.limbs()?;
        // Counts are weighed as they grow; on a nearly open board their size is plain at once.
        let side = self.rows.len().min(self.slant.cols).min(self.layers.len());
        let is_open = self.lattice.grid.wall_count() < side as u64;
        let bits = side / period * self.recurrence.growth(period).ilog2() as usize / 2;
        let foreseen = if is_open { bits / limbs.bits as usize } else { 0 };
        Some(self.require_memory_for_limbs(foreseen).and_then(|()| {
            match Halves::new(self).and_then(|halves| halves.count(self.threads)) {
                Some(count) => Ok(vec![count?]),
                None => self.count(limbs, Some(period)),
            }
        }))
    }

    /// With the longest period between carries that they allow.
    pub(super) fn limbs(&self) -> Option<(Limbs, usize)> {
        let spare = |period: usize| {
            // A total takes up to this many counts between carries.
            let collected = 1 + (period * self.recurrence.collected()) as u64;
            Some((Limbs::growing(self.recurrence.growth(period).checked_mul(collected)?)?, period))
        };
        [16, 8, 4, 2, 1].into_iter().find_map(spare)
    }

    /// `None` where rounding could spoil the promised digits.
    pub fn approximate(&self) -> Option<Result<Vec<Approx>>> {
        Some(self.count(LaneFloats::new(self.depth())?, None))
    }

    /// The most additions that lead to one count.
    pub(super) fn depth(&self) -> u64 {
        let Recurrence { before_landmarks, after_landmarks, .. } = &self.recurrence;
        let crowds = (before_landmarks.len() + after_landmarks.len()) as u64;
        let (layers, a_layer) =
            (self.layers.len(), (self.recurrence.growth(1) - 1).saturating_add(crowds));
        a_layer
            .saturating_mul(layers as u64)
            .saturating_add(self.landmarks.len().min(layers) as u64)
    }

    /// `carry_period` is for counts that have limbs.
    fn count<A: Lanes<Whole: Product>>(
        &self,
        arith: A,
        carry_period: Option<usize>,
    ) -> Result<Vec<Whole<A>>> {
        let passes = legs::origins(self.lattice).map(|origin| (self, origin));
        let progress = &Progress::new(self.lattice.limits.clone(), carry_period.is_some(), passes);
        let period = carry_period.unwrap_or(LONG_PERIOD);
        legs::chain(&arith.whole(), self.lattice, self.split, |origin| {
            progress.skip_to(origin.index());
            Pass { engine: self, arith, origin, period, progress }.run(None, Vec::new())
        })
    }
}
