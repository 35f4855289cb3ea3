//! Holding an input's numbers to the shape that its earlier fields promised.

use gridways_core::{Error, Result};

use super::Slot;
use crate::errors::{counted, on_line, quoted, refusal, shape};

/// How the numbers lie on their lines.
#[derive(Clone, Copy, Default)]
enum Shape {
    #[default]
    Empty,
    Rectangle {
        lines: u64,
        width: u64,
    },
    Wrapped,
}

#[derive(Default)]
pub(super) struct Promise {
    rows: u64,
    cols: u64,
    /// What was promised, in words.
    wording: String,
    found: u64,
    on_this_line: u64,
    last_line: u64,
    shape: Shape,
}

impl Promise {
    /// `is_near` if only the first line comes before.
    pub fn new((rows, cols): (usize, usize), slot: Slot, is_near: bool, last_line: u64) -> Self {
        let numbers = counted(rows as u64 * cols as u64, "number");
        let what =
            if slot.depth == 1 { numbers } else { format!("{} ({numbers})", shape((rows, cols))) };
        let wording = if is_near {
            format!("the first line promises {what}")
        } else {
            format!("{} must have {what}", slot.name)
        };
        Self { rows: rows as u64, cols: cols as u64, wording, last_line, ..Self::default() }
    }

    pub fn has_begun(&self) -> bool {
        self.found > 0
    }

    /// How many numbers are still to come.
    #[inline]
    pub fn rest(&self) -> u64 {
        self.rows * self.cols - self.found
    }

    /// Numbers that share a line with another field form no rectangle.
    pub fn expect_no_shape(&mut self) {
        self.shape = Shape::Wrapped;
    }

    /// Refuses a promise that `bytes` of text cannot keep.
    pub fn require_room_in(&self, bytes: u64) -> Result<()> {
        if self.rows * self.cols <= bytes {
            return Ok(());
        }
        Err(self.broken(&format!("only {} follow", counted(bytes, "byte"))))
    }

    #[inline]
    pub fn add_word(&mut self, word: &str) -> Result<()> {
        if self.rest() == 0 {
            return Err(self.broken(&format!("there is more, from {} on", quoted(word))));
        }
        self.found += 1;
        self.on_this_line += 1;
        Ok(())
    }

    pub fn end_line(&mut self, number: u64) {
        let width = std::mem::take(&mut self.on_this_line);
        if width > 0 {
            self.add_lines(1, width, number);
        }
    }

    /// Counts lines that each hold as many numbers as a row.
    pub fn add_rows(&mut self, first_line: u64, rows: u64) -> Result<()> {
        let room = self.rest() / self.cols;
        if rows > room {
            return Err(on_line(first_line + room)(self.broken("there is more")));
        }
        self.found += rows * self.cols;
        self.add_lines(rows, self.cols, first_line + rows - 1);
        Ok(())
    }

    pub fn finish(&self) -> Result<()> {
        let found = match self.shape {
            _ if self.rest() > 0 => {
                format!("the input ends after {}", counted(self.found, "number"))
            }
            Shape::Rectangle { lines: lines @ 2.., width: width @ 2.. } if width != self.cols => {
                format!("they lie in {lines} rows of {width}")
            }
            _ => return Ok(()),
        };
        Err(on_line(self.last_line.max(1))(self.broken(&found)))
    }

    fn add_lines(&mut self, more: u64, new_width: u64, last_line: u64) {
        self.last_line = last_line;
        self.shape = match self.shape {
            Shape::Empty => Shape::Rectangle { lines: more, width: new_width },
            Shape::Rectangle { lines, width } if width == new_width => {
                Shape::Rectangle { lines: lines + more, width }
            }
            _ => Shape::Wrapped,
        };
    }

    fn broken(&self, found: &str) -> Error {
        refusal(format!("{}, but {found}", self.wording), "correct the sizes or the numbers")
    }
}
