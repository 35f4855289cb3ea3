//! What each operator and function does to numbers: as in Python, but within 64 bits.

use std::cmp::Ordering;

use crate::scalar::PAST_WHOLES;
use crate::{Cause, Kind, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Negate,
    Not,
    Abs,
    Round,
    Floor,
    Ceil,
    Sqrt,
    Exp,
    Log,
    ToReal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
    /// Where an index, which may count from the end, lies in a list of a given length.
    Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Unary {
    pub fn kind(self, operand: Kind) -> Kind {
        match self {
            Self::Negate | Self::Abs => operand,
            Self::Not | Self::Round | Self::Floor | Self::Ceil => Kind::Whole,
            Self::Sqrt | Self::Exp | Self::Log | Self::ToReal => Kind::Real,
        }
    }

    pub fn rounds(self) -> bool {
        matches!(self, Self::Round | Self::Floor | Self::Ceil)
    }

    #[inline(always)]
    pub fn apply(self, operand: Scalar) -> Result<Scalar, Cause> {
        match (self, operand) {
            (Self::Not, _) => Ok((!operand.is_true()).into()),
            (Self::Negate, Scalar::Whole(a)) => fitted(a.checked_neg()),
            (Self::Abs, Scalar::Whole(a)) => fitted(a.checked_abs()),
            (Self::Round | Self::Floor | Self::Ceil, Scalar::Whole(_)) => Ok(operand),
            (Self::Round | Self::Floor | Self::Ceil, Scalar::Real(a)) => {
                let rounded = self.on_real(a);
                fitted((-PAST_WHOLES..PAST_WHOLES).contains(&rounded).then_some(rounded as i64))
            }
            _ => finite(self.on_real(operand.to_f64())),
        }
    }

    #[inline(always)]
    pub fn on_real(self, a: f64) -> f64 {
        match self {
            Self::Negate => -a,
            Self::Not => (a == 0.0).into(),
            Self::Abs => a.abs(),
            Self::Round => a.round_ties_even(),
            Self::Floor => a.floor(),
            Self::Ceil => a.ceil(),
            Self::Sqrt => a.sqrt(),
            Self::Exp => a.exp(),
            Self::Log => a.ln(),
            Self::ToReal => a,
        }
    }
}

impl Binary {
    pub fn kind(self, left: Kind, right: Kind) -> Kind {
        if self == Self::Divide { Kind::Real } else { left.max(right) }
    }

    pub fn works_on_bits(self) -> bool {
        matches!(
            self,
            Self::BitAnd | Self::BitOr | Self::BitXor | Self::ShiftLeft | Self::ShiftRight
        )
    }

    pub fn can_fail(self) -> bool {
        !matches!(self, Self::BitAnd | Self::BitOr | Self::BitXor | Self::Min | Self::Max)
    }

    #[inline(always)]
    pub fn apply(self, left: Scalar, right: Scalar) -> Result<Scalar, Cause> {
        match (left, right) {
            (Scalar::Whole(a), Scalar::Whole(b)) => self.on_wholes(a, b),
            _ => self.on_reals(left.to_f64(), right.to_f64()),
        }
    }

    #[inline(always)]
    fn on_wholes(self, a: i64, b: i64) -> Result<Scalar, Cause> {
        // Rust's division rounds towards zero, and Python's down.
        let rounded_up = |remainder: i64| remainder != 0 && (remainder ^ b) < 0;
        fitted(match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide | Self::FloorDivide | Self::Modulo if b == 0 => {
                return Err(Cause::DivisionByZero);
            }
            Self::Divide => return Ok(Scalar::Real(quotient(a, b))),
            Self::FloorDivide => a.checked_div(b).map(|q| q - i64::from(rounded_up(a % b))),
            Self::Modulo => Some(a.wrapping_rem(b)).map(|r| if rounded_up(r) { r + b } else { r }),
            Self::Power if b < 0 => return Err(Cause::NegativePower),
            Self::Power => a.checked_pow(small_exponent(b)),
            Self::BitAnd => Some(a & b),
            Self::BitOr => Some(a | b),
            Self::BitXor => Some(a ^ b),
            Self::ShiftLeft | Self::ShiftRight if b < 0 => return Err(Cause::NegativeShift),
            Self::ShiftLeft => (i128::from(a) << b.min(64)).try_into().ok(),
            Self::ShiftRight => Some(a >> b.min(63)),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Position if (-b..b).contains(&a) => Some(if a < 0 { a + b } else { a }),
            Self::Position => return Err(Cause::BadIndex),
        })
    }

    #[inline]
    fn on_reals(self, a: f64, b: f64) -> Result<Scalar, Cause> {
        finite(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide | Self::FloorDivide | Self::Modulo if b == 0.0 => {
                return Err(Cause::DivisionByZero);
            }
            Self::Divide => a / b,
            Self::FloorDivide => divide_down(a, b).0,
            Self::Modulo => divide_down(a, b).1,
            Self::Power if a == 0.0 && b < 0.0 => return Err(Cause::DivisionByZero),
            Self::Power => a.powf(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            // The compiler lets no double reach the others.
            _ => f64::NAN,
        })
    }
}

