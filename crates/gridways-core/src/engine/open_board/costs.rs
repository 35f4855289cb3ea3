//! What each way of counting across an open board would cost, in rough nanoseconds.

use std::f64::consts::E;

use super::{ORIGIN, OpenBoard, gap};
use crate::engine::legs;

/// A remainder of a product, of which most of the work with a modulus consists.
const PRODUCT: f64 = 4.0;
/// A product that is added up before it is reduced.
const SUMMAND: f64 = 0.5;
/// Sieving one factor of a binomial.
const FACTOR: f64 = 8.0;
/// Making one big integer, however small.
const BIG_INTEGER: f64 = 50.0;
/// Multiplying two of n words takes about this times n to the power 1.5.
const BIG_PRODUCT: f64 = 8.0;
/// A cell of a vector pass with a modulus, and a layer of one however short.
const CELL: f64 = 0.1;
const LAYER: f64 = 8.0;
/// How many times as long a pass takes in floats.
const FLOATS: f64 = 5.0;
/// The bits of one prime among the residues.
const PRIME_BITS: f64 = 31.0;
/// So many stops stand for all of them.
const SAMPLE: usize = 64;

/// A bound on the bits of the routes that go `down` and `right`.
pub(super) fn bits(down: usize, right: usize) -> f64 {
    let (few, span) = (down.min(right) as f64, (down + right) as f64);
    span.min(few * (E * span.max(1.0) / few.max(1.0)).log2()) + 1.0
}

fn big_product(bits: f64) -> f64 {
    BIG_INTEGER + BIG_PRODUCT * (bits / 64.0).powf(1.5)
}

impl OpenBoard<'_> {
    /// Whether it beats a vector pass over the area for each origin.
    pub fn beats_sweeping(&self) -> bool {
        self.stops.is_empty() || self.cost_of_a_residue() <= self.cost_of_passes()
    }

    pub(super) fn beats_sweeping_in_floats(&self) -> bool {
        self.cost_in_big_integers().min(self.cost_in_residues()) <= FLOATS * self.cost_of_passes()
    }

    fn cost_of_passes(&self) -> f64 {
        let grid = &self.lattice.grid;
        self.origins() * (CELL * grid.area() as f64 + LAYER * (grid.rows() + grid.cols()) as f64)
    }

    /// With a modulus, and binomials from tables of factorials.
    pub(super) fn cost_with_tables(&self) -> f64 {
        // An entry takes a product each way, and a binomial two.
        let a_pair = 2.0 * PRODUCT + self.origins() * SUMMAND;
        2.0 * PRODUCT * self.span() as f64 + self.over_pairs(|_, _| a_pair)
    }

    /// With a modulus, and each binomial from its factors.
    pub(super) fn cost_with_factors(&self) -> f64 {
        let rest = BIG_INTEGER + self.origins() * SUMMAND;
        self.over_pairs(|down, right| (FACTOR + PRODUCT) * down.min(right) as f64 + rest)
    }

    fn cost_of_a_residue(&self) -> f64 {
        let tables_fit = self.lattice.limits.fits(self.bytes_with_tables());
        self.cost_with_factors().min(if tables_fit { self.cost_with_tables() } else { f64::MAX })
    }

    pub(super) fn cost_in_residues(&self) -> f64 {
        let primes = self.bits() / PRIME_BITS + 1.0;
        // Rebuilding a count takes a pass over it for each prime.
        primes * (self.cost_of_a_residue() + PRODUCT * primes)
    }

    /// Infinite if they would not fit. Without stops, no other way takes less room.
    pub(super) fn cost_in_big_integers(&self) -> f64 {
        let counts = (self.origins() + 1.0) * (self.stops.len() as f64 + self.origins());
        if !self.stops.is_empty() && !self.lattice.limits.fits((counts * self.bits() / 8.0) as u128)
        {
            return f64::INFINITY;
        }
        // A binomial's tree of products costs about as much as one product of its whole size.
        self.over_pairs(|down, right| {
            FACTOR * down.min(right) as f64
                + (1.0 + self.origins()) * big_product(bits(down, right))
        })
    }

    fn origins(&self) -> f64 {
        1.0 + legs::stations(self.lattice) as f64
    }

    /// About the sum of `cost` over the gaps from the start or a stop to a later stop or the goal.
    fn over_pairs(&self, cost: impl Fn(usize, usize) -> f64) -> f64 {
        let stride = self.stops.len().div_ceil(SAMPLE).max(1);
        let stops = self.stops.iter().step_by(stride).map(|&stop| (stop, stride as f64));
        let points: Vec<_> = [(ORIGIN, 1.0)]
            .into_iter()
            .chain(stops)
            .chain(self.goal.map(|goal| (goal, 1.0)))
            .collect();
        let mut sum = 0.0;
        for (index, &(to, targets)) in points.iter().enumerate() {
            for &(from, sources) in &points[..index] {
                sum += gap(from, to)
                    .map_or(0.0, |(down, right)| sources * targets * cost(down, right));
            }
        }
        sum
    }
}
