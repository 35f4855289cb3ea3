//! Expresses operations by the few vector loops that there are.

use super::division::Division;
use super::lane::Lane;
use super::plan::Planner;
use super::registers::{Action, Operand, Place, whole};
use crate::operator::{Binary, Comparison, Unary};
use crate::program::Op;
use crate::table::Set;
use crate::{Interval, Kind, Scalar};

/// Up to this many numbers in a set are compared in turn, which beats a search in each lane.
const COMPARED: usize = 32;
/// Up to this power is a row of multiplications.
const MULTIPLIED: i64 = 8;

impl Planner {
    /// The result by vector loops, if there are any for it.
    pub fn vector(&mut self, op: &Op, operands: &[Operand], range: Interval) -> Option<Operand> {
        let lane = Lane::holding(range);
        Some(match (op, operands) {
            (&Op::Unary(operator, _), &[a]) => self.unary(operator, a, range)?,
            (&Op::Binary(operator, _), &[a, b]) => self.binary(operator, a, b, range)?,
            (&Op::Compare(comparison, _), &[a, b]) => self.compare(comparison, a, b)?,
            (Op::Select(_), &[test, a, b]) => match test.range.truth() {
                Some(truth) => [b, a][usize::from(truth)],
                None => {
                    let [a, b] = [a, b].map(|it| self.registers.holding(it, lane));
                    let test = self.truth(test);
                    self.write(lane, Action::Select([test, a, b]), range)
                }
            },
            (Op::Member(set, _), key) if set.rows().len() * key.len() <= COMPARED => {
                self.member(set, key)?
            }
            _ => return None,
        })
    }

    fn unary(&mut self, operator: Unary, a: Operand, range: Interval) -> Option<Operand> {
        let lane = Lane::holding(range.hull(a.range));
        match operator {
            Unary::Not => self.compare(Comparison::Equal, a, whole(0)),
            Unary::Negate => Some(self.pair(Binary::Subtract, whole(0), a, range)),
            Unary::Abs if a.range.low().to_f64() >= 0.0 => Some(a),
            Unary::ToReal => {
                Some(Operand { place: Place::Register(self.registers.holding(a, lane)), range })
            }
            Unary::Abs
            | Unary::Sqrt
            | Unary::Round
            | Unary::Floor
            | Unary::Ceil
            | Unary::Exp
            | Unary::Log => {
                let a = self.registers.holding(a, lane);
                Some(self.write(lane, Action::Unary(operator, a), range))
            }
        }
    }

    fn binary(
        &mut self,
        operator: Binary,
        a: Operand,
        b: Operand,
        range: Interval,
    ) -> Option<Operand> {
        use Binary::*;
        let constant =
            b.range.only().and_then(Scalar::to_i64).filter(|_| range.kind() == Kind::Whole);
        let both = a.range.hull(b.range);
        match (operator, constant) {
            (Add | Subtract | Multiply | BitAnd | BitOr | BitXor, _) => {
                Some(self.pair(operator, a, b, range))
            }
            (Min | Max, _) => Some(self.pair(operator, a, b, both)),
            (Divide | Power, _) if range.kind() == Kind::Real && Lane::F64.holds(both) => {
                Some(self.pair(operator, a, b, range))
            }
            (FloorDivide | Modulo, Some(divisor)) => {
                self.divide(a, divisor, operator == Modulo, range)
            }
            (ShiftLeft, Some(count @ 0..63)) => {
                Some(self.pair(Multiply, a, whole(1 << count), range))
            }
            (ShiftRight, Some(count @ 0..63)) => self.divide(a, 1 << count, false, range),
            (Power, Some(exponent @ 1..=MULTIPLIED)) => {
                Some((1..exponent).fold(a, |power, _| self.pair(Multiply, power, a, range)))
            }
            (Position, _) if a.range.whole_ends().0 >= 0 => Some(a),
            _ => None,
        }
    }

    /// In the lane of `range`. The low bits of a sum or a product need only those of the operands.
    fn pair(&mut self, operator: Binary, a: Operand, b: Operand, range: Interval) -> Operand {
        let lane = Lane::holding(range);
        let operands = [a, b].map(|it| self.registers.holding(it, lane));
        self.write(lane, Action::Binary(operator, operands), range)
    }

    fn divide(
        &mut self,
        a: Operand,
        divisor: i64,
        gives_remainder: bool,
        range: Interval,
    ) -> Option<Operand> {
        let mut negated = |it: Operand| {
            let (low, high) = it.range.whole_ends();
            let range = Interval::whole(high.checked_neg()?, low.checked_neg()?);
            Some(self.pair(Binary::Subtract, whole(0), it, range))
        };
        match divisor {
            // `a // -d` is `-a // d`, and `a % -d` is `-(-a % d)`.
            ..0 => {
                let (a, divisor) = (negated(a)?, divisor.checked_neg()?);
                if !gives_remainder {
                    return self.divide(a, divisor, false, range);
                }
                let remainder = self.divide(a, divisor, true, Interval::whole(0, divisor - 1))?;
                Some(self.pair(Binary::Subtract, whole(0), remainder, range))
            }
            _ if gives_remainder && divisor.count_ones() == 1 => {
                Some(self.pair(Binary::BitAnd, a, whole(divisor - 1), range))
            }
            0 => None,
            1 => Some(a),
            _ => {
                let (division, lane) = Division::plan(a.range, divisor, gives_remainder)?;
                let a = self.registers.holding(a, lane);
                Some(self.write(lane, Action::Divide(division, a), range))
            }
        }
    }

    pub fn compare(&mut self, comparison: Comparison, a: Operand, b: Operand) -> Option<Operand> {
        let lanes = [a.lane().max(b.lane()), Lane::holding(a.range.hull(b.range))];
        let lane = lanes.into_iter().find(|lane| lane.holds(a.range) && lane.holds(b.range))?;
        let operands = [a, b].map(|it| self.registers.holding(it, lane));
        Some(self.write(Lane::U8, Action::Compare(comparison, operands), Interval::of_truth(None)))
    }

    fn member(&mut self, set: &Set, key: &[Operand]) -> Option<Operand> {
        let mut any = None;
        for row in set.rows() {
            let mut all = None;
            for (&part, &number) in key.iter().zip(row) {
                let same = self.compare(Comparison::Equal, part, number.into())?;
                all = Some(self.join(Binary::BitAnd, all, same));
            }
            any = Some(self.join(Binary::BitOr, any, all?));
        }
        any
    }

    pub fn join(&mut self, operator: Binary, so_far: Option<Operand>, truth: Operand) -> Operand {
        so_far.map_or(truth, |so_far| self.pair(operator, so_far, truth, truth.range))
    }
}
