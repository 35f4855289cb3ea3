//! The cells where a pass has more to do than add: starts, goals and checkpoints.

use std::ops::Range;

use super::slant::Slant;
use crate::plan::Lattice;

#[derive(Clone, Copy)]
pub(super) struct Landmark {
    pub layer: usize,
    /// Mirrored.
    pub row: usize,
    pub is_start: bool,
    pub is_goal: bool,
    pub checkpoint: Option<usize>,
}

/// In order of layer.
pub(super) fn find(lattice: Lattice, slant: &Slant) -> Vec<Landmark> {
    let ends = lattice.starts.cells(&lattice.grid).chain(lattice.goals.cells(&lattice.grid));
    let cells = ends.chain(lattice.checkpoints.cells.iter().copied());
    let landmark = |cell| Landmark {
        layer: slant.layer(cell),
        row: slant.row(cell.row),
        is_start: lattice.may_start(cell),
        is_goal: lattice.goals.contains(cell),
        checkpoint: lattice.checkpoints.number_of(cell),
    };
    let mut landmarks: Vec<Landmark> =
        cells.filter(|&cell| lattice.grid.is_open(cell)).map(landmark).collect();
    landmarks.sort_unstable_by_key(|landmark| (landmark.layer, landmark.row));
    landmarks.dedup_by_key(|landmark| (landmark.layer, landmark.row));
    landmarks
}

/// From the least `position` of a start to the greatest of a goal; `None` if nothing lies between.
pub(super) fn span(
    landmarks: &[Landmark],
    position: fn(&Landmark) -> usize,
) -> Option<Range<usize>> {
    let first = landmarks.iter().filter(|landmark| landmark.is_start).map(position).min()?;
    let last = landmarks.iter().filter(|landmark| landmark.is_goal).map(position).max()?;
    (first <= last).then_some(first..last + 1)
}
