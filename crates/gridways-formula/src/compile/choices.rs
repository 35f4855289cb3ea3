//! `and`, `or` and `if`, which run only what they need.

use super::{Compiler, Outcome, Value};
use crate::Constant;
use crate::mistake::Span;
use crate::operator::{Comparison, Unary};
use crate::program::{Op, Slot};
use crate::syntax::Syntax;

/// A region that is being compiled.
pub(super) struct Branch {
    start: Slot,
    was_unreachable: bool,
}

impl Compiler<'_, '_> {
    /// Starts what runs only if the truth of the number `test` is `is`.
    pub(super) fn enter(&mut self, test: &Value, is: bool, span: Span) -> Outcome<Branch> {
        let was_unreachable = self.is_unreachable;
        self.is_unreachable |= test.constant().and_then(Constant::truth) == Some(!is);
        let test = self.comparable(test, span)?;
        Ok(Branch { start: self.builder.open(test, is), was_unreachable })
    }

    pub(super) fn leave(&mut self, branch: Branch) {
        self.builder.close(branch.start);
        self.is_unreachable = branch.was_unreachable;
    }

    /// `and` goes on while its parts are true, and `or` while they are false.
    pub(super) fn joined(&mut self, parts: &[Syntax], goes_on_if: bool, span: Span) -> Outcome {
        let mut so_far = self.number(&parts[0])?;
        for part in &parts[1..] {
            let branch = self.enter(&so_far, goes_on_if, span)?;
            let next = self.number(part)?;
            self.leave(branch);
            let [then, otherwise] = if goes_on_if { [&next, &so_far] } else { [&so_far, &next] };
            so_far = self.select(&so_far, then, otherwise, span)?;
        }
        Ok(so_far)
    }

    pub(super) fn conditional(
        &mut self,
        test: &Syntax,
        branches: [&Syntax; 2],
        span: Span,
    ) -> Outcome {
        let test = self.number(test)?;
        let mut among = Vec::new();
        for (syntax, is) in [(branches[0], true), (branches[1], false)] {
            let branch = self.enter(&test, is, span)?;
            let value = self.value(syntax)?;
            let is_plain = value.is_number() && !value.is_list();
            among.push(if is_plain { self.as_number(value, span)? } else { value });
            self.leave(branch);
        }
        self.either(&test, among, span)
    }

    fn either(&mut self, test: &Value, mut among: Vec<Value>, span: Span) -> Outcome {
        if among.iter().all(Value::is_number) && !among.iter().all(Value::is_list) {
            return self.select(test, &among[0], &among[1], span);
        }
        match self.unary(Unary::Not, test, span)? {
            Value::Constant(is_false) => {
                Ok(among.remove(usize::from(is_false.truth() == Some(true))))
            }
            by => Ok(Value::Pick(self.slot(&by, span)?, among.into())),
        }
    }

    /// One of two numbers, as a double if either is one.
    pub(super) fn select(
        &mut self,
        test: &Value,
        then: &Value,
        otherwise: &Value,
        span: Span,
    ) -> Outcome {
        let kind = self.kind(then).max(self.kind(otherwise));
        let (then, otherwise) =
            (self.widened(then, kind, span)?, self.widened(otherwise, kind, span)?);
        if let Some(truth) = test.constant().and_then(Constant::truth) {
            return Ok(if truth { then } else { otherwise });
        }
        let mut slots = [self.slot(test, span)?; 3];
        for (at, value) in [(1, then), (2, otherwise)] {
            slots[at] = match value {
                Value::Number(slot) => slot,
                Value::Constant(ref constant) if constant.to_scalar().is_some() => {
                    self.slot(&value, span)?
                }
                // A constant past 64 bits is an overflow only if it is chosen.
                _ => {
                    let branch = self.enter(test, at == 1, span)?;
                    let overflow = self.slot(&value, span)?;
                    self.leave(branch);
                    overflow
                }
            };
        }
        Ok(self.add(Op::Select(slots), span))
    }

    /// The number that `make` gives for the value at position `by`.
    pub(super) fn pick(
        &mut self,
        by: Slot,
        among: &[Value],
        span: Span,
        make: &dyn Fn(&mut Self, &Value) -> Outcome,
    ) -> Outcome {
        let mut picked = None;
        for (position, value) in among.iter().enumerate() {
            self.spend_on_item(span)?;
            let made = make(self, value)?;
            picked = Some(match picked {
                None => made,
                Some(earlier) => self.select_at(by, position, [&made, &earlier], span)?,
            });
        }
        Ok(picked.unwrap_or(Value::Never))
    }

    fn select_at(
        &mut self,
        by: Slot,
        position: usize,
        [at, elsewhere]: [&Value; 2],
        span: Span,
    ) -> Outcome {
        let position = self.whole(position, span);
        let is_picked = self.add(Op::Compare(Comparison::Equal, [by, position]), span);
        self.select(&is_picked, at, elsewhere, span)
    }
}
