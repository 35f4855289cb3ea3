//! The engine for a limit on moves. It keeps two layers of sums: the nodes after some number of
//! moves, and after one more.

use rustc_hash::FxHashMap;

use super::check_sums_fit;
use super::measure::{Finish, Measure};
use crate::Result;
use crate::plan::{Declined, Node, Plan, require};

/// Few, since a sum may hold many long counts.
const NODES_BETWEEN_CHECKS: usize = 256;

pub(crate) struct Layers<'a> {
    plan: &'a Plan,
    most_moves: u64,
}

/// Nodes keep the order in which they were reached, so that floats are always summed alike.
#[derive(Default)]
struct Layer<S> {
    sums: Vec<(Node, S)>,
    positions: FxHashMap<Node, usize>,
    heap_bytes: usize,
}

impl<'a> Layers<'a> {
    pub fn new(plan: &'a Plan) -> std::result::Result<Self, Declined> {
        let most_moves =
            plan.without_best()?.totals.most_moves().ok_or("nothing limits the moves")?;
        require(!plan.glides(), "a slide spans several layers").map(|()| Self { plan, most_moves })
    }

    pub fn carry<M: Measure>(&self, measure: &M, finish: Finish<M>) -> Result<()> {
        let plan = self.plan;
        let (mut now, mut next) = (Layer::default(), Layer::<M::Sum>::default());
        plan.for_each_start(|node, factor| {
            next.update::<M>(node, |sum| measure.add_start(sum, node.cell, factor))?;
            check_sums_fit(plan, plan.bytes() + next.bytes())
        })?;
        for moves in 0..=self.most_moves {
            std::mem::swap(&mut now, &mut next);
            next.clear();
            for (index, (node, sum)) in now.sums.iter().enumerate() {
                if plan.may_end(*node)? {
                    finish(node.cell, sum)?;
                }
                plan.for_each_move(*node, |edge| {
                    next.update::<M>(edge.to, |onto| {
                        measure.add_moved(onto, sum, (node.cell, edge.to.cell), edge.factor)
                    })
                })?;
                if index.is_multiple_of(NODES_BETWEEN_CHECKS) {
                    check_sums_fit(plan, plan.bytes() + now.bytes() + next.bytes())?;
                    plan.limits.report(moves, self.most_moves)?;
                }
            }
            if next.sums.is_empty() {
                break;
            }
        }
        Ok(())
    }
}

impl<S: Default> Layer<S> {
    #[inline]
    fn update<M: Measure<Sum = S>>(
        &mut self,
        node: Node,
        change: impl FnOnce(&mut S) -> Result<()>,
    ) -> Result<()> {
        let position = *self.positions.entry(node).or_insert_with(|| {
            self.sums.push((node, S::default()));
            self.sums.len() - 1
        });
        let sum = &mut self.sums[position].1;
        self.heap_bytes -= M::heap_bytes(sum);
        change(sum)?;
        self.heap_bytes += M::heap_bytes(sum);
        Ok(())
    }

    fn clear(&mut self) {
        self.sums.clear();
        self.positions.clear();
        self.heap_bytes = 0;
    }

    fn bytes(&self) -> u128 {
        let tables = self.sums.capacity() * size_of::<(Node, S)>()
            + self.positions.capacity() * size_of::<(Node, usize)>();
        (tables + self.heap_bytes) as u128
    }
}
