//! What stands between a table's fields.

use crate::text::{Value, is_blank, is_quote, is_space, spaced, words};

/// Enough words to tell how a line is written.
const TELLING_WORDS: usize = 256;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Separator {
    /// Any run of spaces of any kind, so no field is empty.
    #[default]
    Spaces,
    Tab,
    Comma,
    Semicolon,
}

/// Whether `text` has no words but cells.
pub(super) fn is_numeric(text: &str) -> bool {
    words(text).take(TELLING_WORDS).all(|word| Value::parse(word).is_ok())
}

/// A number such as `1 200`, in a row that has another kind of gap between its numbers.
pub(super) fn grouped_by_spaces(row: &str) -> Option<&str> {
    let gap = ['\t', ' '].into_iter().find(|&gap| row.contains(gap))?;
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    row.split(gap).take(TELLING_WORDS).map(|field| field.trim_matches(is_space)).find(|field| {
        let unsigned = field.trim_start_matches(['+', '-', '\u{2212}']);
        let mut groups = spaced(unsigned.split(['.', ',']).next().unwrap_or_default());
        let leads = |group: &str| group.len() <= 3 && !group.starts_with('0') && is_digits(group);
        groups.next().is_some_and(leads)
            && groups.clone().next().is_some()
            && groups.all(|group| group.len() == 3 && is_digits(group))
    })
}

impl Separator {
    /// The separator of these rows.
    pub fn of(rows: &[&str]) -> Self {
        let any = |test: fn(&str) -> bool| rows.iter().any(|row| test(row));
        // As in "1,5 2,5", where the commas are decimal marks.
        let spaces_separate = |row: &str| {
            let mut parts = spaced(row).take(TELLING_WORDS);
            parts.clone().nth(1).is_some()
                && is_numeric(row)
                && parts.all(|part| {
                    !part.starts_with(',')
                        && !part.ends_with(',')
                        && !part.contains("\",")
                        && part.matches(',').count() < 2
                })
        };
        let has_spaces_between_tabs = |row: &str| {
            is_numeric(row)
                && row.split('\t').take(TELLING_WORDS).any(|part| spaced(part).nth(1).is_some())
        };
        if any(|row| row.contains(';')) {
            Self::Semicolon
        } else if any(|row| row.contains(',')) && !any(spaces_separate) {
            Self::Comma
        } else if any(|row| row.contains('\t')) && !any(has_spaces_between_tabs) {
            Self::Tab
        } else {
            Self::Spaces
        }
    }

    pub fn name(self) -> &'static str {
        ["spaces", "tabs", "commas", "semicolons"][self as usize]
    }

    pub fn byte(self) -> u8 {
        match self {
            Self::Spaces => b' ',
            Self::Tab => b'\t',
            Self::Comma => b',',
            Self::Semicolon => b';',
        }
    }

    /// Tabs alone are a row of empty fields if there are enough of them for `cols` columns.
    pub fn is_blank(self, text: &str, cols: usize) -> bool {
        is_blank(text) && (self != Self::Tab || text.matches('\t').count() + 1 < cols.max(2))
    }

    /// The fields of a line, without the spaces and quotes around them.
    pub fn fields(self, text: &str) -> Fields<'_> {
        // A spreadsheet that took a whole row for one field has put it in quotes.
        let inner =
            text.trim_matches(is_space).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let row = inner.filter(|row| !row.is_empty() && !row.contains('"') && is_numeric(row));
        let row = row.filter(|_| {
            !text.trim_matches(' ').starts_with('\t') && !text.trim_matches(' ').ends_with('\t')
        });
        Fields { separator: self, rest: Some(row.unwrap_or(text)) }
    }
}

#[derive(Clone)]
pub(crate) struct Fields<'t> {
    separator: Separator,
    rest: Option<&'t str>,
}

impl<'t> Iterator for Fields<'t> {
    type Item = &'t str;

    #[inline]
    fn next(&mut self) -> Option<&'t str> {
        let (separator, byte) = (self.separator, self.separator.byte());
        let is_padding = |c| is_space(c) && (c != '\t' || separator != Separator::Tab);
        let text = self.rest.take()?.trim_start_matches(is_padding);
        // A separator between quotes belongs to the field.
        let quoted = text.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |at| at + 2);
        let len = match separator {
            Separator::Spaces if text.is_empty() => return None,
            Separator::Spaces => text[quoted..].find(is_space),
            _ => text.bytes().skip(quoted).position(|found| found == byte),
        };
        let (field, rest) = text.split_at(len.map_or(text.len(), |len| quoted + len));
        self.rest = len.map(|_| if separator == Separator::Spaces { rest } else { &rest[1..] });
        Some(field.trim_matches(|c| is_space(c) || is_quote(c)))
    }
}
