//! Rules compiled against one grid. Each rule has one file here, which says how it tests a move,
//! what it remembers and how it describes itself.

mod board;
mod checkpoints;
mod conflicts;
mod costs;
mod guard;
mod heights;
mod metric;
mod places;
mod steps;
mod straight;
mod views;

use std::ops::Deref;
use std::sync::Arc;

pub(crate) use board::Board;
pub(crate) use checkpoints::Checkpoints;
pub(crate) use guard::{Guard, Hop};
use heights::Heights;
pub(crate) use metric::Metric;
pub use metric::Superlative;
pub(crate) use places::Places;
pub(crate) use steps::Step;
pub(crate) use views::{Declined, Lattice, Terrain, require};

use crate::{Cell, Grid, Limits, Place, Result, Rules};

/// All that the rest of a route depends on. Routes and paths of nodes correspond one to one, since
/// a state has each offset at most once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Node {
    pub cell: Cell,
    pub state: u32,
    /// See [`Checkpoints`].
    pub progress: u32,
}

/// A [`Board`] and the rules on it. The general engines ask it for the moves out of a node; a fast
/// engine gets only one of its [`views`].
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    board: Board,
    pub ends_at_dead_ends: bool,
    /// In the order that they test a move.
    pub guards: Vec<Arc<dyn Guard>>,
    pub checkpoints: Checkpoints,
    pub metric: Option<Metric>,
}

impl Deref for Plan {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.board
    }
}

impl Plan {
    pub fn new(grid: &Grid, rules: &Rules, limits: Limits) -> Result<Self> {
        conflicts::check(grid, rules)?;
        Ok(Self {
            metric: Metric::new(grid, rules, &limits)?,
            board: Board::new(grid, rules, limits)?,
            ends_at_dead_ends: rules.goals.contains(&Place::DeadEnds),
            guards: Heights::new(grid, rules).into_iter().map(|rule| Arc::new(rule) as _).collect(),
            checkpoints: Checkpoints::new(grid, rules)?,
        })
    }

    /// The node of a route that begins on `cell`, if one may.
    #[inline]
    pub fn start_at(&self, cell: Cell) -> Option<Node> {
        let progress = self.may_start(cell).then(|| self.checkpoints.arrive(0, cell))??;
        Some(Node { cell, state: self.first_state, progress })
    }

    /// In `list` order.
    pub fn start_nodes(&self) -> impl Iterator<Item = Node> {
        self.starts.open_cells(&self.grid).filter_map(|cell| self.start_at(cell))
    }

    /// Whether the piece has room for `step` from `cell`, and every guard allows it.
    #[inline]
    fn is_legal(&self, cell: Cell, step: &Step) -> bool {
        self.has_room(cell, step)
            && self.guards.iter().all(|rule| rule.allows(Hop::new(cell, step)))
    }

    /// Whether a route may end on `cell` in `state`, checkpoints aside.
    #[inline]
    pub fn is_goal(&self, cell: Cell, state: u32) -> bool {
        let is_dead_end = || !self.steps[state as usize].iter().any(|by| self.is_legal(cell, by));
        (self.goals.contains(cell) || (self.ends_at_dead_ends && is_dead_end()))
            && self.may_finish[state as usize]
    }

    #[inline]
    pub fn may_end(&self, node: Node) -> bool {
        self.is_goal(node.cell, node.state) && self.checkpoints.satisfied(node.progress)
    }

    /// Calls `visit` with each move out of `node`, in `list` order. The best-route rule is not applied.
    #[inline]
    pub fn for_each_move(&self, node: Node, mut visit: impl FnMut(&Step, Node)) {
        if self.stops_where(|| self.may_end(node)) {
            return;
        }
        for step in &self.steps[node.state as usize] {
            let cell = node.cell.shifted(step.by);
            if self.is_legal(node.cell, step)
                && let Some(progress) = self.checkpoints.arrive(node.progress, cell)
            {
                visit(step, Node { cell, state: step.to, progress });
            }
        }
    }

    /// How many nodes share a cell.
    pub fn phases(&self) -> u64 {
        self.steps.len() as u64 * self.checkpoints.progress_values()
    }

    /// Tells apart the nodes of one cell; less than [`phases`](Self::phases).
    #[inline]
    pub fn phase(&self, node: Node) -> usize {
        node.progress as usize * self.steps.len() + node.state as usize
    }

    #[inline]
    pub fn node(&self, cell: Cell, phase: usize) -> Node {
        let states = self.steps.len();
        Node { cell, state: (phase % states) as u32, progress: (phase / states) as u32 }
    }

    /// Memory held before any engine starts.
    pub fn bytes(&self) -> u128 {
        self.grid.bytes() + self.metric.as_ref().map_or(0, Metric::bytes)
    }
}
