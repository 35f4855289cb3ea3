//! Starts and goals too many to be landmarks, handled a layer at a time through masks.

use super::masks::Mask;
use super::recurrence::Recurrence;
use crate::plan::Lattice;

/// What befalls the counts of `state` wherever a mask is set.
#[derive(Clone, Copy)]
pub(super) struct Crowd {
    pub action: Action,
    pub state: usize,
    /// A position in [`Recurrence::masks`].
    pub mask: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    AddOne,
    /// Adds them to their rows' totals.
    Collect,
    Clear,
}

impl Recurrence {
    pub fn add_starts(&mut self, lattice: Lattice) {
        let (state, mask) = (lattice.first_state as usize, self.number(Mask::Starts));
        self.before_landmarks.push(Crowd { action: Action::AddOne, state, mask });
    }

    pub fn add_goals(&mut self, lattice: Lattice) {
        self.after_landmarks = self.at_goals(lattice, &[Action::Collect, Action::Clear]);
    }

    /// For reversed moves, whose counts are of the routes onward.
    pub fn start_at_goals(&mut self, lattice: Lattice) {
        self.before_landmarks = self.at_goals(lattice, &[Action::Clear, Action::AddOne]);
    }

    /// How many states have their counts collected.
    pub fn collected(&self) -> usize {
        self.after_landmarks.iter().filter(|crowd| crowd.action == Action::Collect).count()
    }

    /// `actions` for each state that may finish; but `Clear` only if routes stop at goals.
    fn at_goals(&mut self, lattice: Lattice, actions: &[Action]) -> Vec<Crowd> {
        let is_needed =
            |action: &&Action| **action != Action::Clear || lattice.stops_where(|| true);
        let mut crowds = Vec::new();
        for state in (0..self.states).filter(|&state| lattice.may_finish[state]) {
            let mask = self
                .number(Mask::Goals { dead_ends_of: lattice.ends_at_dead_ends.then_some(state) });
            crowds.extend(actions.iter().filter(is_needed).map(|&action| Crowd {
                action,
                state,
                mask,
            }));
        }
        crowds
    }
}
