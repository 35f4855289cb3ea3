//! Counts that stop growing at a cap, and so are exact whenever they end below it.

use super::Arith;

pub(crate) struct Capped;

impl Capped {
    pub const CAP: u32 = u32::MAX;
}

impl Arith for Capped {
    type Value = u32;

    fn one(&self) -> u32 {
        1
    }

    #[inline]
    fn add(&self, sum: &mut u32, term: &u32) {
        *sum = sum.saturating_add(*term);
    }
}
