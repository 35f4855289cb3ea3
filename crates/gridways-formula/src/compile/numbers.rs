//! Operations on numbers: exact if the operands are constant, and otherwise a step.

use super::{Compiler, Outcome, Value};
use crate::mistake::Span;
use crate::operator::{Binary, Comparison, Unary};
use crate::program::{Op, Slot};
use crate::table::Gives;
use crate::{Cause, Constant, Kind, MAX_BITS, Scalar, exact};

impl Compiler<'_, '_> {
    pub(super) fn whole(&mut self, whole: usize, span: Span) -> Slot {
        self.builder.add(Op::Number(Scalar::Whole(whole as i64)), span)
    }

    pub(super) fn add(&mut self, op: Op, span: Span) -> Value {
        let slot = self.builder.add(op, span);
        self.builder
            .number(slot)
            .map_or(Value::Number(slot), |number| Value::Constant(number.into()))
    }

    /// A value that has to be a number, as a `Constant` or a `Number`.
    pub(super) fn as_number(&mut self, value: Value, span: Span) -> Outcome {
        match value {
            _ if !value.is_number() => Err(self
                .mistake(span, Cause::List.to_string())
                .with_remedy("lists and texts take only `==`, `!=`, `in`, `x[k]` and `len`")),
            Value::Constant(constant) => {
                Ok(Value::Constant(constant.to_scalar().map_or(constant, Into::into)))
            }
            Value::Part(part) => {
                let gives = Gives::Number(part.kind.unwrap_or(Kind::Whole));
                Ok(self.add(part.lookup(gives), span))
            }
            Value::Pick(by, among) => {
                self.pick(by, &among, span, &|this, value| this.as_number(value.clone(), span))
            }
            Value::Never => Ok(Value::Constant(0.into())),
            Value::Number(_) | Value::Tuple(_) => Ok(value),
        }
    }

    pub(super) fn slot(&mut self, value: &Value, span: Span) -> Outcome<Slot> {
        Ok(match value {
            Value::Number(slot) => *slot,
            Value::Constant(constant) if value.is_number() => match constant.to_scalar() {
                Some(number) => self.builder.add(Op::Number(number), span),
                None => self.builder.push(Op::Fail(Cause::Overflow), Kind::Whole, span),
            },
            _ => {
                let number = self.as_number(value.clone(), span)?;
                self.slot(&number, span)?
            }
        })
    }

    /// The kind of a value that is a number.
    pub(super) fn kind(&self, value: &Value) -> Kind {
        match value {
            Value::Constant(constant) => constant.kind(),
            Value::Number(slot) => Some(self.builder.kind(*slot)),
            Value::Part(part) => part.kind,
            Value::Pick(_, among) => among.iter().map(|value| self.kind(value)).max(),
            Value::Tuple(_) | Value::Never => None,
        }
        .unwrap_or(Kind::Whole)
    }

    pub(super) fn require_whole(&self, value: &Value, span: Span, what: &str) -> Outcome<()> {
        if self.kind(value) == Kind::Whole { Ok(()) } else { Err(self.not_whole(span, what)) }
    }

    pub(super) fn not_whole(&self, span: Span, what: &str) -> crate::Mistake {
        self.mistake(span, format!("{what} must be whole, and this may be a fraction"))
            .with_remedy("make it whole with `round`, `floor` or `ceil`, or divide with `//`")
    }

    /// The number as a `Constant` or a `Number`, and as a double if `kind` is real.
    pub(super) fn widened(&mut self, value: &Value, kind: Kind, span: Span) -> Outcome {
        let number = self.as_number(value.clone(), span)?;
        match &number {
            _ if kind == self.kind(&number) => Ok(number),
            // Not an error yet: the other branch may be the one that is taken.
            Value::Constant(constant) => Ok(Value::Constant(
                constant.to_f64().unwrap_or(0.0).clamp(f64::MIN, f64::MAX).into(),
            )),
            _ => self.unary(Unary::ToReal, &number, span),
        }
    }

    pub(super) fn unary(&mut self, operator: Unary, operand: &Value, span: Span) -> Outcome {
        if let Value::Constant(constant) = operand {
            self.spend(constant.size(), span)?;
            return self.folded(
                exact::unary(operator, constant),
                operator.kind(self.kind(operand)),
                span,
            );
        }
        let operand = self.slot(operand, span)?;
        Ok(self.add(Op::Unary(operator, operand), span))
    }

    pub(super) fn binary(
        &mut self,
        operator: Binary,
        left: &Value,
        right: &Value,
        span: Span,
    ) -> Outcome {
        let kind = operator.kind(self.kind(left), self.kind(right));
        if let Some((a, b)) = left.constant().zip(right.constant()) {
            self.spend(a.size().saturating_mul(b.size()), span)?;
            return self.folded(exact::binary(operator, a, b), kind, span);
        }
        let mut slot = |value: &Value| match value.constant() {
            Some(big) if big.to_scalar().is_none() && kind == Kind::Real => {
                let real = self.unary(Unary::ToReal, value, span)?;
                self.slot(&real, span)
            }
            _ => self.slot(value, span),
        };
        let operands = [slot(left)?, slot(right)?];
        Ok(self.add(Op::Binary(operator, operands), span))
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: &Value,
        right: &Value,
        span: Span,
    ) -> Outcome {
        if let Some((a, b)) = left.constant().zip(right.constant()) {
            self.spend(a.size() + b.size(), span)?;
            let holds = exact::compare(a, b).is_some_and(|order| comparison.holds(order));
            return Ok(Value::Constant(holds.into()));
        }
        let operands = [self.comparable(left, span)?, self.comparable(right, span)?];
        Ok(self.add(Op::Compare(comparison, operands), span))
    }

    /// A slot that serves for comparing and testing, even if the number is a constant past 64 bits.
    pub(super) fn comparable(&mut self, value: &Value, span: Span) -> Outcome<Slot> {
        match value.constant().and_then(exact::comparable) {
            Some(number) => Ok(self.builder.add(Op::Number(number), span)),
            None => self.slot(value, span),
        }
    }

    fn folded(&mut self, result: Result<Constant, Cause>, kind: Kind, span: Span) -> Outcome {
        match result {
            Ok(constant) => Ok(Value::Constant(constant)),
            Err(Cause::Overflow) if !self.is_unreachable => {
                Err(self.mistake(span, format!("this constant has over {MAX_BITS} bits")))
            }
            Err(cause) => Ok(Value::Number(self.builder.push(Op::Fail(cause), kind, span))),
        }
    }
}
