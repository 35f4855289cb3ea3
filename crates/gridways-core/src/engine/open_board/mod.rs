//! Right/down routes among few walls, at no cost for the board's area.
//!
//! Call walls and checkpoints *stops*. The routes from an origin to a cell that pass no stop are all
//! of them, less those that reach some stop first and go on from there in any way.

mod binomial;

use num_bigint::BigUint;

use super::legs::{self, Leg, Origin};
use crate::arith::{Exact, Modulus, Ring, from_residues};
use crate::plan::{Declined, Lattice, require};
use crate::{Approx, Cell, Result, Split};
use binomial::Factorials;

/// Up to here, big binomials are quicker than a pass for each of many primes.
const FEW_STOPS: usize = 48;

pub(crate) struct OpenBoard<'a> {
    lattice: Lattice<'a>,
    split: Option<Split>,
    start: Cell,
    goal: Cell,
    /// Those between the start and the goal, row by row.
    stops: Vec<Cell>,
}

impl<'a> OpenBoard<'a> {
    pub fn new(lattice: Lattice<'a>, split: Option<Split>) -> std::result::Result<Self, Declined> {
        let grid = &lattice.grid;
        let unit_moves = [(grid.cols() > 1).then_some((0, 1)), (grid.rows() > 1).then_some((1, 0))];
        let is_right_down = lattice.may_finish == [true]
            && lattice.offsets.iter().eq(unit_moves.iter().flatten())
            && lattice.steps[0].iter().all(|step| step.needs.len() == 1);
        require(is_right_down, "the piece does not simply go right or down")?;
        let (start, goal) = lattice.only_ends().ok_or("there are several starts or goals")?;
        require(lattice.may_start(start), "the start has no room")?;
        legs::suffice(lattice, split)?;
        // Listing stops at the cap, so a walled map is turned away without reading it all.
        let most_walls = FEW_STOPS + grid.area().isqrt() as usize;
        let mut stops: Vec<Cell> = grid.walls().iter().take(most_walls).collect();
        require(stops.len() < most_walls, "there are many walls")?;
        stops.extend(&lattice.checkpoints.cells);
        stops.retain(|&stop| gap(start, stop).and(gap(stop, goal)).is_some());
        stops.sort_unstable();
        stops.dedup();
        let board = Self { lattice, split, start, goal, stops };
        require(lattice.limits.fits(board.bytes()), "its tables would not fit").map(|()| board)
    }

    /// Whether it beats a vector pass over the area for each origin; costs are in rough nanoseconds.
    pub fn beats_sweeping(&self) -> bool {
        let (origins, stops) = (1 + legs::stations(self.lattice) as u128, self.stops.len() as u128);
        let factors = (self.span() as u128).min(stops * stops * self.shorter_side() as u128);
        let [a_binomial, a_factor, products_a_unit, cells_a_unit] = [10, 20, 4, 10];
        let ours = stops * stops * (a_binomial + origins / products_a_unit) + a_factor * factors;
        stops == 0 || ours <= origins * u128::from(self.lattice.grid.area()) / cells_a_unit
    }

    pub fn modular(&self, modulus: Modulus) -> Result<Vec<u64>> {
        let limits = &self.lattice.limits;
        let worthwhile = self.stops.len().pow(2).saturating_mul(self.shorter_side()) > self.span();
        match worthwhile
            .then(|| Factorials::up_to(self.span(), modulus, self.bytes(), limits))
            .flatten()
        {
            Some(table) => self.count(&modulus, |down, right| Ok(table.binomial(down, right))),
            None => {
                self.count(&modulus, |down, right| binomial::modular(down, right, modulus, limits))
            }
        }
    }

    pub fn exact(&self) -> Result<Vec<BigUint>> {
        let limits = &self.lattice.limits;
        let bits = self.span().min(u32::BITS as usize * self.shorter_side()) as u64 + 1;
        let counts = 1 + legs::stations(self.lattice) as u128;
        let table_bytes = (counts + 1) * (self.stops.len() as u128 + counts) * u128::from(bits / 8);
        if self.stops.is_empty() || (self.stops.len() <= FEW_STOPS && limits.fits(table_bytes)) {
            return self.count(&Exact, |down, right| binomial::exact(down, right, limits));
        }
        let threads = limits.threads_within(0, self.bytes() + 16 * self.span() as u128);
        from_residues(bits, threads, limits, |prime| self.modular(prime))
    }

