//! Cells as users type them: `ROW,COL` from 1, or back from -1.

use gridways_core::{Cell, Error, ErrorKind, Grid, Limits, Result};

use crate::Source;
use crate::errors::{on_line, quoted, refusal};
use crate::text::{EmptyFields, Lines, Value, is_space, words};

/// The row and the column as they stand in `text`.
pub fn parse_pair(text: &str) -> Result<(i64, i64)> {
    let text = text.trim_matches(is_space);
    let inner = text.trim_start_matches(['(', '[']).trim_end_matches([')', ']', ',']);
    let not_a_cell = |remedy| refusal(format!("{} is not a cell", quoted(text)), remedy);
    let mut numbers = words(inner).map(whole);
    let (Some(Some(row)), Some(Some(col)), None) = (numbers.next(), numbers.next(), numbers.next())
    else {
        return Err(not_a_cell("give ROW,COL, such as 2,3"));
    };
    EmptyFields::default().refuse(inner, true).map_err(|error| error.within(quoted(text)))?;
    Ok((row, col))
}

/// The cell of `grid` that `text` names. A well-formed cell outside it is [`ErrorKind::OffMap`].
pub fn parse_cell(text: &str, grid: &Grid) -> Result<Cell> {
    let (text, (row, col)) = (text.trim_matches(is_space), parse_pair(text)?);
    if row == 0 || col == 0 {
        let remedy = "rows and columns count from 1, or back from -1 for the last";
        return Err(refusal(format!("{} is not a cell", quoted(text)), remedy));
    }
    let index = |typed: i64, side: usize| {
        let index = if typed < 0 { side as i64 + typed } else { typed - 1 };
        usize::try_from(index).ok().filter(|&index| index < side)
    };
    let (rows, cols) = (grid.rows(), grid.cols());
    index(row, rows).zip(index(col, cols)).map(Cell::from).ok_or_else(|| {
        let cause =
            format!("{} is off the map, which runs from 1,1 to {rows},{cols}", quoted(text));
        Error::new(ErrorKind::OffMap, cause)
    })
}

/// A number too large for any map stays a number, and so is off the map.
fn whole(word: &str) -> Option<i64> {
    match Value::parse_number(word).ok()? {
        Value::Whole(whole) => Some(whole.try_into().unwrap_or(i64::MAX)),
        value => (value.number()?.to_f64().abs() > 1e18).then_some(i64::MAX),
    }
}

/// Reads a cell a line. Blank lines, `#` comments and a first line `row,col` are skipped.
pub fn read_cells(source: Source, grid: &Grid) -> Result<Vec<Cell>> {
    let limits = Limits::new();
    source.read(|opened| {
        let mut lines = Lines::new(opened, &limits)?;
        let mut cells = Vec::new();
        while let Some(line) = lines.next()? {
            let text = line.text();
            let text = without_comment(&text);
            if words(text).next().is_some() && !(cells.is_empty() && is_heading(text)) {
                cells.push(parse_cell(text, grid).map_err(on_line(line.number))?);
                limits.require_memory(
                    2 * size_of_val(cells.as_slice()) as u128,
                    "this list of cells",
                )?;
            }
        }
        Ok(cells)
    })
}

/// A comment's `#` has a space after it, unlike that of a spreadsheet's `#REF!`.
fn without_comment(text: &str) -> &str {
    match text.split_once('#') {
        Some((before, after)) if after.chars().next().is_none_or(is_space) => before,
        _ => text,
    }
}

/// Only these names: under `x,y` the columns would come first.
fn is_heading(text: &str) -> bool {
    let names: Vec<_> = words(text).take(3).map(str::to_ascii_lowercase).collect();
    matches!(&names[..], [row, col] if ["r", "row"].contains(&&**row) && ["c", "col", "column"].contains(&&**col))
}
