//! A growing list of numbers, kept in the narrowest type that holds them all exactly.

use std::collections::HashMap;

use gridways_core::huge_pages::make_room;
use gridways_core::{Error, Result};
use num_traits::AsPrimitive;

use super::value::{Decimal, Value, plain};
use crate::errors::refusal;

/// Every whole number up to this size is an `f64`.
const EXACT_IN_FLOAT: u128 = 1 << 53;
/// With this many digits, a float's own digits tell it from every other float.
const TELLING_DIGITS: u32 = 17;
/// An entry of [`Rounded`], in a table that has just doubled.
const BYTES_PER_ROUNDED: usize = 128;

pub(crate) enum Store {
    U8(Vec<u8>),
    U16(Vec<u16>),
    I16(Vec<i16>),
    U32(Vec<u32>),
    I32(Vec<i32>),
    I64(Vec<i64>),
    U64(Vec<u64>),
    F64(Vec<f64>),
}

impl Default for Store {
    fn default() -> Self {
        Self::U8(Vec::new())
    }
}

/// Evaluates `$body` with `$list` bound to the numbers in their own type.
macro_rules! with_list {
    ($store:expr, $list:ident => $body:expr) => {{
        use $crate::text::Store;
        match $store {
            Store::U8($list) => $body,
            Store::U16($list) => $body,
            Store::I16($list) => $body,
            Store::U32($list) => $body,
            Store::I32($list) => $body,
            Store::I64($list) => $body,
            Store::U64($list) => $body,
            Store::F64($list) => $body,
        }
    }};
}
pub(crate) use with_list;

#[derive(Default)]
pub(crate) struct Numbers {
    store: Store,
    /// The range of the whole numbers so far, and 0.
    least: i128,
    greatest: i128,
    rounded: Rounded,
    expected: usize,
}

impl Numbers {
    /// Prepares for up to `count` numbers in all.
    pub fn expect(&mut self, count: usize) {
        self.expected = count;
        with_list!(&mut self.store, list => make_room(list, count));
    }

    pub fn bytes(&self) -> usize {
        with_list!(&self.store, list => size_of_val(list.as_slice()))
            + self.rounded.0.len() * BYTES_PER_ROUNDED
    }

    /// Adds `value`, which was written as `text`. A missing one holds its place with 0.
    #[inline]
    pub fn push(&mut self, value: Value, text: &str) -> Result<()> {
        match value {
            Value::Whole(whole) => self.push_whole(whole),
            Value::Missing => self.push_whole(0),
            Value::Real(float) => self.push_float(float),
            Value::Long(float) => {
                self.rounded.record(float, &plain(text))?;
                self.push_float(float)
            }
        }
    }

    /// Adds numbers of which `greatest` is the greatest.
    pub fn extend(&mut self, wholes: &[u32], greatest: u32) -> Result<()> {
        self.admit(greatest.into())?;
        with_list!(&mut self.store, list => append(list, wholes));
        Ok(())
    }

    /// Adds the floats of [short](Value::of_short) texts.
    pub fn extend_with_short(&mut self, floats: &[f64]) -> Result<()> {
        for &float in floats {
            match Value::of_short(float) {
                _ if matches!(self.store, Store::F64(_)) => break,
                Value::Whole(whole) => self.admit(whole)?,
                _ => self.convert_to_floats()?,
            }
        }
        with_list!(&mut self.store, list => append(list, floats));
        Ok(())
    }

    /// Adds digits, of which `extend` has been told the greatest.
    pub fn extend_by_digits(&mut self, digits: &[u8]) {
        with_list!(&mut self.store, list => append(list, digits));
    }

    pub fn greatest_byte(&self) -> Option<u8> {
        matches!(self.store, Store::U8(_)).then_some(self.greatest as u8)
    }

    /// Fails if two different numbers have become one.
    pub fn finish(self) -> Result<Store> {
        if let Store::F64(floats) = &self.store {
            self.rounded.require_distinct_from(floats)?;
        }
        Ok(self.store)
    }

