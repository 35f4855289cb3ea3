//! Nodes and the moves between them, laid out in lists. It may hold loops.

use std::ops::Range;

use super::Watch;
use crate::arith::Factor;
use crate::plan::{Node, NodeTable, Phases, Plan, Region};
use crate::{Cell, Error, ErrorKind, Result};

/// Leaves a few numbers spare, for a search's marks.
const MOST_NODES_OR_MOVES: usize = u32::MAX as usize - 8;

/// For each node, a list of others.
#[derive(Debug)]
pub(crate) struct Links {
    /// Node `n` has the links from `bounds[n]` up to `bounds[n + 1]`.
    bounds: Vec<u32>,
    targets: Vec<u32>,
}

impl Links {
    #[inline]
    fn range(&self, node: u32) -> Range<usize> {
        self.bounds[node as usize] as usize..self.bounds[node as usize + 1] as usize
    }

    #[inline]
    pub fn of(&self, node: u32) -> &[u32] {
        &self.targets[self.range(node)]
    }

    pub fn reversed(&self) -> Self {
        let mut bounds = vec![0u32; self.bounds.len()];
        self.targets.iter().for_each(|&to| bounds[to as usize] += 1);
        (1..bounds.len()).for_each(|node| bounds[node] += bounds[node - 1]);
        let mut targets = vec![0; self.targets.len()];
        for from in 0..self.bounds.len() as u32 - 1 {
            for &to in self.of(from) {
                bounds[to as usize] -= 1;
                targets[bounds[to as usize] as usize] = from;
            }
        }
        Self { bounds, targets }
    }

    /// Marks `seeds`, and all that they lead to.
    pub fn reach(&self, seeds: impl Iterator<Item = u32>) -> Vec<bool> {
        let (mut marked, mut stack) = (vec![false; self.bounds.len() - 1], Vec::new());
        for seed in seeds {
            stack.push(seed);
            while let Some(node) = stack.pop() {
                if !std::mem::replace(&mut marked[node as usize], true) {
                    stack.extend(self.of(node).iter().filter(|&&next| !marked[next as usize]));
                }
            }
        }
        marked
    }

    /// Those of `among` that no loop leads to, each after all that lead to it.
    pub fn in_order(&self, among: &[bool]) -> Vec<u32> {
        let nodes = || (0..among.len() as u32).filter(|&node| among[node as usize]);
        let mut waiting = vec![0u32; among.len()];
        nodes().flat_map(|node| self.of(node)).for_each(|&next| waiting[next as usize] += 1);
        let mut ready: Vec<u32> = nodes().filter(|&node| waiting[node as usize] == 0).collect();
        let mut order = Vec::new();
        while let Some(node) = ready.pop() {
            order.push(node);
            for &next in self.of(node).iter().filter(|&&next| among[next as usize]) {
                waiting[next as usize] -= 1;
                ready.extend((waiting[next as usize] == 0).then_some(next));
            }
        }
        order
    }

    pub fn bytes(&self) -> u128 {
        (self.bounds.len() + self.targets.len()) as u128 * 4
    }
}

#[derive(Debug)]
pub(crate) struct Network {
    cols: u32,
    cells: Vec<u32>,
    phases: Phases,
    /// Each node's phase, in as few words as the plan needs, the lowest first.
    phase_words: Vec<u32>,
    words_a_phase: usize,
    ends: Vec<bool>,
    /// In `list` order.
    pub moves: Links,
    /// In `list` order.
    pub starts: Vec<u32>,
    /// For each move and each start; empty without weights.
    factors: Vec<Factor>,
    start_factors: Vec<Factor>,
    is_weighted: bool,
}

impl Network {
    pub(super) fn new(plan: &Plan) -> Self {
        let (phases, moves) = (plan.phases(), Links { bounds: vec![0], targets: Vec::new() });
        let (cells, phase_words, ends, starts, factors, start_factors) = Default::default();
        let (cols, words_a_phase) =
            (plan.grid.cols() as u32, phases.bits().div_ceil(u32::BITS) as usize);
        let is_weighted = plan.weight.is_some();
        Self {
            cols,
            cells,
            phases,
            phase_words,
            words_a_phase,
            ends,
            moves,
            starts,
            factors,
            start_factors,
            is_weighted,
        }
    }

