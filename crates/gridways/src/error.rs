//! The one error type.

use std::fmt;

use crate::Cell;
use crate::message::Message;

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
    message: Message,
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
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), cells: Vec::new() }))
    }

    #[doc(hidden)]
    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// Puts `context`, such as a file name and line, before the message.
    #[doc(hidden)]
    #[must_use]
    pub fn within(mut self, context: impl Into<Message>) -> Self {
        self.0.message = context.into().then(": ").then(std::mem::take(&mut self.0.message));
        self
    }

    pub(crate) fn invalid(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn at(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.0.cells.extend(cells);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.message.fmt(f)
    }
}

impl std::error::Error for Error {}
