//! The formulas and ranges of a file, which are worked out once their fields are known.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use gridways_core::{Error, Result};
use gridways_formula::{Constant, Formula, Kind, Mistake, Scope, check_names, names_in};

use super::document::{Entry, Origin};

/// Fields and results by name.
pub type Constants = BTreeMap<String, Constant>;

#[derive(Clone)]
pub struct Expression {
    text: String,
    names: Vec<String>,
    pub origin: Origin,
}

impl Expression {
    /// Refuses bad syntax, and any name but those that are `known`.
    pub fn new(text: &str, origin: &Origin, known: &[&str]) -> Result<Self> {
        let text = text.trim().to_owned();
        let expression = Self { names: names_in(&text), text, origin: origin.clone() };
        check_names(&expression.text, known).map_err(|mistake| expression.refuse(mistake))?;
        Ok(expression)
    }

    pub fn of(entry: &Entry, known: &[&str]) -> Result<Self> {
        let text = entry.text().map_err(|error| error.remedy("write the whole formula in quotes"));
        Self::new(text?, &entry.origin, known)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names().any(|named| named == name)
    }

    /// A name that `constants` lack becomes a whole variable.
    pub fn compile(&self, constants: &Constants) -> Result<Formula> {
        let mut scope = Scope::new();
        let named = self.names().try_for_each(|name| match constants.get(name) {
            Some(constant) => scope.define(name, constant.clone()),
            None => scope.declare(name, Kind::Whole).map(drop),
        });
        named.and_then(|()| scope.parse(&self.text)).map_err(|mistake| self.refuse(mistake))
    }

    pub fn constant(&self, constants: &Constants) -> Result<Constant> {
        // Most are a name or a number, and an input may have a million cases.
        let plain = self.text.parse::<i64>().ok().map(Constant::from);
        if let Some(plain) = plain.or_else(|| constants.get(&self.text).cloned()) {
            return Ok(plain);
        }
        self.compile(constants)?.require_constant().map_err(|mistake| self.refuse(mistake))
    }

    pub fn truth(&self, constants: &Constants) -> Result<bool> {
        self.constant(constants)?.truth().ok_or_else(|| self.is_not("true or false"))
    }

    /// Its value, which may be written as `1e9`. One past 128 bits is as good as the greatest.
    pub fn whole(&self, constants: &Constants) -> Result<i128> {
        let constant = self.constant(constants)?;
        let exact = constant.to_bigint().and_then(|whole| whole.try_into().ok());
        let rounded = || constant.to_f64().filter(|real| real.trunc() == *real);
        exact.or_else(|| Some(rounded()? as i128)).ok_or_else(|| self.is_not("a whole number"))
    }

    pub fn is_not(&self, what: &str) -> Error {
        self.origin.refuse(format!("`{}` is not {what}", self.text))
    }

    pub fn refuse(&self, mistake: Mistake) -> Error {
        self.origin.refuse(mistake.to_string())
    }
}

/// `A..B`, or `A` alone for both ends.
#[derive(Clone)]
pub struct Span {
    pub low: Expression,
    pub high: Option<Expression>,
}

impl Span {
    pub fn of(entry: &Entry, known: &[&str]) -> Result<Self> {
        const REMEDY: &str = "write \"A..B\", which includes both ends";
        let text = entry.text().map_err(|error| error.remedy(REMEDY))?;
        let end = |text| Expression::new(text, &entry.origin, known);
        let refuse = || Err(entry.origin.refuse(format!("{text:?} is not a range")).remedy(REMEDY));
        // As a formula, `1-50` would quietly be -49.
        let is_number = |side: &str| side.trim().parse::<u64>().is_ok();
        if text.split_once('-').is_some_and(|(low, high)| is_number(low) && is_number(high)) {
            return refuse();
        }
        let Some(at) = find_unquoted(text, "..") else {
            return Ok(Self { low: end(text)?, high: None });
        };
        let (low, high) = (&text[..at], &text[at + 2..]);
        if low.trim().is_empty() || high.trim().is_empty() || high.starts_with(['.', '=']) {
            return refuse();
        }
        Ok(Self { low: end(low)?, high: Some(end(high)?) })
    }

    /// Its formula, unless it is a range.
    pub fn single(&self) -> Option<&Expression> {
        self.high.is_none().then_some(&self.low)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.low.names().chain(self.high.iter().flat_map(Expression::names))
    }

    pub fn range(&self, constants: &Constants) -> Result<RangeInclusive<i64>> {
        let end = |end: &Expression| {
            end.whole(constants).map(|whole| whole.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
        };
        let low = end(&self.low)?;
        Ok(low..=self.high.as_ref().map_or(Ok(low), end)?)
    }
}

/// Where `mark` first stands outside a formula's quotes.
pub fn find_unquoted(text: &str, mark: &str) -> Option<usize> {
    let (mut quote, mut letters) = (None, text.char_indices());
    while let Some((at, letter)) = letters.next() {
        match (quote, letter) {
            (None, _) if text[at..].starts_with(mark) => return Some(at),
            (None, '\'' | '"') => quote = Some(letter),
            (Some(_), '\\') => drop(letters.next()),
            _ if quote == Some(letter) => quote = None,
            _ => {}
        }
    }
    None
}
