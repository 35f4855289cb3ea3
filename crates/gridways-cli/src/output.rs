//! Results on standard output; notes and errors on standard error.

use std::io::{self, BufWriter, IsTerminal, Write};

use gridways_core::wording::{Flags, Notice};
use gridways_core::{Error, ErrorKind, Result, Routes};
use gridways_draw::Terminal;

use crate::progress;

/// An error's text in the command line's terms.
pub fn worded(error: &Error) -> String {
    harmless(&error.notice().worded(&Flags))
}

/// Escapes control characters, so that a file's text cannot steer the terminal.
pub fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Writes a result. Call it once the work that can fail is done, so that an error leaves standard
/// output empty.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    progress::stop();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    delivered(write(&mut out).and_then(|()| out.flush()))
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(|out| gridways_draw::json::write(out, value))
}

pub fn print_text(text: &str) -> Result<()> {
    print(|out| out.write_all(text.as_bytes()))
}

/// Judges a write to standard output: a reader that has left, as `head` does, is no fault.
pub fn delivered(outcome: io::Result<()>) -> Result<()> {
    match outcome {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(ErrorKind::Io, format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

pub fn note(message: impl Into<Notice>) {
    tell("note", &harmless(&message.into().worded(&Flags)));
}

pub fn error(error: &Error) {
    tell("error", &worded(error));
}

pub fn tell(label: &str, text: &str) {
    // There is nowhere left to report a failure to write here.
    progress::aside(|| drop(writeln!(io::stderr(), "{label}: {text}")));
}

/// Follows an answer of 0 with its reason. Says nothing if routes exist, as they may under a modulus.
pub fn note_why_none(routes: &Routes) {
    why_none(routes).into_iter().for_each(note);
}

pub fn why_none(routes: &Routes) -> Option<Notice> {
    progress::stage("looking for the reason");
    // The answer stands even if the search for a reason meets a limit.
    match routes.require_route() {
        Err(reason) if reason.kind() == ErrorKind::NoRoutes => Some(reason.notice().clone()),
        _ => None,
    }
}

/// The columns that standard output has room for.
pub fn width() -> usize {
    const IN_A_PIPE: usize = 100;
    terminal_size::terminal_size_of(io::stdout()).map_or(IN_A_PIPE, |(width, _)| width.0.into())
}

/// Standard output, as a place for pictures.
pub fn terminal() -> Terminal {
    Terminal::new(width(), io::stdout().is_terminal())
}
