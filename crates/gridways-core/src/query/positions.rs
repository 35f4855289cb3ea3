//! Converts between routes and their positions in `list` order.
//!
//! That needs the exact number of routes onward from each node, which for a large map is too much to
//! keep. So the nodes are cut into segments. Only counts that another segment reads are kept, and a
//! segment's table is filled again when walkers pass through it.

use std::collections::HashMap;

use num_bigint::BigUint;

use crate::arith::Approximate;
use crate::engine::graph::Graph;
use crate::plan::Plan;
use crate::{Limits, Result};

const WORK: &str = "numbering these routes";
/// A table up to this size is kept whole.
const SEGMENT_BYTES: u64 = 96 << 20;

#[derive(Debug)]
pub(super) struct Positions {
    segment_length: u32,
    shared: HashMap<u32, BigUint>,
    /// The table of the last segment, which holds the first moves.
    last_table: Vec<BigUint>,
    /// How many routes begin before each start, and lastly how many there are.
    before_start: Vec<BigUint>,
    bytes: u128,
}

impl Positions {
    pub fn new(plan: &Plan, graph: &Graph) -> Result<Self> {
        // No node has more routes onward than there are in all.
        let count_bytes = 48 + graph.count_unweighted(plan, &Approximate)?.bits() / 8;
        let mut table_bytes = SEGMENT_BYTES;
        while table_bytes > 0 && !plan.limits.fits(u128::from(table_bytes) * 4) {
            table_bytes /= 2;
        }
        // About √n nodes border a segment, so this length balances a table against the shared counts.
        let balanced = (graph.len() as f64).powf(0.75) as u64;
        let length = (table_bytes / count_bytes).max(balanced).min(graph.len() as u64).max(1);
        Self::in_segments(plan, graph, length as u32, count_bytes)
    }

    pub fn in_segments(
        plan: &Plan,
        graph: &Graph,
        segment_length: u32,
        count_bytes: u64,
    ) -> Result<Self> {
        let mut is_shared = vec![false; graph.len()];
        for node in graph.nodes() {
            let first = node - node % segment_length;
            graph
                .successors(node)
                .iter()
                .filter(|&&next| next < first)
                .for_each(|&next| is_shared[next as usize] = true);
        }
        graph.starts.iter().for_each(|&start| is_shared[start as usize] = true);
        let kept = is_shared.iter().filter(|&&shared| shared).count() + graph.starts.len();
        let tables = graph.len().min(2 * segment_length as usize);
        let bytes =
            plan.bytes() + graph.bytes() + (kept + tables) as u128 * u128::from(count_bytes);
        plan.limits.require_memory(bytes, WORK)?;

        let before_start = vec![BigUint::ZERO];
        let mut positions = Self {
            segment_length,
            shared: HashMap::new(),
            last_table: Vec::new(),
            before_start,
            bytes,
        };
        let mut table = Vec::new();
        for first in graph.nodes().step_by(segment_length as usize) {
            positions.fill(graph, first, &mut table, &plan.limits)?;
            let shared = (first..).zip(&table).filter(|(node, _)| is_shared[*node as usize]);
            positions.shared.extend(shared.map(|(node, count)| (node, count.clone())));
        }
        positions.last_table = table;
        for start in &graph.starts {
            let through = positions.total() + &positions.shared[start];
            positions.before_start.push(through);
        }
        Ok(positions)
    }

    pub fn total(&self) -> &BigUint {
        &self.before_start[self.before_start.len() - 1]
    }

    /// Fills `table` for the segment that begins at `first`, reusing its allocations.
    fn fill(
        &self,
        graph: &Graph,
        first: u32,
        table: &mut Vec<BigUint>,
        limits: &Limits,
    ) -> Result<()> {
        table.resize(self.segment_length.min(graph.nodes().end - first) as usize, BigUint::ZERO);
        for (index, node) in (0..table.len()).zip(first..) {
            limits.tick(node as usize, graph.len())?;
            let mut count = std::mem::take(&mut table[index]);
            count.assign_from_slice(&[graph.ends(node).into()]);
            graph
                .successors(node)
                .iter()
                .for_each(|&next| count += self.onward(next, first, table));
            table[index] = count;
        }
        Ok(())
    }

