//! Bounds on whole results, worked out in 128 bits so that an overflow can be seen.

use num_integer::Integer;

use super::Bounds;
use crate::operator::{Binary, Unary, small_exponent};
use crate::{Interval, Kind, Scalar};

type Ends = (i128, i128);

fn ends(range: Interval) -> Ends {
    let (low, high) = range.whole_ends();
    (low.into(), high.into())
}

/// Bounds on results whose extremes are among these. With none, every evaluation fails.
fn spanning(extremes: impl IntoIterator<Item = i128>) -> Bounds {
    let widen = |(low, high): Ends, it: i128| (low.min(it), high.max(it));
    let (low, high) = extremes.into_iter().fold((i128::MAX, i128::MIN), widen);
    if low > high {
        return Bounds::failure(Kind::Whole);
    }
    let fitted = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    let range = Interval::whole(fitted(low), fitted(high));
    Bounds { range, may_fail: ends(range) != (low, high) }
}

/// The extremes of an operation that is monotonic in each operand, or none if `b` is empty.
fn corners(a: Ends, b: Ends, apply: fn(i128, i128) -> i128) -> impl Iterator<Item = i128> {
    let pairs = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)];
    pairs.into_iter().filter(move |_| b.0 <= b.1).map(move |(a, b)| apply(a, b))
}

pub(super) fn unary(operator: Unary, a: Interval) -> Bounds {
    let (low, high) = ends(a);
    match operator {
        Unary::Negate => spanning([-high, -low]),
        Unary::Abs => spanning([0.clamp(low, high).abs(), low.abs(), high.abs()]),
        _ => spanning([a.low(), a.high()].map(|end| match end {
            Scalar::Whole(whole) => whole.into(),
            Scalar::Real(real) => operator.on_real(real) as i128,
        })),
    }
}

pub(super) fn binary(operator: Binary, a: Interval, b: Interval) -> Bounds {
    let (a, b) = (ends(a), ends(b));
    let (negative, positive) = ((b.0, b.1.min(-1)), (b.0.max(1), b.1));
    let (has_zero, has_negative) = (b.0 <= 0 && 0 <= b.1, b.0 < 0);
    let shifts = (b.0.clamp(0, 64), b.1.min(64));
    match operator {
        Binary::Add => spanning([a.0 + b.0, a.1 + b.1]),
        Binary::Subtract => spanning([a.0 - b.1, a.1 - b.0]),
        Binary::Multiply => spanning(corners(a, b, |a, b| a * b)),
        Binary::Divide | Binary::FloorDivide => {
            let quotients = |b| corners(a, b, |a, b| Integer::div_floor(&a, &b));
            spanning(quotients(negative).chain(quotients(positive))).failing_if(has_zero)
        }
        Binary::Modulo => {
            let mirrored = remainders((-a.1, -a.0), (-negative.1, -negative.0)).map(|it| -it);
            spanning(remainders(a, positive).chain(mirrored)).failing_if(has_zero)
        }
        Binary::Power => spanning(powers(a, (b.0.max(0), b.1))).failing_if(has_negative),
        Binary::BitAnd | Binary::BitOr | Binary::BitXor => spanning(bitwise(operator, a, b)),
        Binary::ShiftLeft => spanning(corners(a, shifts, |a, b| a << b)).failing_if(has_negative),
        Binary::ShiftRight => spanning(corners(a, shifts, |a, b| a >> b)).failing_if(has_negative),
        Binary::Min => spanning([a.0.min(b.0), a.1.min(b.1)]),
        Binary::Max => spanning([a.0.max(b.0), a.1.max(b.1)]),
        Binary::Position => {
            let from_start = (a.0.max(0), a.1.min(b.1 - 1));
            let from_end = ((a.0 + b.0).max(0), if a.0 < 0 { a.1.min(-1) + b.1 } else { -1 });
            let parts = [from_start, from_end].into_iter().filter(|part| part.0 <= part.1);
            spanning(parts.flat_map(<[i128; 2]>::from)).failing_if(a.0 < -b.0 || a.1 >= b.0)
        }
    }
}

/// The extremes of `a % b` for positive `b`, or none if `b` is empty.
fn remainders(a: Ends, b: Ends) -> impl Iterator<Item = i128> {
    let extremes = (b.0 <= b.1).then(|| match a {
        _ if b.0 == b.1 && a.0.div_euclid(b.0) == a.1.div_euclid(b.0) => {
            [a.0.rem_euclid(b.0), a.1.rem_euclid(b.0)]
        }
        (0.., high) if high < b.0 => a.into(),
        (0.., high) => [0, high.min(b.1 - 1)],
        _ => [0, b.1 - 1],
    });
    extremes.into_iter().flatten()
}

/// The extremes lie at the ends or at a base of 0, with an exponent of either parity.
fn powers(base: Ends, exponent: Ends) -> impl Iterator<Item = i128> {
    let exponents = [exponent.0, exponent.0 + 1, exponent.1 - 1, exponent.1].into_iter();
    exponents.filter(move |it| (exponent.0..=exponent.1).contains(it)).flat_map(move |exponent| {
        let bases = [base.0, 0.clamp(base.0, base.1), base.1];
        bases.map(|base| base.saturating_pow(small_exponent(exponent as i64)))
    })
}

fn bitwise(operator: Binary, a: Ends, b: Ends) -> [i128; 2] {
    let largest = [a.0, a.1, b.0, b.1].map(|end| end.max(!end)).into_iter().fold(0, i128::max);
    let ones = (largest as u128 + 1).next_power_of_two() as i128 - 1;
    match (operator, a.0 >= 0, b.0 >= 0) {
        (Binary::BitAnd, true, true) => [0, a.1.min(b.1)],
        (Binary::BitAnd, true, false) => [0, a.1],
        (Binary::BitAnd, false, true) => [0, b.1],
        (Binary::BitOr, true, true) => [a.0.max(b.0), ones],
        (_, true, true) => [0, ones],
        _ => [!ones, ones],
    }
}
