//! The search for least distances where a node is just a cell, in flat tables.
//!
//! It runs on numbers that fit a register, whatever the costs are. [`values`] gives them as they
//! are, and [`tracing`] finds from them which moves lie on best routes. A score that adds up a toll
//! for each cell is a distance too.

mod buckets;
mod frontier;
mod meeting;
mod tariff;
#[cfg(test)]
mod tests;
mod tracing;
mod values;

use fearless_simd::Level;
use frontier::Frontier;
use tariff::{Key, Tariff};
pub(crate) use tracing::BestMoves;

use super::{Tuning, exits};
use crate::plan::{Declined, Metric, Objective, Plan, Terrain, Tolls, require};
use crate::{Direction, Result};

pub(crate) const BOTH_WAYS: [Direction; 2] = [Direction::Forward, Direction::Backward];

/// Past this, a byte for every cell costs too much beside a map that was never read cell by cell.
const MOST_IMPLIED_CELLS: u64 = 1 << 26;
/// The moves out, in and on best routes, some bits, and a distance from each end.
const CELL_BYTES: u128 = 4 + 2 * size_of::<f64>() as u128;
/// A start or a goal, in a list and in a bucket that may have doubled.
const SOURCE_BYTES: u128 = 36;

pub(crate) struct Search<'a> {
    terrain: Terrain<'a>,
    metric: Metric,
    /// If the distance stands for a score.
    tolls: Option<Tolls>,
    level: Level,
    threads: usize,
}

/// For each cell, a bit for each legal move.
struct Moves {
    out: Vec<u8>,
    into: Vec<u8>,
}

impl<'a> Search<'a> {
    /// For a query that searches in `directions`, unless the plan needs the general search.
    pub fn new(plan: &'a Plan, tuning: Tuning, directions: &[Direction]) -> Option<Self> {
        let search = Self::checked(plan, tuning, directions);
        match &search {
            Ok(_) => plan.limits.narrate(format_args!("search: by cell, in buckets of distance")),
            Err(reason) => plan.limits.narrate(format_args!("not the search by cell: {reason}")),
        }
        search.ok()
    }

    fn checked(
        plan: &'a Plan,
        tuning: Tuning,
        directions: &[Direction],
    ) -> std::result::Result<Self, Declined> {
        let (terrain, objective) = plan.terrain()?;
        let (grid, area) = (&plan.grid, plan.grid.area());
        let is_stored = grid.bytes() * u128::from(u8::BITS) >= area.into();
        require(area <= MOST_IMPLIED_CELLS || is_stored, "the map is large and mostly open")?;
        let sources = directions.iter().map(|direction| match direction {
            Direction::Forward => plan.starts.len(grid),
            Direction::Backward => plan.goals.len(grid),
        });
        let bytes = u128::from(area) * CELL_BYTES + u128::from(sources.sum::<u64>()) * SOURCE_BYTES;
        let fits = |more| {
            require(plan.limits.fits(plan.bytes() + bytes + more), "its tables would not fit")
        };
        let (tolls, metric) = match objective.ok_or("there is no best-route rule")? {
            Objective::Distance(metric) => fits(0).map(|()| (None, metric.clone()))?,
            Objective::Scores(scores) => {
                let [score] = &scores[..] else { return Err("there are several scores") };
                fits(u128::from(area) * size_of::<u32>() as u128)?;
                Tolls::new(score, &terrain).map(|(tolls, metric)| (Some(tolls), metric))?
            }
        };
        Ok(Self { terrain, metric, tolls, level: tuning.level, threads: tuning.threads_for(plan) })
    }

    fn moves(&self) -> Result<Moves> {
        let out = exits::find(self.terrain, self.level)?;
        Ok(Moves { into: exits::entries(self.terrain, &out, self.level)?, out })
    }

    /// The cells that a search in `direction` sets out from.
    fn sources(&self, moves: &Moves, direction: Direction) -> Vec<u32> {
        let (terrain, grid) = (self.terrain, &self.terrain.grid);
        let position = |cell| grid.index(cell) as u32;
        if direction == Direction::Forward {
            return terrain.start_cells().map(position).collect();
        }
        let mut ends: Vec<u32> = terrain.goals.open_cells(grid).map(position).collect();
        if terrain.ends_at_dead_ends {
            let stuck = (0..moves.out.len()).filter(|&cell| moves.out[cell] == 0);
            let stuck = stuck.map(|cell| grid.cell_at(cell)).filter(|&cell| grid.is_open(cell));
            ends.extend(stuck.filter(|&cell| !terrain.goals.contains(cell)).map(position));
        }
        ends
    }

    fn frontier<'b, K: Key>(
        &self,
        moves: &'b Moves,
        tariff: &'b Tariff<'b, K>,
        direction: Direction,
    ) -> Frontier<'b, K> {
        let strides = exits::strides(self.terrain);
        let (links, strides) = match direction {
            Direction::Forward => (&moves.out, strides),
            Direction::Backward => (&moves.into, strides.map(usize::wrapping_neg)),
        };
        Frontier::new(links, strides, tariff, &self.sources(moves, direction), self.level)
    }
}
