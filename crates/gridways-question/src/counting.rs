//! A count in any arithmetic, with its split and the best routes' score.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU64;

use gridways_core::wording::Setting;
use gridways_core::{Approx, Count, Result, Routes, Split};
use serde::{Serialize, Serializer};

use crate::options::{at_most_one, options};
use crate::{Loaded, Typed};

options! {
    /// How to count.
    pub struct Counting {
        /// Count modulo M, prime or not
        #[arg(long, value_name = "M")]
        pub r#mod: Option<Typed<NonZeroU64>>,
        /// Print as 1.234567890e+1234, right to 1 part in 10^8
        #[arg(long, conflicts_with = "mod")]
        pub approx: bool,
        /// Split the count by checkpoints, moves or turns: a line "K<tab>COUNT" for each number K
        #[arg(long, value_name = "WHAT")]
        pub by: Option<Typed<Split>>,
    }
}

/// A number of routes. Serde writes it as text, since it outgrows a JSON number.
#[derive(Clone)]
pub enum Amount {
    /// The count or its remainder.
    Whole(Count),
    /// The count to 1 part in 10⁸.
    Approx(Approx),
}

/// What a count gives. Serde writes it as `--json` prints it.
#[derive(Default, Serialize)]
pub struct Answer {
    /// All the routes. A split that is approximate has this only if asked for in full.
    pub count: Option<Amount>,
    /// The parts that are not 0, if the count is split.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<BTreeMap<usize, Amount>>,
    /// In full and under a best-route rule: the best length or cost, if there is a route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Option<f64>>,
}

impl Counting {
    /// Counts. Only `in_full` adds the parts that take work of their own.
    pub fn answer(&self, loaded: &Loaded, in_full: bool) -> Result<Answer> {
        at_most_one(&[(Setting::Mod, self.r#mod.is_some()), (Setting::Approx, self.approx)])?;
        let (routes, split) = (&loaded.routes, self.by.as_deref().copied());
        let answer = if self.approx {
            let parts = split.map(|split| routes.count_by_approx(split)).transpose()?;
            let total = (in_full || split.is_none()).then(|| routes.count_approx()).transpose()?;
            let by = parts.map(|parts| amounts(parts, Amount::Approx));
            Answer { count: total.map(Amount::Approx), by, best: None }
        } else {
            Answer::whole(routes, self.r#mod.as_ref().map(|modulus| modulus.get()), split)?
        };
        let best = (in_full && loaded.keeps_best).then(|| routes.best()).transpose()?;
        Ok(Answer { best, ..answer })
    }
}

impl Answer {
    pub(crate) fn whole(
        routes: &Routes,
        modulus: Option<u64>,
        split: Option<Split>,
    ) -> Result<Self> {
        let (total, by) = match (split, modulus) {
            (None, None) => (routes.count()?, None),
            (None, Some(modulus)) => (routes.count_mod(modulus)?.into(), None),
            (Some(split), None) => {
                let parts = routes.count_by(split)?;
                (parts.iter().map(|(_, count)| count).sum(), Some(amounts(parts, Amount::Whole)))
            }
            (Some(split), Some(modulus)) => {
                let parts = routes.count_by_mod(split, modulus)?;
                let sum: u128 = parts.iter().map(|&(_, count)| u128::from(count)).sum();
                let total = Count::from((sum % u128::from(modulus)) as u64);
                (total, Some(amounts(parts, |count| Amount::Whole(count.into()))))
            }
        };
        Ok(Self { count: Some(Amount::Whole(total)), by, best: None })
    }

    /// Whether every count is 0, as it may be by its modulus alone.
    pub fn is_zero(&self) -> bool {
        let is_zero = |amount: &Amount| match amount {
            Amount::Whole(count) => count.is_zero(),
            Amount::Approx(count) => count.to_f64() == 0.0,
        };
        self.count.iter().chain(self.by.iter().flat_map(BTreeMap::values)).all(is_zero)
    }
}

fn amounts<T>(parts: Vec<(usize, T)>, amount: fn(T) -> Amount) -> BTreeMap<usize, Amount> {
    parts.into_iter().map(|(key, count)| (key, amount(count))).collect()
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(count) => count.fmt(f),
            Self::Approx(count) => count.fmt(f),
        }
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
