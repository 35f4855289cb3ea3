//! What a best-route rule leaves of the moves and endings that the plan allows.

use crate::plan::{Node, Step};

pub(super) trait Filter {
    fn keeps(&self, from: Node, step: &Step, to: Node) -> bool;
    fn may_end(&self, node: Node) -> bool;
    /// Beside the plan.
    fn bytes(&self) -> u128;
}

pub(super) struct Unfiltered;

impl Filter for Unfiltered {
    fn keeps(&self, _: Node, _: &Step, _: Node) -> bool {
        true
    }

    fn may_end(&self, _: Node) -> bool {
        true
    }

    fn bytes(&self) -> u128 {
        0
    }
}
