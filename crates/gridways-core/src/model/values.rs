//! A grid's numbers, each kept in its own width.

use super::Number;

/// The numbers of a grid in row-major order.
#[derive(Clone, Debug)]
pub enum Values {
    U8(Vec<u8>),
    I8(Vec<i8>),
    U16(Vec<u16>),
    I16(Vec<i16>),
    U32(Vec<u32>),
    I32(Vec<i32>),
    U64(Vec<u64>),
    I64(Vec<i64>),
    F32(Vec<f32>),
    F64(Vec<f64>),
}

/// Evaluates `$body` with `$slice` bound to the numbers in their own type.
macro_rules! with_values {
    ($values:expr, $slice:ident => $body:expr) => {
        match $values {
            $crate::model::Values::U8($slice) => $body,
            $crate::model::Values::I8($slice) => $body,
            $crate::model::Values::U16($slice) => $body,
            $crate::model::Values::I16($slice) => $body,
            $crate::model::Values::U32($slice) => $body,
            $crate::model::Values::I32($slice) => $body,
            $crate::model::Values::U64($slice) => $body,
            $crate::model::Values::I64($slice) => $body,
            $crate::model::Values::F32($slice) => $body,
            $crate::model::Values::F64($slice) => $body,
        }
    };
}
pub(crate) use with_values;

impl Values {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Number {
        with_values!(self, slice => slice[index].into())
    }

    pub(crate) fn bytes(&self) -> u128 {
        with_values!(self, slice => size_of_val(slice.as_slice()) as u128)
    }

    /// The indices that hold `wanted`, compared in the numbers' own type.
    pub(crate) fn positions_of(&self, wanted: Number) -> Box<dyn Iterator<Item = usize> + '_> {
        fn find<T: Scalar>(slice: &[T], wanted: Number) -> Box<dyn Iterator<Item = usize> + '_> {
            match T::stored(wanted) {
                Some(wanted) => Box::new(positions_where(slice, move |value| value == wanted)),
                None => Box::new(std::iter::empty()),
            }
        }
        with_values!(self, slice => find(slice, wanted))
    }
}

/// The indices of the values that pass `test`. Where they are rare, it runs on vectors.
#[doc(hidden)]
pub fn positions_where<T: Copy>(
    values: &[T],
    test: impl Fn(T) -> bool,
) -> impl Iterator<Item = usize> {
    const BLOCK: usize = u64::BITS as usize;
    values.chunks(BLOCK).enumerate().flat_map(move |(number, block)| {
        let has_any = block.iter().fold(false, |any, &value| any | test(value));
        let passed = block.iter().rev().take_while(|_| has_any);
        let mut bits = passed.fold(0u64, |bits, &value| bits << 1 | u64::from(test(value)));
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(number * BLOCK + lowest)
        })
    })
}

/// A type that a [`Grid`](super::Grid)'s numbers can have: the integers of 8 to 64 bits, `f32` and
/// `f64`. It cannot be implemented elsewhere.
pub trait Scalar: Copy + PartialOrd + Into<Number> + Send + Sync + 'static + Sealed {}

pub trait Sealed: Sized {
    fn wrap(values: Vec<Self>) -> Values;
    /// What a grid of this type holds where it means `number`.
    fn stored(number: Number) -> Option<Self>;
}

macro_rules! scalars {
    ($($variant:ident $scalar:ty),* => $stored:ident) => {$(
        impl Scalar for $scalar {}

        impl Sealed for $scalar {
            fn wrap(values: Vec<Self>) -> Values {
                Values::$variant(values)
            }

            fn stored(number: Number) -> Option<Self> {
                $stored(number)
            }
        }
    )*};
}

fn whole<T: TryFrom<i128>>(number: Number) -> Option<T> {
    number.to_i128()?.try_into().ok()
}

fn single(number: Number) -> Option<f32> {
    Some(number.to_f64() as f32)
}

fn double(number: Number) -> Option<f64> {
    Some(number.to_f64())
}

scalars!(U8 u8, I8 i8, U16 u16, I16 i16, U32 u32, I32 i32, U64 u64, I64 i64 => whole);
scalars!(F32 f32 => single);
scalars!(F64 f64 => double);
