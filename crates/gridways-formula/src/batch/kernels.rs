//! The loops. Each is compiled for every instruction level, and left to the compiler to vectorise.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch};

use super::division::Divisible;
use super::lane::{Lane, Number, cast, with_lane};
use super::registers::{Action, Instruction, Register};
use super::{Column, VECTOR};
use crate::operator::{Binary, Comparison, Unary};
use crate::program::Op;
use crate::{Scalar, Variable};

/// The `count` lanes from `first` on.
pub(super) struct Chunk<'a, 'b> {
    pub level: Level,
    /// How many lanes a register has room for.
    pub width: usize,
    pub first: usize,
    pub count: usize,
    pub columns: &'b dyn Fn(Variable) -> Column<'a>,
}

impl Chunk<'_, '_> {
    /// Whole vectors, so that no loop ends in single lanes. Nothing heeds what the extra ones hold.
    fn padded(&self) -> usize {
        self.count.next_multiple_of(VECTOR)
    }

    fn read<'m, T: Number>(&self, memory: &'m [u8], register: Register) -> &'m [T] {
        cast_slice(&memory[register.bytes(self.width, self.padded())])
    }

    pub fn run(&self, instruction: &Instruction, memory: &mut [u8], failures: &mut Vec<usize>) {
        match *instruction {
            Instruction::Write(register, ref action) => {
                let bytes = register.bytes(self.width, self.padded());
                let (earlier, out) = memory[..bytes.end].split_at_mut(bytes.start);
                self.write(out, register.lane, action, earlier, failures);
            }
            Instruction::Check { reals, mask } => {
                let lanes = self.read::<f64>(memory, reals)[..self.count]
                    .iter()
                    .zip(self.read::<u8>(memory, mask));
                let fails = lanes.map(|(real, &mask)| !real.is_finite() & (mask != 0));
                if dispatch!(self.level, _ => fails.clone().fold(false, |any, fails| any | fails)) {
                    failures.extend((self.first..).zip(fails).filter(|it| it.1).map(|it| it.0));
                }
            }
        }
    }

    fn write(
        &self,
        out: &mut [u8],
        lane: Lane,
        action: &Action,
        earlier: &[u8],
        failures: &mut Vec<usize>,
    ) {
        let level = self.level;
        match *action {
            Action::Load(variable) => {
                with_lane!(lane, T => self.load::<T>(cast_slice_mut(out), variable))
            }
            Action::Convert(a) => with_lane!(lane, T => with_lane!(a.lane, A => {
                convert::<A, T>(level, cast_slice_mut(out), self.read(earlier, a));
            })),
            Action::Unary(operator, a) => with_lane!(lane, T => {
                T::unary(level, operator, cast_slice_mut(out), self.read(earlier, a));
            }),
            Action::Binary(operator, operands) => with_lane!(lane, T => {
                T::binary(level, operator, cast_slice_mut(out), operands.map(|it| self.read(earlier, it)));
            }),
            Action::Divide(by, a) => with_lane!(lane, [I8 i8, I16 i16, I32 i32, I64 i64], T => {
                T::divide(level, cast_slice_mut(out), self.read(earlier, a), by);
            }),
            Action::Compare(comparison, operands) => with_lane!(operands[0].lane, T => {
                compare::<T>(level, comparison, out, operands.map(|it| self.read(earlier, it)));
            }),
            Action::Select([test, a, b]) => with_lane!(lane, T => {
                let (test, a, b) = (self.read(earlier, test), self.read(earlier, a), self.read(earlier, b));
                dispatch!(level, _ => select::<T>(cast_slice_mut(out), test, a, b));
            }),
            Action::Each { ref op, ref operands, mask } => {
                self.each(cast_slice_mut(out), op, operands, (earlier, mask), failures);
            }
        }
    }

    fn load<T: Number>(&self, out: &mut [T], variable: Variable) {
        let (level, lanes) = (self.level, self.first..self.first + self.count);
        match (self.columns)(variable) {
            Column::U8(column) => convert(level, out, &column[lanes]),
            Column::I8(column) => convert(level, out, &column[lanes]),
            Column::U16(column) => convert(level, out, &column[lanes]),
            Column::I16(column) => convert(level, out, &column[lanes]),
            Column::U32(column) => convert(level, out, &column[lanes]),
            Column::I32(column) => convert(level, out, &column[lanes]),
            Column::U64(column) => convert(level, out, &column[lanes]),
            Column::I64(column) => convert(level, out, &column[lanes]),
            Column::F32(column) => convert(level, out, &column[lanes]),
            Column::F64(column) => convert(level, out, &column[lanes]),
            Column::Constant(number) => dispatch!(level, _ => fill(out, number)),
            Column::Ramp { start, step } => {
                let start = start.wrapping_add(step.wrapping_mul(self.first as i64));
                dispatch!(level, _ => ramp(out, start, step));
            }
        }
    }

    /// All these registers have 64 bits, of a whole number or of a double.
    fn each(
        &self,
        out: &mut [i64],
        op: &Op,
        operands: &[Register],
        (earlier, mask): (&[u8], Register),
        failures: &mut Vec<usize>,
    ) {
        let words: &[i64] = cast_slice(earlier);
        let mask = &self.read::<u8>(earlier, mask)[..self.count];
        for (at, (out, _)) in out.iter_mut().zip(mask).enumerate().filter(|(_, it)| *it.1 != 0) {
            let operand = |index: usize| {
                let register = operands[index];
                let word = words[register.bytes(self.width, 0).start / size_of::<i64>() + at];
                if register.lane == Lane::F64 {
                    Scalar::Real(bytemuck::cast(word))
                } else {
                    word.into()
                }
            };
            match op.apply(operand) {
                Ok(Scalar::Whole(whole)) => *out = whole,
                Ok(Scalar::Real(real)) => *out = bytemuck::cast(real),
                Err(_) => failures.push(self.first + at),
            }
        }
    }
}

