//! The routes of two moves among few walls, at no cost for the board's area.
//!
//! Call walls and checkpoints *stops*. The routes from an origin to a cell that pass no stop are all
//! of them, less those that reach some stop first and go on from there in any way.

mod axes;
mod binomial;
mod costs;

use num_bigint::BigUint;

use super::legs::{self, Leg, Origin};
use crate::arith::{Exact, Modulus, Ring, from_residues};
use crate::plan::{Declined, Lattice, require};
use crate::threads::run_jobs;
use crate::{Approx, Cell, Limits, Result, Split};
use axes::Axes;
use binomial::Factorials;

/// Pairs of walls cost as cells do, so there may be the root of the area; on a tiny board, these more.
const SPARE_WALLS: usize = 48;
/// A smaller binomial is made sooner than a thread is started.
const LEAST_BITS_FOR_THREADS: f64 = 20_000.0;
/// Where the start is.
const ORIGIN: Cell = Cell::new(0, 0);

/// Cells here are places on the piece's [`Axes`], so that its moves are down and right.
pub(crate) struct OpenBoard<'a> {
    lattice: Lattice<'a>,
    split: Option<Split>,
    /// `None` if no moves lead to it.
    goal: Option<Cell>,
    /// Those between the start and the goal, row by row.
    stops: Vec<Cell>,
    /// For each checkpoint that a route could meet, its position among the stops.
    station_stops: Vec<Option<usize>>,
}

impl<'a> OpenBoard<'a> {
    pub fn new(lattice: Lattice<'a>, split: Option<Split>) -> std::result::Result<Self, Declined> {
        let (grid, checkpoints) = (&lattice.grid, &lattice.checkpoints.cells);
        let is_plain = lattice.may_finish == [true]
            && lattice.steps[0].len() == lattice.offsets.len()
            && lattice.steps[0].iter().all(|step| step.needs.len() == 1);
        require(is_plain, "the piece has states, or needs room around it")?;
        let (start, goal) = lattice.only_ends().ok_or("there are several starts or goals")?;
        let axes =
            Axes::new(start, &lattice.offsets).ok_or("the piece has not two independent moves")?;
        let goal = axes.place(goal);
        let stays = goal.is_none_or(|goal| axes.stays_within(goal, (grid.rows(), grid.cols())));
        require(stays, "the edges of the map are in the way")?;
        require(lattice.may_start(start), "the start has no room")?;
        legs::suffice(lattice, split)?;
        // Listing stops at the cap, so a walled map is turned away without reading it all.
        let most_walls = SPARE_WALLS + grid.area().isqrt() as usize;
        let walls: Vec<Cell> = grid.walls().iter().take(most_walls).collect();
        require(walls.len() < most_walls, "there are many walls")?;
        let on_the_way = |&cell: &Cell| {
            axes.place(cell).filter(|&stop| goal.is_some_and(|goal| gap(stop, goal).is_some()))
        };
        let mut stops: Vec<Cell> = walls.iter().chain(checkpoints).filter_map(on_the_way).collect();
        stops.sort_unstable();
        stops.dedup();
        let stop_of =
            |cell| stops.binary_search(&on_the_way(cell)?).ok().filter(|_| grid.is_open(*cell));
        let station_stops = checkpoints.iter().map(stop_of).collect();
        let board = Self { lattice, split, goal, stops, station_stops };
        require(lattice.limits.fits(board.bytes()), "its tables would not fit").map(|()| board)
    }

    pub fn modular(&self, modulus: Modulus) -> Result<Vec<u64>> {
        self.residues(modulus, self.prefers_tables(), &self.lattice.limits)
    }

    pub fn exact(&self) -> Result<Vec<BigUint>> {
        match self.stops.is_empty() || self.cost_in_big_integers() <= self.cost_in_residues() {
            true => self.in_big_integers(),
            false => self.in_residues(),
        }
    }

    /// `None` where a pass in floats is quicker than an exact count, which stops call for:
    /// subtracting floats would lose the digits.
    pub fn approximate(&self) -> Option<Result<Vec<Approx>>> {
        match self.goal {
            Some(goal) if self.stops.is_empty() && self.lattice.checkpoints.satisfied(0) => Some(
                binomial::approximate(goal.row, goal.col, &self.lattice.limits)
                    .map(|count| vec![count]),
            ),
            _ => self
                .beats_sweeping_in_floats()
                .then(|| Ok(self.exact()?.iter().map(Approx::of).collect())),
        }
    }

