//! Contest inputs: numbers, lists and tables, either one after another or by name. A problem file
//! says which to expect, and its reader asks for them in turn.

mod named;
mod promise;
mod rectangle;
mod rows;
mod table;
mod words;

use gridways_core::{Limits, Result};

pub use named::Named;
pub use table::Table;
pub use words::{Wanted, Words};

use crate::Source;
use crate::errors::{quoted, refusal};
use crate::text::{Lines, Value};

/// What a list or a table is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbols<'a> {
    /// Numbers with separators between them.
    Numbers,
    /// Digits with nothing between them.
    Digits,
    /// These letters with nothing between them, each held as its code.
    Letters(&'a str),
}

/// A field, as far as it is known before any is read.
#[derive(Clone, Copy, Debug)]
pub struct Slot<'a> {
    /// Its name.
    pub name: &'a str,
    /// 0 for a number, 1 for a list or a word, 2 for a table.
    pub depth: usize,
    /// What it is made of.
    pub symbols: Symbols<'a>,
    /// Whether it is the size of another field, and so may be left out by name.
    pub is_size: bool,
}

/// An input in either form.
pub enum Contest<'a> {
    /// The fields in order.
    Plain(Box<Words<'a>>),
    /// `grid = [[1,1],[2,2]], k = 2`.
    Named(Named),
}

/// One field of an input.
#[derive(Clone, Debug)]
pub enum Datum {
    /// A whole number, and its line if it was read.
    Number(i64, Option<u64>),
    /// A table, or a list or a word as one row.
    Table(Table),
}

/// Opens an input that has `slots` for `read`, and puts its name before any error.
pub fn read_contest<T>(
    source: Source,
    slots: &[Slot],
    limits: &Limits,
    read: impl FnOnce(Contest) -> Result<T>,
) -> Result<T> {
    source.read(|opened| {
        let mut lines = Lines::new(opened, limits)?;
        read(if named::opens(&lines.opening()?, slots) {
            Contest::Named(named::read(lines, slots)?)
        } else {
            Contest::Plain(Box::new(Words::new(lines, slots)))
        })
    })
}

fn whole(name: &str, word: &str) -> Result<i64> {
    let remedy = match Value::parse_number(word) {
        Ok(Value::Whole(whole)) if whole <= i64::MAX.into() => return Ok(whole as i64),
        Ok(_) => "give one that fits in 64 bits",
        Err(_) => "correct or remove it",
    };
    Err(refusal(format!("{name} must be a whole number, not {}", quoted(word)), remedy))
}
