//! An input that names its fields, as function-style problems print them.

use gridways_core::{Error, Limits, Result};

use super::rows::Rows;
use super::{Datum, Slot, Symbols, whole};
use crate::errors::{on_line, quoted, refusal};
use crate::text::{Lines, is_quote, is_space};

/// What problem pages put before an example.
const LABEL: &str = "input:";

/// For each slot, what the input gave it.
pub type Named = Vec<Option<Datum>>;

fn unlabelled(text: &str) -> &str {
    let is_labelled = text.get(..LABEL.len()).is_some_and(|it| it.eq_ignore_ascii_case(LABEL));
    if is_labelled { &text[LABEL.len()..] } else { text }
}

fn is_gap(letter: char) -> bool {
    letter == '\n' || is_space(letter)
}

fn in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The slot that a list without a name must be for.
fn only_slot(slots: &[Slot]) -> Option<usize> {
    let mut needed = (0..slots.len()).filter(|&index| !slots[index].is_size);
    needed.next().filter(|_| needed.next().is_none())
}

/// Whether an input that begins so is in this form.
pub(super) fn opens(text: &str, slots: &[Slot]) -> bool {
    let text = unlabelled(text.trim_start_matches(is_gap)).trim_start_matches(is_gap);
    let is_letter = |mark| {
        slots
            .first()
            .is_some_and(|it| matches!(it.symbols, Symbols::Letters(all) if all.contains(mark)))
    };
    let (name, rest) = text.split_at(text.find(|letter| !in_name(letter)).unwrap_or(0));
    match name {
        "" => rest.starts_with('[') && !is_letter('[') && only_slot(slots).is_some(),
        _ if is_letter('=') && slots.iter().all(|slot| slot.name != name) => false,
        _ => rest.trim_start_matches(is_space).starts_with('='),
    }
}

pub(super) fn read(mut lines: Lines, slots: &[Slot]) -> Result<Named> {
    let (limits, mut text) = (lines.limits(), String::new());
    while let Some(part) = lines.next_part()? {
        text += &part.text();
        text.extend(part.ends.then_some('\n'));
        limits.require_memory(2 * text.len() as u128, "reading the input")?;
    }
    let mut scanner = Scanner { rest: text.trim_end(), line: 1, limits };
    scanner.skip_gaps();
    scanner.rest = unlabelled(scanner.rest);
    let mut named: Named = vec![None; slots.len()];
    if let Some(index) = only_slot(slots).filter(|_| scanner.next() == Some('[')) {
        named[index] = Some(scanner.value(slots[index])?);
    }
    loop {
        while scanner.eat(",;") {}
        if scanner.next().is_none() {
            return Ok(named);
        }
        let index = scanner.name(slots)?;
        if named[index].is_some() {
            let cause = format!("{} is given twice", slots[index].name);
            return Err(on_line(scanner.line)(refusal(cause, "give one case at a time")));
        }
        named[index] = Some(scanner.value(slots[index])?);
    }
}

struct Scanner<'a> {
    rest: &'a str,
    line: u64,
    limits: &'a Limits,
}

const OPENERS: &str = "[({";
const CLOSERS: &str = "])}";

impl<'a> Scanner<'a> {
    fn name(&mut self, slots: &[Slot]) -> Result<usize> {
        let before = self.rest;
        let name = self.take_while(in_name);
        if name.is_empty() || !self.eat("=") {
            self.rest = before;
            return Err(self.expected("a field's name and ="));
        }
        slots.iter().position(|slot| slot.name == name).ok_or_else(|| {
            let names: Vec<_> = slots.iter().map(|slot| slot.name).collect();
            let cause = format!("there is no field {}", quoted(name));
            on_line(self.line)(refusal(cause, format!("the fields are {}", names.join(", "))))
        })
    }

    fn value(&mut self, slot: Slot) -> Result<Datum> {
        let mut rows = Rows::new(slot, self.limits);
        match slot.depth {
            0 => {
                let word = self.item("a whole number")?;
                let number = whole(slot.name, word).map_err(on_line(self.line))?;
                return Ok(Datum::Number(number, Some(self.line)));
            }
            1 => self.row(slot, &mut rows)?,
            _ => self.list(slot, |scanner| scanner.row(slot, &mut rows))?,
        }
        rows.finish().map(Datum::Table)
    }

    fn row(&mut self, slot: Slot, rows: &mut Rows) -> Result<()> {
        let is_numbers = slot.symbols == Symbols::Numbers;
        let is_list = is_numbers || self.next().is_some_and(|next| OPENERS.contains(next));
        let mut push = |scanner: &mut Self| {
            let word = scanner.item(if is_numbers { "a number" } else { "text" })?;
            if is_list && !is_numbers && word.chars().count() != 1 {
                let cause = format!("{} is not one letter", quoted(word));
                let remedy = "write a row as one text, or as a list of its letters";
                return Err(on_line(scanner.line)(refusal(cause, remedy)));
            }
            rows.push(word, scanner.line)
        };
        if is_list { self.list(slot, push) } else { push(self) }?;
        self.limits.report(0, 1)?;
        rows.end_row()
    }

    fn list(&mut self, slot: Slot, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if !self.eat(OPENERS) {
            let example = if slot.depth == 1 { "[1, 2]" } else { "[[1, 2], [3, 4]]" };
            return Err(self.expected(&format!("[ (as in {} = {example})", slot.name)));
        }
        while !self.eat(CLOSERS) {
            if self.next().is_none() {
                return Err(self.expected("]"));
            }
            item(self)?;
            self.eat(",");
        }
        Ok(())
    }

    /// A word, or the text between quotes.
    fn item(&mut self, what: &str) -> Result<&'a str> {
        if let Some(quote) = self.next().filter(|&next| is_quote(next)) {
            self.rest = &self.rest[quote.len_utf8()..];
            let closes = |letter| if quote.is_ascii() { letter == quote } else { is_quote(letter) };
            let text = self.take_while(|letter| !closes(letter) && letter != '\n');
            self.rest = self.rest.strip_prefix(closes).ok_or_else(|| self.expected("a quote"))?;
            return Ok(text);
        }
        let ends = |letter| matches!(letter, '[' | '(' | '{' | ']' | ')' | '}' | ',' | ';');
        match self.take_while(|letter| !is_gap(letter) && !ends(letter)) {
            "" => Err(self.expected(what)),
            word => Ok(word),
        }
    }

    fn expected(&self, what: &str) -> Error {
        let found = match self.rest.lines().next() {
            Some("") => "the line ends".to_owned(),
            Some(rest) => format!("found {}", quoted(rest)),
            None => "the input ends".to_owned(),
        };
        on_line(self.line)(Error::invalid(format!("expected {what}, but {found}")))
    }

    fn take_while(&mut self, goes_on: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|letter| !goes_on(letter)).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }

    fn skip_gaps(&mut self) {
        self.line += self.take_while(is_gap).bytes().filter(|&byte| byte == b'\n').count() as u64;
    }

    /// The next character that is not a space, which stays unread.
    fn next(&mut self) -> Option<char> {
        self.skip_gaps();
        self.rest.chars().next()
    }

    /// Takes the next character if it is one of the ASCII `marks`.
    fn eat(&mut self, marks: &str) -> bool {
        let is_there = self.next().is_some_and(|next| marks.contains(next));
        self.rest = &self.rest[usize::from(is_there)..];
        is_there
    }
}
