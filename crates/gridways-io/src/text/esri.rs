//! ESRI ASCII grids: a header of keys, then numbers that may wrap anywhere.

use std::collections::HashMap;

use gridways_core::{Error, Result};

use super::value::{Decimal, Value, plain};
use super::{Body, Cells, Line, Lines, Packed, read_body, spaced};
use crate::errors::{counted, invalid, notice, on_line, quoted, refusal, shape};
use crate::{Format, Georeference, Map, ReadOptions};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

fn key_of(word: &str) -> Option<&'static str> {
    KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word))
}

pub(super) fn opens(opening: &str) -> bool {
    let mut keys = spaced(opening).step_by(2).map_while(key_of);
    keys.any(|key| key == "ncols" || key == "nrows")
}

pub(super) fn read(mut lines: Lines, options: &ReadOptions) -> Result<Map> {
    let header = Header::read(&mut lines)?;
    let (rows, cols) = (header.side("nrows")?, header.side("ncols")?);
    let georeference = header.georeference(rows)?;
    let no_data = header.0.get("nodata_value").copied().filter(|&value| value != Value::Missing);
    let narrowed = no_data.and_then(as_float32).filter(|float| float.is_normal());
    let mut values =
        Values { rows, no_data, narrowed, doubtful_hole: None, cells: Cells::new(cols, options) };
    if let Some((stored, offset)) = lines.stored()
        && stored.len() - offset < rows as u64 * cols as u64
    {
        return Err(
            values.broken(&format!("only {} follow", counted(stored.len() - offset, "byte")))
        );
    }
    values.cells.reserve(rows)?;
    // The first line of numbers may hold them all, so it is never held whole.
    while let Some(part) = lines.next_part()? {
        values.line(part).map_err(on_line(part.number))?;
        if part.ends {
            break;
        }
    }
    let holes = [no_data, narrowed.map(|float| Value::of(f64::from(float).into()))];
    let packer = values
        .cells
        .packer(b' ')
        .filter(|packer| !holes.into_iter().flatten().any(|value| packer.takes(value)));
    values.cells.expect(&lines, 2);
    read_body(lines, packer, &mut values)?;
    let next = values.cells.next;
    if next.row < rows {
        let found = next.row as u64 * cols as u64 + next.col as u64;
        return Err(values.broken(&format!("the file ends after {}", counted(found, "value"))));
    }
    let note = values.doubtful_hole.map(|whole| {
        let cause = format!("read {whole} as no data, since it is nodata_value as a 32-bit float");
        notice(
            cause,
            "if it is a real value, give the missing cells and nodata_value another number",
        )
    });
    Ok(Map {
        georeference,
        notes: note.into_iter().collect(),
        no_data: no_data.and_then(Value::number),
        no_data_cells: values.cells.missing,
        ..Map::new(values.cells.into_grid()?, Format::Esri)
    })
}

