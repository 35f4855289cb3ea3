//! Cells as users type them: `ROW,COL` from 1, or back from -1.

use std::borrow::Cow;

use gridways_core::wording::Notice;
use gridways_core::{Cell, Error, ErrorKind, Grid, Limits, Result};

use crate::Source;
use crate::errors::{counted, on_line, quoted, refusal};
use crate::text::{EmptyFields, Lines, Separator, Value, is_space, words};

/// A heading is looked for among this many names on a line.
const MOST_NAMES: usize = 256;
/// Under these names, the column may come first or the numbers may be no cells at all.
const OTHER_AXES: [&str; 14] = [
    "x",
    "y",
    "lat",
    "lon",
    "long",
    "latitude",
    "longitude",
    "easting",
    "northing",
    "c",
    "col",
    "cols",
    "column",
    "columns",
];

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

/// The cells of a file, in its order.
#[derive(Clone, Debug, Default)]
pub struct CellList {
    /// The cells.
    pub cells: Vec<Cell>,
    /// What the user should hear, such as a skipped title.
    pub notes: Vec<Notice>,
}

/// Reads a cell a line. Blank lines, `#` comments, a title, a heading and remarks are skipped.
pub fn read_cells(source: Source, grid: &Grid, limits: &Limits) -> Result<CellList> {
    source.read(|opened| {
        let mut lines = Lines::new(opened, limits)?;
        let (mut list, mut heading, mut titles) = (CellList::default(), None, Titles::default());
        while let Some(line) = lines.next()? {
            let text = line.text();
            let text = without_comment(&text);
            let is_above_list = list.cells.is_empty() && heading.is_none();
            if words(text).next().is_none() {
                continue;
            } else if list.cells.is_empty()
                && let Some(found) = Heading::of(text)
            {
                heading = Some(found);
                continue;
            }
            let pair = heading
                .as_ref()
                .map_or_else(|| Ok(without_remark(text).into()), |it: &Heading| it.pair(text));
            match pair.and_then(|pair| parse_cell(&pair, grid)).map_err(on_line(line.number)) {
                Ok(cell) => list.cells.push(cell),
                Err(error) if is_above_list && !opens_with_number(text) => titles.add(text, error),
                Err(error) => {
                    return Err(titles.doubtful.filter(|_| heading.is_none()).unwrap_or(error));
                }
            }
            // The list may have just doubled its room.
            let bytes = 2 * size_of_val(list.cells.as_slice()) as u128;
            limits.require_memory(bytes, "this list of cells")?;
        }
        let unconfirmed = titles.doubtful.or(titles.error.filter(|_| list.cells.is_empty()));
        if let Some(error) = unconfirmed.filter(|_| heading.is_none()) {
            return Err(error);
        }
        if titles.count > 0 {
            let (skipped, first) = (counted(titles.count, "line"), titles.first);
            let note = format!("skipped {skipped} of text above the list, from {first} on");
            list.notes.push(note.into());
        }
        Ok(list)
    })
}

/// The lines of text above a list.
#[derive(Default)]
struct Titles {
    count: usize,
    first: String,
    /// Why the first is no cell, for a file that turns out to list none.
    error: Option<Error>,
    /// Likewise for one that could be a mistyped cell, or could name the columns in another order.
    /// Only a heading below it shows that it is a title.
    doubtful: Option<Error>,
}

impl Titles {
    fn add(&mut self, text: &str, error: Error) {
        let names: Vec<_> = words(text).take(MOST_NAMES).map(str::to_lowercase).collect();
        let is_axis = |name: &String| OTHER_AXES.contains(&name.as_str());
        let could_be_cell = names.iter().take(2).any(|name| {
            Value::parse(name).is_ok()
                || name.starts_with('#')
                || name.starts_with(|c: char| c.is_ascii_digit())
        });
        if could_be_cell || names.iter().any(is_axis) {
            self.doubtful.get_or_insert(
                error
                    .clone()
                    .remedy("if it is a title or a heading, put the line row,col below it"),
            );
        }
        if self.count == 0 {
            (self.first, self.error) = (quoted(text.trim_matches(is_space)), Some(error));
        }
        self.count += 1;
    }
}

/// A line that names a column `row` and another `col`.
struct Heading {
    /// How to find the two, unless they are all that there is.
    columns: Option<(Separator, [usize; 2])>,
}

impl Heading {
    fn of(text: &str) -> Option<Self> {
        let separator = Separator::of(&[text]);
        let place = |names: &[&str]| {
            let is_named = |field: &str| {
                names
                    .iter()
                    .any(|name| name.eq_ignore_ascii_case(field.trim_matches(['(', ')', '[', ']'])))
            };
            separator.fields(text).take(MOST_NAMES).position(is_named)
        };
        let places = [place(&["r", "row"])?, place(&["c", "col", "column"])?];
        let is_bare = places == [0, 1] && words(text).nth(2).is_none();
        // Among words that only spaces set apart, "row" and "column" may be part of a title.
        let is_title = separator == Separator::Spaces && places != [0, 1] && places != [1, 0];
        (!is_title).then_some(Self { columns: (!is_bare).then_some((separator, places)) })
    }

    /// The row and the column in a line below.
    fn pair<'t>(&self, text: &'t str) -> Result<Cow<'t, str>> {
        let Some((separator, places)) = self.columns else {
            return Ok(without_remark(text).into());
        };
        match places
            .map(|place| separator.fields(text).nth(place).filter(|field| whole(field).is_some()))
        {
            [Some(row), Some(col)] => Ok(format!("{row},{col}").into()),
            _ => {
                let cause = quoted(text) + " has no cell in the columns that the heading names";
                Err(refusal(cause, "give a whole number under row and under col"))
            }
        }
    }
}

fn opens_with_number(text: &str) -> bool {
    let first = words(text).next().unwrap_or_default().trim_start_matches(['(', '[']);
    Value::parse_number(first).is_ok()
        && words(text).nth(1).is_none_or(|second| second.contains(|c: char| c.is_ascii_digit()))
}

/// A remark follows the cell, begins with a letter, and has too few numbers to hide another cell.
fn without_remark(text: &str) -> &str {
    let Some(third) = words(text).nth(2).filter(|word| word.starts_with(char::is_alphabetic))
    else {
        return text;
    };
    let (cell, remark) = text.split_at(third.as_ptr().addr() - text.as_ptr().addr());
    let numbers = remark.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    if numbers.count() < 2 { cell.trim_end_matches(|c: char| !c.is_ascii_digit()) } else { text }
}

/// A comment's `#` has a space after it, unlike that of a spreadsheet's `#REF!`.
fn without_comment(text: &str) -> &str {
    match text.split_once('#') {
        Some((before, after)) if after.chars().next().is_none_or(is_space) => before,
        _ => text,
    }
}