    /// `None` with many stops: subtracting floats would lose the digits, and exact counts are slow.
    pub fn approximate(&self) -> Option<Result<Vec<Approx>>> {
        match gap(self.start, self.goal) {
            Some((down, right))
                if self.stops.is_empty() && self.lattice.checkpoints.satisfied(0) =>
            {
                Some(
                    binomial::approximate(down, right, &self.lattice.limits)
                        .map(|count| vec![count]),
                )
            }
            _ if self.stops.len() <= FEW_STOPS => {
                Some(self.exact().map(|counts| counts.iter().map(Approx::of).collect()))
            }
            _ => None,
        }
    }

    fn count<R: Ring>(
        &self,
        ring: &R,
        binomial: impl Fn(usize, usize) -> Result<R::Value>,
    ) -> Result<Vec<R::Value>> {
        let (lattice, stops) = (self.lattice, &self.stops);
        let between = |from, to| {
            gap(from, to).map_or(Ok(R::Value::default()), |(down, right)| binomial(down, right))
        };
        let stop_of =
            |cell: &Cell| stops.binary_search(cell).ok().filter(|_| lattice.grid.is_open(*cell));
        let station_stops: Vec<Option<usize>> =
            lattice.checkpoints.cells.iter().map(stop_of).collect();
        // The ways to each later stop, and lastly to the goal, that pass no stop.
        let mut from_start = Vec::new();
        let mut from_station = vec![Vec::new(); station_stops.len()];
        for (index, &target) in stops.iter().chain([&self.goal]).enumerate() {
            lattice.limits.report(index as u64, stops.len() as u64)?;
            let onward: Vec<R::Value> =
                stops[..index].iter().map(|&stop| between(stop, target)).collect::<Result<_>>()?;
            let extend = |firsts: &mut Vec<R::Value>, mut all: R::Value| {
                let passed = &onward[index - firsts.len()..];
                ring.subtract(&mut all, &ring.dot(firsts.iter().zip(passed)));
                firsts.push(all);
            };
            extend(&mut from_start, between(self.start, target)?);
            for (firsts, stop) in from_station.iter_mut().zip(&station_stops) {
                stop.and_then(|stop| onward.get(stop))
                    .into_iter()
                    .for_each(|all| extend(firsts, all.clone()));
            }
        }
        legs::chain(ring, lattice, self.split, |origin| {
            lattice.limits.report(1, 1)?;
            let firsts = match origin {
                Origin::Starts => &from_start,
                Origin::Station(station) => &from_station[station],
            };
            let skipped = stops.len() + 1 - firsts.len();
            let ways_to = |stop: Option<usize>| Some(firsts[stop?.checked_sub(skipped)?].clone());
            Ok(Leg {
                to_stations: station_stops
                    .iter()
                    .map(|&stop| ways_to(stop).unwrap_or_default())
                    .collect(),
                to_goals: firsts.last().cloned().unwrap_or_default(),
            })
        })
    }

    fn span(&self) -> usize {
        gap(self.start, self.goal).map_or(0, |(down, right)| down + right)
    }

    fn shorter_side(&self) -> usize {
        gap(self.start, self.goal).map_or(0, |(down, right)| down.min(right))
    }

    /// With a modulus.
    fn bytes(&self) -> u128 {
        let firsts = (4 + legs::stations(self.lattice) as u128) * self.stops.len() as u128;
        self.lattice.grid.bytes() + 8 * (firsts + legs::table_entries(self.lattice, self.split))
    }
}

/// Rows down and columns right, if `to` lies that way.
#[inline]
fn gap(from: Cell, to: Cell) -> Option<(usize, usize)> {
    Some((to.row.checked_sub(from.row)?, to.col.checked_sub(from.col)?))
}
