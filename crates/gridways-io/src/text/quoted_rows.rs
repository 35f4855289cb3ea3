//! Rows of characters as programs write them: `["..#", "..."]` or `[['.', '#'], ['.', '.']]`.

use gridways_core::Result;

use super::lines::{OPENING_BYTES, reserve_line};
use super::table::from_bracket;
use super::{Lines, Sampled, SizeLine, is_quote, is_space, spaced};
use crate::ReadOptions;
use crate::errors::{on_line, quoted, refusal};

/// What a short row takes besides its text, in the units of [`reserve_line`].
const BYTES_PER_ROW: usize = 24;

#[derive(PartialEq)]
enum Token<'t> {
    Open,
    Close,
    Text(String),
    /// A text whose line ends before its closing quote.
    Unclosed(String),
    /// All that is left of a line, from where it stops making sense.
    Stray(&'t str),
}

fn tokens(mut line: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let rest = line.trim_start_matches(|c| is_space(c) || matches!(c, ',' | ';' | ')'));
        let mut characters = rest.chars();
        let token = match characters.next()? {
            '[' | '{' => Token::Open,
            ']' | '}' => Token::Close,
            quote if is_quote(quote) => text(quote, &mut characters),
            _ => {
                characters = "".chars();
                Token::Stray(rest)
            }
        };
        line = characters.as_str();
        Some(token)
    })
}

/// Takes the rest of a text that began with the quote `opening`.
fn text(opening: char, characters: &mut std::str::Chars) -> Token<'static> {
    let closing = match opening {
        '\u{2018}' => '\u{2019}',
        '\u{201c}' => '\u{201d}',
        straight => straight,
    };
    let mut text = String::new();
    while let Some(character) = characters.next() {
        if character == closing {
            return Token::Text(text);
        }
        let escaped = (character == '\\').then(|| escape(characters.as_str())).flatten();
        let (character, rest) = escaped.unwrap_or((character, characters.as_str()));
        text.push(character);
        *characters = rest.chars();
    }
    Token::Unclosed(text)
}

/// The character that a backslash before `text` stands for, and what comes after it.
fn escape(text: &str) -> Option<(char, &str)> {
    match text.chars().next()? {
        itself @ ('\\' | '/' | '"' | '\'') => Some((itself, &text[1..])),
        'u' => {
            let (digits, rest) = text[1..].split_at_checked(4)?;
            Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
        }
        _ => None,
    }
}

/// The first texts of a file that holds only quoted texts.
pub(super) struct Opening {
    pub texts: Vec<String>,
    /// Whether they all stand in one list, or else each on a line of its own.
    pub are_rows: bool,
}

impl Opening {
    pub fn of(opening: &str) -> Option<Self> {
        let (first, rest) =
            opening.trim_start_matches(is_space).split_once(['\n', '\r']).unwrap_or_default();
        let below_size = if SizeLine::parse(first, 0).is_some() { rest } else { opening };
        let lines = from_bracket(below_size).split(['\n', '\r']);
        let (mut texts, mut lists, mut most_on_a_line) = (Vec::new(), 0, 0);
        for line in lines {
            let before = texts.len();
            for token in tokens(line) {
                match token {
                    Token::Open => lists += 1,
                    Token::Text(text) => texts.push(text),
                    // A long row may run past the end of the opening.
                    Token::Unclosed(text) if lists > 0 || opening.len() >= OPENING_BYTES => {
                        texts.push(text)
                    }
                    Token::Stray(rest) if !is_suffix(rest) => return None,
                    _ => {}
                }
            }
            most_on_a_line = most_on_a_line.max(texts.len() - before);
        }
        let are_rows = lists == 1 || lists == 0 && most_on_a_line == 1;
        (!texts.is_empty()).then_some(Self { texts, are_rows })
    }
}

/// What NumPy prints after the lists.
fn is_suffix(stray: &str) -> bool {
    stray.starts_with("dtype=")
}

/// Reads all that is left as a size line, if there is one, and rows. A text of several characters
/// is a row. Single characters make one with the others in their list or, without lists, on their
/// line; but a list that is the whole map is always a list of rows.
pub(super) fn read(
    mut lines: Lines,
    options: &ReadOptions,
) -> Result<(Option<SizeLine>, Vec<Sampled>)> {
    let (mut size, mut rows, mut row) = (None, Vec::new(), String::new());
    let (mut depth, mut lists, mut bytes, mut has_begun) = (0usize, 0, 0, false);
    let mut has_long_text = false;
    while let Some(line) = lines.next()? {
        let (whole, number) = (line.text(), line.number);
        if spaced(&whole).next().is_none() {
            continue;
        }
        if !has_begun && size.is_none() && options.size_line != Some(false) {
            size = match options.size_line {
                Some(true) => Some(SizeLine::demanded(&whole, number)?),
                _ => SizeLine::parse(&whole, number),
            };
            if size.is_some() {
                continue;
            }
        }
        let fault = |cause: String, remedy| Err(on_line(number)(refusal(cause, remedy)));
        let mut end_row = |row: &mut String| {
            bytes += row.len() + BYTES_PER_ROW;
            rows.extend((!row.is_empty()).then(|| Sampled { number, text: std::mem::take(row) }));
            reserve_line(&options.limits, bytes)
        };
        for token in tokens(if has_begun { &whole } else { from_bracket(&whole) }) {
            match token {
                Token::Open => (depth, lists) = (depth + 1, lists + 1),
                Token::Close if depth > 0 => {
                    depth -= 1;
                    end_row(&mut row)?;
                }
                Token::Close => {
                    return fault("a bracket closes that was never opened".into(), "remove it");
                }
                Token::Text(text) if text.chars().count() == 1 => row += &text,
                Token::Text(mut text) if !text.is_empty() && row.is_empty() => {
                    has_long_text = true;
                    end_row(&mut text)?;
                }
                Token::Text(text) => {
                    return fault(
                        quoted(&text) + " is not one cell",
                        "give each row as one text, or as a list of single characters",
                    );
                }
                Token::Unclosed(text) => {
                    return fault(quoted(&text) + " has no closing quote", "add it");
                }
                Token::Stray(rest) if depth == 0 && is_suffix(rest) => {}
                Token::Stray(rest) => {
                    return fault(quoted(rest) + " stands outside the quotes", "remove it");
                }
            }
        }
        if depth == 0 {
            end_row(&mut row)?;
        }
        has_begun = true;
    }
    if depth > 0 {
        return Err(refusal("the text ends inside a list", "add the closing brackets"));
    }
    if let ([Sampled { number, text }], 1, false) = (&rows[..], lists, has_long_text) {
        let column = text.chars().map(|cell| Sampled { number: *number, text: cell.into() });
        return Ok((size, column.collect()));
    }
    Ok((size, rows))
}