impl Comparison {
    #[inline(always)]
    pub fn apply(self, left: Scalar, right: Scalar) -> Scalar {
        self.holds(left.compare(right)).into()
    }

    #[inline(always)]
    pub fn holds(self, order: Ordering) -> bool {
        // A bit each for less, equal and greater, from the lowest up.
        let orders = match self {
            Self::Less => 0b001,
            Self::AtMost => 0b011,
            Self::Equal => 0b010,
            Self::Unequal => 0b101,
            Self::AtLeast => 0b110,
            Self::Greater => 0b100,
        };
        orders >> (order as i8 + 1) & 1 == 1
    }

    /// What says the same with the operands swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Equal | Self::Unequal => self,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
        }
    }
}

#[inline(always)]
fn fitted(whole: Option<i64>) -> Result<Scalar, Cause> {
    whole.map(Scalar::Whole).ok_or(Cause::Overflow)
}

#[inline(always)]
pub(crate) fn finite(real: f64) -> Result<Scalar, Cause> {
    match real {
        _ if real.is_finite() => Ok(Scalar::Real(real)),
        _ if real.is_nan() => Err(Cause::NotANumber),
        _ => Err(Cause::Infinite),
    }
}

/// An exponent with the same effect: from 64 up, all overflow but 0 and ±1, which heed only parity.
pub(crate) fn small_exponent(exponent: i64) -> u32 {
    exponent.min(64 + (exponent & 1)) as u32
}

/// `a / b` rounded once, which converting each to a double first would not give.
fn quotient(a: i64, b: i64) -> f64 {
    let (above, below) = (a.unsigned_abs(), b.unsigned_abs());
    if a == 0 || (above | below) >> f64::MANTISSA_DIGITS == 0 {
        return a as f64 / b as f64;
    }
    let shift = u128::from(above).leading_zeros();
    let (above, below) = (u128::from(above) << shift, u128::from(below));
    // The lowest bit records a remainder, so that a near tie is not taken for a tie.
    let size = ((above / below) | u128::from(above % below != 0)) as f64 / (1u128 << shift) as f64;
    if (a < 0) == (b < 0) { size } else { -size }
}

/// Python's `divmod` of doubles.
fn divide_down(a: f64, b: f64) -> (f64, f64) {
    let mut remainder = a % b;
    let mut quotient = (a - remainder) / b;
    if remainder != 0.0 && (remainder < 0.0) != (b < 0.0) {
        remainder += b;
        quotient -= 1.0;
    }
    let floor = quotient.floor();
    (if quotient - floor > 0.5 { floor + 1.0 } else { floor }, remainder)
}
