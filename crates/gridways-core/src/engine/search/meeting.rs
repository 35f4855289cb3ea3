//! The moves of best routes, by a search from each end.
//!
//! A best route either ends among the cells that the forward search has left, or has a first cell
//! that it has yet to leave. Once the two searches' radii add up to more than the best distance, the
//! backward search has left the rest of that route. So every best route is found by following, from
//! such a cell in both directions, the moves that account for the distances.

use super::tariff::{Key, Tariff};
use super::{Frontier, Moves, Search, exits};
use crate::threads::run_jobs;
use crate::{Direction, Result};

/// The searches compare notes whenever each has left this part of the map.
const ROUNDS: usize = 48;
/// Keeps the time between two reports short.
const MOST_CELLS_A_ROUND: usize = 1 << 20;

/// Holds every cell and move of every best route.
pub(crate) struct BestMoves {
    /// For each cell, a bit for each move.
    exits: Vec<u8>,
    /// A bit for each cell.
    cells: Vec<u64>,
    /// Otherwise it may also hold routes that are worse by less than the search can tell.
    pub is_exact: bool,
}

impl BestMoves {
    #[inline]
    pub fn has_move(&self, from: usize, bit: usize) -> bool {
        self.exits[from] >> bit & 1 == 1
    }

    #[inline]
    pub fn has_cell(&self, cell: usize) -> bool {
        self.cells[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub fn bytes(&self) -> u128 {
        (self.exits.len() + size_of_val(&self.cells[..])) as u128
    }
}

impl Search<'_> {
    /// The costs must be whole.
    pub fn best_moves(&self) -> Result<BestMoves> {
        let moves = self.moves()?;
        let in_wholes = self.whole_tariff().map(|tariff| self.meet(&moves, &tariff)).transpose()?;
        match in_wholes.flatten() {
            Some(found) => Ok(found),
            None => Ok(self.meet(&moves, &self.rough_tariff())?.expect("floats have no greatest")),
        }
    }

    /// `None` if the best distance may be past [`Key::GREATEST`].
    fn meet<K: Key>(&self, moves: &Moves, tariff: &Tariff<K>) -> Result<Option<BestMoves>> {
        let (area, ends) = (moves.out.len(), self.sources(moves, Direction::Backward));
        let mut sides = [Direction::Forward, Direction::Backward]
            .map(|direction| self.frontier(moves, tariff, direction));
        let round = (area / ROUNDS).min(MOST_CELLS_A_ROUND).max(ends.len());
        let mut done = 0;
        loop {
            self.terrain.limits.report(done as u64, area as u64)?;
            done += 2 * round;
            let radii = run_jobs(self.threads, sides.iter_mut(), |side| {
                side.advance(round);
                Ok(side.pending().map(|entry| entry.key.into()).fold(f64::INFINITY, f64::min))
            })?;
            let ([forward, backward], apart) = (&sides, radii[0] + radii[1]);
            let through = |cell: u32| match backward.distance(cell as usize) {
                f64::INFINITY => f64::INFINITY,
                onward => onward + forward.distance(cell as usize),
            };
            let edge = || forward.pending().map(|entry| entry.cell).chain(ends.iter().copied());
            let best = edge().map(through).fold(f64::INFINITY, f64::min);
            let is_exact = best < tariff.exact_below || best.is_infinite();
            let slack = if is_exact || K::IS_WHOLE { 0.0 } else { self.slack(best) };
            let has_met = apart > best + slack || apart.is_infinite();
            let at_least = if has_met { best } else { apart };
            if at_least.is_finite() && at_least > K::GREATEST {
                return Ok(None);
            }
            if has_met {
                let is_crossed = |&cell: &u32| best.is_finite() && through(cell) <= best + slack;
                let crossings: Vec<u32> = edge().filter(is_crossed).collect();
                let (exits, cells) = (vec![0; area], vec![0; area.div_ceil(64)]);
                let mut found = BestMoves { exits, cells, is_exact };
                for half in [(forward, Direction::Backward), (backward, Direction::Forward)] {
                    self.trace((moves, tariff), half, (&crossings, slack), &mut found)?;
                }
                return Ok(Some(found));
            }
        }
    }

    /// More than rounding can put between two floats for one distance up to `best`. Each move that is
    /// not free rounds a sum once, and its own price has been rounded at most four times.
    fn slack(&self, best: f64) -> f64 {
        let moves = (best / self.metric.least_price()).min(self.terrain.grid.area() as f64);
        best * (moves + 6.0) * 2.0 * f64::EPSILON
    }

    /// Adds the best ways from `crossings` to the sources of `side`.
    fn trace<K: Key>(
        &self,
        (moves, tariff): (&Moves, &Tariff<K>),
        (side, way): (&Frontier<K>, Direction),
        (crossings, slack): (&[u32], f64),
        found: &mut BestMoves,
    ) -> Result<()> {
        let (strides, area) = (exits::strides(self.terrain), moves.out.len());
        let (mut stack, mut done) = (crossings.to_vec(), 0);
        let mut seen = vec![0u64; area.div_ceil(64)];
        while let Some(cell) = stack.pop().map(|cell| cell as usize) {
            if seen[cell / 64] >> (cell % 64) & 1 == 1 {
                continue;
            }
            seen[cell / 64] |= 1 << (cell % 64);
            found.cells[cell / 64] |= 1 << (cell % 64);
            self.terrain.limits.tick(done, area)?;
            done += 1;
            let here = side.distance(cell);
            for &(bit, length) in &tariff.lengths {
                let (ahead, behind) =
                    (cell.wrapping_add(strides[bit]), cell.wrapping_sub(strides[bit]));
                let (links, next, from) = match way {
                    Direction::Forward => (moves.out[cell], ahead, cell),
                    Direction::Backward => (moves.into[cell], behind, behind),
                };
                if links >> bit & 1 == 1
                    && side.distance(next) + tariff.price(length, cell, next).into() <= here + slack
                {
                    found.exits[from] |= 1 << bit;
                    stack.push(next as u32);
                }
            }
        }
        Ok(())
    }
}
