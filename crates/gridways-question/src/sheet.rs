//! The answers that are a number for each cell: heat maps, tables and corridors.

use std::num::NonZeroU64;

use gridways_core::wording::Setting;
use gridways_core::{Approx, Count, Direction, Margin, Result, Rounded};
use gridways_draw::{Field, Numbers, Quantity, Scene};

use crate::options::{at_most_one, options};
use crate::typed::is_not;
use crate::{Loaded, Parse, Typed};

options! {
    /// What to fill a table with.
    pub struct Tabling {
        /// Take each cell as the only start, in place of the only goal
        #[arg(long)]
        pub backward: bool,
        /// Give the best length, cost or score in place of the count: a cost-distance map
        #[arg(long)]
        pub best: bool,
        /// Count modulo M, prime or not
        #[arg(long, value_name = "M")]
        pub r#mod: Option<Typed<NonZeroU64>>,
        /// Give counts as 1.234567890e+1234, right to 1 part in 10^8
        #[arg(long)]
        pub approx: bool,
    }
}

options! {
    /// How wide a corridor may be.
    pub struct Narrowing {
        /// Leave out the cells that are worse than the best by more than X, or by X% of it
        #[arg(long, value_name = "X|X%")]
        pub within: Option<Typed<Margin>>,
    }
}

impl Parse for Margin {
    fn parse(text: &str) -> Result<Self> {
        let size = |number: &str| number.trim().parse().ok().filter(|&size: &f64| size >= 0.0);
        let margin = match text.trim().strip_suffix('%') {
            Some(percent) => size(percent).map(Self::Percent),
            None => size(text).map(Self::Amount),
        };
        margin.ok_or_else(|| {
            is_not(text, "a margin").remedy("give a number from 0, such as 25 or 10%")
        })
    }
}

/// A number for each cell, and what it means.
pub struct Sheet {
    /// Row by row.
    pub cells: Cells,
    quantity: Quantity,
}

/// The numbers of a [`Sheet`].
pub enum Cells {
    /// Shares, lengths or costs, with NaN for none; or weights, if floats hold them all.
    Floats(Vec<f64>),
    /// Scores.
    Wholes(Vec<Option<i64>>),
    /// Counts or whole weights.
    Exact(Vec<Count>),
    /// Their remainders, and the modulus.
    Residues(Vec<u64>, u64),
    /// Counts or weights to 1 part in 10⁸.
    Approx(Vec<Approx>),
}

impl Sheet {
    /// It as something to write or draw.
    pub fn field<'a>(&'a self, scene: Scene<'a>) -> Field<'a> {
        let numbers = match &self.cells {
            Cells::Floats(all) => Numbers::Floats(all),
            Cells::Wholes(all) => Numbers::Wholes(all),
            Cells::Exact(all) => Numbers::Exact(all),
            Cells::Residues(all, modulus) => Numbers::Residues(all, *modulus),
            Cells::Approx(all) => Numbers::Approx(all),
        };
        Field::new(scene, numbers, self.quantity)
    }

    /// Whether it shows no route at all, as it may by its modulus alone.
    pub fn is_blank(&self) -> bool {
        match &self.cells {
            Cells::Floats(all) if matches!(self.quantity, Quantity::Routes { .. }) => {
                all.iter().all(|&one| one == 0.0)
            }
            Cells::Floats(all) => all.iter().all(|one| one.is_nan()),
            Cells::Wholes(all) => all.iter().all(Option::is_none),
            Cells::Exact(all) => all.iter().all(Count::is_zero),
            Cells::Residues(all, _) => all.iter().all(|&one| one == 0),
            Cells::Approx(all) => all.iter().all(|one| one.is_zero()),
        }
    }
}

impl Tabling {
    /// For each cell, the count or the best of the routes that end on it, or begin.
    pub fn fill(&self, loaded: &Loaded) -> Result<Sheet> {
        let (routes, &Self { backward, best, approx, .. }) = (&loaded.routes, self);
        let modulus = self.r#mod.as_ref().map(|modulus| modulus.get());
        let arithmetic = [(Setting::Mod, modulus.is_some()), (Setting::Approx, approx)];
        at_most_one(&[(Setting::Best, best), arithmetic[0], arithmetic[1]])?;
        let direction = if backward { Direction::Backward } else { Direction::Forward };
        let cells = match modulus {
            _ if best => loaded.measured(routes.best_table(direction)?)?,
            Some(modulus) => Cells::Residues(routes.table_mod(direction, modulus)?, modulus),
            None if approx || !routes.has_whole_weights() => {
                match routes.table_rounded(direction)? {
                    Rounded::Floats(floats) => Cells::Floats(floats),
                    Rounded::Wide(wide) => Cells::Approx(wide),
                }
            }
            None => Cells::Exact(routes.table(direction)?),
        };
        let quantity =
            if best { Quantity::Best { backward } } else { Quantity::Routes { backward } };
        Ok(Sheet { cells, quantity })
    }
}

impl Narrowing {
    /// For each cell, by how much the best route through it is worse than the best of all.
    pub fn corridor(&self, loaded: &Loaded) -> Result<Sheet> {
        let extras = match self.within.as_deref() {
            Some(&margin) => loaded.routes.corridor_within(margin)?,
            None => loaded.routes.corridor()?,
        };
        Ok(Sheet { cells: loaded.measured(extras)?, quantity: Quantity::Extra })
    }
}

impl Loaded {
    /// For each cell, its visits per route.
    pub fn shares(&self) -> Result<Sheet> {
        Ok(Sheet { cells: Cells::Floats(self.routes.heatmap()?), quantity: Quantity::Share })
    }

    /// For each cell, its visits by all routes, each by its weight: exactly, if weights are whole.
    pub fn visits(&self) -> Result<Sheet> {
        let cells = match self.routes.has_whole_weights() {
            true => Cells::Exact(self.routes.visit_counts()?),
            false => Cells::Approx(self.routes.visit_counts_approx()?),
        };
        Ok(Sheet { cells, quantity: Quantity::Visits })
    }

    /// Scores come as floats that hold them exactly, and are shown as the whole numbers they are.
    fn measured(&self, floats: Vec<f64>) -> Result<Cells> {
        if !self.routes.terms().has_scores {
            return Ok(Cells::Floats(floats));
        }
        let bytes = floats.len() as u128 * (size_of::<f64>() + size_of::<Option<i64>>()) as u128;
        self.limits.require_memory(bytes, "a score for each cell")?;
        let whole = |float: f64| (!float.is_nan()).then_some(float as i64);
        Ok(Cells::Wholes(floats.into_iter().map(whole).collect()))
    }
}
