//! A table that is gathered a row at a time, whatever their lengths.

use gridways_core::{Cell, Limits, Result};

use super::{Slot, Symbols, Table};
use crate::errors::{on_line, quoted, refusal};
use crate::text::{Numbers, Value, with_list};

/// The memory limit is checked each time this many items have come.
const CHECK_EVERY_ITEMS: usize = 1 << 14;

pub(super) struct Rows<'a> {
    slot: Slot<'a>,
    limits: &'a Limits,
    items: Numbers,
    widths: Vec<usize>,
    /// The items so far of the row that is not yet ended.
    pub width: usize,
    lines: Vec<(Cell, u64)>,
    /// The ASCII characters that are allowed, a bit each.
    ascii: u128,
    codes: Vec<u32>,
}

impl<'a> Rows<'a> {
    pub fn new(slot: Slot<'a>, limits: &'a Limits) -> Self {
        let letters = if let Symbols::Letters(all) = slot.symbols { all } else { "0123456789" };
        let ascii = letters.bytes().filter(u8::is_ascii).fold(0, |set, byte| set | 1 << byte);
        let (items, widths, width, lines, codes) = Default::default();
        Self { slot, limits, items, widths, width, lines, ascii, codes }
    }

    /// How many rows have been ended.
    pub fn len(&self) -> usize {
        self.widths.len()
    }

    /// Adds a number, or each letter or digit of a word.
    pub fn push(&mut self, word: &str, line: u64) -> Result<()> {
        if self.lines.last().is_none_or(|&(_, last)| last != line) {
            self.lines.push((Cell::new(self.len(), self.width), line));
        }
        let before = self.width;
        self.add(word).map_err(on_line(line))?;
        if before / CHECK_EVERY_ITEMS == self.width / CHECK_EVERY_ITEMS {
            return Ok(());
        }
        self.check_memory()
    }

    pub fn end_row(&mut self) -> Result<()> {
        self.widths.push(std::mem::take(&mut self.width));
        self.check_memory()
    }

    pub fn finish(self) -> Result<Table> {
        let (widths, limits) = (self.widths, self.limits);
        let table = with_list!(self.items.finish()?, list => Table::padded(list, widths, limits))?;
        Ok(Table { lines: self.lines, ..table })
    }

    fn add(&mut self, word: &str) -> Result<()> {
        let (letters, zero) = match self.slot.symbols {
            Symbols::Numbers => {
                self.width += 1;
                let value = Value::parse_number(word).map_err(|fault| fault.error(word))?;
                return self.items.push(value, word);
            }
            Symbols::Digits => ("", u32::from('0')),
            Symbols::Letters(letters) => (letters, 0),
        };
        let is_listed = |letter: &char| match u32::from(*letter) {
            code @ ..128 => self.ascii >> code & 1 == 1,
            _ => letters.contains(*letter),
        };
        if let Some(stray) = word.chars().find(|letter| !is_listed(letter)) {
            let (name, stray) = (self.slot.name, quoted(&stray.to_string()));
            let known = if letters.is_empty() { "digits".to_owned() } else { quoted(letters) };
            let cause = format!("{name} holds {stray}, but is made only of {known}");
            return Err(refusal(cause, "correct or remove it"));
        }
        self.codes.clear();
        self.codes.extend(word.chars().map(|letter| u32::from(letter) - zero));
        self.width += self.codes.len();
        self.items.extend(&self.codes, self.codes.iter().copied().max().unwrap_or(0))
    }

    fn check_memory(&self) -> Result<()> {
        let index = size_of_val(self.widths.as_slice()) + size_of_val(self.lines.as_slice());
        self.limits.require_memory((self.items.bytes() + index) as u128, "reading the input")
    }
}
