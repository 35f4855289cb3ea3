//! Rules compiled against one grid. Every rule is written here once; engines ask the plan.

mod checkpoints;
mod conflicts;
mod costs;
mod heights;
mod places;
mod straight;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use checkpoints::Checkpoints;
pub(crate) use heights::Heights;
pub(crate) use places::Places;

use crate::{Best, Cell, Grid, Limits, Offset, Piece, Place, Result, Rules};

/// All that the rest of a route depends on. Routes and paths of nodes correspond one to one, since
/// a state has each offset at most once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Node {
    pub cell: Cell,
    pub state: u32,
    /// See [`Checkpoints`].
    pub progress: u32,
}

/// A move of the piece, with everything that it needs open gathered together.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub by: Offset,
    pub to: u32,
    /// Relative to where the head was: the landing cell, the new body and the clearance.
    pub needs: Vec<Offset>,
    /// Its position in [`Plan::offsets`].
    pub offset_index: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub grid: Grid,
    pub piece: Piece,
    /// For each state, in `list` order. Moves too long for the grid are left out.
    pub steps: Vec<Vec<Step>>,
    /// The distinct offsets of `steps`.
    pub offsets: Vec<Offset>,
    pub starts: Places,
    pub goals: Places,
    pub ends_at_dead_ends: bool,
    pub stop_at_goal: bool,
    pub heights: Option<Heights>,
    pub checkpoints: Checkpoints,
    pub best: Option<Best>,
    /// Row-major, each below 2⁶³ so that two can be added.
    pub costs: Option<Arc<Vec<u64>>>,
    pub limits: Limits,
}

impl Plan {
    pub fn new(grid: &Grid, rules: &Rules, limits: Limits) -> Result<Self> {
        conflicts::check(grid, rules)?;
        let roams = rules.slope.is_some() || rules.best.is_some();
        let piece =
            rules.piece.clone().unwrap_or_else(if roams { Piece::four } else { Piece::right_down });
        let mut steps = compile_steps(&piece, grid);
        let offsets = index_offsets(&mut steps);
        let costs = match rules.best {
            Some(Best::Cheapest) => {
                Some(Arc::new(costs::whole_costs(grid, rules.cost_scale, &limits)?))
            }
            _ => None,
        };
        Ok(Self {
            grid: grid.clone(),
            steps,
            offsets,
            starts: Places::starts(grid, &rules.starts, &piece, &limits)?,
            goals: Places::goals(grid, &rules.goals, &limits)?,
            ends_at_dead_ends: rules.goals.contains(&Place::DeadEnds),
            stop_at_goal: rules.stop_at_goal,
            heights: rules.slope.map(|slope| Heights { slope, max_change: rules.max_change }),
            checkpoints: Checkpoints::new(grid, rules)?,
            best: rules.best,
            costs,
            piece,
            limits,
        })
    }

    /// Whether the piece, in its first state, has room with its head on `cell`.
    pub fn fits_at_start(&self, cell: Cell) -> bool {
        let body = self.piece.states()[self.piece.start()].body();
        self.grid.is_open(cell) && body.iter().all(|&part| self.grid.is_open(cell.shifted(part)))
    }

    /// The node of a route that begins on `cell`, if one may.
    #[inline]
    pub fn start_at(&self, cell: Cell) -> Option<Node> {
        if !(self.starts.contains(cell) && self.fits_at_start(cell)) {
            return None;
        }
        Some(Node {
            cell,
            state: self.piece.start() as u32,
            progress: self.checkpoints.arrive(0, cell)?,
        })
    }

    /// In `list` order.
    pub fn start_nodes(&self) -> impl Iterator<Item = Node> {
        self.starts.open_cells(&self.grid).filter_map(|cell| self.start_at(cell))
    }

    /// Whether walls and heights allow `step` from `cell`.
    #[inline]
    pub fn allows(&self, cell: Cell, step: &Step) -> bool {
        step.needs.iter().all(|&need| self.grid.is_open(cell.shifted(need)))
            && self
                .heights
                .as_ref()
                .is_none_or(|rule| rule.allows(&self.grid, cell, cell.shifted(step.by)))
    }

    /// Whether a route may end on `cell` in `state`, checkpoints aside.
    #[inline]
    pub fn is_goal(&self, cell: Cell, state: u32) -> bool {
        let is_dead_end = || !self.steps[state as usize].iter().any(|step| self.allows(cell, step));
        (self.goals.contains(cell) || (self.ends_at_dead_ends && is_dead_end()))
            && self.piece.states()[state as usize].may_finish()
    }

    #[inline]
    pub fn may_end(&self, node: Node) -> bool {
        self.is_goal(node.cell, node.state) && self.checkpoints.satisfied(node.progress)
    }

    /// Calls `visit` with each move out of `node`, in `list` order. The best-route rule is not applied.
    #[inline]
    pub fn for_each_move(&self, node: Node, mut visit: impl FnMut(&Step, Node)) {
        if self.stop_at_goal && self.may_end(node) {
            return;
        }
        for step in &self.steps[node.state as usize] {
            let cell = node.cell.shifted(step.by);
            if self.allows(node.cell, step)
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
        match phase {
            0 => Node { cell, state: 0, progress: 0 },
            _ => Node {
                cell,
                state: (phase % self.steps.len()) as u32,
                progress: (phase / self.steps.len()) as u32,
            },
        }
    }

    /// Memory held before any engine starts.
    pub fn bytes(&self) -> u128 {
        self.grid.bytes() + self.costs.as_ref().map_or(0, |costs| costs.len() as u128 * 8)
    }
}

fn compile_steps(piece: &Piece, grid: &Grid) -> Vec<Vec<Step>> {
    let states = piece.states();
    let numbers: HashMap<&str, usize> = states.iter().map(|state| state.name()).zip(0..).collect();
    let fits = |&(down, right): &Offset| {
        grid.contains(Cell::new(down.unsigned_abs() as usize, right.unsigned_abs() as usize))
    };
    let mut steps = vec![Vec::new(); states.len()];
    for (number, state) in states.iter().enumerate() {
        for next in state.moves() {
            let to = next.next_state().map_or(number, |name| numbers[name]);
            let by = next.offset();
            let mut needs = next.needs(states[to].body());
            needs.insert(0, by);
            if needs.iter().all(fits) {
                steps[number].push(Step { by, to: to as u32, needs, offset_index: 0 });
            }
        }
        steps[number].sort_by_key(|step| step.by);
    }
    steps
}

/// The distinct offsets, to which each step is made to point.
fn index_offsets(steps: &mut [Vec<Step>]) -> Vec<Offset> {
    let mut offsets: Vec<Offset> = steps.iter().flatten().map(|step| step.by).collect();
    offsets.sort_unstable();
    offsets.dedup();
    for step in steps.iter_mut().flatten() {
        step.offset_index = offsets.partition_point(|&offset| offset < step.by);
    }
    offsets
}
