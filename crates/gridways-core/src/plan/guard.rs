//! Rules that forbid single moves.

use std::fmt::Debug;

use super::Step;
use crate::Cell;
use crate::wording::Message;

/// One move, made from one cell. Both of its cells are open.
#[derive(Clone, Copy)]
pub(crate) struct Hop {
    pub from: Cell,
    pub to: Cell,
}

impl Hop {
    #[inline]
    pub fn new(from: Cell, step: &Step) -> Self {
        Self { from, to: from.shifted(step.by) }
    }
}

/// A test of each move for which the piece has room.
pub(crate) trait Guard: Debug + Send + Sync {
    fn allows(&self, hop: Hop) -> bool;

    /// Tests `step` from a run of cells in one row, from `first` on, and clears `bit` where it is
    /// refused. Where `bit` is clear already, the move may lack room.
    fn sift(&self, first: Cell, step: &Step, bit: u8, exits: &mut [u8]) {
        sift_singly(self, first, step, bit, exits);
    }

    /// Whether no route can come back to a cell.
    fn rules_out_loops(&self) -> bool {
        false
    }

    /// The rule, as a sentence.
    fn statement(&self) -> Message;

    /// What a move needs, in a recurrence that calls its two cells `from` and `to`.
    fn condition(&self, from: &str, to: &str) -> String;

    /// Why `hop` is refused.
    fn refusal(&self, hop: Hop) -> Message;
}

pub(super) fn sift_singly(
    guard: &(impl Guard + ?Sized),
    first: Cell,
    step: &Step,
    bit: u8,
    exits: &mut [u8],
) {
    for (col, exit) in (first.col..).zip(exits) {
        if *exit & bit != 0 && !guard.allows(Hop::new(Cell::new(first.row, col), step)) {
            *exit &= !bit;
        }
    }
}
