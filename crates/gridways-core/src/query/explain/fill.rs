//! Fills the table over a graph, and keeps the entries in a window.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::{Entry, Figure, Recalled, TableNode};
use crate::arith::{Factor, Weighing};
use crate::engine::graph::Graph;
use crate::plan::{Objective, Plan};
use crate::{Cell, Result};

const WORK: &str = "filling the table";
/// A count, a best value and the last reader of each node.
const NODE_BYTES: u128 = 40;

type Terms = Vec<(TableNode, Figure)>;

pub(super) struct Table<'a, A> {
    plan: &'a Plan,
    graph: &'a Graph,
    arith: &'a A,
    window: RangeInclusive<Cell>,
    starts: HashMap<u32, Factor>,
    bests: Option<Vec<f64>>,
    held: u128,
    entries: Vec<Entry>,
}

impl<'a, A: Weighing<Value: Into<Figure>>> Table<'a, A> {
    pub fn new(
        plan: &'a Plan,
        graph: &'a Graph,
        arith: &'a A,
        window: RangeInclusive<Cell>,
    ) -> Result<Self> {
        let held =
            plan.bytes() + graph.bytes() + (graph.len() + graph.starts.len()) as u128 * NODE_BYTES;
        plan.limits.require_memory(held, WORK)?;
        let bests = plan
            .objective
            .as_ref()
            .map_or(Ok(None), |objective| best_values(plan, graph, objective))?;
        Ok(Self {
            plan,
            graph,
            arith,
            window,
            starts: graph.weighted_starts().collect(),
            bests,
            held,
            entries: Vec::new(),
        })
    }

    pub fn fill(mut self, backward: bool) -> Result<Vec<Entry>> {
        if backward { self.fill_backward() } else { self.fill_forward() }.map(|()| self.entries)
    }

    fn fill_forward(&mut self) -> Result<()> {
        let (graph, arith) = (self.graph, self.arith);
        let mut counts = vec![A::Value::default(); graph.len()];
        let mut sources: HashMap<u32, Terms> = HashMap::new();
        for node in graph.nodes().rev() {
            let mut count = std::mem::take(&mut counts[node as usize]);
            self.held -= A::heap_bytes(&count) as u128;
            let seed = self.starts.get(&node).map(|&factor| arith.weighed(&arith.one(), factor));
            seed.iter().for_each(|seed| arith.add(&mut count, seed));
            for (next, factor) in graph.weighted_successors(node) {
                let sum = &mut counts[next as usize];
                self.held -= A::heap_bytes(sum) as u128;
                arith.add_weighed(sum, &count, factor);
                self.held += A::heap_bytes(sum) as u128;
                if self.shows(next) {
                    sources
                        .entry(next)
                        .or_default()
                        .push((self.table_node(node), arith.weighed(&count, factor).into()));
                }
            }
            if self.shows(node) {
                self.record(node, count, seed, sources.remove(&node).unwrap_or_default());
            }
            self.check(graph.nodes().end - node)?;
        }
        Ok(())
    }

    fn fill_backward(&mut self) -> Result<()> {
        let (graph, arith) = (self.graph, self.arith);
        let mut last_reader = vec![0; graph.len()];
        for node in graph.nodes() {
            graph.successors(node).iter().for_each(|&next| last_reader[next as usize] = node);
        }
        let mut counts: Vec<A::Value> = Vec::with_capacity(graph.len());
        for node in graph.nodes() {
            let seed = graph.ends(node).then(|| arith.one());
            let mut count = seed.clone().unwrap_or_default();
            graph.weighted_successors(node).for_each(|(next, factor)| {
                arith.add_weighed(&mut count, &counts[next as usize], factor)
            });
            if self.shows(node) {
                let term = |(next, factor)| {
                    (self.table_node(next), arith.weighed(&counts[next as usize], factor).into())
                };
                self.record(
                    node,
                    count.clone(),
                    seed,
                    graph.weighted_successors(node).map(term).collect(),
                );
            }
            for &next in
                graph.successors(node).iter().filter(|&&next| last_reader[next as usize] == node)
            {
                self.held -= A::heap_bytes(&std::mem::take(&mut counts[next as usize])) as u128;
            }
            self.held += A::heap_bytes(&count) as u128;
            counts.push(count);
            self.check(node)?;
        }
        Ok(())
    }

    fn shows(&self, node: u32) -> bool {
        let (cell, first, last) = (self.graph.cell(node), self.window.start(), self.window.end());
        (first.row..=last.row).contains(&cell.row) && (first.col..=last.col).contains(&cell.col)
    }

    fn table_node(&self, node: u32) -> TableNode {
        let (node, checkpoints) = (self.graph.node(node), &self.plan.checkpoints);
        let stance = self.plan.stances[node.state as usize];
        TableNode {
            cell: node.cell,
            state: stance.state,
            visits: checkpoints.visits(node.progress),
            last_checkpoint: checkpoints.last(node.progress),
            recalled: Recalled { memory: node.memory, previous: stance.previous },
        }
    }

    fn record(&mut self, node: u32, count: A::Value, seed: Option<A::Value>, mut sources: Terms) {
        sources.sort_unstable_by_key(|(source, _)| *source);
        self.held +=
            (1 + sources.len() as u128) * (size_of::<Entry>() + A::heap_bytes(&count)) as u128;
        self.entries.push(Entry {
            node: self.table_node(node),
            count: count.into(),
            best: self.bests.as_ref().map(|bests| bests[node as usize]),
            seed: seed.map(Into::into),
            starts: self.starts.contains_key(&node),
            ends: self.graph.ends(node),
            sources,
        });
    }

    fn check(&self, done: u32) -> Result<()> {
        self.plan.limits.tick(done as usize, self.graph.len())?;
        self.plan.limits.require_memory(self.held, WORK)
    }
}

/// The graph keeps only moves on best ways, so any move into a node gives its value. `None` for a
/// first score that is known only at the end.
fn best_values(plan: &Plan, graph: &Graph, objective: &Objective) -> Result<Option<Vec<f64>>> {
    let mut values = vec![0.0; graph.len()];
    if let Objective::Scores(scores) = objective {
        let Some((constant, _)) = scores[0].additive else { return Ok(None) };
        for &start in &graph.starts {
            let cell = graph.cell(start);
            values[start as usize] =
                constant as f64 + scores[0].signed(scores[0].cost_of_start(cell)?, cell)? as f64;
        }
    }
    for node in graph.nodes().rev() {
        for &next in graph.successors(node) {
            let hop = plan.hop(graph.node(node), graph.cell(next));
            values[next as usize] = values[node as usize]
                + match objective {
                    Objective::Distance(metric) => metric.rough_price(&plan.grid, hop.from, hop.to),
                    Objective::Scores(scores) => {
                        scores[0].signed(scores[0].cost_of_move(hop)?, hop.to)? as f64
                    }
                };
        }
        plan.limits.tick((graph.nodes().end - node) as usize, graph.len())?;
    }
    Ok(Some(values))
}
