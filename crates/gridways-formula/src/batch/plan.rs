//! Chooses a lane and a loop for each step of a program.

use super::division::Division;
use super::lane::Lane;
use super::registers::{Action, Instruction, Operand, Place, Register, Registers};
use crate::operator::{Binary, Comparison, Unary};
use crate::program::{Op, Program, Slot, Step};
use crate::table::Set;
use crate::{Bounds, Interval, Kind, Scalar, Variable};

/// Up to this many numbers in a set are compared in turn, which beats a search in each lane.
const COMPARED: usize = 32;
/// Up to this power is a row of multiplications.
const MULTIPLIED: i64 = 8;

#[derive(Debug)]
pub(super) struct Plan {
    pub instructions: Vec<Instruction>,
    pub constants: Vec<(Register, Scalar)>,
    /// What one lane has in all the registers.
    pub bytes: usize,
    pub range: Interval,
    /// Where the result is, and after how many instructions.
    pub result: (Register, usize),
    pub truth: (Register, usize),
}

struct Region {
    test: Operand,
    is: bool,
    end: Slot,
}

#[derive(Default)]
struct Planner {
    registers: Registers,
    /// The regions around the step in hand, from the outermost.
    regions: Vec<Region>,
    /// The lanes that reach each of those, as far as any step has needed to know.
    masks: Vec<Operand>,
}

fn whole(number: i64) -> Operand {
    Scalar::Whole(number).into()
}

impl Plan {
    pub fn new(program: &Program, range_of: &dyn Fn(Variable) -> Interval) -> Self {
        let mut planner = Planner::default();
        let mut operands: Vec<Operand> = Vec::new();
        for (at, (step, bounds)) in program.steps.iter().zip(program.bounds(range_of)).enumerate() {
            while planner.regions.pop_if(|region| region.end <= at).is_some() {}
            planner.masks.truncate(planner.regions.len());
            if let Op::When { test, is, end } = step.op {
                planner.regions.push(Region { test: operands[test], is, end });
            }
            operands.push(planner.step(step, bounds, &operands));
        }
        let operand = operands[program.result];
        let result = planner.registers.holding(operand, own_lane(operand));
        let result = (result, planner.registers.instructions.len());
        let truth = planner.truth(operand);
        let Registers { instructions, constants, bytes, .. } = planner.registers;
        let truth = (truth, instructions.len());
        Self { instructions, constants, bytes, range: operand.range, result, truth }
    }
}

/// The lane that it is in already, or else the narrowest.
fn own_lane(operand: Operand) -> Lane {
    if let Place::Register(register) = operand.place {
        register.lane
    } else {
        Lane::holding(operand.range)
    }
}

impl Planner {
    fn step(
        &mut self,
        step: &Step,
        Bounds { range, may_fail }: Bounds,
        earlier: &[Operand],
    ) -> Operand {
        let is_real = step.kind == Kind::Real;
        let operands: Vec<_> = step.op.operands().iter().map(|&slot| earlier[slot]).collect();
        let (result, needs_check) = match (&step.op, range.only()) {
            // No range rules out NaN.
            (&Op::Read(variable), only) if is_real || only.is_none() => {
                (Operand { place: Place::Variable(variable), range }, is_real)
            }
            (_, Some(number)) if !may_fail => (number.into(), false),
            // Doubles show each failure by not being finite, and whole numbers show none.
            (op, _) => {
                match (is_real || !may_fail).then(|| self.vector(op, &operands, range)).flatten() {
                    Some(result) => (Operand { range, ..result }, may_fail),
                    None => (self.each(op, &operands, range), false),
                }
            }
        };
        if needs_check {
            let (reals, mask) = (self.registers.holding(result, Lane::F64), self.mask());
            self.registers.instructions.push(Instruction::Check { reals, mask });
        }
        result
    }

    fn each(&mut self, op: &Op, operands: &[Operand], range: Interval) -> Operand {
        let widest =
            |range: Interval| if range.kind() == Kind::Real { Lane::F64 } else { Lane::I64 };
        let operands =
            operands.iter().map(|&it| self.registers.holding(it, widest(it.range))).collect();
        let mask = self.mask();
        self.write(widest(range), Action::Each { op: op.renumbered(), operands, mask }, range)
    }

    /// The result by vector loops, if there are any for it.
    fn vector(&mut self, op: &Op, operands: &[Operand], range: Interval) -> Option<Operand> {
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
            Unary::Exp | Unary::Log => None,
            Unary::Abs | Unary::Sqrt | Unary::Round | Unary::Floor | Unary::Ceil => {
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
            (Divide, _) if Lane::F64.holds(both) => Some(self.pair(operator, a, b, range)),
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

    fn compare(&mut self, comparison: Comparison, a: Operand, b: Operand) -> Option<Operand> {
        let lanes = [own_lane(a).max(own_lane(b)), Lane::holding(a.range.hull(b.range))];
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

    fn join(&mut self, operator: Binary, so_far: Option<Operand>, truth: Operand) -> Operand {
        so_far.map_or(truth, |so_far| self.pair(operator, so_far, truth, truth.range))
    }

    fn truth(&mut self, operand: Operand) -> Register {
        let (low, high) = operand.range.whole_ends();
        let is_truth = operand.range.kind() == Kind::Whole && low >= 0 && high <= 1;
        let truth = if is_truth { operand } else { self.has_truth(operand, true) };
        self.registers.holding(truth, Lane::U8)
    }

    fn has_truth(&mut self, operand: Operand, is: bool) -> Operand {
        let comparison = if is { Comparison::Unequal } else { Comparison::Equal };
        self.compare(comparison, operand, whole(0)).expect("every lane holds 0")
    }

    /// The lanes that reach the step in hand.
    fn mask(&mut self) -> Register {
        while let Some(&Region { test, is, .. }) = self.regions.get(self.masks.len()) {
            let passes = self.has_truth(test, is);
            let mask = self.join(Binary::BitAnd, self.masks.last().copied(), passes);
            self.masks.push(mask);
        }
        self.registers.holding(self.masks.last().copied().unwrap_or(whole(1)), Lane::U8)
    }

    fn write(&mut self, lane: Lane, action: Action, range: Interval) -> Operand {
        Operand { place: Place::Register(self.registers.write(lane, action)), range }
    }
}
