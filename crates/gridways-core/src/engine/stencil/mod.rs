//! The vector engines for formulas. No loop here knows a formula: the [`scheme`] turns the rules into
//! links between states, the [`painter`] works them out into a few bytes for each cell, and the counts
//! then follow those bytes, through [`bands`] of rows or along a [`walk`].

mod bands;
mod cells;
mod counters;
mod dial;
mod front;
mod kernel;
mod painter;

mod scheme;
#[cfg(test)]
mod tests;
mod tile;
mod walk;
mod walker;
mod weave;

use bands::Bands;
use front::Found;
use num_bigint::BigUint;
use scheme::Scheme;
use walk::Walk;

use super::Tuning;
use crate::arith::{LaneFloats, Lanes, Modulus, Product, SmallModulus, Whole, from_residues};
use crate::plan::{Carried, Declined, Stencil, require};
use crate::{Approx, ErrorKind, Limits, Result};

/// Up to so many bits, counting by more primes than are needed is quicker than finding out.
const FEW_BITS: u64 = 200;
/// A count is a sum over fewer than 2 to this power lanes.
const BITS_OF_LANES: u64 = 62;

/// Each answer is `None` if this engine cannot give it after all. That includes a formula that fails
/// somewhere, since only a general engine knows whether a route comes there.
pub(crate) struct Vectors<'a> {
    scheme: Scheme<'a>,
    course: Course<'a>,
    tuning: Tuning,
}

enum Course<'a> {
    Bands(Bands),
    Walk(Walk<'a>),
}

impl<'a> Vectors<'a> {
    pub fn bands(stencil: Stencil<'a>, tuning: Tuning) -> std::result::Result<Self, Declined> {
        Self::new(stencil, tuning, |scheme| Bands::new(scheme).map(Course::Bands))
    }

    pub fn walk(stencil: Stencil<'a>, tuning: Tuning) -> std::result::Result<Self, Declined> {
        Self::new(stencil, tuning, |scheme| Walk::new(scheme).map(Course::Walk))
    }

    fn new(
        stencil: Stencil<'a>,
        tuning: Tuning,
        course: fn(&Scheme<'a>) -> std::result::Result<Course<'a>, Declined>,
    ) -> std::result::Result<Self, Declined> {
        let scheme = Scheme::new(stencil)?;
        let engine = Self { course: course(&scheme)?, scheme, tuning };
        let cells_a_layout = match &engine.course {
            Course::Bands(bands) => bands.cells(),
            Course::Walk(walk) => walk.cells_a_layout(&engine.scheme),
        };
        require(cells_a_layout >= tuning.least_cells_for_vectors, "there is too little to do")?;
        let (once, each) = engine.bytes(size_of::<u64>());
        require(
            stencil.limits.fits(stencil.grid.bytes() + once + each),
            "its tables would not fit",
        )?;
        Ok(engine)
    }

    pub fn modular(&self, modulus: Modulus) -> Result<Option<u64>> {
        let found = self.residue(modulus, self.threads(), &self.scheme.stencil.limits);
        self.unless_a_formula_fails(found.map(|found| found.count))
    }

    pub fn approximate(&self) -> Result<Option<Approx>> {
        let Some(floats) = LaneFloats::new(self.depth()) else { return Ok(None) };
        let found = self.pass(floats, self.threads(), &self.scheme.stencil.limits);
        self.unless_a_formula_fails(found.map(|found| found.count))
    }

    pub fn exact(&self) -> Result<Option<BigUint>> {
        let (stencil, depth) = (self.scheme.stencil, self.depth());
        let bits = match LaneFloats::new(depth).filter(|_| depth > FEW_BITS) {
            Some(floats) => self
                .pass(floats, self.threads(), &stencil.limits.part(0.0..0.0))
                .map(|found| found.count.bits()),
            None if depth > FEW_BITS => return Ok(None),
            // An addition at most doubles a count.
            None => Ok(depth + BITS_OF_LANES),
        };
        // Passes side by side need not wait for each other.
        let (once, each) = self.bytes(size_of::<u64>());
        let threads = stencil.limits.threads_within(stencil.grid.bytes(), once + each);
        let counts = bits.and_then(|bits| {
            let is_long =
                self.cells().saturating_mul(bits) / 31 >= self.tuning.least_area_for_threads;
            from_residues(
                bits,
                if is_long { threads } else { 1 },
                &stencil.limits,
                |prime, limits| Ok(vec![self.residue(prime, 1, limits)?.count]),
            )
        });
        self.unless_a_formula_fails(counts.map(|mut counts| counts.remove(0)))
    }

    /// The score of the best routes, if there are any.
    pub fn best_score(&self) -> Result<Option<Option<i64>>> {
        let Carried::Score(score) = self.scheme.stencil.carried else { return Ok(None) };
        let found = self.residue(Modulus(1), self.threads(), &self.scheme.stencil.limits);
        Ok(self.unless_a_formula_fails(found)?.and_then(|found| match found.merit {
            Some(merit) => score
                .additive
                .as_ref()?
                .0
                .checked_add(merit * score.sign())
                .filter(|&best| best > i64::MIN)
                .map(Some),
            None => Some(None),
        }))
    }

    fn unless_a_formula_fails<T>(&self, outcome: Result<T>) -> Result<Option<T>> {
        outcome.map(Some).or_else(|error| {
            if error.kind() != ErrorKind::Invalid {
                return Err(error);
            }
            self.scheme
                .stencil
                .limits
                .narrate(format_args!("a formula fails, perhaps where no route goes"));
            Ok(None)
        })
    }

    fn residue(&self, modulus: Modulus, threads: usize, limits: &Limits) -> Result<Found<u64>> {
        let is_narrow = match &self.course {
            Course::Bands(bands) => bands.fits_lanes(&self.scheme, 32),
            Course::Walk(_) => true,
        };
        match SmallModulus::new(modulus.0).filter(|_| is_narrow) {
            Some(small) => self.pass(small, threads, limits),
            None => self.pass(modulus, threads, limits),
        }
    }

    fn pass<A>(&self, arith: A, threads: usize, limits: &Limits) -> Result<Found<Whole<A>>>
    where
        A: Lanes<Value: Into<u64>, Whole: Product>,
    {
        let machine = (self.tuning.level, threads);
        match &self.course {
            Course::Bands(bands) => bands.pass(&self.scheme, arith, machine, limits),
            Course::Walk(walk) => walk.pass(&self.scheme, arith, machine, limits),
        }
    }

    fn threads(&self) -> usize {
        let (stencil, (once, each)) = (self.scheme.stencil, self.bytes(size_of::<u64>()));
        match self.cells() >= self.tuning.least_area_for_threads {
            true => stencil.limits.threads_within(stencil.grid.bytes() + once, each),
            false => 1,
        }
    }

    /// The work of a pass.
    fn cells(&self) -> u64 {
        match &self.course {
            Course::Bands(bands) => bands.cells(),
            Course::Walk(walk) => walk.cells(),
        }
    }

    fn depth(&self) -> u64 {
        match &self.course {
            Course::Bands(bands) => bands.depth(&self.scheme),
            Course::Walk(walk) => walk.depth(&self.scheme),
        }
    }

    fn bytes(&self, size: usize) -> (u128, u128) {
        match &self.course {
            Course::Bands(bands) => bands.bytes(&self.scheme, size),
            Course::Walk(walk) => walk.bytes(&self.scheme, size),
        }
    }
}
