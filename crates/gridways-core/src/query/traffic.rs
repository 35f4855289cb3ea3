//! Where routes pass: the routes through a node are those that reach it times those that go on.

use num_bigint::BigUint;

use crate::arith::{Approximate, Arith, Exact};
use crate::engine::graph::Graph;
use crate::plan::Plan;
use crate::{Approx, Cell, Count, Result, Routes, huge_pages};

/// Counts this close to the largest tie with it.
const TIE: f64 = 1e-9;

impl Routes {
    /// For each cell, row by row, its visits per route: the share of routes through it, unless
    /// routes can repeat a cell. Walls get 0, as does a share too small for an `f64`.
    ///
    /// Takes two passes of float additions and 24 bytes a node, however large the counts are.
    ///
    /// # Errors
    /// [`NoRoutes`](crate::ErrorKind::NoRoutes) if there are none.
    pub fn heatmap(&self) -> Result<Vec<f64>> {
        let (plan, graph) = (self.plan(), self.graph_with_routes()?);
        let traffic = Traffic::new(plan, graph, u128::from(plan.grid.area()) * 8)?;
        let mut shares = huge_pages::filled(0.0, plan.grid.area() as usize);
        for node in graph.nodes() {
            shares[graph.cell_index(node)] += traffic.through(node).over(traffic.total);
        }
        Ok(shares)
    }

    /// For each cell, row by row, exactly how many times routes visit it. Takes memory for two exact
    /// counts a node and one a cell.
    ///
    /// # Errors
    /// [`NoRoutes`](crate::ErrorKind::NoRoutes) if there are none.
    pub fn visit_counts(&self) -> Result<Vec<Count>> {
        let (plan, graph) = (self.plan(), self.graph_with_routes()?);
        // A node's two counts together have about the digits of the total, and so has their product.
        let node_bytes = 96 + u128::from(approximate_onward(plan, graph)?.1.bits() / 4);
        let bytes = plan.bytes()
            + graph.bytes()
            + graph.len() as u128 * node_bytes
            + u128::from(plan.grid.area()) * 24;
        plan.limits.require_memory(bytes, "counting visits exactly")?;
        let (arriving, onward) = (arriving(plan, graph, &Exact)?, onward(plan, graph, &Exact)?);
        let mut visits = vec![BigUint::ZERO; plan.grid.area() as usize];
        for (node, (before, after)) in graph.nodes().zip(arriving.into_iter().zip(onward)) {
            plan.limits.tick(node as usize, graph.len())?;
            visits[graph.cell_index(node)] += before * after;
        }
        Ok(visits.into_iter().map(Count).collect())
    }

    /// The route that always steps to where most routes pass: of tied shortest routes, the one that
    /// looks straight (Goldstein et al., "Path Counting for Grid-Based Navigation", JAIR 2022).
    ///
    /// It begins at the start where most routes pass and ends the first time it can. Counts within 1 part
    /// in 10⁹ of the largest tie, and the first cell wins. Costs as [`heatmap`](Self::heatmap).
    ///
    /// # Errors
    /// [`NoRoutes`](crate::ErrorKind::NoRoutes) if there are none.
    pub fn central(&self) -> Result<Vec<Cell>> {
        let graph = self.graph_with_routes()?;
        let traffic = Traffic::new(self.plan(), graph, 0)?;
        let next = |&node: &u32| match graph.ends(node) {
            true => None,
            false => traffic.busiest(graph.successors(node)),
        };
        let nodes = std::iter::successors(traffic.busiest(&graph.starts), next);
        Ok(nodes.map(|node| graph.cell(node)).collect())
    }
}

struct Traffic {
    arriving: Vec<Approx>,
    onward: Vec<Approx>,
    total: Approx,
}

impl Traffic {
    fn new(plan: &Plan, graph: &Graph, result_bytes: u128) -> Result<Self> {
        let tables = 2 * (graph.len() * size_of::<Approx>()) as u128;
        plan.limits.require_memory(
            plan.bytes() + graph.bytes() + tables + result_bytes,
            "finding where routes pass",
        )?;
        let (onward, total) = approximate_onward(plan, graph)?;
        Ok(Self { arriving: arriving(plan, graph, &Approximate)?, onward, total })
    }

    fn busiest(&self, nodes: &[u32]) -> Option<u32> {
        let counts = nodes.iter().map(|&node| self.through(node));
        let most = counts.reduce(|a, b| if b.over(a) > 1.0 { b } else { a })?;
        nodes.iter().copied().find(|&node| self.through(node).over(most) >= 1.0 - TIE)
    }

    fn through(&self, node: u32) -> Approx {
        self.arriving[node as usize].times(self.onward[node as usize])
    }
}

/// About how many routes go on from each node, and how many there are in all.
pub(super) fn approximate_onward(plan: &Plan, graph: &Graph) -> Result<(Vec<Approx>, Approx)> {
    let table = (graph.len() * size_of::<Approx>()) as u128;
    plan.limits.require_memory(
        plan.bytes() + graph.bytes() + table,
        "counting the routes from each cell",
    )?;
    let counts = onward(plan, graph, &Approximate)?;
    let mut total = Approx::default();
    graph.starts.iter().for_each(|&start| Approximate.add(&mut total, &counts[start as usize]));
    Ok((counts, total))
}

fn onward<A: Arith>(plan: &Plan, graph: &Graph, arith: &A) -> Result<Vec<A::Value>> {
    let mut counts: Vec<A::Value> = Vec::new();
    huge_pages::make_room(&mut counts, graph.len());
    for node in graph.nodes() {
        plan.limits.tick(node as usize, graph.len())?;
        let mut count = if graph.ends(node) { arith.one() } else { A::Value::default() };
        graph
            .successors(node)
            .iter()
            .for_each(|&next| arith.add(&mut count, &counts[next as usize]));
        counts.push(count);
    }
    Ok(counts)
}

fn arriving<A: Arith>(plan: &Plan, graph: &Graph, arith: &A) -> Result<Vec<A::Value>> {
    let mut counts = huge_pages::filled(A::Value::default(), graph.len());
    graph.starts.iter().for_each(|&start| counts[start as usize] = arith.one());
    for node in graph.nodes().rev() {
        plan.limits.tick(graph.len() - node as usize, graph.len())?;
        let (later, from_here) = counts.split_at_mut(node as usize);
        graph
            .successors(node)
            .iter()
            .for_each(|&next| arith.add(&mut later[next as usize], &from_here[0]));
    }
    Ok(counts)
}
