//! Instructions, and the registers that they work on.

use std::collections::HashMap;
use std::ops::Range;

use super::division::Division;
use super::lane::Lane;
use crate::operator::{Binary, Comparison, Unary};
use crate::program::Op;
use crate::{Interval, Scalar, Variable};

/// Each is written by one instruction, and lies after all that this reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Register {
    /// The bytes that one lane has in all the earlier registers.
    start: usize,
    pub lane: Lane,
    /// The variable that it holds, whose column may then be read where it lies.
    pub source: Option<Variable>,
}

impl Register {
    /// Where its first `lanes` lanes lie, if each register has `width`.
    #[inline]
    pub fn bytes(self, width: usize, lanes: usize) -> Range<usize> {
        self.start * width..self.start * width + lanes * self.lane.bytes()
    }
}

/// Whole arithmetic wraps. A truth or a mask is a `U8` of 0 or 1.
#[derive(Debug)]
pub(super) enum Action {
    Load(Variable),
    Convert(Register),
    Unary(Unary, Register),
    Binary(Binary, [Register; 2]),
    Divide(Division, Register),
    Compare(Comparison, [Register; 2]),
    Select([Register; 3]),
    /// One lane at a time, where the mask is set. The operation's slots index the registers.
    Each {
        op: Op,
        operands: Vec<Register>,
        mask: Register,
    },
}

#[derive(Debug)]
pub(super) enum Instruction {
    Write(Register, Action),
    /// A lane fails if it is set in the mask and its double is not finite.
    Check {
        reals: Register,
        mask: Register,
    },
}

/// A number that has not been given a lane yet, unless it is in a register.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Whole(i64),
    RealBits(u64),
    Variable(Variable),
    Register(Register),
}

#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub place: Place,
    pub range: Interval,
}

impl Operand {
    /// The lane that it is in already, or else the narrowest.
    pub fn lane(self) -> Lane {
        if let Place::Register(it) = self.place { it.lane } else { Lane::holding(self.range) }
    }
}

pub(super) fn whole(number: i64) -> Operand {
    Scalar::Whole(number).into()
}

impl From<Scalar> for Operand {
    fn from(number: Scalar) -> Self {
        let place =
            number.to_i64().map_or(Place::RealBits(number.to_f64().to_bits()), Place::Whole);
        Self { place, range: Interval::point(number) }
    }
}

#[derive(Default)]
pub(super) struct Registers {
    pub instructions: Vec<Instruction>,
    pub constants: Vec<(Register, Scalar)>,
    /// What one lane has in all of them.
    pub bytes: usize,
    copies: HashMap<(Place, Lane), Register>,
}

impl Registers {
    /// A new register, which `action` writes.
    pub fn write(&mut self, lane: Lane, action: Action) -> Register {
        let source = if let Action::Load(variable) = action { Some(variable) } else { None };
        let register = Register { source, ..self.allot(lane) };
        self.instructions.push(Instruction::Write(register, action));
        register
    }

    /// A register with the operand in `lane`, or its low bits if it does not fit.
    pub fn holding(&mut self, operand: Operand, lane: Lane) -> Register {
        if let Some(&register) = self.copies.get(&(operand.place, lane)) {
            return register;
        }
        let register = match operand.place {
            Place::Register(it) if it.lane == lane || it.lane.bytes() * lane.bytes() == 1 => {
                Register { lane, ..it }
            }
            Place::Register(it) => self.write(lane, Action::Convert(it)),
            Place::Variable(variable) => self.write(lane, Action::Load(variable)),
            Place::Whole(whole) => self.constant(whole.into(), lane),
            Place::RealBits(bits) => self.constant(f64::from_bits(bits).into(), lane),
        };
        self.copies.insert((operand.place, lane), register);
        register
    }

    fn constant(&mut self, number: Scalar, lane: Lane) -> Register {
        let register = self.allot(lane);
        self.constants.push((register, number));
        register
    }

    fn allot(&mut self, lane: Lane) -> Register {
        self.bytes += lane.bytes();
        Register { start: self.bytes - lane.bytes(), lane, source: None }
    }
}
