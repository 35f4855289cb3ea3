//! The header of an ESRI ASCII grid: keys and their numbers.

use std::collections::HashMap;

use gridways_core::Result;

use super::gis_grid::{Header, side};
use super::{Lines, Value, spaced};
use crate::Georeference;
use crate::declared::Declared;
use crate::errors::{invalid, on_line, quoted, refusal};
use crate::no_data::NoData;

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

pub(super) fn header(lines: &mut Lines) -> Result<Header> {
    let keys = Keys::read(lines)?;
    let side = |key| side(key, keys.numbers.get(key).copied());
    let size = (side("nrows")?, side("ncols")?);
    let no_data = keys.no_data.filter(|no_data| !no_data.declared.to_f64().is_nan());
    let declared = Declared { no_data, ..Declared::default() };
    Ok(Header { size, georeference: keys.georeference(size.0)?, declared, null: Vec::new() })
}

#[derive(Default)]
struct Keys {
    numbers: HashMap<&'static str, Value>,
    no_data: Option<NoData>,
}

impl Keys {
    fn read(lines: &mut Lines) -> Result<Self> {
        let mut header = Self::default();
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
        let value = if key == "nodata_value" && !text.is_empty() {
            self.no_data = NoData::parse(text).map_err(|error| error.within(key))?;
            Value::Missing
        } else {
            Value::parse_number(text).map_err(|fault| fault.error(text).within(key))?
        };
        match self.numbers.insert(key, value) {
            None => Ok(()),
            Some(_) => Err(refusal(format!("{key} is given twice"), "remove one")),
        }
    }

    fn float(&self, key: &str) -> Option<f64> {
        Some(self.numbers.get(key)?.number()?.to_f64())
    }

    /// `None` where the header says nothing of the map's position.
    fn georeference(&self, rows: usize) -> Result<Option<Georeference>> {
        if KEYS[2..9].iter().all(|key| !self.numbers.contains_key(key)) {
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
