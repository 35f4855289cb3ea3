//! Sentences that each front end words in its own terms.

use std::fmt;

use crate::{Cell, Count, Number};

/// How a front end writes cells and settings.
pub trait Dialect {
    /// The number of the first row, column, checkpoint or step.
    fn first_index(&self) -> usize;
    /// A cell, as the front end's users type it.
    fn cell(&self, cell: Cell) -> String;
    /// A setting, given as on the command line without its dashes: `cost-scale`, `from highest`.
    fn setting(&self, name: &str) -> String;
}

/// Names a setting inside a [`Message`]; see [`Dialect::setting`].
#[derive(Clone, Copy, Debug)]
pub struct Setting(pub &'static str);

/// A position counted from 0, which a [`Message`] shows as its front end counts.
#[derive(Clone, Copy, Debug)]
pub struct Index(pub usize);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Cell(Cell),
    Index(usize),
    Setting(&'static str),
}

/// Text with cells and settings kept apart as data. Build one with `message!`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

/// Joins text, numbers, cells, settings and other messages into a [`Message`].
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    ($($part:expr),* $(,)?) => {
        $crate::internal::Message::default()$(.then($part))*
    };
}

impl Message {
    /// This message followed by `next`.
    #[must_use]
    pub fn then(mut self, next: impl Into<Message>) -> Self {
        self.0.extend(next.into().0);
        self
    }

    /// The message in the terms of `dialect`.
    pub fn worded(&self, dialect: &dyn Dialect) -> String {
        let word = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Cell(cell) => dialect.cell(*cell),
            Part::Index(index) => index.saturating_add(dialect.first_index()).to_string(),
            Part::Setting(name) => dialect.setting(name),
        };
        self.0.iter().map(word).collect()
    }
}

/// `1 row`, `2 rows`.
pub fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

struct Rust;

impl Dialect for Rust {
    fn first_index(&self) -> usize {
        0
    }

    fn cell(&self, cell: Cell) -> String {
        cell.to_string()
    }

    fn setting(&self, name: &str) -> String {
        let call = match name {
            "shortest" => "best(Best::Shortest)",
            "fewest-moves" => "best(Best::FewestMoves)",
            "cheapest" => "best(Best::Cheapest)",
            "downhill" => "heights(Slope::Downhill)",
            "uphill" => "heights(Slope::Uphill)",
            "from" => "start",
            "to" => "goal",
            "from highest" => "start(Place::Highest)",
            "from lowest" => "start(Place::Lowest)",
            "to dead-ends" => "goal(Place::DeadEnds)",
            "checkpoint" => "checkpoints",
            "mod" => "count_mod",
            "approx" => "count_approx",
            "max-memory" => "Limits::max_memory",
            other => other,
        };
        format!("`{}`", call.replace('-', "_"))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&Rust))
    }
}

impl From<Cell> for Message {
    fn from(cell: Cell) -> Self {
        Self(vec![Part::Cell(cell)])
    }
}

impl From<Index> for Message {
    fn from(index: Index) -> Self {
        Self(vec![Part::Index(index.0)])
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting.0)])
    }
}

macro_rules! from_displayed {
    ($($source:ty),*) => {$(
        impl From<$source> for Message {
            fn from(value: $source) -> Self {
                Self(vec![Part::Text(value.to_string())])
            }
        }
    )*};
}

from_displayed!(&str, String, &String, usize, u64, Number, &Count);