    fn onward<'a>(&'a self, node: u32, first: u32, table: &'a [BigUint]) -> &'a BigUint {
        node.checked_sub(first).map_or_else(|| &self.shared[&node], |index| &table[index as usize])
    }

    /// Calls `walk` with the first node and the table of each segment that holds the node it last
    /// returned, beginning with `node`. Edges lead down, so no segment comes twice.
    fn descend(
        &self,
        graph: &Graph,
        mut node: Option<u32>,
        limits: &Limits,
        mut walk: impl FnMut(u32, &[BigUint]) -> Result<Option<u32>>,
    ) -> Result<()> {
        let mut table = Vec::new();
        while let Some(first) = node.map(|node| node - node % self.segment_length) {
            node = if graph.nodes().end - first <= self.segment_length {
                walk(first, &self.last_table)?
            } else {
                self.fill(graph, first, &mut table, limits)?;
                walk(first, &table)?
            };
        }
        Ok(())
    }

    /// Refuses before `routes` positions are drawn, if they could not be held.
    pub fn reserve_routes(&self, routes: usize, cells: u64, limits: &Limits) -> Result<()> {
        let each = u128::from(160 + self.total().bits() / 8);
        limits.require_memory(
            self.bytes + routes as u128 * each + u128::from(cells) * 24,
            "holding this many routes",
        )
    }

    /// The nodes of the route at each position, which must be below the total.
    pub fn paths(
        &self,
        graph: &Graph,
        positions: Vec<BigUint>,
        limits: &Limits,
    ) -> Result<Vec<Vec<u32>>> {
        let begin = |position: BigUint| {
            let start = self.before_start.partition_point(|before| *before <= position) - 1;
            Walker {
                at: Some(graph.starts[start]),
                to_skip: position - &self.before_start[start],
                path: Vec::new(),
            }
        };
        let mut walkers: Vec<Walker> = positions.into_iter().map(begin).collect();
        let highest = |walkers: &[Walker]| walkers.iter().filter_map(|walker| walker.at).max();
        let (routes, mut cells) = (walkers.len(), 0u64);
        self.descend(graph, highest(&walkers), limits, |first, table| {
            for (index, walker) in walkers.iter_mut().enumerate() {
                while let Some(node) = walker.at.filter(|&node| node >= first) {
                    walker.step(graph, node, |next| self.onward(next, first, table));
                    cells += 1;
                    if cells.is_multiple_of(1 << 14) {
                        self.reserve_routes(routes, cells, limits)?;
                        limits.report(index as u64, routes as u64)?;
                    }
                }
            }
            Ok(highest(&walkers))
        })?;
        Ok(walkers.into_iter().map(|walker| walker.path).collect())
    }

    /// The position of the route that leaves the `start`th start along `path`.
    pub fn position(
        &self,
        graph: &Graph,
        start: usize,
        path: &[u32],
        limits: &Limits,
    ) -> Result<BigUint> {
        let mut position = self.before_start[start].clone();
        let mut moves = path.windows(2).peekable();
        self.descend(graph, path.first().copied(), limits, |first, table| {
            while let Some(&[node, chosen]) = moves.next_if(|pair| pair[0] >= first) {
                position += u8::from(graph.ends(node));
                let earlier = graph.successors(node).iter().take_while(|&&next| next != chosen);
                earlier.for_each(|&next| position += self.onward(next, first, table));
            }
            Ok(moves.peek().map(|pair| pair[0]))
        })?;
        Ok(position)
    }
}

struct Walker {
    /// `None` once the route has ended.
    at: Option<u32>,
    /// How many of the routes onward from `at` come before the one wanted.
    to_skip: BigUint,
    path: Vec<u32>,
}

impl Walker {
    fn step<'a>(&mut self, graph: &Graph, node: u32, onward: impl Fn(u32) -> &'a BigUint) {
        self.path.push(node);
        self.at = None;
        if graph.ends(node) {
            if self.to_skip == BigUint::ZERO {
                return;
            }
            self.to_skip -= 1u8;
        }
        for &next in graph.successors(node) {
            if self.to_skip < *onward(next) {
                self.at = Some(next);
                return;
            }
            self.to_skip -= onward(next);
        }
    }
}
