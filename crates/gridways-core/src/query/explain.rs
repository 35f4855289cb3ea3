//! The table that the recurrence fills, for teaching. Internal: front ends give it its form.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use crate::arith::{Arith, Exact};
use crate::engine::graph::{Graph, Keep};
use crate::plan::{Metric, Plan};
use crate::{Cell, Count, ErrorKind, Result, Routes};

/// Where an entry stands in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableNode {
    /// The head's cell.
    pub cell: Cell,
    /// The position of the state in the piece.
    pub state: usize,
    /// How many checkpoints have been met.
    pub visits: usize,
    /// The position of the last one met.
    pub last_checkpoint: Option<usize>,
}

/// One number of the table.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it stands.
    pub node: TableNode,
    /// The routes that arrive here, or backward, that go on from here.
    pub count: Count,
    /// Under a best-route rule, the least length, moves or cost from a start. Rounded: for display.
    pub best: Option<f64>,
    /// Whether it holds 1 of its own: as a start, or backward, as a place to end.
    pub seed: bool,
    /// Whether a route may end here.
    pub ends: bool,
    /// The other terms of the sum, which may lie outside the window.
    pub sources: Vec<(TableNode, Count)>,
}

/// A window on the table.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The nodes reached inside the window, each after its sources.
    pub entries: Vec<Entry>,
    /// The number of routes.
    pub total: Count,
    /// Whether a loop that leads to no goal limited the table to nodes on routes.
    pub only_on_routes: bool,
}

impl Routes {
    /// `window` runs from its top left cell to its bottom right one.
    #[doc(hidden)]
    pub fn explain(&self, backward: bool, window: RangeInclusive<Cell>) -> Result<Explanation> {
        let mut plan = self.walker()?.plan.clone();
        plan.checkpoints.tally_visits();
        let (graph, only_on_routes) = match Graph::build(&plan, Keep::AllReached, None) {
            Err(error) if error.kind() == ErrorKind::InfinitelyMany => {
                (Graph::build(&plan, Keep::OnRoutes, None)?, true)
            }
            graph => (graph?, false),
        };
        let mut is_start = vec![false; graph.len()];
        graph.starts.iter().for_each(|&start| is_start[start as usize] = true);
        let node_bytes = if plan.objective.is_some() { 40 } else { 32 };
        let held = plan.bytes() + graph.bytes() + graph.len() as u128 * node_bytes;
        plan.limits.require_memory(held, WORK)?;
        let bests = plan.metric().map(|metric| best_values(&plan, &graph, metric)).transpose()?;
        let mut table = Table {
            plan: &plan,
            graph: &graph,
            window,
            is_start,
            bests,
            held,
            entries: Vec::new(),
        };
        let total = if backward { table.fill_backward()? } else { table.fill_forward()? };
        Ok(Explanation { entries: table.entries, total: Count(total), only_on_routes })
    }
}

const WORK: &str = "filling the table";

/// The graph keeps only moves on best ways, so any move into a node gives its value.
fn best_values(plan: &Plan, graph: &Graph, metric: &Metric) -> Result<Vec<f64>> {
    let mut values = vec![0.0; graph.len()];
    for node in graph.nodes().rev() {
        let from = graph.cell(node);
        for &next in graph.successors(node) {
            values[next as usize] =
                values[node as usize] + metric.price(&plan.grid, &[from, graph.cell(next)]);
        }
        plan.limits.tick((graph.nodes().end - node) as usize, graph.len())?;
    }
    Ok(values)
}

struct Table<'a> {
    plan: &'a Plan,
    graph: &'a Graph,
    window: RangeInclusive<Cell>,
    is_start: Vec<bool>,
    bests: Option<Vec<f64>>,
    held: u128,
    entries: Vec<Entry>,
}

impl Table<'_> {
    fn fill_forward(&mut self) -> Result<BigUint> {
        let graph = self.graph;
        let mut counts = vec![BigUint::ZERO; graph.len()];
        let mut sources: HashMap<u32, Vec<(TableNode, Count)>> = HashMap::new();
        let mut total = BigUint::ZERO;
        for node in graph.nodes().rev() {
            let (mut count, seed) =
                (std::mem::take(&mut counts[node as usize]), self.is_start[node as usize]);
            self.held -= weight(&count);
            count += u8::from(seed);
            for &next in graph.successors(node) {
                self.held -= weight(&counts[next as usize]);
                counts[next as usize] += &count;
                self.held += weight(&counts[next as usize]);
                if self.shows(next) {
                    sources
                        .entry(next)
                        .or_default()
                        .push((self.table_node(node), Count(count.clone())));
                }
            }
            if graph.ends(node) {
                total += &count;
            }
            if self.shows(node) {
                self.record(node, count, seed, sources.remove(&node).unwrap_or_default());
            }
            self.check(graph.nodes().end - node)?;
        }
        Ok(total)
    }

    fn fill_backward(&mut self) -> Result<BigUint> {
        let graph = self.graph;
        let mut last_reader = vec![0; graph.len()];
        for node in graph.nodes() {
            graph.successors(node).iter().for_each(|&next| last_reader[next as usize] = node);
        }
        let (mut counts, mut total) = (Vec::<BigUint>::with_capacity(graph.len()), BigUint::ZERO);
        for node in graph.nodes() {
            let (successors, seed) = (graph.successors(node), graph.ends(node));
            let count = successors.iter().map(|&next| &counts[next as usize]).sum::<BigUint>()
                + u8::from(seed);
            if self.shows(node) {
                let term =
                    |&next: &u32| (self.table_node(next), Count(counts[next as usize].clone()));
                self.record(node, count.clone(), seed, successors.iter().map(term).collect());
            }
            for &next in successors.iter().filter(|&&next| last_reader[next as usize] == node) {
                self.held -= weight(&std::mem::take(&mut counts[next as usize]));
            }
            if self.is_start[node as usize] {
                total += &count;
            }
            self.held += weight(&count);
            counts.push(count);
            self.check(node)?;
        }
        Ok(total)
    }

    fn shows(&self, node: u32) -> bool {
        let (cell, first, last) = (self.graph.cell(node), self.window.start(), self.window.end());
        (first.row..=last.row).contains(&cell.row) && (first.col..=last.col).contains(&cell.col)
    }

    fn table_node(&self, node: u32) -> TableNode {
        let (node, checkpoints) = (self.graph.node(node), &self.plan.checkpoints);
        let (visits, last_checkpoint) =
            (checkpoints.visits(node.progress), checkpoints.last(node.progress));
        TableNode {
            cell: node.cell,
            state: self.plan.stances[node.state as usize].state,
            visits,
            last_checkpoint,
        }
    }

    fn record(
        &mut self,
        node: u32,
        count: BigUint,
        seed: bool,
        mut sources: Vec<(TableNode, Count)>,
    ) {
        sources.sort_unstable();
        self.held += (1 + sources.len() as u128) * (size_of::<Entry>() as u128 + weight(&count));
        let best = self.bests.as_ref().map(|bests| bests[node as usize]);
        let (ends, node) = (self.graph.ends(node), self.table_node(node));
        self.entries.push(Entry { node, count: Count(count), best, seed, ends, sources });
    }

    fn check(&self, done: u32) -> Result<()> {
        self.plan.limits.tick(done as usize, self.graph.len())?;
        self.plan.limits.require_memory(self.held, WORK)
    }
}

fn weight(count: &BigUint) -> u128 {
    Exact::heap_bytes(count) as u128
}
