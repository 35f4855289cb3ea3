//! What is wrong with a formula, and where.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

/// How many characters an excerpt shows on either side of the mark, and at most under it.
const WINDOW: usize = 36;

/// Bytes of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(bytes: Range<usize>) -> Self {
        Self { start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A formula or a name that cannot be used: the cause, the place, and often a remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: String,
    remedy: Option<String>,
    source: Arc<str>,
    span: Span,
}

impl Mistake {
    pub(crate) fn new(source: &Arc<str>, span: Span, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { cause: cause.into(), remedy: None, source: source.clone(), span }))
    }

    /// The same mistake, with this remedy in place of any other.
    #[must_use]
    pub fn with_remedy(self, remedy: impl Into<String>) -> Self {
        self.with_any_remedy(Some(remedy))
    }

    pub(crate) fn with_any_remedy(mut self, remedy: Option<impl Into<String>>) -> Self {
        self.0.remedy = remedy.map(Into::into);
        self
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to write instead.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }

    /// The whole text that was parsed.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The bytes of the source that are to blame. None are, where something is missing.
    pub fn span(&self) -> Range<usize> {
        self.0.span.bytes()
    }

    /// Two lines: the source, or a window of a long one, and `^^^` under the place.
    pub fn excerpt(&self) -> String {
        let (source, span) = (self.source(), self.span());
        let before = &source[..span.start];
        let before = match before.char_indices().nth_back(WINDOW) {
            Some((cut, _)) => format!("...{}", printable(&before[cut..])),
            None => printable(before),
        };
        let marked = printable(&shortened(&source[span.clone()]));
        let after = printable(&shortened(&source[span.end..]));
        let (indent, marks) = (" ".repeat(before.width()), "^".repeat(marked.width().max(1)));
        format!("{before}{marked}{after}\n{indent}{marks}")
    }
}

/// The start of `text`, if it is too long to quote.
pub(crate) fn shortened(text: &str) -> String {
    match text.char_indices().nth(WINDOW) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

/// `text` on one line, with nothing in it that a terminal would obey or hide.
pub(crate) fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        _ if letter.is_whitespace() => " ".to_owned(),
        '\'' | '"' | '\\' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    text.chars().map(shown).collect()
}

/// The cause, the remedy, and below them the excerpt.
impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.cause())?;
        if let Some(remedy) = self.remedy() {
            write!(f, "; {remedy}")?;
        }
        self.excerpt().lines().try_for_each(|line| write!(f, "\n    {line}"))
    }
}

impl std::error::Error for Mistake {}
