//! Bounds on doubles. Rounding keeps order, so the four operations and `sqrt` need no slack.

use super::Bounds;
use crate::operator::{Binary, Unary};
use crate::{Interval, Kind};

type Ends = (f64, f64);

/// The relative error allowed for what is rounded more than once, or by the system's library.
const SLACK: f64 = 16.0 * f64::EPSILON;
const ANYTHING: Bounds = Bounds { range: Interval::ANY_REAL, may_fail: true };

/// Bounds on results whose extremes are among these.
pub(super) fn spanning<const N: usize>(extremes: [f64; N]) -> Bounds {
    let low = extremes.into_iter().fold(f64::MAX, f64::min).max(f64::MIN);
    let high = extremes.into_iter().fold(f64::MIN, f64::max).min(f64::MAX);
    Bounds { range: Interval::real(low, high), may_fail: !extremes.iter().all(|it| it.is_finite()) }
}

/// With slack, which takes neither end across zero.
fn loosened(bounds: Bounds) -> Bounds {
    let (low, high) = bounds.range.real_ends();
    let slack = |end: f64| end.abs() * SLACK + f64::MIN_POSITIVE;
    let floor = if low >= 0.0 { 0.0 } else { f64::NEG_INFINITY };
    let ceiling = if high < 0.0 { 0.0 } else { f64::INFINITY };
    spanning([(low - slack(low)).max(floor), (high + slack(high)).min(ceiling)])
        .failing_if(bounds.may_fail)
}

fn corners(a: Ends, b: Ends, apply: fn(f64, f64) -> f64) -> Bounds {
    spanning([apply(a.0, b.0), apply(a.0, b.1), apply(a.1, b.0), apply(a.1, b.1)])
}

fn sizes((low, high): Ends) -> Ends {
    (0f64.clamp(low, high).abs(), low.abs().max(high.abs()))
}

pub(super) fn unary(operator: Unary, (low, high): Ends) -> Bounds {
    let from = |least: f64| spanning([low, high].map(|end| operator.on_real(end.max(least))));
    match operator {
        Unary::Abs => spanning(sizes((low, high)).into()),
        Unary::Sqrt => from(0.0).failing_if(low < 0.0),
        Unary::Log => loosened(from(0f64.next_up())).failing_if(low <= 0.0),
        Unary::Exp => loosened(from(f64::MIN)),
        _ => from(f64::MIN),
    }
}

pub(super) fn quotient(a: Interval, b: Interval) -> Bounds {
    if b.truth() != Some(true) {
        return ANYTHING;
    }
    let bounds = corners(a.real_ends(), b.real_ends(), |a, b| a / b);
    // Whole operands are divided as they are, though they may have no doubles.
    let is_long = |it: Interval| sizes(it.real_ends()).1 >= (1u64 << f64::MANTISSA_DIGITS) as f64;
    let are_whole = a.kind().max(b.kind()) == Kind::Whole;
    if are_whole && (is_long(a) || is_long(b)) { loosened(bounds) } else { bounds }
}

pub(super) fn binary(operator: Binary, left: Interval, right: Interval) -> Bounds {
    let (a, b) = (left.real_ends(), right.real_ends());
    match operator {
        Binary::Add => spanning([a.0 + b.0, a.1 + b.1]),
        Binary::Subtract => spanning([a.0 - b.1, a.1 - b.0]),
        Binary::Multiply => corners(a, b, |a, b| a * b),
        Binary::Min => corners(a, b, f64::min),
        Binary::Max => corners(a, b, f64::max),
        Binary::FloorDivide => {
            let exact = loosened(quotient(left, right));
            let (low, high) = exact.range.real_ends();
            spanning([low.floor(), high.ceil()]).failing_if(exact.may_fail)
        }
        Binary::Modulo => spanning([0.0, b.0, b.1]).failing_if(right.truth() != Some(true)),
        Binary::Power => power(a, b),
        _ => ANYTHING,
    }
}

fn power(base: Ends, exponent: Ends) -> Bounds {
    let is_whole = exponent.0 == exponent.1 && exponent.0.fract() == 0.0;
    let size = loosened(corners(sizes(base), exponent, f64::powf));
    if base.0 >= 0.0 || (is_whole && exponent.0 % 2.0 == 0.0) {
        return size;
    }
    let (_, greatest) = size.range.real_ends();
    spanning([-greatest, greatest]).failing_if(size.may_fail || !is_whole)
}
