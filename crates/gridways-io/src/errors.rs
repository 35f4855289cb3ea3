//! The wording that all readers' errors share.

use std::{fmt, io};

pub(crate) use gridways_core::wording::counted;
use gridways_core::wording::{Message, Notice};
use gridways_core::{Error, ErrorKind};

const QUOTED_CHARS: usize = 40;

pub(crate) fn invalid(notice: impl Into<Notice>) -> Error {
    Error::invalid(notice)
}

pub(crate) fn notice(cause: impl Into<Message>, remedy: impl Into<Message>) -> Notice {
    Notice::from(cause).remedy(remedy)
}

pub(crate) fn refusal(cause: impl Into<Message>, remedy: impl Into<Message>) -> Error {
    invalid(notice(cause, remedy))
}

pub(crate) fn damaged(cause: impl fmt::Display) -> Error {
    refusal(format!("the file is truncated or corrupt: {cause}"), "copy or export it again")
}

/// Tells a failing disk from data that a decoder rejects.
pub(crate) fn unreadable(error: io::Error) -> Error {
    match error.kind() {
        _ if error.raw_os_error().is_some() => Error::new(ErrorKind::Io, error.to_string()),
        io::ErrorKind::UnexpectedEof => damaged("the data ends early"),
        _ => damaged(error),
    }
}

/// Puts the line's number before an error in its content.
pub(crate) fn on_line(number: u64) -> impl Fn(Error) -> Error {
    move |error| match error.kind() {
        ErrorKind::Interrupted => error,
        _ => error.within(format!("line {number}")),
    }
}

/// A user's text in quotes: cut short if it is long, with invisible characters spelled out.
pub(crate) fn quoted(text: &str) -> String {
    let mut shown = String::from('"');
    for character in text.chars().take(QUOTED_CHARS) {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown + if text.chars().nth(QUOTED_CHARS).is_some() { "...\"" } else { "\"" }
}

/// `2 rows of 3`.
pub(crate) fn shape((rows, cols): (usize, usize)) -> String {
    format!("{} of {cols}", counted(rows, "row"))
}

pub(crate) fn uneven_row(width: usize, other_line: u64, other_width: usize) -> Error {
    let found = counted(width, "cell");
    let cause = format!("this row has {found}, but line {other_line} has {other_width}");
    refusal(cause, "make all rows equally long")
}
