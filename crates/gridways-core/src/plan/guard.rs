//! Rules that forbid single moves.

use std::fmt::Debug;

use super::steps::{Hop, Step};
use super::totals::{Running, Totals};
use crate::wording::Message;
use crate::{Cell, Result};

/// A test of each move for which the piece has room.
pub(crate) trait Guard: Debug + Send + Sync {
    fn allows(&self, hop: Hop, totals: Running) -> Result<bool>;

    /// Whether a slide may take the one step of `hop` on its way.
    fn lets_pass(&self, _hop: Hop) -> bool {
        true
    }

    /// Tests `step` from a run of cells in one row, from `first` on, and clears `bit` where it is
    /// refused. Where `bit` is clear already, the move may lack room. For plans that remember nothing.
    fn sift(&self, first: Cell, step: &Step, bit: u8, exits: &mut [u8]) -> Result<()> {
        sift_singly(self, first, step, bit, exits)
    }

    /// Whether no route can come back to a cell.
    fn rules_out_loops(&self) -> bool {
        false
    }

    fn reads_totals(&self) -> bool {
        false
    }

    /// What to call it when it is why there is no route.
    fn name(&self) -> Message;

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
) -> Result<()> {
    let none = Totals::default();
    for (col, exit) in (first.col..).zip(exits).filter(|(_, exit)| **exit & bit != 0) {
        let from = Cell::new(first.row, col);
        if !guard
            .allows(Hop { from, to: from.shifted(step.by), previous: None }, none.running(0))?
        {
            *exit &= !bit;
        }
    }
    Ok(())
}