    fn in_big_integers(&self) -> Result<Vec<BigUint>> {
        let limits = &self.lattice.limits;
        limits.narrate(format_args!("counting in big integers"));
        let threads = match self.bits() < LEAST_BITS_FOR_THREADS {
            true => 1,
            false => limits.threads_within(0, binomial::exact_bytes(self.span() / 2)),
        };
        self.count(&Exact, limits, threads, binomial::exact)
    }

    fn in_residues(&self) -> Result<Vec<BigUint>> {
        let (limits, has_tables) = (&self.lattice.limits, self.prefers_tables());
        limits.narrate(format_args!("counting modulo many primes"));
        let threads = limits
            .threads_within(0, if has_tables { self.bytes_with_tables() } else { self.bytes() });
        from_residues(self.bits().ceil() as u64, threads, limits, |prime, limits| {
            self.residues(prime, has_tables, limits)
        })
    }

    fn prefers_tables(&self) -> bool {
        self.cost_with_tables() < self.cost_with_factors()
    }

    fn residues(&self, modulus: Modulus, has_tables: bool, limits: &Limits) -> Result<Vec<u64>> {
        match has_tables
            .then(|| Factorials::up_to(self.span(), modulus, self.bytes(), limits))
            .flatten()
        {
            Some(table) => {
                self.count(&modulus, limits, 1, |down, right, _| Ok(table.binomial(down, right)))
            }
            None => self.count(&modulus, limits, 1, |down, right, limits| {
                binomial::modular(down, right, modulus, limits)
            }),
        }
    }

    fn count<R: Ring<Value: Send>>(
        &self,
        ring: &R,
        limits: &Limits,
        threads: usize,
        binomial: impl Fn(usize, usize, &Limits) -> Result<R::Value> + Sync,
    ) -> Result<Vec<R::Value>> {
        let (Self { lattice, stops, station_stops, .. }, Some(goal)) = (self, &self.goal) else {
            return Ok(Vec::new());
        };
        let between = |from, to, limits: &Limits| {
            gap(from, to)
                .map_or(Ok(R::Value::default()), |(down, right)| binomial(down, right, limits))
        };
        // A stop costs as many binomials as come before it. Chaining legs costs as much again as
        // finding them if there are about as many stations as stops.
        let stations = station_stops.len();
        let share_before_chain =
            1.0 - 0.5 * (stations as f64 / (stations + stops.len() + 1) as f64);
        let share =
            |index: usize| share_before_chain * (index as f64 / (stops.len() + 1) as f64).powi(2);
        // The ways to each later stop, and lastly to the goal, that pass no stop.
        let mut from_start = Vec::new();
        let mut from_station = vec![Vec::new(); stations];
        for (index, &target) in stops.iter().chain([goal]).enumerate() {
            let meanwhile = limits.part(share(index)..share(index));
            meanwhile.report(0, 1)?;
            let onward = run_jobs(threads, stops[..index].iter(), |&stop| {
                between(stop, target, &meanwhile)
            })?;
            let extend = |firsts: &mut Vec<R::Value>, mut all: R::Value| {
                let passed = &onward[index - firsts.len()..];
                ring.subtract(&mut all, &ring.dot(firsts.iter().zip(passed)));
                firsts.push(all);
            };
            extend(
                &mut from_start,
                between(ORIGIN, target, &limits.part(share(index)..share(index + 1)))?,
            );
            for (firsts, stop) in from_station.iter_mut().zip(station_stops) {
                if let Some(all) = stop.and_then(|stop| onward.get(stop)) {
                    extend(firsts, all.clone());
                }
            }
        }
        let chaining = limits.part(share_before_chain..1.0);
        legs::chain(ring, *lattice, self.split, |origin| {
            chaining.report(origin.index() as u64, stations as u64)?;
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

    /// The moves of every route.
    fn span(&self) -> usize {
        self.goal.map_or(0, |goal| goal.row + goal.col)
    }

    /// Of the count, at most.
    fn bits(&self) -> f64 {
        self.goal.map_or(0.0, |goal| costs::bits(goal.row, goal.col))
    }

    /// With a modulus: a row of counts for each station, and four more rows' worth for the start's
    /// counts, the binomials and the stops themselves.
    fn bytes(&self) -> u128 {
        let firsts = (4 + legs::stations(self.lattice) as u128) * self.stops.len() as u128;
        self.lattice.grid.bytes() + 8 * (firsts + legs::table_entries(self.lattice, self.split))
    }

    fn bytes_with_tables(&self) -> u128 {
        self.bytes() + Factorials::bytes(self.span(), 0)
    }
}

/// Rows down and columns right, if `to` lies that way.
#[inline]
fn gap(from: Cell, to: Cell) -> Option<(usize, usize)> {
    Some((to.row.checked_sub(from.row)?, to.col.checked_sub(from.col)?))
}
