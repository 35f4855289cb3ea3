//! The filled table: a count for each cell, in one pass.

use crate::arith::Approximate;
use crate::engine::{Counting, Solver};
use crate::plan::Slides;
use crate::wording::Setting;
use crate::{Approx, Count, Direction, Place, Result, Routes};

/// A count or total weight for each cell.
#[doc(hidden)]
pub enum Rounded {
    /// Where floats hold them all.
    Floats(Vec<f64>),
    Wide(Vec<Approx>),
}

impl Routes {
    /// For each cell, row by row, what [`count`](Self::count) would give with that cell as the only
    /// goal or the only start. It takes one pass, and memory for a count a cell.
    ///
    /// ```
    /// use gridways::{Direction, Grid, Routes, Rules};
    ///
    /// let routes = Routes::new(&Grid::open(2, 3)?, &Rules::new())?;
    /// assert_eq!(routes.table(Direction::Forward)?, [1, 1, 1, 1, 2, 3].map(Into::into));
    /// # Ok::<(), gridways::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those that `count` would give for any one cell.
    pub fn table(&self, direction: Direction) -> Result<Vec<Count>> {
        Ok(self.table_in(&self.exactly()?, direction)?.into_iter().map(Count).collect())
    }

    /// As [`table`](Self::table), modulo `modulus`.
    ///
    /// # Errors
    /// Also [`Invalid`](crate::ErrorKind::Invalid) if `modulus` is 0.
    pub fn table_mod(&self, direction: Direction, modulus: u64) -> Result<Vec<u64>> {
        self.table_in(&self.modulo(modulus)?, direction)
    }

    /// As [`table`](Self::table), each count or total weight to 1 part in 10⁸.
    ///
    /// # Errors
    /// As [`table`](Self::table).
    pub fn table_approx(&self, direction: Direction) -> Result<Vec<Approx>> {
        match self.table_rounded(direction)? {
            Rounded::Wide(table) => Ok(table),
            Rounded::Floats(floats) => {
                let bytes = floats.len() as u128 * (size_of::<f64>() + size_of::<Approx>()) as u128;
                self.limits
                    .require_memory(self.plan().bytes() + bytes, "a weight for each cell")?;
                Ok(floats.into_iter().map(Approx::of_float).collect())
            }
        }
    }

    /// As [`table_approx`](Self::table_approx), in the numbers that it was worked out in.
    #[doc(hidden)]
    pub fn table_rounded(&self, direction: Direction) -> Result<Rounded> {
        let solver = self.for_every_cell(direction)?;
        Ok(match if direction == Direction::Forward { solver.flow()? } else { None } {
            Some(floats) => Rounded::Floats(floats),
            None => Rounded::Wide(solver.table(&Approximate, direction)?),
        })
    }

    fn table_in<A: Counting>(&self, arith: &A, direction: Direction) -> Result<Vec<A::Value>> {
        self.for_every_cell(direction)?.table(arith, direction)
    }

    /// A solver whose routes are those that a table counts for any of its cells.
    pub(super) fn for_every_cell(&self, direction: Direction) -> Result<Solver> {
        let mut rules = self.rules.clone();
        match direction {
            Direction::Forward => {
                (rules.goals, rules.stop_at_goal) = (vec![Place::All], false);
                rules.formulas.remove(Setting::To);
            }
            Direction::Backward => {
                rules.starts = vec![Place::All];
                rules.formulas.remove(Setting::From);
            }
        }
        Solver::compile(&self.map, &rules, Slides::Gliding, &self.limits)
    }
}
