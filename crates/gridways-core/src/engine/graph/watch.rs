//! Keeps a search within the limits.

use crate::plan::{Plan, Region};
use crate::{Error, ErrorKind, Result};

const WORK: &str = "searching this map";
const STEPS_BETWEEN_CHECKS: usize = 1024;

pub(crate) struct Watch<'a> {
    plan: &'a Plan,
    held: u128,
}

impl<'a> Watch<'a> {
    /// For a search that takes `entry_bytes` a node beside `held`. Unless a limit on moves keeps it
    /// near its starts, a map whose cells alone would not fit is refused at once.
    pub fn new(plan: &'a Plan, held: u128, entry_bytes: usize) -> Result<Self> {
        Self::within(Region::ALL, plan, held, entry_bytes)
    }

    /// For a search that stays within `region`.
    pub fn within(region: Region, plan: &'a Plan, held: u128, entry_bytes: usize) -> Result<Self> {
        let (area, most) = (plan.grid.area(), u32::MAX);
        if plan.totals.most_moves().is_none() {
            plan.limits
                .require_memory(held + u128::from(region.area(plan)) * entry_bytes as u128, WORK)?;
        }
        if area > most.into() {
            let cause = format!("these rules and this query can search at most {most} cells");
            return Err(Error::new(ErrorKind::TooLarge, cause).remedy("use a smaller map"));
        }
        Ok(Self { plan, held })
    }

    /// For each step of a search: now and then, checks memory with `more` bytes and reports progress.
    #[inline]
    pub fn check(&self, steps: usize, more: impl FnOnce() -> u128) -> Result<()> {
        if steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            self.plan.limits.require_memory(self.held + more(), WORK)?;
            self.plan
                .limits
                .report(steps as u64, self.plan.grid.area() * self.plan.steps.len() as u64)?;
        }
        Ok(())
    }
}
