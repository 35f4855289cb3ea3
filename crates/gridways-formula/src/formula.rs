//! A formula that is ready to evaluate.

use std::fmt;
use std::sync::Arc;

use crate::mistake::{Span, shortened};
use crate::program::{Op, Program};
use crate::{Cause, Constant, Fault, Kind, Mistake, Scalar, Variable};

/// A parsed and checked formula. Clones share it.
#[derive(Clone)]
pub struct Formula(pub(crate) Arc<Compiled>);

pub(crate) struct Compiled {
    pub source: Arc<str>,
    pub span: Span,
    pub program: Program,
    pub constant: Option<Constant>,
    pub is_list: bool,
    /// Where each variable is first written.
    pub written: Vec<(Variable, Span)>,
    /// None unless `and` is at the top.
    pub conditions: Vec<Formula>,
}

impl From<Compiled> for Formula {
    fn from(compiled: Compiled) -> Self {
        Self(Arc::new(compiled))
    }
}

impl Formula {
    /// Its own part of the text that was parsed.
    pub fn text(&self) -> &str {
        &self.0.source[self.0.span.bytes()]
    }

    /// The kind of every result, whichever branches are taken.
    pub fn kind(&self) -> Kind {
        self.0.program.steps[self.0.program.result].kind
    }

    /// Its exact value, if that is known already and evaluating cannot go wrong on the way.
    pub fn constant(&self) -> Option<&Constant> {
        self.0.constant.as_ref()
    }

    /// Its exact value, or else the variable that it names or the error that it meets.
    pub fn require_constant(&self) -> Result<Constant, Mistake> {
        if let Some(&(_, span)) = self.0.written.first() {
            let name = shortened(&self.0.source[span.bytes()]);
            return Err(Mistake::new(&self.0.source, span, format!("`{name}` is not a constant")));
        }
        let evaluated = || self.evaluate(|_| Err(Cause::Missing.into())).map(Constant::from);
        self.constant().cloned().map_or_else(evaluated, Ok).map_err(|fault| self.blame(fault))
    }

    /// Refuses a formula that gives a list.
    pub fn require_number(&self) -> Result<(), Mistake> {
        if self.0.is_list { Err(self.blame(Cause::List.into())) } else { Ok(()) }
    }

    /// The variables that are written in it, each once and in that order. A total is one variable.
    pub fn variables(&self) -> Vec<Variable> {
        self.0.written.iter().map(|&(variable, _)| variable).collect()
    }

    /// The variables that evaluating it can read, each once and by index.
    pub fn reads(&self) -> Vec<Variable> {
        let read = |op: &Op| if let Op::Read(variable) = op { Some(*variable) } else { None };
        let mut reads: Vec<_> =
            self.0.program.steps.iter().filter_map(|step| read(&step.op)).collect();
        reads.sort_unstable();
        reads.dedup();
        reads
    }

    /// The parts that `and` joins at the top, in order and through parentheses; or itself alone.
    pub fn conditions(&self) -> Vec<Self> {
        if self.0.conditions.is_empty() { vec![self.clone()] } else { self.0.conditions.clone() }
    }

    /// Its result, which is of its [`kind`](Self::kind). `read` is asked only for what Python would
    /// read, and must give a whole variable a whole value. Only a formula of over about a hundred
    /// terms and operators allocates.
    #[inline]
    pub fn evaluate(
        &self,
        read: impl Fn(Variable) -> Result<Scalar, Fault>,
    ) -> Result<Scalar, Fault> {
        self.0.program.evaluate(read)
    }

    /// The same formula with some variables fixed. It gives the same results and the same faults.
    #[must_use]
    pub fn with(&self, fixed: impl Fn(Variable) -> Option<Scalar>) -> Self {
        self.with_any(&fixed)
    }

    fn with_any(&self, fixed: &dyn Fn(Variable) -> Option<Scalar>) -> Self {
        let old = &*self.0;
        let program = old.program.with(fixed);
        Self::from(Compiled {
            source: old.source.clone(),
            constant: old.constant.clone().or_else(|| program.number().map(Constant::from)),
            program,
            written: old.written.iter().copied().filter(|it| fixed(it.0).is_none()).collect(),
            conditions: old.conditions.iter().map(|condition| condition.with_any(fixed)).collect(),
            ..*old
        })
    }

    /// A mistake that marks all of it.
    pub fn mistake(&self, cause: impl Into<String>) -> Mistake {
        Mistake::new(&self.0.source, self.0.span, cause)
    }

    /// A mistake that marks where `variable` is first written, or all of it if that is nowhere.
    pub fn mistake_at(&self, variable: Variable, cause: impl Into<String>) -> Mistake {
        let written = self.0.written.iter().find(|written| written.0 == variable);
        Mistake::new(&self.0.source, written.map_or(self.0.span, |written| written.1), cause)
    }

    /// A mistake that marks the operation that failed, or all of it if that is not known.
    pub fn blame(&self, fault: Fault) -> Mistake {
        let is_here = self.0.source.get(fault.span.bytes()).is_some_and(|text| !text.is_empty());
        let span = if is_here { fault.span } else { self.0.span };
        Mistake::new(&self.0.source, span, fault.to_string()).with_any_remedy(fault.cause.remedy())
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Formula").field(&self.text()).finish()
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}