struct Header(HashMap<&'static str, Value>);

impl Header {
    fn read(lines: &mut Lines) -> Result<Self> {
        let mut header = Self(HashMap::new());
        let is_key =
            |word: &str| word.starts_with(char::is_alphabetic) && Value::parse(word).is_err();
        while spaced(&lines.opening()?).next().is_some_and(is_key)
            && let Some(line) = lines.next()?
        {
            let text = line.text();
            let mut words = spaced(&text);
            while let Some(key) = words.next() {
                header.add(key, words.next().unwrap_or_default()).map_err(on_line(line.number))?;
            }
        }
        Ok(header)
    }

    fn add(&mut self, word: &str, text: &str) -> Result<()> {
        let key = key_of(word).ok_or_else(|| {
            let cause = format!("{} is neither a number nor a key", quoted(word));
            refusal(cause, format!("the keys are {}", KEYS.join(", ")))
        })?;
        let value =
            if key == "nodata_value" { Value::parse(text) } else { Value::parse_number(text) };
        match self.0.insert(key, value.map_err(|fault| fault.error(text).within(key))?) {
            None => Ok(()),
            Some(_) => Err(refusal(format!("{key} is given twice"), "remove one")),
        }
    }

    fn side(&self, key: &str) -> Result<usize> {
        const LONGEST: i128 = i32::MAX as i128;
        match self.0.get(key) {
            Some(&Value::Whole(side @ 1..=LONGEST)) => Ok(side as usize),
            _ => {
                Err(invalid(format!("the header needs {key}, a whole number from 1 to {LONGEST}")))
            }
        }
    }

    fn float(&self, key: &str) -> Option<f64> {
        Some(self.0.get(key)?.number()?.to_f64())
    }

    /// `None` where the header says nothing of the map's position.
    fn georeference(&self, rows: usize) -> Result<Option<Georeference>> {
        if KEYS[2..9].iter().all(|key| !self.0.contains_key(key)) {
            return Ok(None);
        }
        let step = |key| {
            self.float(key)
                .or(self.float("cellsize"))
                .filter(|&step| step > 0.0)
                .ok_or_else(|| invalid("the header needs a cellsize, or dx and dy, greater than 0"))
        };
        let edge = |corner, centre, step: f64| match (self.float(corner), self.float(centre)) {
            (Some(corner), None) => Ok(corner),
            (None, Some(centre)) => Ok(centre - step / 2.0),
            _ => Err(invalid(format!("the header needs either {corner} or {centre}"))),
        };
        let (dx, dy) = (step("dx")?, step("dy")?);
        let (west, south) =
            (edge("xllcorner", "xllcenter", dx)?, edge("yllcorner", "yllcenter", dy)?);
        let transform = [west, dx, 0.0, south + rows as f64 * dy, 0.0, -dy];
        Ok(Some(Georeference { transform, epsg: None, tags: Vec::new() }))
    }
}

fn as_float32(value: Value) -> Option<f32> {
    Some(value.number()?.to_f64() as f32)
}

struct Values<'a> {
    rows: usize,
    no_data: Option<Value>,
    /// `no_data` as the cells of a float32 raster hold it.
    narrowed: Option<f32>,
    /// A whole number that was taken for `narrowed`, but could be data in a grid of integers.
    doubtful_hole: Option<i128>,
    cells: Cells<'a>,
}

impl Values<'_> {
    fn is_no_data(&mut self, value: Value, word: &str) -> bool {
        let Some(no_data) = self.no_data else { return false };
        // Writers print the lowest float32 to different numbers of digits in header and cells.
        let is_lowest = |value| matches!(value, Value::Real(float) | Value::Long(float) if (-3.40283e38..=-3.4028e38).contains(&float));
        if no_data.equals(value) || is_lowest(no_data) && is_lowest(value) {
            return true;
        }
        // The digits must be the float32's own, or a close neighbour in a float64 grid would pass.
        let is_narrowed = self.narrowed.is_some_and(|float| {
            as_float32(value) == Some(float)
                && Decimal::of(&plain(word)).is_rounding_of(float.into())
        });
        if is_narrowed && let (Value::Whole(_), Value::Whole(whole)) = (no_data, value) {
            self.doubtful_hole = Some(whole);
        }
        is_narrowed
    }

    fn broken(&self, found: &str) -> Error {
        let promised = shape((self.rows, self.cells.cols));
        let cause = format!("the header promises {promised} values, but {found}");
        refusal(cause, "correct nrows and ncols").remedy("copy the file again")
    }
}

impl Body for Values<'_> {
    fn line(&mut self, line: Line) -> Result<()> {
        for word in spaced(&line.text()) {
            if self.cells.next.row == self.rows {
                return Err(self.broken(&format!("there is more, from {} on", quoted(word))));
            }
            let value = Value::parse(word).map_err(|fault| fault.error(word))?;
            let value = if self.is_no_data(value, word) { Value::Missing } else { value };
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
        self.cells.extend(packed)
    }
}
