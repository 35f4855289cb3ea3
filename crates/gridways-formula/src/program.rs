//! A compiled formula, and its evaluation.

use std::sync::Arc;

use crate::mistake::Span;
use crate::operator::{Binary, Comparison, Unary, finite};
use crate::table::{Set, Table};
use crate::{Cause, Fault, Kind, Scalar, Variable};

/// The index of a step, which also stands for the number that it makes.
pub(crate) type Slot = usize;

#[derive(Clone, Debug, PartialEq, Hash)]
#[repr(u8)]
pub(crate) enum Op {
    Number(Scalar),
    Read(Variable),
    /// A constant part that is an error if it is ever reached.
    Fail(Cause),
    Unary(Unary, Slot),
    Binary(Binary, [Slot; 2]),
    Compare(Comparison, [Slot; 2]),
    /// The second if the first is true, and otherwise the third.
    Select([Slot; 3]),
    Lookup(Arc<Table>, Box<[Slot]>),
    Member(Arc<Set>, Box<[Slot]>),
    /// The steps from here to just before `end` run only if the truth of `test` is `is`. Such
    /// regions nest. What a skipped step leaves in its slot means nothing, and flows only through
    /// steps that cannot fail, to a `Select` that drops it.
    When {
        test: Slot,
        is: bool,
        end: Slot,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub op: Op,
    pub kind: Kind,
    pub span: Span,
}

/// Steps that run in order, each reading only earlier ones.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub steps: Vec<Step>,
    pub result: Slot,
}

impl Op {
    pub fn operands(&self) -> &[Slot] {
        match self {
            Self::Number(_) | Self::Read(_) | Self::Fail(_) => &[],
            Self::Unary(_, slot) | Self::When { test: slot, .. } => std::slice::from_ref(slot),
            Self::Binary(_, slots) | Self::Compare(_, slots) => slots,
            Self::Select(slots) => slots,
            Self::Lookup(_, slots) | Self::Member(_, slots) => slots,
        }
    }

    /// The same operation on other slots.
    pub fn moved(&self, mut to: impl FnMut(Slot) -> Slot) -> Self {
        let mut all = |slots: &[Slot]| slots.iter().map(|&slot| to(slot)).collect();
        match self {
            Self::Number(_) | Self::Read(_) | Self::Fail(_) => self.clone(),
            Self::Unary(operator, slot) => Self::Unary(*operator, to(*slot)),
            Self::Binary(operator, slots) => Self::Binary(*operator, slots.map(to)),
            Self::Compare(comparison, slots) => Self::Compare(*comparison, slots.map(to)),
            Self::Select(slots) => Self::Select(slots.map(to)),
            Self::Lookup(table, slots) => Self::Lookup(table.clone(), all(slots)),
            Self::Member(set, slots) => Self::Member(set.clone(), all(slots)),
            &Self::When { test, is, end } => Self::When { test: to(test), is, end: to(end) },
        }
    }

    /// The same operation on the slots 0, 1 and so on.
    pub fn renumbered(&self) -> Self {
        let mut slots = 0..;
        self.moved(|_| slots.next().unwrap_or_default())
    }

    /// Whether it has to run even if nothing reads its result.
    pub fn can_fail(&self) -> bool {
        match self {
            Self::Fail(_) => true,
            Self::Unary(operator, _) => !matches!(operator, Unary::Not | Unary::ToReal),
            Self::Binary(operator, _) => operator.can_fail(),
            _ => false,
        }
    }

    #[inline(never)]
    fn apply_to(&self, slots: &[Scalar]) -> Result<Scalar, Cause> {
        self.apply(|slot| slots[slot])
    }

    /// The result from the operands alone, which `Read` and `When` do not have.
    #[inline(always)]
    pub fn apply(&self, get: impl Fn(Slot) -> Scalar + Copy) -> Result<Scalar, Cause> {
        match *self {
            Self::Number(number) => Ok(number),
            Self::Read(_) | Self::When { .. } => Err(Cause::Missing),
            Self::Fail(cause) => Err(cause),
            Self::Unary(operator, a) => operator.apply(get(a)),
            Self::Binary(operator, [a, b]) => operator.apply(get(a), get(b)),
            Self::Compare(comparison, [a, b]) => Ok(comparison.apply(get(a), get(b))),
            Self::Select([test, a, b]) => Ok(get(if get(test).is_true() { a } else { b })),
            Self::Lookup(ref table, ref path) => table.read(path.iter().map(|&slot| get(slot))),
            Self::Member(ref set, ref key) => {
                Ok(set.contains(key.iter().map(|&slot| get(slot))).into())
            }
        }
    }
}

impl Step {
    /// A variable's value as this step passes it on.
    #[inline(always)]
    pub fn admit(&self, value: Scalar) -> Result<Scalar, Cause> {
        if self.kind == Kind::Whole { Ok(value) } else { finite(value.to_f64()) }
    }

    pub fn number(&self) -> Option<Scalar> {
        if let Op::Number(number) = self.op { Some(number) } else { None }
    }
}

impl Program {
    /// Its result, if it does nothing else.
    pub fn number(&self) -> Option<Scalar> {
        if let [only] = &self.steps[..] { only.number() } else { None }
    }

    #[inline]
    pub fn evaluate(
        &self,
        read: impl Fn(Variable) -> Result<Scalar, Fault>,
    ) -> Result<Scalar, Fault> {
        const ZERO: Scalar = Scalar::Whole(0);
        // A bare name, as in `sum(value)`, is the commonest formula of all.
        if let [step @ Step { op: Op::Read(variable), .. }] = &self.steps[..] {
            let value = read(*variable).map_err(|fault| fault.cause);
            let value = value.and_then(|value| step.admit(value));
            return value.map_err(|cause| Fault { cause, span: step.span });
        }
        // Clearing the slots would be most of a short formula's time, if there were one size.
        match self.steps.len() {
            ..=8 => self.run(&mut [ZERO; 8], &read),
            9..=24 => self.run(&mut [ZERO; 24], &read),
            25..=128 => self.run(&mut [ZERO; 128], &read),
            length => self.run(&mut vec![ZERO; length], &read),
        }
    }

    fn run(
        &self,
        slots: &mut [Scalar],
        read: &impl Fn(Variable) -> Result<Scalar, Fault>,
    ) -> Result<Scalar, Fault> {
        let slots = &mut slots[..self.steps.len()];
        let mut at = 0;
        while let Some(step) = self.steps.get(at) {
            let blame = |cause| Fault { cause, span: step.span };
            // The commonest steps have arms of their own, which saves a call.
            slots[at] = match step.op {
                Op::When { test, is, end } => {
                    at = if slots[test].is_true() == is { at + 1 } else { end };
                    continue;
                }
                Op::Read(variable) => {
                    let value = read(variable).map_err(|fault| blame(fault.cause))?;
                    step.admit(value).map_err(blame)?
                }
                Op::Number(number) => number,
                Op::Binary(operator, [a, b]) => {
                    operator.apply(slots[a], slots[b]).map_err(blame)?
                }
                Op::Compare(comparison, [a, b]) => comparison.apply(slots[a], slots[b]),
                ref op => op.apply_to(slots).map_err(blame)?,
            };
            at += 1;
        }
        Ok(slots[self.result])
    }
}
