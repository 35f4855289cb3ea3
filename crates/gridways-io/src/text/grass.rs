//! The header of a GRASS ASCII grid: lines such as `north: 4299000`.

use std::collections::HashMap;

use gridways_core::Result;

use super::gis_grid::{Header, side};
use super::{Lines, Value, is_space};
use crate::Georeference;
use crate::declared::Declared;
use crate::errors::{invalid, on_line, quoted, refusal};
use crate::no_data::NoData;

const EDGES: [&str; 4] = ["north", "south", "east", "west"];
const OTHER_KEYS: [&str; 7] = ["rows", "cols", "null", "type", "multiplier", "proj", "zone"];

/// The key and the value on the first line of `text` that is not blank.
fn entry(text: &str) -> Option<(String, &str)> {
    let line = text.trim_start_matches(is_space).split(['\n', '\r']).next()?;
    let (key, value) = line.split_once(':')?;
    Some((key.trim_matches(is_space).to_ascii_lowercase(), value.trim_matches(is_space)))
}

/// It takes an edge and a side, since a title may hold a colon too.
pub(super) fn opens(opening: &str) -> bool {
    let lines = opening.split(['\n', '\r']).filter(|line| !super::is_blank(line));
    let keys: Vec<_> = lines.map_while(entry).map(|(key, _)| key).collect();
    keys.iter().any(|key| EDGES.contains(&key.as_str()))
        && keys.iter().any(|key| key == "rows" || key == "cols")
}

pub(super) fn header(lines: &mut Lines) -> Result<Header> {
    let mut entries = HashMap::new();
    while entry(&lines.opening()?).is_some()
        && let Some(line) = lines.next()?
    {
        let text = line.text();
        let Some((key, value)) = entry(&text) else { continue };
        let known = [&EDGES[..], &OTHER_KEYS].concat();
        let fault = if !known.contains(&key.as_str()) {
            refusal(quoted(&key) + " is not a key", format!("the keys are {}", known.join(", ")))
        } else if entries.insert(key.clone(), value.to_owned()).is_some() {
            refusal(format!("{key} is given twice"), "remove one")
        } else {
            continue;
        };
        return Err(on_line(line.number)(fault));
    }
    let text = |key: &str| entries.get(key).map(String::as_str);
    let side = |key| side(key, text(key).and_then(|text| Value::parse_number(text).ok()));
    let size @ (rows, cols) = (side("rows")?, side("cols")?);
    let [Some(north), Some(south), Some(east), Some(west)] =
        EDGES.map(|key| coordinate(text(key)?))
    else {
        return Err(invalid(
            "the header needs a coordinate for each of north, south, east and west",
        ));
    };
    if north <= south || east <= west {
        return Err(invalid("the header's north must be above its south, and east above west"));
    }
    let transform =
        [west, (east - west) / cols as f64, 0.0, north, 0.0, (south - north) / rows as f64];
    let georeference = Some(Georeference { transform, epsg: None, tags: Vec::new() });
    // The null may be a number or any word.
    let no_data = text("null").and_then(|text| NoData::parse(text).ok()?);
    let null = ["*"].into_iter().chain(text("null")).map(str::to_owned).collect();
    let declared = Declared { no_data, ..Declared::scaled(text("multiplier"), None)? };
    Ok(Header { size, georeference, declared, null })
}

/// A number, or degrees, minutes and seconds with a hemisphere: `45:30:15N`.
fn coordinate(text: &str) -> Option<f64> {
    let text = text.to_ascii_uppercase();
    let sign = if text.ends_with(['S', 'W']) { -1.0 } else { 1.0 };
    let number = |part| Some(Value::parse_number(part).ok()?.number()?.to_f64());
    let Some(angle) = text.strip_suffix(['N', 'S', 'E', 'W']) else { return number(&text) };
    let degrees = angle.rsplit(':').try_fold(0.0, |finer, part| Some(number(part)? + finer / 60.0));
    Some(sign * degrees?)
}
