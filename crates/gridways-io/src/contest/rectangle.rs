//! A table of numbers whose shape is known, which may wrap over lines and may be huge.

use gridways_core::{Cell, Limits, Result};

use super::promise::Promise;
use super::{Table, Wanted, Words};
use crate::errors::{on_line, quoted, refusal};
use crate::text::{Body, Cells, EmptyFields, Line, Packed, Value, read_body, words};
use crate::{Meaning, ReadOptions};

struct Rectangle<'a> {
    promise: Promise,
    cells: Cells<'a>,
    lines: Option<Vec<(Cell, u64)>>,
    empty_fields: EmptyFields,
    limits: &'a Limits,
}

impl Words<'_> {
    pub(super) fn rectangle(&mut self, wanted: &Wanted, rows: usize, cols: usize) -> Result<Table> {
        let meaning = if wanted.as_flags { Meaning::Walls } else { Meaning::Numbers };
        let limits = self.limits;
        let options = ReadOptions { meaning, limits: limits.clone(), ..ReadOptions::default() };
        let is_near = self.first_line == Some(self.last_line);
        let mut table = Rectangle {
            promise: Promise::new((rows, cols), wanted.slot, is_near, self.last_line),
            cells: Cells::new(cols, &options),
            lines: wanted.with_lines.then(Vec::new),
            empty_fields: EmptyFields::default(),
            limits,
        };
        let room = self.bytes_left().map_or(Ok(()), |bytes| table.promise.require_room_in(bytes));
        room.and_then(|()| table.cells.reserve(rows)).map_err(on_line(self.last_line.max(1)))?;
        if self.peek().is_some() || wanted.slot.depth == 1 {
            table.promise.expect_no_shape();
        }
        self.fill(&mut table, wanted.is_last)?;
        table.promise.finish()?;
        let grid = table.promise.has_begun().then(|| table.cells.into_grid()).transpose()?;
        Ok(Table { grid, rows, widths: Vec::new(), lines: table.lines.unwrap_or_default() })
    }

    fn fill(&mut self, table: &mut Rectangle, is_last: bool) -> Result<()> {
        let (packer, mut packed) = (table.cells.packer(b' '), Packed::default());
        let wants_more = |table: &Rectangle| is_last || table.promise.rest() > 0;
        loop {
            let line = self.line;
            while wants_more(table)
                && let Some(word) = self.take()
            {
                table.push(word, line).map_err(on_line(line))?;
            }
            if self.peek().is_some() {
                table.promise.expect_no_shape();
            } else if self.ends {
                table.promise.end_line(line);
            }
            // The first line of numbers may hold them all, so only later ones are taken whole.
            let is_bulk = is_last && self.ends && table.promise.has_begun();
            if let Some(lines) = self.lines.take_if(|_| is_bulk) {
                table.cells.expect(&lines, 2);
                return read_body(lines, packer, table);
            }
            let has_room = self.ends && table.promise.rest() >= table.cells.cols.max(1) as u64;
            let mut is_row = |line: Line| {
                has_room && line.ends && packer.is_some_and(|it| it.pack(line.bytes, &mut packed))
            };
            if !wants_more(table) || !self.advance_past(&mut is_row)? {
                return Ok(());
            }
            if packed.rows > 0 {
                table.rows(self.line, &packed)?;
                packed.clear();
            }
        }
    }
}

impl Rectangle<'_> {
    #[inline]
    fn push(&mut self, word: &str, line: u64) -> Result<()> {
        self.promise.add_word(word)?;
        self.note_line(self.cells.next, line)?;
        let value = match Value::parse_number(word) {
            Ok(flag @ Value::Whole(0 | 1)) => flag,
            _ if self.cells.is_binary() => {
                let cause = quoted(word) + " is neither 0 (open) nor 1 (a wall)";
                return Err(refusal(cause, "give one of them for each cell, with spaces between"));
            }
            value => value.map_err(|fault| fault.error(word))?,
        };
        self.cells.push(value, word)
    }

    #[inline]
    fn note_line(&mut self, cell: Cell, line: u64) -> Result<()> {
        match &mut self.lines {
            Some(lines) if lines.last().is_none_or(|&(_, last)| last != line) => {
                lines.push((cell, line));
                let bytes = size_of_val(lines.as_slice()) as u128;
                self.limits.require_memory(bytes, "reading the input")
            }
            _ => Ok(()),
        }
    }
}

impl Body for Rectangle<'_> {
    fn line(&mut self, line: Line) -> Result<()> {
        let text = line.text();
        self.empty_fields.refuse(&text, line.ends)?;
        words(&text).try_for_each(|word| self.push(word, line.number))?;
        self.promise.end_line(line.number);
        Ok(())
    }

    fn rows(&mut self, first_line: u64, packed: &Packed) -> Result<()> {
        self.promise.add_rows(first_line, packed.rows as u64)?;
        let Cell { row, col } = self.cells.next;
        for index in 0..packed.rows {
            self.note_line(Cell::new(row + index, col), first_line + index as u64)?;
        }
        self.cells.extend(packed)
    }
}
