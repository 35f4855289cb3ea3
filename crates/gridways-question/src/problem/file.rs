//! From a file's text to a problem.

use std::time::Duration;

use gridways_core::Result;

use super::document::{self, Entry, Keys};
use super::expression::{Expression, Span};
use super::{Definition, Field, Output, Preset, Sample};

/// The newest version of the format that this release reads.
const FORMAT: u64 = 1;
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(2);
/// Far more than any problem has. Each is checked against every other.
const MOST_FIELDS: usize = 1000;
const KEYS: [&str; 16] = [
    "format",
    "title",
    "source",
    "statement",
    "input",
    "cases",
    "valid",
    "mod",
    "output",
    "by-range",
    "none",
    "tolerance",
    "time-limit",
    "fields",
    "rules",
    "samples",
];

pub fn parse(name: &str, text: String) -> Result<Definition> {
    let mut keys = document::parse(name, &text)?;
    // First, since a newer file may have keys that this release does not know.
    require_known_format(&keys.require("format", &format!("format = {FORMAT} at the top"))?)?;
    keys.allow(&KEYS)?;
    let mut prose = |key| keys.read(key, |entry| entry.text().map(str::to_owned));
    let title = prose("title")?.unwrap_or_default();
    let statement = prose("statement")?.unwrap_or_default();
    prose("source")?;

    let cases = keys.read("cases", |entry| Span::of(&entry, &[]))?;
    let layout =
        keys.require("input", "input = \"n m\" with the fields in order, above [fields]")?;
    let table = keys.require("fields", "a table [fields], with the like of n = \"1..100\"")?;
    let fields = fields(&layout, table.keys()?, cases.is_some())?;
    let names: Vec<&str> = fields.iter().map(|field| &*field.name).collect();
    let with_count = [&names[..], &["count"]].concat();
    let valid = keys.take("valid").map_or(Vec::new(), Entry::items);
    let valid = valid.iter().map(|it| Expression::of(it, &with_count)).collect::<Result<_>>()?;
    let rules = keys.require("rules", "a table [rules], with a map or a size")?;
    let preset = Preset::new(without_strays(rules.keys()?)?, &fields)?;
    let samples = keys.take("samples").map_or(Vec::new(), Entry::items);
    Ok(Definition {
        name: name.to_owned(),
        path: None,
        title,
        statement,
        cases,
        valid,
        modulus: keys.read("mod", |entry| Expression::of(&entry, &names))?,
        output: Output::new(&mut keys, &names, &preset)?,
        tolerance: keys.read("tolerance", tolerance)?,
        time_limit: keys.read("time-limit", time_limit)?.unwrap_or(USUAL_TIME_LIMIT),
        samples: samples.into_iter().map(sample).collect::<Result<_>>()?,
        preset,
        fields,
        text,
    })
}

/// A key that is added at the end of a file falls into its last table.
fn without_strays(table: Keys) -> Result<Keys> {
    let is_stray = |(key, _): &&(String, Entry)| key != "format" && KEYS.contains(&key.as_str());
    let Some((_, entry)) = table.entries.iter().find(is_stray) else { return Ok(table) };
    Err(entry.origin.refuse("this key is not for a table").remedy("move it above [fields]"))
}

fn require_known_format(entry: &Entry) -> Result<()> {
    let (cause, remedy) = match entry.text()?.parse() {
        Ok(1..=FORMAT) => return Ok(()),
        Ok(0) | Err(_) => {
            ("there is no such version".to_owned(), format!("write format = {FORMAT}"))
        }
        Ok(newer) => (
            format!("version {newer} is newer than this release, which reads up to {FORMAT}"),
            "update gridways".to_owned(),
        ),
    };
    Err(entry.origin.refuse(cause).remedy(remedy))
}

fn fields(layout: &Entry, mut table: Keys, has_cases: bool) -> Result<Vec<Field>> {
    let (mut fields, mut earlier) = (Vec::<Field>::new(), Vec::new());
    let lines = layout.text()?.lines().filter(|line| !line.trim().is_empty());
    for (line, names) in lines.enumerate() {
        for name in names.split_whitespace() {
            if let Some(before) = fields.last().filter(|field| field.is_open_ended()) {
                let cause = "only in the last field may rows and cols be ranges";
                return Err(before.origin.refuse(cause).remedy("give its size in earlier fields"));
            }
            let entry = table.take(name).ok_or_else(|| {
                let fault =
                    if earlier.contains(&name) { "comes twice" } else { "is not in [fields]" };
                layout.origin.refuse(format!("{name:?} {fault}"))
            })?;
            fields.push(Field::new(name, line, entry, &earlier)?);
            earlier.push(name);
            if fields.len() > MOST_FIELDS {
                return Err(layout.origin.refuse(format!("this has over {MOST_FIELDS} fields")));
            }
        }
    }
    if let Some((_, entry)) = table.entries.first() {
        return Err(entry
            .origin
            .refuse("this field has no place in the input")
            .remedy("add it to the key input"));
    }
    let last = fields.last().ok_or_else(|| layout.origin.refuse("this names no field"))?;
    if has_cases && last.rows.as_ref().is_some_and(|rows| rows.single().is_none()) {
        let cause = "with cases, nothing shows where a range of rows ends";
        return Err(last.origin.refuse(cause).remedy("give their number in an earlier field"));
    }
    Ok(fields)
}

fn tolerance(entry: Entry) -> Result<f64> {
    let number = entry.text()?.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
    number.ok_or_else(|| entry.origin.refuse("this must be a number from 0, such as 1e-6"))
}

fn time_limit(entry: Entry) -> Result<Duration> {
    let limit = entry.text()?.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    let limit = limit.filter(|limit| !limit.is_zero());
    limit.ok_or_else(|| entry.origin.refuse("this must be a number of seconds above 0"))
}

fn sample(entry: Entry) -> Result<Sample> {
    let mut keys = entry.keys()?;
    keys.allow(&["input", "output"])?;
    let mut text = |key| -> Result<String> {
        Ok(keys.require(key, &format!("{key} = \"...\""))?.text()?.to_owned())
    };
    Ok(Sample { input: text("input")?, output: text("output")?, origin: keys.origin })
}
