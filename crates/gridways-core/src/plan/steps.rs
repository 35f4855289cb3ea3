//! A piece's moves, compiled for one grid.

use std::collections::HashMap;

use crate::{Cell, Grid, Offset, Piece};

/// A move of the piece, with everything that it needs open gathered together.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub by: Offset,
    pub to: u32,
    /// Relative to where the head was: the landing cell, the new body and the clearance.
    pub needs: Vec<Offset>,
    /// Its position in the board's offsets.
    pub offset_index: usize,
}

pub(super) fn compile(piece: &Piece, grid: &Grid) -> Vec<Vec<Step>> {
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
pub(super) fn index_offsets(steps: &mut [Vec<Step>]) -> Vec<Offset> {
    let mut offsets: Vec<Offset> = steps.iter().flatten().map(|step| step.by).collect();
    offsets.sort_unstable();
    offsets.dedup();
    for step in steps.iter_mut().flatten() {
        step.offset_index = offsets.partition_point(|&offset| offset < step.by);
    }
    offsets
}