    #[inline]
    fn push_whole(&mut self, whole: i128) -> Result<()> {
        self.admit(whole)?;
        if whole.unsigned_abs() > EXACT_IN_FLOAT && matches!(self.store, Store::F64(_)) {
            self.rounded.record(whole as f64, &whole.to_string())?;
        }
        with_list!(&mut self.store, list => append(list, &[whole]));
        Ok(())
    }

    #[inline]
    fn push_float(&mut self, float: f64) -> Result<()> {
        if !matches!(self.store, Store::F64(_)) {
            self.convert_to_floats()?;
        }
        if let Store::F64(floats) = &mut self.store {
            floats.push(float);
        }
        Ok(())
    }

    #[inline]
    fn admit(&mut self, whole: i128) -> Result<()> {
        if (self.least..=self.greatest).contains(&whole) { Ok(()) } else { self.widen_for(whole) }
    }

    fn widen_for(&mut self, whole: i128) -> Result<()> {
        (self.least, self.greatest) = (self.least.min(whole), self.greatest.max(whole));
        macro_rules! first_that_fits {
            ($($variant:ident $element:ty),*) => {$(
                if [self.least, self.greatest].iter().all(|&end| <$element>::try_from(end).is_ok()) {
                    if !matches!(self.store, Store::$variant(_) | Store::F64(_)) {
                        self.store = Store::$variant(self.converted());
                    }
                    return Ok(());
                }
            )*};
        }
        first_that_fits!(U8 u8, U16 u16, I16 i16, U32 u32, I32 i32, I64 i64, U64 u64);
        if matches!(self.store, Store::F64(_)) { Ok(()) } else { self.convert_to_floats() }
    }

    fn converted<T: Copy + 'static>(&self) -> Vec<T>
    where
        i128: AsPrimitive<T>,
    {
        let mut wider = Vec::new();
        make_room(&mut wider, self.expected);
        with_list!(&self.store, list => wider.extend(list.iter().map(|old| (*old as i128).as_())));
        wider
    }

    fn convert_to_floats(&mut self) -> Result<()> {
        with_list!(&self.store, list => {
            let wholes = list.iter().map(|&whole| whole as i128);
            for whole in wholes.filter(|whole| whole.unsigned_abs() > EXACT_IN_FLOAT) {
                self.rounded.record(whole as f64, &whole.to_string())?;
            }
        });
        self.store = Store::F64(self.converted());
        Ok(())
    }
}

/// Adds numbers that are known to fit.
#[inline]
fn append<T: Copy + 'static>(list: &mut Vec<T>, numbers: &[impl AsPrimitive<T>]) {
    list.extend(numbers.iter().map(|number| number.as_()));
}

/// The decimals that say more than their floats do, by the float's bits, with how often each came.
/// Rounding them is harmless unless it makes two heights equal.
#[derive(Default)]
struct Rounded(HashMap<u64, (Decimal, usize)>);

impl Rounded {
    fn record(&mut self, float: f64, text: &str) -> Result<()> {
        let decimal = Decimal::of(text);
        let is_printed = decimal.digits >= TELLING_DIGITS && decimal.is_rounding_of(float);
        let is_shortest = || Decimal::of(&format!("{float:e}")) == decimal;
        if is_printed || (decimal.digits <= TELLING_DIGITS && is_shortest()) {
            return Ok(());
        }
        let (first, count) = self.0.entry(float.to_bits()).or_insert((decimal, 0));
        *count += 1;
        if *first == decimal { Ok(()) } else { Err(merged(float)) }
    }

    fn require_distinct_from(mut self, floats: &[f64]) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        for &float in floats {
            if let Some((_, count)) = self.0.get_mut(&float.to_bits()) {
                *count = count.checked_sub(1).ok_or_else(|| merged(float))?;
            }
        }
        Ok(())
    }
}

fn merged(float: f64) -> Error {
    let near = gridways_core::Number::from(float);
    let cause =
        format!("two different numbers near {near} are too close for a 64-bit float to tell apart");
    refusal(cause, "round them").remedy("scale the map to whole numbers of up to 18 digits")
}