    /// Every node that can be reached within the [`Region`] of the routes, and one more than the
    /// number of each. Weights are left out.
    pub fn explore(plan: &Plan) -> Result<(Self, NodeTable<u32>)> {
        let region = Region::of_routes(plan);
        let watch = Watch::within(region, plan, plan.bytes(), size_of::<u32>())?;
        let (mut network, mut numbers) =
            (Self { is_weighted: false, ..Self::new(plan) }, plan.node_table());
        let number = |network: &mut Self, numbers: &mut NodeTable<u32>, node| {
            let number = numbers.entry(node);
            if *number == 0 {
                *number = network.add_node(node)? + 1;
                watch.check(*number as usize, || network.bytes() + numbers.bytes(0))?;
            }
            Ok(*numbers.get(node) - 1)
        };
        plan.for_each_start(|node, _| {
            number(&mut network, &mut numbers, node).map(|start| network.starts.push(start))
        })?;
        while network.ends.len() < network.len() {
            let node = network.node(network.ends.len() as u32);
            plan.for_each_move(node, |edge| {
                if !region.contains(edge.to.cell) {
                    return Ok(());
                }
                number(&mut network, &mut numbers, edge.to)
                    .map(|to| network.add_move(to, edge.factor))
            })?;
            network.close_node(plan.may_end(node)?)?;
        }
        Ok((network, numbers))
    }

    /// Its moves follow, once those of all earlier nodes are [closed](Self::close_node).
    #[inline]
    pub(super) fn add_node(&mut self, node: Node) -> Result<u32> {
        let phase = self.phases.of(node);
        self.cells.push(node.cell.row as u32 * self.cols + node.cell.col as u32);
        self.phase_words.extend((0..self.words_a_phase).map(|word| (phase >> (32 * word)) as u32));
        require_few(self.cells.len() - 1)
    }

    #[inline]
    pub(super) fn add_move(&mut self, to: u32, factor: Factor) {
        self.moves.targets.push(to);
        self.factors.extend(self.is_weighted.then_some(factor));
    }

    #[inline]
    pub(super) fn close_node(&mut self, ends: bool) -> Result<()> {
        self.ends.push(ends);
        require_few(self.moves.targets.len()).map(|moves| self.moves.bounds.push(moves))
    }

    pub(super) fn add_start(&mut self, node: u32, factor: Factor) {
        self.starts.push(node);
        self.start_factors.extend(self.is_weighted.then_some(factor));
    }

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

    #[inline]
    pub fn node(&self, node: u32) -> Node {
        let words = &self.phase_words[node as usize * self.words_a_phase..][..self.words_a_phase];
        self.phases.node(
            self.cell(node),
            words.iter().rev().fold(0, |phase, &word| phase << 32 | u128::from(word)),
        )
    }

    #[inline]
    pub fn ends(&self, node: u32) -> bool {
        self.ends[node as usize]
    }

    pub fn end_nodes(&self) -> impl Iterator<Item = u32> {
        self.nodes().filter(|&node| self.ends(node))
    }

    /// In `list` order.
    #[inline]
    pub fn successors(&self, node: u32) -> &[u32] {
        self.moves.of(node)
    }

    #[inline]
    pub fn weighted_successors(&self, node: u32) -> impl Iterator<Item = (u32, Factor)> + Clone {
        self.moves.range(node).map(|at| {
            (self.moves.targets[at], self.factors.get(at).copied().unwrap_or(Factor::One))
        })
    }

    pub fn weighted_starts(&self) -> impl Iterator<Item = (u32, Factor)> + Clone {
        self.starts
            .iter()
            .copied()
            .zip(self.start_factors.iter().copied().chain(std::iter::repeat(Factor::One)))
    }

    /// How many times two sums meet in one pass, at most.
    pub fn additions(&self) -> u64 {
        (self.moves.targets.len() + self.starts.len() + self.end_nodes().count() - self.len())
            as u64
    }

    pub fn bytes(&self) -> u128 {
        let words = self.cells.len() + self.phase_words.len() + self.starts.len();
        let factors = (self.factors.len() + self.start_factors.len()) * size_of::<Factor>();
        words as u128 * 4 + self.moves.bytes() + (self.ends.len() + factors) as u128
    }
}

#[inline]
fn require_few(count: usize) -> Result<u32> {
    if count < MOST_NODES_OR_MOVES {
        return Ok(count as u32);
    }
    let cause = format!("the routes use more than {MOST_NODES_OR_MOVES} different moves");
    Err(Error::new(ErrorKind::TooLarge, cause).remedy("use a smaller map"))
}
