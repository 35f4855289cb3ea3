//! The ASCII grids of ESRI and GRASS: below a header, numbers that may wrap anywhere.

use gridways_core::{Error, Grid, Result};

use super::{Body, Cells, Line, Lines, Packed, Value, read_body, spaced};
use crate::declared::Declared;
use crate::errors::{counted, invalid, notice, on_line, quoted, refusal, shape};
use crate::no_data::{self, NoData};
use crate::{Format, Georeference, Map, ReadOptions, Source};

pub(super) struct Header {
    pub size: (usize, usize),
    pub georeference: Option<Georeference>,
    pub declared: Declared,
    /// Words, other than numbers, that stand for no data.
    pub null: Vec<String>,
}

/// The side that a header gives under `key`.
pub(super) fn side(key: &str, value: Option<Value>) -> Result<usize> {
    const LONGEST: i128 = i32::MAX as i128;
    match value {
        Some(Value::Whole(side @ 1..=LONGEST)) => Ok(side as usize),
        _ => Err(invalid(format!("the header needs {key}, a whole number from 1 to {LONGEST}"))),
    }
}

pub(super) fn read(
    header: Header,
    mut lines: Lines,
    source: Source,
    format: Format,
    options: &ReadOptions,
) -> Result<Map> {
    let Header { size: size @ (rows, cols), georeference, declared, null } = header;
    // As in GDAL, the header goes before the files beside it.
    let declared = declared.or(Declared::beside(source, size, 0, options)?);
    let cells = match declared.scaling() {
        Some(scaling) => Cells::scaled(cols, scaling, options),
        None => Cells::new(cols, options),
    };
    let (no_data, mask) = (declared.no_data, declared.mask.as_ref());
    let mut values = Values { rows, no_data, mask, null, doubtful_hole: None, cells };
    if let Some((stored, offset)) = lines.stored()
        && stored.len() - offset < rows as u64 * cols as u64
    {
        let bytes = counted(stored.len() - offset, "byte");
        return Err(values.broken(&format!("only {bytes} follow")));
    }
    values.cells.reserve(rows)?;
    // The first line of numbers may hold them all, so it is never held whole.
    while let Some(part) = lines.next_part()? {
        values.line(part).map_err(on_line(part.number))?;
        if part.ends {
            break;
        }
    }
    let packer = values.cells.packer(b' ').filter(|packer| {
        let nearest = |no_data: NoData| {
            no_data.declared.to_f64().round().clamp(0.0, packer.greatest().into())
        };
        mask.is_none() && !no_data.is_some_and(|no_data| no_data.covers(nearest(no_data)))
    });
    values.cells.expect(&lines, 2);
    read_body(lines, packer, &mut values)?;
    let next = values.cells.next;
    if next.row < rows {
        let found = next.row as u64 * cols as u64 + next.col as u64;
        return Err(values.broken(&format!("the file ends after {}", counted(found, "value"))));
    }
    let notes = Vec::from_iter(values.doubtful_hole.map(|whole| {
        let cause =
            format!("read {whole} as no data, since it is the declared value as a 32-bit float");
        notice(cause, "if it is a real value, declare another number for the missing cells")
    }));
    let no_data_cells = values.cells.missing;
    let map = Map::new(values.cells.into_grid()?, format);
    Ok(declared.describe(Map { georeference, notes, no_data_cells, ..map }))
}

struct Values<'a> {
    rows: usize,
    no_data: Option<NoData>,
    mask: Option<&'a Grid>,
    null: Vec<String>,
    /// A whole number that was taken for no data, but could be data in a grid of integers.
    doubtful_hole: Option<i128>,
    cells: Cells<'a>,
}

impl Values<'_> {
    fn value(&mut self, word: &str) -> Result<Value> {
        if self.null.iter().any(|null| null == word) {
            return Ok(Value::Missing);
        }
        let value = Value::parse(word);
        let is_missing = self.mask.is_some_and(|mask| !mask.is_open(self.cells.next))
            || value
                .or_else(|_| no_data::parse_cell(word))
                .is_ok_and(|value| self.is_no_data(value));
        if is_missing { Ok(Value::Missing) } else { value.map_err(|fault| fault.error(word)) }
    }

    /// Text does not say whether it came from integers or floats, so each cell speaks for itself.
    fn is_no_data(&mut self, value: Value) -> bool {
        let (Some(no_data), Some(number)) = (self.no_data, value.number()) else { return false };
        if !no_data.covers(number.to_f64()) {
            return false;
        }
        let (Value::Whole(declared), Value::Whole(whole)) = (Value::of(no_data.declared), value)
        else {
            return true;
        };
        let is_narrowed = whole != declared && whole == declared as f32 as i128;
        self.doubtful_hole = self.doubtful_hole.or(is_narrowed.then_some(whole));
        whole == declared || is_narrowed
    }

    fn broken(&self, found: &str) -> Error {
        let promised = shape((self.rows, self.cells.cols));
        let cause = format!("the header promises {promised} values, but {found}");
        refusal(cause, "correct its rows and columns").remedy("copy the file again")
    }
}

impl Body for Values<'_> {
    fn line(&mut self, line: Line) -> Result<()> {
        for word in spaced(&line.text()) {
            if self.cells.next.row == self.rows {
                return Err(self.broken(&format!("there is more, from {} on", quoted(word))));
            }
            let value = self.value(word)?;
            self.cells.push(value, word)?;
        }
        Ok(())
    }

    fn rows(&mut self, first_line: u64, packed: &Packed) -> Result<()> {
        let next = self.cells.next;
        let room = self.rows - next.row - usize::from(next.col > 0);
        if packed.rows > room {
            return Err(on_line(first_line + room as u64)(self.broken("there is more")));
        }
        let has_hole = |no_data: NoData| packed.decimals.iter().any(|&float| no_data.covers(float));
        if !self.no_data.is_some_and(has_hole) {
            return self.cells.extend(packed);
        }
        packed.values().try_for_each(|value| {
            let value = if self.is_no_data(value) { Value::Missing } else { value };
            self.cells.push(value, "")
        })
    }
}
