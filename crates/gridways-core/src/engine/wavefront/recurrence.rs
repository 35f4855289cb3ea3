//! A piece as sums over earlier layers.

use std::collections::BTreeMap;

use super::crowds::Crowd;
use super::masks::Mask;
use super::slant::Slant;
use crate::Offset;
use crate::plan::Step;

/// The most terms that the kernel adds in one go.
pub(super) const MAX_TERMS: usize = 4;

/// The counts of `state`, `back` layers earlier and `above` rows higher. Only a state whose sum
/// comes first can be read in the same layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Term {
    pub state: usize,
    pub back: usize,
    pub above: isize,
}

/// Sets a state's counts to a sum of terms, or to 0 where the moves have no room.
pub(super) struct Sum {
    pub state: usize,
    pub terms: Vec<Term>,
    /// A position in [`Recurrence::masks`].
    pub room: usize,
    /// Whether it adds its one term to an earlier sum for the same state.
    pub continues: bool,
}

pub(super) struct Recurrence {
    pub sums: Vec<Sum>,
    pub before_landmarks: Vec<Crowd>,
    pub after_landmarks: Vec<Crowd>,
    /// The distinct ones that sums and crowds use.
    pub masks: Vec<Mask>,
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
            before_landmarks: Vec::new(),
            after_landmarks: Vec::new(),
            masks: vec![Mask::Room(vec![(0, 0)])],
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
                room.dedup();
                let (back, above) = slant.of_move(step.by);
                debug_assert!(back >= 1);
                let term = Term { state, back: back as usize, above: above as isize };
                found.layers = found.layers.max(term.back + 1);
                found.rows_above = found.rows_above.max(above.max(0) as usize);
                found.rows_below = found.rows_below.max((-above).max(0) as usize);
                arrivals[step.to as usize].entry(room).or_default().push(term);
            }
        }
        let mut arrivals: Vec<_> = arrivals.into_iter().enumerate().collect();
        arrivals.sort_by_key(|(_, by_room)| by_room.values().map(Vec::len).sum::<usize>());
        // The states whose counts are a single sum, which a longer sum may take whole.
        let mut parts: Vec<Sum> = Vec::new();
        for (state, by_room) in arrivals {
            let (is_single, known) = (by_room.len() == 1, parts.len());
            let mut groups = Vec::new();
            for (room, terms) in by_room {
                let room = found.number(Mask::Room(room));
                let fitting = parts[..known].iter().rev().filter(|part| part.room == room);
                groups.push((room, fitting.fold(terms.clone(), shortened)));
                if is_single && terms.len() > 1 {
                    parts.push(Sum { state, terms, room, continues: false });
                }
            }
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
                let bound =
                    |term: &Term| bounds.get(bounds.len() - term.back).unwrap_or(&next)[term.state];
                next[sum.state] =
                    sum.terms.iter().map(bound).fold(next[sum.state], u64::saturating_add);
            }
            bounds.push(next);
        }
        bounds.into_iter().flatten().max().unwrap_or(1)
    }

    pub fn number(&mut self, mask: Mask) -> usize {
        self.masks.iter().position(|known| *known == mask).unwrap_or_else(|| {
            self.masks.push(mask);
            self.masks.len() - 1
        })
    }
}

/// `terms`, with one term for those of `part` if it has them all.
fn shortened(terms: Vec<Term>, part: &Sum) -> Vec<Term> {
    let mut rest = terms.clone();
    for term in &part.terms {
        let Some(position) = rest.iter().position(|other| other == term) else { return terms };
        rest.remove(position);
    }
    rest.push(Term { state: part.state, back: 0, above: 0 });
    rest
}
