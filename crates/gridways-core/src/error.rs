//! The one error type.

use std::fmt;

use crate::Cell;
use crate::wording::{Message, Notice, RustCalls};

/// A result whose error is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A grid, piece, number or other input is not valid.
    Invalid,
    /// A cell, row or column lies outside the grid.
    OffMap,
    /// Rules contradict each other, or need numbers that the grid lacks.
    Conflict,
    /// A loop lies between a start and a goal. [`Error::cells`] gives the loop.
    InfinitelyMany,
    /// The query needs a route and there is none.
    NoRoutes,
    /// The cells given are not a route under the rules.
    NotARoute,
    /// The work would pass the memory limit, or a size that the engines can index.
    TooLarge,
    /// The watcher set in [`Limits`](crate::Limits) asked to stop.
    Interrupted,
    /// A file could not be read or written.
    Io,
}

/// Why something could not be done. Its text gives the cause and a remedy, and may be reworded in
/// any release: match on [`kind`](Self::kind).
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    notice: Notice,
    cells: Vec<Cell>,
}

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cells at fault, if the fault has a place: a loop, or a cell off the map.
    pub fn cells(&self) -> &[Cell] {
        &self.0.cells
    }

    #[doc(hidden)]
    pub fn new(kind: ErrorKind, notice: impl Into<Notice>) -> Self {
        Self(Box::new(Details { kind, notice: notice.into(), cells: Vec::new() }))
    }

    #[doc(hidden)]
    pub fn invalid(notice: impl Into<Notice>) -> Self {
        Self::new(ErrorKind::Invalid, notice)
    }

    #[doc(hidden)]
    pub fn notice(&self) -> &Notice {
        &self.0.notice
    }

    #[doc(hidden)]
    #[must_use]
    pub fn reworded(mut self, change: impl FnOnce(Notice) -> Notice) -> Self {
        self.0.notice = change(std::mem::take(&mut self.0.notice));
        self
    }

    /// Adds a way out.
    #[doc(hidden)]
    #[must_use]
    pub fn remedy(self, remedy: impl Into<Message>) -> Self {
        self.reworded(|notice| notice.remedy(remedy))
    }

    /// Puts `context`, such as a file name and line, before the cause.
    #[doc(hidden)]
    #[must_use]
    pub fn within(self, context: impl Into<Message>) -> Self {
        self.reworded(|notice| notice.within(context))
    }

    pub(crate) fn at(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.0.cells.extend(cells);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.notice.worded(&RustCalls))
    }
}

impl std::error::Error for Error {}
