//! The kinds of number that a field can hold.

use gridways_core::{Approx, Count};

/// One number for each cell, row by row.
#[derive(Clone, Copy, Debug)]
pub enum Numbers<'a> {
    /// NaN where there is no value.
    Floats(&'a [f64]),
    /// Scores, which a float could not always hold.
    Wholes(&'a [Option<i64>]),
    /// Counts of any size.
    Exact(&'a [Count]),
    /// Counts by the modulus that follows them.
    Residues(&'a [u64], u64),
    /// Counts or weights of any size, rounded.
    Approx(&'a [Approx]),
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Missing,
    Float(f64),
    Whole(i128),
    Huge(&'a Count),
    Approx(&'a Approx),
}

impl<'a> Numbers<'a> {
    pub(crate) fn len(self) -> usize {
        self.sizes().0
    }

    /// Without the digits of exact counts, which the query that made them has answered for.
    pub(crate) fn bytes(self) -> usize {
        self.sizes().1
    }

    fn sizes(self) -> (usize, usize) {
        match self {
            Self::Floats(all) => (all.len(), size_of_val(all)),
            Self::Wholes(all) => (all.len(), size_of_val(all)),
            Self::Exact(all) => (all.len(), size_of_val(all)),
            Self::Residues(all, _) => (all.len(), size_of_val(all)),
            Self::Approx(all) => (all.len(), size_of_val(all)),
        }
    }

    #[inline]
    pub(crate) fn at(self, index: usize) -> Value<'a> {
        match self {
            Self::Floats(all) if all[index].is_nan() => Value::Missing,
            Self::Floats(all) => Value::Float(all[index]),
            Self::Wholes(all) => all[index].map_or(Value::Missing, |one| Value::Whole(one.into())),
            Self::Exact(all) => {
                all[index].to_u64().map_or(Value::Huge(&all[index]), |one| Value::Whole(one.into()))
            }
            Self::Residues(all, _) => Value::Whole(all[index].into()),
            Self::Approx(all) => Value::Approx(&all[index]),
        }
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Value<'a>> {
        (0..self.len()).map(move |index| self.at(index))
    }
}

impl Value<'_> {
    /// NaN if it is missing, and infinity if it is too large.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Missing => f64::NAN,
            Self::Float(float) => float,
            Self::Whole(whole) => whole as f64,
            Self::Huge(count) => {
                let (leading, bits) = leading_part(count);
                leading * bits.exp2()
            }
            Self::Approx(approx) => approx.to_f64(),
        }
    }

    /// Finite for a positive number of any size.
    pub fn log10(self) -> f64 {
        match self {
            Self::Huge(count) => {
                let (leading, bits) = leading_part(count);
                leading.log10() + bits * std::f64::consts::LOG10_2
            }
            Self::Approx(approx) => approx.log10(),
            Self::Missing | Self::Float(_) | Self::Whole(_) => self.to_f64().log10(),
        }
    }
}

/// The count's leading bytes as a number, and how many bits follow them.
fn leading_part(count: &Count) -> (f64, f64) {
    let bytes = count.to_le_bytes();
    let (rest, leading) = bytes.split_at(bytes.len().saturating_sub(size_of::<u128>()));
    let leading = leading.iter().rfold(0u128, |sum, &byte| sum << 8 | u128::from(byte));
    (leading as f64, rest.len() as f64 * 8.0)
}
