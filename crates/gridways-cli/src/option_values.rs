//! Parsers for the values of options. Clap quotes the text and names the option around each refusal.

use std::str::FromStr;

use crate::output;

/// Any type that the libraries parse, with their refusal in the command line's terms.
pub fn parsed<T: FromStr<Err = gridways_core::Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error| output::worded(&error))
}

fn whole_from(least: u64, text: &str) -> Result<u64, String> {
    let number = text.parse().ok().filter(|&number| number >= least);
    number.ok_or_else(|| format!("give a whole number from {least} to {}, in digits", u64::MAX))
}

pub fn whole(text: &str) -> Result<u64, String> {
    whole_from(0, text)
}

pub fn modulus(text: &str) -> Result<u64, String> {
    whole_from(1, text)
}

pub fn amount(text: &str) -> Result<usize, String> {
    whole_from(0, text).map(|number| number.try_into().unwrap_or(usize::MAX))
}

pub fn positive(text: &str) -> Result<usize, String> {
    whole_from(1, text).map(|number| number.try_into().unwrap_or(usize::MAX))
}

/// A number, or `None` for `all`.
pub fn amount_or_all(text: &str) -> Result<Option<usize>, String> {
    if text == "all" {
        return Ok(None);
    }
    amount(text).map(Some).map_err(|advice| advice + ", or `all`")
}

/// `ROWSxCOLS`.
pub fn size(text: &str) -> Result<(usize, usize), String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=i32::MAX).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(a, b)| side(a).zip(side(b)));
    sides
        .map(|(rows, cols)| (rows as usize, cols as usize))
        .ok_or_else(|| format!("give ROWSxCOLS, such as 20x30, each from 1 to {}", i32::MAX))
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

    #[test]
    fn board_sizes() {
        assert_eq!(size("3x40"), Ok((3, 40)));
        assert_eq!(size("3×40"), Ok((3, 40)));
        for text in ["3", "0x4", "3x", "-3x4", "3x4x5", "3,4", "2147483648x1"] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}
