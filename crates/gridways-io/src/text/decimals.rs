//! The fast path for rows of short decimals, such as `-12.5`, whose floats one division gives exactly.

use super::decimal_marks::Use;
use super::value::SAFE_DIGITS;

/// These and every number of [`SAFE_DIGITS`] are floats, so their quotient is rounded just once.
const POWERS_OF_TEN: [f64; SAFE_DIGITS as usize] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];

/// Adds the numbers of `line` to `out`, as far as it holds nothing else, and says whether that is so.
/// Each may have spaces before it.
pub(super) fn read(line: &[u8], separator: u8, out: &mut Vec<f64>, points: &mut Use) -> bool {
    let mut rest = line;
    loop {
        while let [b' ', after @ ..] = rest {
            rest = after;
        }
        let Some((number, after)) = first_number(rest) else { return false };
        if !matches!(points, Use::Decimal) {
            let field = &rest[..rest.len() - after.len()];
            if let Some(at) = field.iter().position(|&byte| byte == b'.') {
                points.observe(&String::from_utf8_lossy(field), at);
            }
        }
        out.push(number);
        match after {
            [] => return true,
            [gap, next @ ..] if *gap == separator => rest = next,
            _ => return false,
        }
    }
}

/// With the text after it.
#[inline(always)]
fn first_number(text: &[u8]) -> Option<(f64, &[u8])> {
    let is_negative = text.first() == Some(&b'-');
    let (mut rest, mut digits) = (&text[usize::from(is_negative)..], 0);
    let whole = take_digits(&mut rest, &mut digits);
    let mut places = 0;
    if let [b'.', after @ ..] = rest {
        rest = after;
        places = take_digits(&mut rest, &mut digits);
    }
    if whole == 0 || whole + places > SAFE_DIGITS as usize {
        return None;
    }
    let signed = if is_negative { -digits } else { digits };
    Some((signed as f64 / POWERS_OF_TEN[places], rest))
}

/// Appends the digits that begin `text` to `number`, and says how many they are.
#[inline(always)]
fn take_digits(text: &mut &[u8], number: &mut i64) -> usize {
    let len = text.len();
    while let [digit @ b'0'..=b'9', rest @ ..] = *text {
        *number = number.wrapping_mul(10).wrapping_add((digit - b'0').into());
        *text = rest;
    }
    len - text.len()
}
