//! Rules that forbid single moves.

use std::fmt::Debug;

use super::board::Board;
use super::formulas::Clause;
use super::steps::Hop;
use super::totals::{Running, Totals};
use crate::wording::Message;
use crate::{Cell, Offset, Result};

/// Given the first of a run of cells in one row, clears `bit` in the byte of each from which its move
/// is refused. Both cells of each move are on the grid, and open wherever `bit` is set.
pub(crate) type Sieve<'a> = Box<dyn FnMut(Cell, u8, &mut [u8]) -> Result<()> + Send + 'a>;

/// A test of each move for which the piece has room.
pub(crate) trait Guard: Debug + Send + Sync {
    fn allows(&self, hop: Hop, totals: Running) -> Result<bool>;

    /// Whether a slide may take the one step of `hop` on its way.
    fn lets_pass(&self, _hop: Hop) -> bool {
        true
    }

    /// Tests the move `by` after `previous` a run of cells at a time. It must not [read totals](Self::reads_totals).
    fn sieve(&self, by: Offset, previous: Option<Offset>, _board: &Board) -> Sieve<'_> {
        Box::new(move |first, bit, exits| sift_singly(self, (first, by, previous), bit, exits))
    }

    /// Whether no route can come back to a cell.
    fn rules_out_loops(&self) -> bool {
        false
    }

    fn reads_totals(&self) -> bool {
        false
    }

    /// Its condition, if that names totals and nothing else.
    fn on_totals_alone(&self) -> Option<&Clause> {
        None
    }

    /// If it reads totals: itself for the moves that bring the plan's only one to `value`, which reads none.
    fn at_total(&self, _value: i64) -> Option<Box<dyn Guard>> {
        None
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
    (first, by, previous): (Cell, Offset, Option<Offset>),
    bit: u8,
    exits: &mut [u8],
) -> Result<()> {
    let none = Totals::default();
    for (col, exit) in (first.col..).zip(exits).filter(|(_, exit)| **exit & bit != 0) {
        let from = Cell::new(first.row, col);
        if !guard.allows(Hop { from, to: from.shifted(by), previous }, none.running(0))? {
            *exit &= !bit;
        }
    }
    Ok(())
}
