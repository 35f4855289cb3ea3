//! Text with cells and settings kept as data.

use std::fmt;

use super::{Dialect, RustCalls, Setting};
use crate::{Cell, Count, Number};

/// A position counted from 0, which a [`Message`] shows as its front end counts.
#[derive(Clone, Copy, Debug)]
pub struct Index(pub usize);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Cell(Cell),
    Index(usize),
    Setting(Setting, Option<String>),
}

/// A phrase that any [`Dialect`] can word. Build one with [`message!`](crate::message).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

/// Joins text, numbers, cells, settings and other messages into a [`Message`].
#[macro_export]
macro_rules! message {
    ($($part:expr),* $(,)?) => {
        $crate::wording::Message::default()$(.then($part))*
    };
}

impl Message {
    /// This message followed by `next`.
    #[must_use]
    pub fn then(mut self, next: impl Into<Message>) -> Self {
        self.0.extend(next.into().0);
        self
    }

    /// `a, b and c`, where `last_joint` is `and`.
    pub fn listing(items: impl ExactSizeIterator<Item = Self>, last_joint: &str) -> Self {
        let last = items.len().saturating_sub(1);
        items.enumerate().fold(Self::default(), |list, (index, item)| match index {
            0 => item,
            _ if index == last => list.then(format!(" {last_joint} ")).then(item),
            _ => list.then(", ").then(item),
        })
    }

    /// The settings that it names.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        self.0.iter().filter_map(|part| match part {
            Part::Setting(setting, _) => Some(*setting),
            _ => None,
        })
    }

    /// The message in the terms of `dialect`.
    pub fn worded(&self, dialect: &dyn Dialect) -> String {
        let word = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Cell(cell) => dialect.cell(*cell),
            Part::Index(index) => index.saturating_add(dialect.first_index()).to_string(),
            Part::Setting(setting, value) => dialect.setting(*setting, value.as_deref()),
        };
        self.0.iter().map(word).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&RustCalls))
    }
}

impl Setting {
    /// This setting with a value, spelled as on the command line.
    pub fn with(self, value: impl ToString) -> Message {
        Message(vec![Part::Setting(self, Some(value.to_string()))])
    }
}

macro_rules! parts {
    ($($($source:ty),* => $part:expr;)*) => {$($(
        impl From<$source> for Message {
            fn from(value: $source) -> Self {
                Self(vec![$part(value)])
            }
        }
    )*)*};
}

parts! {
    Cell => Part::Cell;
    Index => |Index(index)| Part::Index(index);
    Setting => |setting| Part::Setting(setting, None);
    &str, String, &String, usize, u64, Number, &Count => text;
}

fn text(value: impl ToString) -> Part {
    Part::Text(value.to_string())
}
