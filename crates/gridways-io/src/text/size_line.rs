//! The line `ROWS COLS` or `N` that may open a map.

use gridways_core::wording::Setting;
use gridways_core::{Error, Result, message};

use super::fields::{is_space, words};
use crate::errors::{counted, invalid, on_line, quoted};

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
            let cause = format!("{} is not a size, ROWS COLS or N; leave out ", quoted(text));
            on_line(number)(invalid(message![cause, Setting::SizeLine]))
        })
    }

    pub fn require(&self, rows: usize, cols: usize) -> Result<()> {
        if (rows, cols) == (self.rows, self.cols) {
            return Ok(());
        }
        Err(on_line(self.number)(invalid(format!(
            "the size {} means {} of {}, but the map below has {} of {cols}; correct or remove \
             this line",
            quoted(&self.text),
            counted(self.rows, "row"),
            self.cols,
            counted(rows, "row"),
        ))))
    }

    pub fn ambiguity(&self) -> Error {
        on_line(self.number)(invalid(message![
            format!(
                "{} could be the map's size or its first row; say which with ",
                quoted(&self.text)
            ),
            Setting::SizeLine,
            " or ",
            Setting::NoSizeLine
        ]))
    }

    /// A fact for [`Map::details`](crate::Map::details).
    pub fn detail(&self) -> (&'static str, String) {
        ("size line", format!("line {}", self.number))
    }
}
