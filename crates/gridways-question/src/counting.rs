//! A count in any arithmetic, with its split and the best routes' score.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU64;

use gridways_core::wording::Setting;
use gridways_core::{Approx, Count, Error, ErrorKind, Result, Routes};
use serde::{Serialize, Serializer};

use crate::options::{at_most_one, options};
use crate::{Formula, Loaded, Question, Typed};

options! {
    /// How to count.
    pub struct Counting {
        /// Count modulo M, prime or not
        #[arg(long, value_name = "M")]
        pub r#mod: Option<Typed<NonZeroU64>>,
        /// Print as 1.234567890e+1234, right to 1 part in 10^8
        #[arg(long, conflicts_with = "mod")]
        pub approx: bool,
        /// Split the count by checkpoints, moves, turns or a formula such as "sum(value) % 3": a line
        /// "K<tab>COUNT" for each number K
        #[arg(long, value_name = "F")]
        pub by: Option<Formula>,
        /// Print the best length, cost or scores in place of the count
        #[arg(long)]
        pub best: bool,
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
#[derive(Clone, Default, Serialize)]
pub struct Answer {
    /// All the routes. A split that is approximate has this only if asked for in full.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<Amount>,
    /// The parts that are not 0, if the count is split.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<BTreeMap<i64, Amount>>,
    /// In full and under a best-route rule: what the best routes share, if there is a route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Option<Score>>,
}

/// What the best routes share. Serde writes a number, or a list for several scores.
#[derive(Clone, Debug, PartialEq)]
pub enum Score {
    /// Their length, moves or cost.
    Distance(f64),
    /// Their scores under `least` or `most`.
    Wholes(Vec<i64>),
}

impl Loaded {
    /// Whether there is a best-route rule.
    pub fn keeps_best(&self) -> bool {
        self.routes.best_phrase().is_some()
    }

    /// `None` without a best-route rule, or without routes. It decides no ties.
    pub fn best(&self) -> Result<Option<Score>> {
        Ok(match self.routes.best_scores()? {
            Some(scores) => Some(Score::Wholes(scores)),
            None => self.routes.best()?.map(Score::Distance),
        })
    }
}

impl Counting {
    /// `question`, read so that it has what the split names.
    pub fn applied_to(&self, question: &Question) -> Question {
        Question { query_formula: self.by.clone(), ..question.clone() }
    }

    /// Counts. Only `in_full` adds the parts that take work of their own.
    pub fn answer(&self, loaded: &Loaded, in_full: bool) -> Result<Answer> {
        self.work_out(loaded, in_full).map_err(advised)
    }

    fn work_out(&self, loaded: &Loaded, in_full: bool) -> Result<Answer> {
        let (routes, split) = (&loaded.routes, self.by.as_deref().map(String::as_str));
        let (best, modulus) = ((Setting::Best, self.best), self.r#mod.as_ref().map(|it| it.get()));
        at_most_one(&[best, (Setting::Mod, modulus.is_some()), (Setting::Approx, self.approx)])?;
        at_most_one(&[best, (Setting::By, split.is_some())])?;
        if self.best {
            return Ok(Answer { best: Some(Some(required_best(loaded)?)), ..Answer::default() });
        }
        let answer = if self.approx || (modulus.is_none() && !routes.has_whole_weights()) {
            let parts = split.map(|split| routes.count_by_formula_approx(split)).transpose()?;
            let total = (in_full || split.is_none()).then(|| routes.count_approx()).transpose()?;
            let by = parts.map(|parts| amounts(parts, Amount::Approx));
            Answer { count: total.map(Amount::Approx), by, best: None }
        } else {
            Answer::whole(routes, modulus, split)?
        };
        let best = (in_full && loaded.keeps_best()).then(|| loaded.best()).transpose()?;
        Ok(Answer { best, ..answer })
    }
}

/// Adds the named splits to an error in a split that is one word.
pub(crate) fn advised(error: Error) -> Error {
    match &error.notice().excerpt {
        Some(at) if at.setting == Setting::By && at.source.chars().all(char::is_alphabetic) => {
            error.remedy("split by 'checkpoints', 'moves' or 'turns'")
        }
        _ => error,
    }
}

fn required_best(loaded: &Loaded) -> Result<Score> {
    loaded.routes.require_best_rule(Setting::Best.into())?;
    match loaded.best()? {
        Some(best) => Ok(best),
        None => {
            loaded.routes.require_route()?;
            Err(Error::new(ErrorKind::NoRoutes, "there are no routes"))
        }
    }
}

impl Answer {
    pub(crate) fn whole(
        routes: &Routes,
        modulus: Option<u64>,
        split: Option<&str>,
    ) -> Result<Self> {
        let (total, by) = match (split, modulus) {
            (None, None) => (routes.count()?, None),
            (None, Some(modulus)) => (routes.count_mod(modulus)?.into(), None),
            (Some(split), None) => {
                let parts = routes.count_by_formula(split)?;
                (parts.iter().map(|(_, count)| count).sum(), Some(amounts(parts, Amount::Whole)))
            }
            (Some(split), Some(modulus)) => {
                let parts = routes.count_by_formula_mod(split, modulus)?;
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
            Amount::Approx(count) => count.is_zero(),
        };
        self.count.iter().chain(self.by.iter().flat_map(BTreeMap::values)).all(is_zero)
    }
}

fn amounts<T>(parts: Vec<(i64, T)>, amount: fn(T) -> Amount) -> BTreeMap<i64, Amount> {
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

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Distance(distance) => distance.fmt(f),
            Self::Wholes(scores) => {
                f.write_str(&scores.iter().map(i64::to_string).collect::<Vec<_>>().join(" "))
            }
        }
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Distance(distance) => distance.serialize(to),
            Self::Wholes(scores) if scores.len() == 1 => scores[0].serialize(to),
            Self::Wholes(scores) => scores.serialize(to),
        }
    }
}
