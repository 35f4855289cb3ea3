//! Turns the steps of a program into instructions, with checks where they may fail.

use super::lane::Lane;
use super::registers::{Action, Instruction, Operand, Place, Register, Registers, whole};
use crate::operator::{Binary, Comparison};
use crate::program::{Op, Program, Slot, Step};
use crate::{Bounds, Interval, Kind, Scalar, Variable};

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
pub(super) struct Planner {
    pub registers: Registers,
    /// The regions around the step in hand, from the outermost.
    regions: Vec<Region>,
    /// The lanes that reach each of those, as far as any step has needed to know.
    masks: Vec<Operand>,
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
        let result = planner.registers.holding(operand, operand.lane());
        let result = (result, planner.registers.instructions.len());
        let truth = planner.truth(operand);
        let Registers { instructions, constants, bytes, .. } = planner.registers;
        let truth = (truth, instructions.len());
        Self { instructions, constants, bytes, range: operand.range, result, truth }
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

    pub fn truth(&mut self, operand: Operand) -> Register {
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

    pub fn write(&mut self, lane: Lane, action: Action, range: Interval) -> Operand {
        Operand { place: Place::Register(self.registers.write(lane, action)), range }
    }
}
