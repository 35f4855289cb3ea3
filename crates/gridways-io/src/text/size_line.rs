//! The line `ROWS COLS` or `N` that may open a map.

use gridways_core::wording::Setting;
use gridways_core::{Error, Result, message};

use super::{Sampled, is_space, words};
use crate::errors::{on_line, quoted, refusal, shape};
use crate::{Map, ReadOptions};

#[derive(Clone)]
pub(super) struct SizeLine {
    pub rows: usize,
    pub cols: usize,
    pub number: u64,
    text: String,
}

impl SizeLine {
    /// The size that line `number` gives, if it has the form of one.
    pub fn parse(text: &str, number: u64) -> Option<Self> {
        let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        let sides: Vec<usize> = words(text).take(3).map(side).collect::<Option<_>>()?;
        let text = text.trim_matches(is_space);
        let ([rows, cols] | [rows @ cols]) = sides[..] else { return None };
        (!text.starts_with([',', ';'])).then(|| Self { rows, cols, number, text: text.to_owned() })
    }

    /// As `parse`, where the user has said that this is a size line.
    pub fn demanded(text: &str, number: u64) -> Result<Self> {
        Self::parse(text, number).ok_or_else(|| {
            let cause = format!("{} is not a size, ROWS COLS or N", quoted(text));
            on_line(number)(refusal(cause, message!["leave out ", Setting::SizeLine]))
        })
    }

    /// The first line of `sample`, if it is said to be a size, or has that form and rows below it.
    pub fn candidate(sample: &[Sampled], options: &ReadOptions) -> Result<Option<Self>> {
        match (sample, options.size_line) {
            ([first, ..], Some(true)) => Self::demanded(&first.text, first.number).map(Some),
            ([first, _, ..], None) => Ok(Self::parse(&first.text, first.number)),
            _ => Ok(None),
        }
    }

    /// Checks this size against the map below it, and records it there.
    pub fn confirm(&self, map: &mut Map) -> Result<()> {
        map.details.push(("size line", format!("line {}", self.number)));
        let found = (map.grid.rows(), map.grid.cols());
        if found == (self.rows, self.cols) {
            return Ok(());
        }
        let (text, meant, found) =
            (quoted(&self.text), shape((self.rows, self.cols)), shape(found));
        let cause = format!("the size {text} means {meant}, but the map below has {found}");
        Err(on_line(self.number)(refusal(cause, "correct or remove this line")))
    }

    pub fn ambiguity(&self) -> Error {
        let cause = format!("{} could be the map's size or its first row", quoted(&self.text));
        let remedy = message!["say which with ", Setting::SizeLine, " or ", Setting::NoSizeLine];
        on_line(self.number)(refusal(cause, remedy))
    }
}
