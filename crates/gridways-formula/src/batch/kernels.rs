//! The loops. Each is compiled for every instruction level, and left to the compiler to vectorise.

use fearless_simd::{Level, dispatch};

use super::lane::{Number, cast};
use crate::Scalar;
use crate::operator::{Binary, Comparison, Unary};

/// All but `convert` take whole blocks of this many lanes, so that no loop needs a slow ending.
/// With fewer, the compiler would unroll a block before it thought of vectors.
pub(super) const BLOCK: usize = 128;

#[inline(always)]
fn block<T>(lanes: &[T], index: usize) -> &[T; BLOCK] {
    &lanes.as_chunks().0[index]
}

/// Sets each lane of each block of `$out` to `$value`, after the `let`s for that block.
macro_rules! each_lane {
    ($level:expr, $out:expr, |$index:ident, $at:ident| { $(let $name:ident = $init:expr;)* $value:expr }) => {
        dispatch!($level, _ => for ($index, out) in $out.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            $(let $name = $init;)*
            for $at in 0..BLOCK {
                out[$at] = $value;
            }
        })
    };
}

pub(super) fn map<A: Copy, T>(level: Level, out: &mut [T], a: &[A], apply: impl Fn(A) -> T) {
    each_lane!(level, out, |index, at| {
        let a = block(a, index);
        apply(a[at])
    });
}

fn zip<A: Copy, T>(level: Level, out: &mut [T], [a, b]: [&[A]; 2], apply: impl Fn(A, A) -> T) {
    each_lane!(level, out, |index, at| {
        let a = block(a, index);
        let b = block(b, index);
        apply(a[at], b[at])
    });
}

pub(super) fn select<T: Copy>(level: Level, out: &mut [T], test: &[u8], [a, b]: [&[T]; 2]) {
    each_lane!(level, out, |index, at| {
        let test = block(test, index);
        let a = block(a, index);
        let b = block(b, index);
        std::hint::select_unpredictable(test[at] != 0, a[at], b[at])
    });
}

pub(super) fn fill<T: Number>(level: Level, out: &mut [T], number: Scalar) {
    let number: T = number.to_i64().map_or_else(|| cast(number.to_f64()), cast);
    each_lane!(level, out, |_index, at| { number });
}

/// Each block begins with the next of `starts`.
pub(super) fn ramp<T: Number>(
    level: Level,
    out: &mut [T],
    step: i64,
    mut starts: impl Iterator<Item = i64>,
) {
    // A narrow lane keeps only the low bits, and vectors hold twice as many of those.
    let rises: [i32; BLOCK] =
        dispatch!(level, _ => std::array::from_fn(|at| (step as i32).wrapping_mul(at as i32)));
    each_lane!(level, out, |_index, at| {
        let start = starts.next().unwrap_or_default();
        if size_of::<T>() <= size_of::<i32>() {
            cast((start as i32).wrapping_add(rises[at]))
        } else {
            cast(stepped(start, step, at))
        }
    });
}

#[inline(always)]
pub(super) fn stepped(start: i64, step: i64, steps: usize) -> i64 {
    start.wrapping_add(step.wrapping_mul(steps as i64))
}

/// Converts all of `a`, however long.
pub(super) fn convert<A: Number, T: Number>(level: Level, out: &mut [T], a: &[A]) {
    let (whole_blocks, rest) = a.split_at(a.len() / BLOCK * BLOCK);
    map(level, &mut out[..whole_blocks.len()], whole_blocks, cast);
    if !rest.is_empty() {
        let (mut padded, mut converted) = ([A::zeroed(); BLOCK], [T::zeroed(); BLOCK]);
        padded[..rest.len()].copy_from_slice(rest);
        map(level, &mut converted, &padded, cast);
        out[whole_blocks.len()..a.len()].copy_from_slice(&converted[..rest.len()]);
    }
}

pub(super) fn compare<T: Number>(
    level: Level,
    comparison: Comparison,
    out: &mut [u8],
    [a, b]: [&[T]; 2],
) {
    match comparison {
        Comparison::Less => zip(level, out, [a, b], |a, b| u8::from(a < b)),
        Comparison::AtMost => zip(level, out, [a, b], |a, b| u8::from(a <= b)),
        Comparison::Equal => zip(level, out, [a, b], |a, b| u8::from(a == b)),
        Comparison::Unequal => zip(level, out, [a, b], |a, b| u8::from(a != b)),
        Comparison::AtLeast | Comparison::Greater => {
            compare(level, comparison.mirrored(), out, [b, a])
        }
    }
}

pub(super) trait Arithmetic: Sized {
    fn unary(level: Level, operator: Unary, out: &mut [Self], a: &[Self]);
    fn binary(level: Level, operator: Binary, out: &mut [Self], operands: [&[Self]; 2]);
}

macro_rules! whole_arithmetic {
    ($($type:ty),*) => {$(
        impl Arithmetic for $type {
            fn unary(level: Level, operator: Unary, out: &mut [Self], a: &[Self]) {
                assert_eq!(operator, Unary::Abs, "no other is planned");
                map(level, out, a, |a| a.abs_diff(0) as Self);
            }

            fn binary(level: Level, operator: Binary, out: &mut [Self], operands: [&[Self]; 2]) {
                match operator {
                    Binary::Add => zip(level, out, operands, Self::wrapping_add),
                    Binary::Subtract => zip(level, out, operands, Self::wrapping_sub),
                    Binary::Multiply => zip(level, out, operands, Self::wrapping_mul),
                    Binary::BitAnd => zip(level, out, operands, |a, b| a & b),
                    Binary::BitOr => zip(level, out, operands, |a, b| a | b),
                    Binary::BitXor => zip(level, out, operands, |a, b| a ^ b),
                    Binary::Min => zip(level, out, operands, Self::min),
                    Binary::Max => zip(level, out, operands, Self::max),
                    _ => unreachable!("{operator:?} is not planned"),
                }
            }
        }
    )*};
}
whole_arithmetic!(u8, i8, i16, i32, i64);

impl Arithmetic for f64 {
    fn unary(level: Level, operator: Unary, out: &mut [Self], a: &[Self]) {
        match operator {
            Unary::Abs => map(level, out, a, Self::abs),
            Unary::Sqrt => map(level, out, a, Self::sqrt),
            Unary::Round => map(level, out, a, Self::round_ties_even),
            Unary::Floor => map(level, out, a, Self::floor),
            Unary::Ceil => map(level, out, a, Self::ceil),
            Unary::Exp => map(level, out, a, Self::exp),
            Unary::Log => map(level, out, a, Self::ln),
            _ => unreachable!("{operator:?} is not planned"),
        }
    }

    fn binary(level: Level, operator: Binary, out: &mut [Self], operands: [&[Self]; 2]) {
        match operator {
            Binary::Add => zip(level, out, operands, |a, b| a + b),
            Binary::Subtract => zip(level, out, operands, |a, b| a - b),
            Binary::Multiply => zip(level, out, operands, |a, b| a * b),
            Binary::Divide => zip(level, out, operands, |a, b| a / b),
            Binary::Power => zip(level, out, operands, Self::powf),
            Binary::Min => zip(level, out, operands, |a, b| if b < a { b } else { a }),
            Binary::Max => zip(level, out, operands, |a, b| if b > a { b } else { a }),
            _ => unreachable!("{operator:?} is not planned"),
        }
    }
}
