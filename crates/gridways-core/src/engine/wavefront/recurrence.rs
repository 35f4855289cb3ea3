//! A piece as sums over earlier layers.

use std::collections::BTreeMap;

use super::slant::Slant;
use crate::Offset;
use crate::plan::Step;

/// The most terms that the kernel adds in one go.
pub(super) const MAX_TERMS: usize = 4;

/// The counts of `state`, `back` layers earlier and `above` rows higher.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub state: usize,
    pub back: usize,
    pub above: isize,
}

/// Sets a state's counts to a sum of terms, or to 0 where the moves have no room.
pub(super) struct Sum {
    pub state: usize,
    pub terms: Vec<Term>,
    /// A position in [`Recurrence::rooms`].
    pub room: usize,
    /// Whether it adds its one term to an earlier sum for the same state.
    pub continues: bool,
}

pub(super) struct Recurrence {
    pub sums: Vec<Sum>,
    /// The distinct sets of cells that a move needs open, relative to where it lands.
    pub rooms: Vec<Vec<Offset>>,
    /// How many layers are in use at once.
    pub layers: usize,
    /// How many rows above its own a band reads.
    pub rows_above: usize,
    pub rows_below: usize,
    pub states: usize,
}

impl Recurrence {
    pub fn new(steps: &[Vec<Step>], slant: &Slant) -> Self {
        let mut arrivals = vec![BTreeMap::<Vec<Offset>, Vec<Term>>::new(); steps.len()];
        let mut found = Self {
            sums: Vec::new(),
            rooms: vec![vec![(0, 0)]],
            layers: 1,
            rows_above: 0,
            rows_below: 0,
            states: steps.len(),
        };
        for (state, steps) in steps.iter().enumerate() {
            for step in steps {
                let mut room: Vec<Offset> = step
                    .needs
                    .iter()
                    .map(|need| (need.0 - step.by.0, need.1 - step.by.1))
                    .collect();
                room.sort_unstable();
                let (back, above) = slant.of_move(step.by);
                debug_assert!(back >= 1);
                let term = Term { state, back: back as usize, above: above as isize };
                found.layers = found.layers.max(term.back + 1);
                found.rows_above = found.rows_above.max(above.max(0) as usize);
                found.rows_below = found.rows_below.max((-above).max(0) as usize);
                arrivals[step.to as usize].entry(room).or_default().push(term);
            }
        }
        for (state, by_room) in arrivals.into_iter().enumerate() {
            let mut groups: Vec<(usize, Vec<Term>)> =
                by_room.into_iter().map(|(room, terms)| (found.number(room), terms)).collect();
            groups.sort_by_key(|(_, terms)| terms.len());
            let (room, mut terms) = groups.pop().unwrap_or_default();
            groups.push((room, terms.split_off(terms.len().min(MAX_TERMS))));
            found.sums.push(Sum { state, terms, room, continues: false });
            for (room, terms) in groups {
                let single = |term| Sum { state, terms: vec![term], room, continues: true };
                found.sums.extend(terms.into_iter().map(single));
            }
        }
        found
    }

    /// The most that a count can be after `steps` more layers, as a multiple of the largest now.
    pub fn growth(&self, steps: usize) -> u64 {
        let mut bounds = vec![vec![1u64; self.states]; self.layers];
        for _ in 0..steps {
            let mut next = vec![0u64; self.states];
            for sum in &self.sums {
                let terms =
                    sum.terms.iter().map(|term| bounds[bounds.len() - term.back][term.state]);
                next[sum.state] = terms.fold(next[sum.state], u64::saturating_add);
            }
            bounds.push(next);
        }
        bounds.into_iter().flatten().max().unwrap_or(1)
    }

    fn number(&mut self, room: Vec<Offset>) -> usize {
        self.rooms.iter().position(|known| *known == room).unwrap_or_else(|| {
            self.rooms.push(room);
            self.rooms.len() - 1
        })
    }
}