pub(super) fn map<A: Copy, T>(level: Level, out: &mut [T], a: &[A], apply: impl Fn(A) -> T) {
    #[inline(always)]
    fn apart<A: Copy, T>(out: &mut [T], a: &[A], apply: impl Fn(A) -> T) {
        // As arguments, the slices are known not to overlap.
        for (out, &a) in out.iter_mut().zip(a) {
            *out = apply(a);
        }
    }
    dispatch!(level, _ => apart(out, a, apply));
}

fn zip<A: Copy, T>(level: Level, out: &mut [T], [a, b]: [&[A]; 2], apply: impl Fn(A, A) -> T) {
    #[inline(always)]
    fn apart<A: Copy, T>(out: &mut [T], a: &[A], b: &[A], apply: impl Fn(A, A) -> T) {
        for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
            *out = apply(a, b);
        }
    }
    dispatch!(level, _ => apart(out, a, b, apply));
}

pub(super) fn convert<A: Number, T: Number>(level: Level, out: &mut [T], a: &[A]) {
    map(level, out, a, cast);
}

#[inline(always)]
pub(super) fn fill<T: Number>(out: &mut [T], number: Scalar) {
    out.fill(number.to_i64().map_or_else(|| cast(number.to_f64()), cast));
}

#[inline(always)]
fn ramp<T: Number>(out: &mut [T], mut next: i64, step: i64) {
    for out in out {
        (*out, next) = (cast(next), next.wrapping_add(step));
    }
}

#[inline(always)]
fn select<T: Copy>(out: &mut [T], test: &[u8], a: &[T], b: &[T]) {
    for (((out, &test), &a), &b) in out.iter_mut().zip(test).zip(a).zip(b) {
        *out = std::hint::select_unpredictable(test != 0, a, b);
    }
}

fn compare<T: Number>(level: Level, comparison: Comparison, out: &mut [u8], [a, b]: [&[T]; 2]) {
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

trait Arithmetic: Sized {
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
            _ => unreachable!("{operator:?} is not planned"),
        }
    }

    fn binary(level: Level, operator: Binary, out: &mut [Self], operands: [&[Self]; 2]) {
        match operator {
            Binary::Add => zip(level, out, operands, |a, b| a + b),
            Binary::Subtract => zip(level, out, operands, |a, b| a - b),
            Binary::Multiply => zip(level, out, operands, |a, b| a * b),
            Binary::Divide => zip(level, out, operands, |a, b| a / b),
            Binary::Min => zip(level, out, operands, |a, b| if b < a { b } else { a }),
            Binary::Max => zip(level, out, operands, |a, b| if b > a { b } else { a }),
            _ => unreachable!("{operator:?} is not planned"),
        }
    }
}
