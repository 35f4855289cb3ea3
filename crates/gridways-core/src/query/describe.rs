//! What the rules say of themselves, for explanations and titles.

use crate::plan::{Hop, Superlative};
use crate::wording::Message;
use crate::{Best, Cell, Offset, Routes, Slope};

/// The rules that shape an explanation or a picture.
#[derive(Clone, Debug)]
pub struct Terms {
    /// The height rule.
    pub slope: Option<Slope>,
    /// Whether the map's numbers are costs.
    pub has_costs: bool,
    /// The best-route rule.
    pub best: Option<Superlative>,
    /// Whether a route ends the first time it can.
    pub stop_at_goal: bool,
    /// How many checkpoints a route must meet.
    pub visits: Option<usize>,
}

#[doc(hidden)]
impl Routes {
    pub fn terms(&self) -> Terms {
        Terms {
            slope: self.rules.slope,
            has_costs: self.rules.best == Some(Best::Cheapest),
            best: self.plan().metric.as_ref().map(|metric| metric.superlative()),
            stop_at_goal: self.rules.stop_at_goal,
            visits: self.plan().checkpoints.required,
        }
    }

    /// The adjective for the routes that a best-route rule keeps.
    pub fn best_phrase(&self) -> Option<&'static str> {
        self.terms().best.map(|best| best.adjective)
    }

    /// A sentence for each rule on moves, for the checkpoints and for the best-route rule.
    pub fn statements(&self) -> Vec<Message> {
        let plan = self.plan();
        let guards = plan.guards.iter().map(|guard| guard.statement());
        let metric = plan.metric.iter().map(|metric| metric.statement().into());
        guards.chain(plan.checkpoints.statement()).chain(metric).collect()
    }

    /// What the move `by` needs besides room, in a recurrence that calls its cells `from` and `to`.
    pub fn conditions(&self, by: Offset, from: &str, to: &str) -> Vec<String> {
        let plan = self.plan();
        let guards = plan.guards.iter().map(|guard| guard.condition(from, to));
        guards.chain(plan.metric.iter().map(|metric| metric.condition(by, from, to))).collect()
    }

    /// Why a rule forbids the move between two open cells, if one does.
    pub fn refusal(&self, from: Cell, to: Cell) -> Option<Message> {
        let hop = Hop { from, to };
        self.plan().guards.iter().find(|guard| !guard.allows(hop)).map(|guard| guard.refusal(hop))
    }
}
