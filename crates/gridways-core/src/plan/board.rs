//! What every engine implements: a piece among walls, from starts to goals.

use super::places::Places;
use super::steps::{self, Step};
use crate::{Cell, Grid, Limits, Offset, Result, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub grid: Grid,
    /// For each state, in `list` order. Moves too long for the grid are left out.
    pub steps: Vec<Vec<Step>>,
    /// The distinct offsets of `steps`.
    pub offsets: Vec<Offset>,
    pub first_state: u32,
    /// What must be open around a start.
    pub(super) first_body: Vec<Offset>,
    /// For each state.
    pub may_finish: Vec<bool>,
    pub starts: Places,
    pub goals: Places,
    pub(super) stop_at_goal: bool,
    pub limits: Limits,
}

impl Board {
    pub(super) fn new(grid: &Grid, rules: &Rules, limits: Limits) -> Result<Self> {
        let piece = rules.piece_or_default();
        let mut steps = steps::compile(&piece, grid);
        let first_body = piece.states()[piece.start()].body().to_vec();
        Ok(Self {
            grid: grid.clone(),
            offsets: steps::index_offsets(&mut steps),
            steps,
            first_state: piece.start() as u32,
            may_finish: piece.states().iter().map(|state| state.may_finish()).collect(),
            starts: Places::starts(grid, &rules.starts, &first_body, &limits)?,
            goals: Places::goals(grid, &rules.goals, &limits)?,
            first_body,
            stop_at_goal: rules.stop_at_goal,
            limits,
        })
    }

    /// Whether `cell` is a start on which the piece has room.
    #[inline]
    pub fn may_start(&self, cell: Cell) -> bool {
        let is_open = |&part| self.grid.is_open(cell.shifted(part));
        self.starts.contains(cell) && self.first_body.iter().chain([&(0, 0)]).all(is_open)
    }

    /// In `list` order.
    pub fn start_cells(&self) -> impl Iterator<Item = Cell> {
        self.starts.cells(&self.grid).filter(|&cell| self.may_start(cell))
    }

    /// The start and the goal, if there is one of each.
    pub fn only_ends(&self) -> Option<(Cell, Cell)> {
        self.starts.only(&self.grid).zip(self.goals.only(&self.grid))
    }

    #[inline]
    pub fn has_room(&self, cell: Cell, step: &Step) -> bool {
        step.needs.iter().all(|&need| self.grid.is_open(cell.shifted(need)))
    }

    /// Whether a route must go no further from a place, given whether it may end there.
    #[inline]
    pub fn stops_where(&self, may_end: impl FnOnce() -> bool) -> bool {
        self.stop_at_goal && may_end()
    }
}
