//! How many routes there are, and how good the best ones are.

use crate::arith::Modulus;
use crate::wording::Setting;
use crate::{Approx, Count, Error, Result, Routes, Split, message};

impl Routes {
    /// The exact number of routes. Each addition costs time linear in the answer's digits.
    ///
    /// ```
    /// use gridways::{Grid, Routes, Rules};
    ///
    /// let routes = Routes::new(&Grid::open(22, 22)?, &Rules::pipes())?;
    /// assert_eq!(routes.count()?.to_string(), "4345413252");
    /// # Ok::<(), gridways::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [every query](Routes#errors).
    pub fn count(&self) -> Result<Count> {
        Ok(Count(self.solver.exact(None)?.pop().unwrap_or_default()))
    }

    /// The number of routes modulo `modulus`, prime or not. Each addition costs constant time.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) if `modulus` is 0.
    pub fn count_mod(&self, modulus: u64) -> Result<u64> {
        Ok(self.solver.modular(None, checked(modulus)?)?.pop().unwrap_or_default())
    }

    /// The number of routes to 1 part in 10⁸, at any size. Each addition costs constant time.
    ///
    /// # Errors
    /// Those of [every query](Routes#errors).
    pub fn count_approx(&self) -> Result<Approx> {
        Ok(self.solver.approximate(None)?.pop().unwrap_or_default())
    }

    /// `(k, count)` for each number `k` of checkpoints, moves or turns that some route has, ascending.
    /// Costs up to one [`count`](Self::count) for each `k`; for turns, that times the piece's moves.
    ///
    /// # Errors
    /// Those of [every query](Routes#errors).
    pub fn count_by(&self, split: Split) -> Result<Vec<(usize, Count)>> {
        Ok(not_zero(self.solver.exact(Some(split))?.into_iter().map(Count)))
    }

    /// As [`count_by`](Self::count_by), modulo `modulus`. Residues of 0 are left out.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) if `modulus` is 0.
    pub fn count_by_mod(&self, split: Split, modulus: u64) -> Result<Vec<(usize, u64)>> {
        Ok(not_zero(self.solver.modular(Some(split), checked(modulus)?)?))
    }

    /// As [`count_by`](Self::count_by), each count to 1 part in 10⁸.
    ///
    /// # Errors
    /// Those of [every query](Routes#errors).
    pub fn count_by_approx(&self, split: Split) -> Result<Vec<(usize, Approx)>> {
        Ok(not_zero(self.solver.approximate(Some(split))?))
    }

    /// The length, moves or cost that the best routes share; `None` without a best-route rule or
    /// without routes. After a count, it takes time linear in one route.
    ///
    /// # Errors
    /// Those of [every query](Routes#errors).
    pub fn best(&self) -> Result<Option<f64>> {
        let plan = self.plan();
        let Some(metric) = &plan.metric else { return Ok(None) };
        if let Some(straight) = self.solver.straight()? {
            return Ok(Some(straight.length));
        }
        Ok(self.iter()?.next().map(|route| metric.price(&plan.grid, &route)))
    }
}

fn checked(modulus: u64) -> Result<Modulus> {
    match modulus {
        0 => Err(Error::invalid(message![
            "the modulus of ",
            Setting::Mod,
            " must be at least 1, not 0"
        ])),
        _ => Ok(Modulus(modulus)),
    }
}

fn not_zero<V: Default + PartialEq>(counts: impl IntoIterator<Item = V>) -> Vec<(usize, V)> {
    counts.into_iter().enumerate().filter(|(_, count)| *count != V::default()).collect()
}
