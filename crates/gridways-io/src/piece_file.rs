//! Piece files: states, bodies and moves in TOML.

use std::collections::HashSet;

use gridways_core::{Error, Limits, Move, Offset, Piece, Result, State};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Source;
use crate::errors::{invalid, on_line, quoted};
use crate::text::{Lines, is_space};

const MOST_BYTES: usize = 16 << 20;

type Item<'a> = Spanned<DeValue<'a>>;

/// Reads a piece file. Every error in it names its line.
pub fn read_piece(source: Source) -> Result<Piece> {
    let limits = Limits::new();
    source.read(|opened| {
        let mut lines = Lines::new(opened, &limits)?;
        let mut text = String::new();
        while let Some(line) = lines.next_part()? {
            // Text copied from a page brings spaces and minus signs that TOML does not know.
            text.extend(line.text().chars().map(|character| match character {
                '\u{2212}' => '-',
                _ if is_space(character) => ' ',
                _ => character,
            }));
            text.extend(line.ends.then_some('\n'));
            if text.len() > MOST_BYTES {
                return Err(invalid("a piece file may hold up to 16 MiB; is this the right file?"));
            }
        }
        PieceFile { text: &text }.piece()
    })
}

struct PieceFile<'a> {
    text: &'a str,
}

impl PieceFile<'_> {
    fn piece(&self) -> Result<Piece> {
        let top = DeTable::parse(self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = self.text.lines().nth(self.line_at(offset) as usize - 1).unwrap_or_default();
            let cause = format!("{} is not valid TOML: {}", quoted(line.trim()), error.message());
            self.at(offset, invalid(cause))
        })?;
        let [start, finish, states] = self.keys(top.get_ref(), ["start", "finish", "states"])?;
        let states = states.ok_or_else(|| {
            invalid("the piece has no states; add one, such as [states.a] with moves = [{ by = [0, 1] }]")
        })?;
        let states = self.table(states, "a table of states, such as [states.a]")?;
        let start = match (start, states.keys().next()) {
            (Some(start), _) => self.state_name(start, states)?,
            (None, Some(only)) if states.len() == 1 => only.get_ref(),
            (None, _) => {
                return Err(invalid(
                    "the first state is not named; add start = \"NAME\" at the top",
                ));
            }
        };
        let finish = finish.map(|finish| self.finishing(finish, states)).transpose()?;
        let built = states.iter().map(|(name, item)| {
            let name: &str = name.get_ref();
            let may_finish = finish.as_ref().is_none_or(|finish| finish.contains(name));
            Ok(self.state(name, item, states)?.finishing(may_finish))
        });
        Piece::new(start, built.collect::<Result<Vec<_>>>()?)
    }

    fn finishing<'v>(&self, finish: &'v Item, states: &DeTable) -> Result<HashSet<&'v str>> {
        let names = self.list(finish, "a list of states, such as [\"a\"]")?;
        names.iter().map(|name| self.state_name(name, states)).collect()
    }

    fn state(&self, name: &str, item: &Item, states: &DeTable) -> Result<State> {
        let table = self.table(item, "a state: a table with moves and perhaps a body")?;
        let [body, listed] = self.keys(table, ["body", "moves"])?;
        let listed =
            listed.map(|moves| self.list(moves, "a list of moves, such as [{ by = [0, 1] }]"));
        let (mut moves, mut seen) = (Vec::new(), HashSet::new());
        for item in listed.transpose()?.unwrap_or_default() {
            let step = self.step(item, states)?;
            // The library words the fault; here it gains its line.
            let copies = if seen.insert(step.offset()) { 1 } else { 2 };
            Piece::from_offsets(vec![step.offset(); copies])
                .map_err(|error| self.at(item.span().start, error))?;
            moves.push(step);
        }
        Ok(State::new(name, moves).covering(self.offsets(body)?))
    }

    fn step(&self, item: &Item, states: &DeTable) -> Result<Move> {
        const EXPECTED: &str = "a move, such as { by = [0, 1] }";
        let [by, to, clear] = self.keys(self.table(item, EXPECTED)?, ["by", "to", "clear"])?;
        let by = by.ok_or_else(|| self.unexpected(item, EXPECTED))?;
        let step = Move::by(self.offset(by)?).clear(self.offsets(clear)?);
        Ok(match to {
            Some(to) => step.to(self.state_name(to, states)?),
            None => step,
        })
    }

    fn offsets(&self, item: Option<&Item>) -> Result<Vec<Offset>> {
        const EXPECTED: &str = "a list of offsets, such as [[0, -1]]";
        let Some(item) = item else { return Ok(Vec::new()) };
        match self.list(item, EXPECTED)? {
            [first, ..] if first.get_ref().is_integer() => Err(self.unexpected(item, EXPECTED)),
            offsets => offsets.iter().map(|offset| self.offset(offset)).collect(),
        }
    }

    fn offset(&self, item: &Item) -> Result<Offset> {
        const EXPECTED: &str = "an offset [ROWS, COLS] of two whole numbers within ±1000000000";
        let whole = |item: &Item| {
            let integer = item.get_ref().as_integer()?;
            let whole = i32::from_str_radix(integer.as_str(), integer.radix()).ok()?;
            (whole.unsigned_abs() <= 1_000_000_000).then_some(whole)
        };
        let offset = match self.list(item, EXPECTED)? {
            [down, right] => whole(down).zip(whole(right)),
            _ => None,
        };
        offset.ok_or_else(|| self.unexpected(item, EXPECTED))
    }

    fn state_name<'v>(&self, item: &'v Item, states: &DeTable) -> Result<&'v str> {
        let name = item.get_ref().as_str();
        let name = name.ok_or_else(|| self.unexpected(item, "a state's name in quotes"))?;
        if states.contains_key(name) {
            return Ok(name);
        }
        let known: Vec<_> = states.keys().map(|name| quoted(name.get_ref())).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        let cause = format!("there is no state {}; the states are {known}", quoted(name));
        Err(self.at(item.span().start, invalid(cause)))
    }

    /// The values of `known`, which are all the keys that `table` may have.
    fn keys<'v, 'i, const N: usize>(
        &self,
        table: &'v DeTable<'i>,
        known: [&str; N],
    ) -> Result<[Option<&'v Item<'i>>; N]> {
        let Some(key) = table.keys().find(|key| !known.contains(&&**key.get_ref())) else {
            return Ok(known.map(|key| table.get(key)));
        };
        let remedy = match &**key.get_ref() {
            "start" | "finish" => "move it above the first [states.NAME]".to_owned(),
            _ => format!("the keys here are {}", known.join(", ")),
        };
        let cause = format!("unknown key {}; {remedy}", quoted(key.get_ref()));
        Err(self.at(key.span().start, invalid(cause)))
    }

    fn table<'v, 'i>(&self, item: &'v Item<'i>, expected: &str) -> Result<&'v DeTable<'i>> {
        item.get_ref().as_table().ok_or_else(|| self.unexpected(item, expected))
    }

    fn list<'v, 'i>(&self, item: &'v Item<'i>, expected: &str) -> Result<&'v [Item<'i>]> {
        item.get_ref()
            .as_array()
            .map(|list| &list[..])
            .ok_or_else(|| self.unexpected(item, expected))
    }

    fn unexpected(&self, item: &Item, expected: &str) -> Error {
        let typed = self.text.get(item.span()).unwrap_or_default().trim_matches('"');
        self.at(item.span().start, invalid(format!("{} should be {expected}", quoted(typed))))
    }

    fn at(&self, offset: usize, error: Error) -> Error {
        on_line(self.line_at(offset))(error)
    }

    fn line_at(&self, offset: usize) -> u64 {
        let before = self.text.trim_end().bytes().take(offset);
        before.filter(|&byte| byte == b'\n').count() as u64 + 1
    }
}
