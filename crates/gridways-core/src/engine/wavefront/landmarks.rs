//! The cells where a pass has more to do than add: starts, goals and checkpoints.

use std::ops::Range;

use super::slant::Slant;
use crate::plan::{Declined, Lattice, Places};

#[derive(Clone, Copy)]
pub(super) struct Landmark {
    pub layer: usize,
    /// Mirrored.
    pub row: usize,
    pub is_start: bool,
    pub is_goal: bool,
    pub checkpoint: Option<usize>,
}

/// A landmark is handled by itself, so beyond these there may be only a few for each row and column.
const FEW: u64 = 512;
const FEW_A_LINE: u64 = 2;
pub(super) const BYTES: u128 = 64;

/// Which ends are few enough to be landmarks. The others are [crowds](super::crowds).
#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub starts: bool,
    pub goals: bool,
}

impl Listed {
    pub fn new(lattice: Lattice) -> Self {
        let grid = &lattice.grid;
        let are_few = |places: &Places| {
            let count = places.len(grid);
            count <= FEW + FEW_A_LINE * (grid.rows() + grid.cols()) as u64
                && lattice.limits.fits(2 * BYTES * u128::from(count))
        };
        Self {
            starts: are_few(&lattice.starts),
            goals: !lattice.ends_at_dead_ends && are_few(&lattice.goals),
        }
    }

    /// From the least `position` of a start to the greatest of a goal, where a crowd may be anywhere
    /// below `end`.
    pub fn span(
        self,
        landmarks: &[Landmark],
        position: fn(&Landmark) -> usize,
        end: usize,
    ) -> Result<Range<usize>, Declined> {
        let starts = landmarks.iter().filter(|landmark| landmark.is_start).map(position);
        let goals = landmarks.iter().filter(|landmark| landmark.is_goal).map(position);
        let first = if self.starts { starts.min() } else { Some(0) };
        let last = if self.goals { goals.max() } else { Some(end - 1) };
        let span = first.zip(last).map(|(first, last)| first..last + 1);
        span.filter(|span| !span.is_empty()).ok_or("no goal follows a start")
    }
}

/// In order of layer.
pub(super) fn find(lattice: Lattice, slant: &Slant, listed: Listed) -> Vec<Landmark> {
    let ends = [(listed.starts, &lattice.starts), (listed.goals, &lattice.goals)];
    let ends = ends
        .into_iter()
        .filter(|&(is_listed, _)| is_listed)
        .flat_map(|(_, places)| places.cells(&lattice.grid));
    let cells = ends.chain(lattice.checkpoints.cells.iter().copied());
    let landmark = |cell| Landmark {
        layer: slant.layer(cell),
        row: slant.row(cell.row),
        is_start: listed.starts && lattice.may_start(cell),
        is_goal: listed.goals && lattice.goals.contains(cell),
        checkpoint: lattice.checkpoints.number_of(cell),
    };
    let mut landmarks: Vec<Landmark> =
        cells.filter(|&cell| lattice.grid.is_open(cell)).map(landmark).collect();
    landmarks.sort_unstable_by_key(|landmark| (landmark.layer, landmark.row));
    landmarks.dedup_by_key(|landmark| (landmark.layer, landmark.row));
    landmarks
}
