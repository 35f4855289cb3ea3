//! Guarding against marks that group thousands, which would be read as decimal marks.

use gridways_core::Result;

use crate::errors::{quoted, refusal};

#[derive(Default)]
pub(super) struct DecimalMarks {
    comma: Use,
    pub point: Use,
}

/// How one mark has been used.
#[derive(Clone, Default)]
pub(super) enum Use {
    #[default]
    Never,
    /// Only as in this field, such as 1,234.
    PerhapsGrouping(String),
    Decimal,
}

impl Use {
    /// Takes in a field that has the mark at byte `at`.
    #[inline]
    pub fn observe(&mut self, field: &str, at: usize) {
        if matches!(self, Self::Decimal) {
            return;
        }
        let before = field[..at].trim_start_matches(|c: char| !c.is_ascii_digit());
        let after = &field[at + 1..];
        let could_group = (1..=3).contains(&before.len())
            && !before.starts_with('0')
            && after.len() == 3
            && after.bytes().all(|byte| byte.is_ascii_digit());
        match self {
            _ if !could_group => *self = Self::Decimal,
            Self::Never => *self = Self::PerhapsGrouping(field.to_owned()),
            _ => {}
        }
    }

    /// Takes in its use in later fields.
    pub fn include(&mut self, later: &Self) {
        if matches!((&self, later), (Self::Never, _) | (_, Self::Decimal)) {
            self.clone_from(later);
        }
    }
}

impl DecimalMarks {
    #[inline]
    pub fn observe(&mut self, field: &str) {
        let Some(at) = field.bytes().position(|byte| byte == b',' || byte == b'.') else { return };
        let used = if field.as_bytes()[at] == b',' { &mut self.comma } else { &mut self.point };
        used.observe(field, at);
    }

    /// Whether commas were read as decimal marks. Fails where a mark could as well group thousands.
    pub fn finish(&self, has_semicolons: bool) -> Result<bool> {
        let (mark, field, remedy) = match (&self.comma, &self.point) {
            // Where semicolons separate fields, the decimal mark is usually a comma.
            (Use::Never, Use::PerhapsGrouping(field)) if has_semicolons => {
                ("point", field, " or, if these are decimals, with commas between fields")
            }
            (Use::Never, _) => return Ok(false),
            (Use::PerhapsGrouping(_), Use::Never) if has_semicolons => return Ok(true),
            (Use::PerhapsGrouping(field), _) | (_, Use::PerhapsGrouping(field)) => {
                ("mark", field, ", and with decimal points or with semicolons between fields")
            }
            _ => return Ok(true),
        };
        let cause = format!("the {mark} in {} could set off decimals or thousands", quoted(field));
        Err(refusal(cause, format!("save the table without thousands separators{remedy}")))
    }
}
