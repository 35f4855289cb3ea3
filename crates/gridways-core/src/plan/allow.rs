//! A formula that each move must meet.

use super::formulas::{Clause, Subject};
use super::guard::Guard;
use super::steps::Hop;
use super::totals::Running;
use crate::wording::Message;
use crate::{Result, message};

#[derive(Debug)]
pub(super) struct Allow(pub Clause);

impl Guard for Allow {
    fn allows(&self, hop: Hop, totals: Running) -> Result<bool> {
        // A total is brought up to date only if it is read, so that an earlier test can protect its term.
        let failure = std::cell::Cell::new(None);
        let upcoming =
            |variable| totals.after(hop, variable).map_err(|error| failure.set(Some(error))).ok();
        let value =
            self.0.evaluate(hop, upcoming).map_err(|error| failure.take().unwrap_or(error))?;
        Ok(value.is_true())
    }

    fn reads_totals(&self) -> bool {
        self.0.names(Subject::Route)
    }

    fn name(&self) -> Message {
        self.0.quoted()
    }

    fn statement(&self) -> Message {
        message!["A move is allowed only if ", self.0.formula.text(), "."]
    }

    fn condition(&self, _: &str, _: &str) -> String {
        self.0.formula.text().into()
    }

    fn refusal(&self, _: Hop) -> Message {
        message![self.0.formula.text(), " is false"]
    }
}
