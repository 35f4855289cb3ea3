//! What a best-route rule leaves of the moves and endings that the plan allows.

use crate::Result;
use crate::arith::Factor;
use crate::plan::{Node, Plan, Region, Step};

pub(super) trait Filter {
    fn keeps(&self, from: Node, step: &Step, to: Node) -> bool;
    /// Not if a route from another start comes to `node` with a better score.
    fn may_start(&self, _node: Node) -> bool {
        true
    }
    fn may_end(&self, node: Node) -> bool;
    /// Beside the plan.
    fn bytes(&self) -> u128;

    /// Adds the moves that it keeps out of `node`, in `list` order.
    #[inline]
    fn add_moves(&self, plan: &Plan, node: Node, moves: &mut Vec<(Node, Factor)>) -> Result<()> {
        plan.for_each_move(node, |edge| {
            moves.extend(self.keeps(node, edge.step, edge.to).then_some((edge.to, edge.factor)));
            Ok(())
        })
    }

    /// Whether it keeps so few nodes that a table's pages would be nearly empty.
    fn is_sparse(&self) -> bool {
        false
    }

    /// Holds all that it keeps.
    fn region(&self) -> Region {
        Region::ALL
    }
}

impl Filter for Region {
    fn keeps(&self, _: Node, _: &Step, to: Node) -> bool {
        self.contains(to.cell)
    }

    fn may_end(&self, _: Node) -> bool {
        true
    }

    fn bytes(&self) -> u128 {
        0
    }

    fn region(&self) -> Region {
        *self
    }
}
