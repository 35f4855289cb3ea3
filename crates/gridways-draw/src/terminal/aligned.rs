//! A small field as a table of numbers.

use gridways_core::Cell;

use super::Terminal;
use crate::field::text::briefly;
use crate::field::{Field, Value};
use crate::words::wrapped;

/// About a screenful.
const MOST_ROWS: usize = 50;
const DIGITS: usize = 4;
const GAP: usize = 2;

impl Field<'_> {
    /// The numbers under their title, with `#` for a wall and a dot for no value, if there is room.
    pub fn aligned(&self, terminal: Terminal) -> Option<String> {
        let (grid, cols) = (self.scene.grid(), self.cols());
        if grid.rows() > MOST_ROWS || cols * GAP > terminal.width {
            return None;
        }
        let shown = |(index, value)| match value {
            _ if !grid.is_open(Cell::new(index / cols, index % cols)) => "#".into(),
            Value::Missing => ".".into(),
            Value::Whole(_) | Value::Huge(_) => self.in_full(value),
            Value::Float(_) | Value::Approx(_) => briefly(value, DIGITS),
        };
        let heads = (1..=cols).map(|col| col.to_string());
        let cells: Vec<String> = heads.chain(self.numbers.iter().enumerate().map(shown)).collect();
        let widest = |col| cells[col..].iter().step_by(cols).map(String::len).max().unwrap_or(0);
        let widths: Vec<usize> = (0..cols).map(|col| widest(col) + GAP).collect();
        let (margin, span) = (grid.rows().to_string().len(), widths.iter().sum::<usize>());
        if margin + " |".len() + span > terminal.width {
            return None;
        }
        let mut text = wrapped(&self.title(), "", terminal.width);
        for (number, row) in cells.chunks(cols).enumerate() {
            let row: String =
                row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}")).collect();
            text += &match number {
                0 => format!("{:margin$}  {row}\n{0:margin$} +{0:-<span$}\n", ""),
                _ => format!("{number:>margin$} |{row}\n"),
            };
        }
        Some(text)
    }
}
