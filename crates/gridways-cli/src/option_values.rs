//! Parsers for the values of options. Clap quotes the text and names the option around each refusal.

use std::any::TypeId;
use std::path::PathBuf;

use clap::{Arg, ValueHint};
use gridways_question::{Input, Parse, Size};

use crate::output;

/// A file is completed as one, and any other option's value may begin with a minus.
pub fn by_its_type(arg: Arg) -> Arg {
    let is = |kind| arg.get_value_parser().type_id() == kind;
    if is(TypeId::of::<Input>()) {
        return arg.value_hint(ValueHint::AnyPath);
    }
    let is_value = arg.get_action().takes_values() && !arg.is_positional();
    if is_value && !is(TypeId::of::<PathBuf>()) { arg.allow_hyphen_values(true) } else { arg }
}

/// Any type that the libraries parse, with their refusal in the command line's terms.
pub fn parsed<T: Parse>(text: &str) -> Result<T, String> {
    T::parse(text).map_err(|error| output::worded(&error))
}

pub fn whole(text: &str) -> Result<u64, String> {
    parsed(text)
}

pub fn size(text: &str) -> Result<Size, String> {
    parsed(text)
}

/// Bytes. As in the GNU tools, `M` and `MiB` are 2²⁰ and `MB` is 10⁶.
pub fn memory(text: &str) -> Result<u64, String> {
    let lower = text.trim().to_ascii_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let power = "kmgt".chars().position(|prefix| unit.starts_with(prefix));
    let factor = match power.map(|power| (power as i32 + 1, &unit[1..])) {
        None if matches!(unit, "" | "b") => Some(1.0),
        Some((power, "" | "ib")) => Some(1024f64.powi(power)),
        Some((power, "b")) => Some(1000f64.powi(power)),
        _ => None,
    };
    let bytes = number.trim().parse::<f64>().ok().zip(factor).map(|(number, unit)| number * unit);
    bytes
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "give a size above 0, such as 512M, 2GiB or 1.5G".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_sizes() {
        let sizes = [("4096", 4096), ("512M", 512 << 20), ("2GiB", 2 << 30), ("1.5g", 3 << 29)];
        for (text, bytes) in sizes.into_iter().chain([("3 MB", 3_000_000), ("7B", 7)]) {
            assert_eq!(memory(text), Ok(bytes), "{text}");
        }
        for text in ["", "0", "-1M", "M", "12Q", "1e3", "nan", "inf", "5é", "2Gi B"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }
}
