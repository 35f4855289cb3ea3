//! For a limit on moves: the counts on every cell after each move, from both ends if the moves are exact.

use fearless_simd::Level;

use super::front::Found;
use super::scheme::Scheme;
use super::walker::Walker;
use super::weave::Weave;
use crate::arith::{Arith, Lanes, Product, Whole};
use crate::plan::{Carried, Counter, Declined, Keeping, Quantity, require};
use crate::threads::run_jobs;
use crate::{Direction, Limits, Result};

pub(super) struct Walk<'a> {
    counter: Counter<'a>,
    moves: u64,
    weave: Weave,
}

impl<'a> Walk<'a> {
    pub fn new(scheme: &Scheme<'a>) -> std::result::Result<Self, Declined> {
        let unlimited = "the one total is not a limit on moves";
        let (Carried::Counter(counter) | Carried::Clock(counter)) = scheme.stencil.carried else {
            return Err(unlimited);
        };
        let (Quantity::Move, Keeping::CutAt(1..)) =
            (&counter.total.quantity, counter.total.keeping)
        else {
            return Err(unlimited);
        };
        require(!scheme.stencil.glides(), "a slide spans several moves")?;
        let moves = counter.total.range.1 as u64;
        Ok(Self { counter, moves, weave: Weave::new(&scheme.stencil, moves)? })
    }

    /// The cells that a pass works on.
    pub fn cells(&self) -> u64 {
        self.moves.saturating_mul(self.weave.length as u64)
    }

    /// Those for each time that it lays the formulas out: under a clock, that is every move.
    pub fn cells_a_layout(&self, scheme: &Scheme) -> u64 {
        if scheme.stencil.has_clock() { self.weave.length as u64 } else { self.cells() }
    }

    /// No count is the end of a longer chain of additions.
    pub fn depth(&self, scheme: &Scheme) -> u64 {
        let most_out = scheme.stencil.steps.iter().map(Vec::len).max().unwrap_or(0) as u64;
        (self.moves + 1).saturating_mul(scheme.fan_in().max(most_out))
    }

    /// What a pass holds, with values of `size` bytes. Its threads need no more.
    pub fn bytes(&self, scheme: &Scheme, size: usize) -> (u128, u128) {
        let paintings = if scheme.stencil.has_clock() { 5 } else { 1 };
        let slots = 2 * (2 * scheme.links.len() + 1) * size
            + paintings * scheme.planes * self.weave.strands;
        (slots as u128 * self.weave.padded() as u128, 0)
    }

    pub fn pass<A: Lanes<Whole: Product>>(
        &self,
        scheme: &Scheme,
        arith: A,
        (level, threads): (Level, usize),
        limits: &Limits,
    ) -> Result<Found<Whole<A>>> {
        let bytes = self.weave.paint(scheme, &[], level, &limits.part(0.0..0.0))?;
        let walker = |direction| {
            Walker::new((scheme, &self.weave, &bytes), (arith, level), direction, self.moves)
        };
        let mut found = Found::none();
        if !self.counter.refuses_all_below(self.moves as i64) {
            let mut walker = walker(Direction::Forward);
            for moves in 0..=self.moves {
                if self.counter.accepts(moves as i64)? {
                    walker.collect();
                }
                let share = moves as f64 / self.moves.max(1) as f64;
                if moves == self.moves || !walker.step(limits, share)? {
                    break;
                }
            }
            walker.ended().iter().for_each(|&count| arith.gather(&mut found.count, count, 0));
        } else if self.counter.accepts(self.moves as i64)? {
            let halves = [
                (Direction::Forward, self.moves / 2),
                (Direction::Backward, self.moves.div_ceil(2)),
            ];
            let halves = run_jobs(
                threads,
                halves.into_iter().zip([0, 1]),
                |((direction, moves), earlier)| {
                    let (mut walker, turns) = (walker(direction), if threads > 1 { 1 } else { 2 });
                    for made in 0..moves {
                        let share = (made as f64 / moves as f64 + f64::from(earlier % turns))
                            / f64::from(turns);
                        if !walker.step(limits, share)? {
                            break;
                        }
                    }
                    Ok(walker)
                },
            )?;
            for (&there, &back) in halves[0].counts().iter().zip(halves[1].counts()) {
                let mut both = <[Whole<A>; 2]>::default();
                arith.gather(&mut both[0], there, 0);
                arith.gather(&mut both[1], back, 0);
                arith.whole().add(&mut found.count, &arith.whole().times(&both[0], &both[1]));
            }
        }
        Ok(found)
    }
}
