//! Problem files: what a contest's input looks like, which inputs are legal, what a route is and
//! what to print.
//!
//! A file is read once into a [`Problem`]. Each case of an input, whether read from text or built as
//! [`Value`]s, gives its fields to the file's rules, which are then [`Filled`]: the options of a
//! [`Question`](crate::Question), so no rule has any logic here.

mod case;
mod catalogue;
mod document;
mod expression;
mod field;
mod file;
mod filled;
mod legality;
mod output;
mod overlay;
mod preset;
mod reading;
mod results;
mod solving;
mod spelling;
mod template;
mod value;

use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use gridways_core::{Limits, Result};
use gridways_io::{Source, read_toml};

pub use catalogue::built_in_names;
pub use field::{Bounds, Field};
pub use filled::Filled;
pub use legality::{Breach, Broken};
pub use results::Results;
pub use solving::{Solved, SolvedCase, Solving};
pub use value::Value;

use crate::Parse;
use document::Origin;
use expression::{Constants, Expression, Span};
use output::Output;
use preset::Preset;

/// A problem file that has been read. Clones share it.
#[derive(Clone)]
pub struct Problem(Arc<Definition>);

struct Definition {
    name: String,
    path: Option<PathBuf>,
    text: String,
    title: String,
    statement: String,
    fields: Vec<Field>,
    cases: Option<Span>,
    valid: Vec<Expression>,
    modulus: Option<Expression>,
    preset: Preset,
    output: Output,
    tolerance: Option<f64>,
    time_limit: Duration,
    samples: Vec<Sample>,
}

/// An input and its output, as the file gives them.
pub struct Sample {
    /// In either form.
    pub input: String,
    /// What `solve` must print.
    pub output: String,
    origin: Origin,
}

impl Problem {
    /// Reads a problem file. An error in it names the file, the line and the key.
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_toml(Source::Path(path), "problem", &Limits::new())?;
        let definition = file::parse(&path.display().to_string(), text)?;
        Ok(Self(Arc::new(Definition { path: Some(path.into()), ..definition })))
    }

    /// Reads a problem file's content, which messages call `name`.
    pub fn from_text(name: &str, text: &str) -> Result<Self> {
        let source = Source::Bytes { name, bytes: text.as_bytes() };
        let text = read_toml(source, "problem", &Limits::new())?;
        file::parse(name, text).map(|definition| Self(Arc::new(definition)))
    }

    /// A built-in problem's own name, whichever alias gave it, or a file's path.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The file that it was read from.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The file's content.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Its title, which may be empty.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// What it asks, in words. It may be empty.
    pub fn statement(&self) -> &str {
        &self.0.statement
    }

    /// In the order of the input.
    pub fn fields(&self) -> &[Field] {
        &self.0.fields
    }

    /// How many cases a legal input has, if it opens with that number.
    pub fn cases(&self) -> Result<Option<RangeInclusive<i64>>> {
        self.0.cases.as_ref().map(|cases| cases.range(&Constants::new())).transpose()
    }

    /// The formulas of `valid`.
    pub fn conditions(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.valid.iter().map(Expression::text)
    }

    /// Each key of `[rules]` but `map` and `piece`, with each of its texts as the file has it. A
    /// flag's is empty.
    pub fn rules(&self) -> Vec<(&str, &str)> {
        self.0.preset.written()
    }

    /// The index of the field that is the map.
    pub fn map_field(&self) -> Option<usize> {
        self.0.preset.map
    }

    /// The file's samples.
    pub fn samples(&self) -> &[Sample] {
        &self.0.samples
    }

    /// How long a solution may run on one input.
    pub fn time_limit(&self) -> Duration {
        self.0.time_limit
    }

    /// How far from the right one a number of an output may be.
    pub fn tolerance(&self) -> Option<f64> {
        self.0.tolerance
    }

    /// Whether `output` has the words of `expected`, its numbers within the tolerance.
    pub fn accepts(&self, expected: &str, output: &str) -> bool {
        let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
        let is_near = |right, given| {
            let (right, given) = (number(right)?, number(given)?);
            // The slack is for the rounding of the two decimals, and of the tolerance itself.
            let allowed = (self.0.tolerance? + 2.0 * f64::EPSILON) * right.abs().max(1.0);
            Some((right - given).abs() <= allowed)
        };
        let mut given = output.split_whitespace();
        let mut agrees =
            |right| given.next().is_some_and(|it| it == right || is_near(right, it) == Some(true));
        expected.split_whitespace().all(&mut agrees) && given.next().is_none()
    }
}

/// A built-in problem's name, a path that ends in `.toml`, or, in several lines, a file's content.
impl Parse for Problem {
    fn parse(text: &str) -> Result<Self> {
        if text.trim().contains(['\n', '\r']) {
            Self::from_text("problem.toml", text)
        } else if text.to_ascii_lowercase().ends_with(".toml") {
            Self::read(Path::new(text))
        } else {
            Self::built_in(text)
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Problem").field(&self.name()).finish()
    }
}
