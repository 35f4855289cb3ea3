//! The general engine: it lays the routes out as an acyclic graph, which always works.

mod best;
mod best_by_cell;
mod build;
mod filter;
mod lengths;
mod loops;
mod node_table;
mod queue;

use std::ops::Range;

pub(crate) use build::Keep;
pub(crate) use node_table::NodeTable;

use super::{check_answer_fits, check_sums_fit};
use crate::arith::Measure;
use crate::plan::{Node, Plan};
use crate::{Cell, Result};

/// Routes are exactly the paths from a start to a node where one ends. Nodes are numbered so that
/// every edge leads to a lower number.
#[derive(Debug, Default)]
pub(crate) struct Graph {
    cols: u32,
    cells: Vec<u32>,
    /// Empty if the plan has one phase.
    phases: Vec<u32>,
    ends: Vec<bool>,
    /// Node `n` has the edges from `edge_bounds[n]` up to `edge_bounds[n + 1]`.
    edge_bounds: Vec<u32>,
    targets: Vec<u32>,
    /// In `list` order.
    pub starts: Vec<u32>,
}

impl Graph {
    pub fn nodes(&self) -> Range<u32> {
        0..self.cells.len() as u32
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The position of the node's cell in row-major order.
    #[inline]
    pub fn cell_index(&self, node: u32) -> usize {
        self.cells[node as usize] as usize
    }

    #[inline]
    pub fn cell(&self, node: u32) -> Cell {
        let index = self.cells[node as usize];
        Cell::new((index / self.cols) as usize, (index % self.cols) as usize)
    }

    pub fn plan_node(&self, plan: &Plan, node: u32) -> Node {
        plan.node(
            self.cell(node),
            self.phases.get(node as usize).map_or(0, |&phase| phase as usize),
        )
    }

    #[inline]
    pub fn ends(&self, node: u32) -> bool {
        self.ends[node as usize]
    }

    /// In `list` order.
    #[inline]
    pub fn successors(&self, node: u32) -> &[u32] {
        &self.targets
            [self.edge_bounds[node as usize] as usize..self.edge_bounds[node as usize + 1] as usize]
    }

    /// How many times two sums meet in one pass, at most.
    pub fn additions(&self) -> u64 {
        let ends = self.ends.iter().filter(|&&ends| ends).count();
        (self.targets.len() + self.starts.len() + ends - self.len()) as u64
    }

    pub fn bytes(&self) -> u128 {
        let words = self.cells.len()
            + self.phases.len()
            + self.edge_bounds.len()
            + self.targets.len()
            + self.starts.len();
        words as u128 * 4 + self.ends.len() as u128
    }

    /// Carries `measure` along every route. A node's sum is freed once it has been passed on.
    pub fn measure<M: Measure>(&self, plan: &Plan, measure: &M) -> Result<Vec<M::Value>> {
        let held = plan.bytes() + self.bytes() + (self.len() * size_of::<M::Sum>()) as u128;
        check_sums_fit(plan, held)?;
        let mut sums: Vec<M::Sum> = self.nodes().map(|_| M::Sum::default()).collect();
        let mut heap_bytes = 0;
        for &start in &self.starts {
            let sum = &mut sums[start as usize];
            measure.add_start(sum, plan.checkpoints.contains(self.cell(start)));
            heap_bytes += M::heap_bytes(sum);
        }
        let mut answer = Vec::new();
        for node in self.nodes().rev() {
            let (cell, sum) = (self.cell(node), std::mem::take(&mut sums[node as usize]));
            if self.ends(node) {
                check_answer_fits::<M>(plan, held, &sum)?;
                measure.add_finished(&mut answer, &sum);
            }
            for &next in self.successors(node) {
                let (to, next_sum) = (self.cell(next), &mut sums[next as usize]);
                heap_bytes -= M::heap_bytes(next_sum);
                measure.add_moved(
                    next_sum,
                    &sum,
                    cell.offset_to(to),
                    plan.checkpoints.contains(to),
                );
                heap_bytes += M::heap_bytes(next_sum);
            }
            heap_bytes -= M::heap_bytes(&sum);
            if node.is_multiple_of(1024) {
                check_sums_fit(plan, held + heap_bytes as u128)?;
                plan.limits.report(u64::from(self.nodes().end - node), self.len() as u64)?;
            }
        }
        Ok(answer)
    }
}
