//! What an error or a note says.

use super::{Dialect, Message, Setting};

/// Reads as `context: cause; remedy, or remedy`. The parts stay apart, so that a caller can change
/// the advice without parsing it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notice {
    /// Where it happened, such as a file and a line, outermost first.
    pub context: Vec<Message>,
    /// What happened.
    pub cause: Message,
    /// Ways out, each enough by itself.
    pub remedies: Vec<Message>,
    /// The formula at fault, which follows on lines of its own.
    pub excerpt: Option<Excerpt>,
}

/// A formula with a place marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// What the formula was given for.
    pub setting: Setting,
    /// All of its text.
    pub source: String,
    /// The bytes of `source` that are to blame.
    pub span: std::ops::Range<usize>,
    /// The formula on one line, and `^^^` under the place on the next.
    pub marked: String,
}

impl Notice {
    /// Adds a way out.
    #[must_use]
    pub fn remedy(mut self, remedy: impl Into<Message>) -> Self {
        self.remedies.push(remedy.into());
        self
    }

    /// Puts `context` before all else.
    #[must_use]
    pub fn within(mut self, context: impl Into<Message>) -> Self {
        self.context.insert(0, context.into());
        self
    }

    /// The notice in the terms of `dialect`.
    pub fn worded(&self, dialect: &dyn Dialect) -> String {
        let mut text: String =
            self.context.iter().map(|part| part.worded(dialect) + ": ").collect();
        text += &self.cause.worded(dialect);
        for (index, remedy) in self.remedies.iter().enumerate() {
            text += match index {
                0 => "; ",
                _ if text.ends_with('?') => " Or ",
                _ => ", or ",
            };
            text += &remedy.worded(dialect);
        }
        let marked = self.excerpt.iter().flat_map(|excerpt| excerpt.marked.lines());
        marked.fold(text, |text, line| text + "\n    " + line)
    }
}

impl<T: Into<Message>> From<T> for Notice {
    fn from(cause: T) -> Self {
        Self { cause: cause.into(), ..Self::default() }
    }
}
