//! The rectangle from which some cells can be reached, for a piece that never turns back along an axis.

use super::{Board, Plan};
use crate::{Cell, Offset};

/// Past this many goals, finding their rectangle could cost more than it saves.
const MOST_GOALS: u64 = 1 << 20;

/// Both corners are inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    first: Cell,
    last: Cell,
}

impl Region {
    pub const ALL: Self = Self { first: Cell::new(0, 0), last: Cell::new(usize::MAX, usize::MAX) };

    /// Holds every cell from which moves lead to one of `targets`.
    pub fn leading_to(board: &Board, targets: impl IntoIterator<Item = Cell>) -> Self {
        let hull = targets.into_iter().fold(
            Self { first: Self::ALL.last, last: Self::ALL.first },
            |hull, cell| Self {
                first: Cell::new(hull.first.row.min(cell.row), hull.first.col.min(cell.col)),
                last: Cell::new(hull.last.row.max(cell.row), hull.last.col.max(cell.col)),
            },
        );
        let goes = |way: fn(&Offset) -> bool, otherwise: usize, edge: usize| {
            if board.offsets.iter().any(way) { edge } else { otherwise }
        };
        Self {
            first: Cell::new(
                goes(|by| by.0 > 0, hull.first.row, 0),
                goes(|by| by.1 > 0, hull.first.col, 0),
            ),
            last: Cell::new(
                goes(|by| by.0 < 0, hull.last.row, usize::MAX),
                goes(|by| by.1 < 0, hull.last.col, usize::MAX),
            ),
        }
    }

    /// Holds every route.
    pub fn of_routes(plan: &Plan) -> Self {
        match plan.ends_at_dead_ends || plan.goals.len(&plan.grid) > MOST_GOALS {
            true => Self::ALL,
            false => Self::leading_to(plan, plan.goals.cells(&plan.grid)),
        }
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.col..=self.last.col).contains(&cell.col)
    }

    /// How many cells of `board` it holds.
    pub fn area(self, board: &Board) -> u64 {
        let length = |first: usize, last: usize, side: usize| {
            (last.min(side - 1) + 1).saturating_sub(first) as u64
        };
        length(self.first.row, self.last.row, board.grid.rows())
            * length(self.first.col, self.last.col, board.grid.cols())
    }
}
