//! Cutting a line into words or fields.

use gridways_core::Result;

use crate::errors::refusal;

/// Any Unicode space, the zero-width ones too, and the Ctrl-Z that ends a DOS file. Unicode's line
/// separators are left out: as spaces they would join rows unseen.
#[inline]
pub(crate) fn is_space(character: char) -> bool {
    match character {
        '!'..='~' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => false,
        '\u{1a}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => true,
        _ => character.is_whitespace(),
    }
}

#[inline]
pub(crate) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}')
}

pub(crate) fn is_blank(text: &str) -> bool {
    text.chars().all(is_space)
}

/// The words between spaces.
pub(crate) fn spaced(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// The words between separators of any kind, without their quotes.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap = |character| matches!(character, ',' | ';') || is_space(character);
    text.split(is_gap).map(|word| word.trim_matches(is_quote)).filter(|word| !word.is_empty())
}

/// Finds the empty fields that [`words`] passes over, which would move every later word up a place.
/// Those that end a line move nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum EmptyFields {
    #[default]
    BeforeWord,
    AfterWord,
    AfterEmpty,
}

impl EmptyFields {
    /// Takes a line, or its next part.
    pub fn refuse(&mut self, text: &str, ends_line: bool) -> Result<()> {
        let has_separator = || memchr::memchr2(b',', b';', text.as_bytes()).is_some();
        if !ends_line || *self == Self::AfterEmpty || has_separator() {
            for character in text.chars().filter(|&c| !is_space(c) && !is_quote(c)) {
                *self = match (*self, matches!(character, ',' | ';')) {
                    (Self::AfterWord, true) => Self::BeforeWord,
                    (_, true) => Self::AfterEmpty,
                    (Self::AfterEmpty, false) => {
                        let error = refusal("a field is empty", "give it a number");
                        return Err(error.remedy("remove the extra separator"));
                    }
                    (_, false) => Self::AfterWord,
                };
            }
        }
        if ends_line {
            *self = Self::BeforeWord;
        }
        Ok(())
    }
}
