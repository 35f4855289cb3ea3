//! A plan's only total, when it is a sum or an exclusive or, with what routes need of it to end.

use gridways_formula::{Fold, Interval};

use super::formulas::Clause;
use super::steps::Hop;
use super::total::{Keeping, Total};
use crate::{Cell, Result};

#[derive(Clone, Copy)]
pub(crate) struct Counter<'a> {
    pub total: &'a Total,
    requirements: &'a [Clause],
}

impl<'a> Counter<'a> {
    pub(super) fn new(totals: &'a [Total], requirements: &'a [Clause]) -> Option<Self> {
        let [total] = totals else { return None };
        matches!(total.fold, Fold::Sum | Fold::Xor).then_some(Self { total, requirements })
    }

    /// Whether a route may end with this value of the total.
    pub fn accepts(self, value: i64) -> Result<bool> {
        for condition in self.requirements {
            if !condition.evaluate(Hop::on(Cell::new(0, 0)), |_| Some(value))?.is_true() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether it is plain that no route may end with a lesser value.
    pub fn refuses_all_below(self, value: i64) -> bool {
        let least = self.total.range.0;
        let mut truths = self.requirements.iter().map(|one| truth(one, least, value - 1));
        value <= least || truths.find(|&truth| truth != Some(true)) == Some(Some(false))
    }

    /// Whether `condition`, which names only the total, refuses nothing that its range keeps.
    pub(super) fn is_cut_by(self, condition: &Clause) -> bool {
        let (least, greatest) = self.total.range;
        matches!(self.total.keeping, Keeping::CutAt(_))
            && truth(condition, least, greatest) == Some(true)
    }
}

/// The truth that `condition` has for all these values of the total, if it has one.
fn truth(condition: &Clause, least: i64, greatest: i64) -> Option<bool> {
    let bounds = condition.formula.bounds(|_| Interval::whole(least, greatest));
    bounds.range.truth().filter(|_| !bounds.may_fail)
}
