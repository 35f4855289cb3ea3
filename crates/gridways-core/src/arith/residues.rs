//! Exact counts from their residues, by the Chinese remainder theorem.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Modulus, Ring};
use crate::threads::run_jobs;
use crate::{Limits, Result};

/// About the share of a count's time that goes to finding its residues, and not to combining them.
pub(super) const RESIDUES_SHARE: f64 = 0.98;

/// Counts below `2^bits`, given a way to find all of them modulo a prime.
pub(crate) fn from_residues(
    bits: u64,
    threads: usize,
    limits: &Limits,
    residues: impl Fn(Modulus, &Limits) -> Result<Vec<u64>> + Sync,
) -> Result<Vec<BigUint>> {
    let basis = Basis::for_bits(bits);
    let passes = run_jobs(threads, basis.primes.iter().enumerate(), |(index, &prime)| {
        let share = RESIDUES_SHARE * index as f64 / basis.primes.len() as f64;
        residues(Modulus(prime.into()), &limits.part(share..share))
    })?;
    let counts = passes.iter().map(Vec::len).max().unwrap_or(0);
    let residue = |pass: usize, count: usize| passes[pass].get(count).copied().unwrap_or(0);
    (0..counts).map(|count| basis.combine(|pass| residue(pass, count), limits)).collect()
}

/// Primes below 2³¹ whose product passes a bound.
pub(crate) struct Basis {
    pub primes: Vec<u32>,
}

impl Basis {
    /// Enough primes to tell apart all numbers below `2^bits`.
    pub fn for_bits(bits: u64) -> Self {
        // One spare bit outweighs the rounding of the logarithms.
        let mut missing = bits as f64 + 1.0;
        let candidates = (63..1u32 << 31).rev().step_by(2).filter(|&odd| is_prime(odd));
        let primes = candidates.take_while(|&prime| {
            let needed = missing > 0.0;
            missing -= f64::from(prime).log2();
            needed
        });
        Self { primes: primes.collect() }
    }

    /// The least number that leaves `residue(i)` modulo the `i`th prime: the last stage of a count.
    pub fn combine(&self, residue: impl Fn(usize) -> u64, limits: &Limits) -> Result<BigUint> {
        let (mut number, mut product) = (BigUint::ZERO, BigUint::from(1u8));
        for (index, &prime) in self.primes.iter().enumerate() {
            limits.report_share(RESIDUES_SHARE)?;
            let modulus = Modulus(prime.into());
            let reduced = |big: &BigUint| (big % prime).to_u64().unwrap_or_default();
            let mut gap = residue(index);
            modulus.subtract(&mut gap, &reduced(&number));
            number += &product * modulus.product(gap, modulus.inverse(reduced(&product)));
            product *= prime;
        }
        Ok(number)
    }
}

/// Miller–Rabin for an odd number above 61; these three bases decide every 32-bit number.
fn is_prime(odd: u32) -> bool {
    let (modulus, last) = (Modulus(odd.into()), u64::from(odd) - 1);
    let twos = last.trailing_zeros();
    let passes = |base: u64| {
        let first = modulus.power(base, last >> twos);
        let squares = std::iter::successors(Some(first), |&x| Some(modulus.product(x, x)));
        first == 1 || squares.take(twos as usize).any(|x| x == last)
    };
    [3, 5, 7, 11, 13].iter().all(|&small| !odd.is_multiple_of(small))
        && [2, 7, 61].into_iter().all(passes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rebuilds_the_largest_number_of_each_size() {
        for bits in [0u64, 1, 30, 31, 32, 61, 62, 63, 1000, 20_000] {
            let largest = (BigUint::from(1u8) << bits) - 1u8;
            let basis = Basis::for_bits(bits);
            let residue = |index: usize| (&largest % basis.primes[index]).to_u64().unwrap();
            assert_eq!(basis.combine(residue, &Limits::new()).unwrap(), largest);
        }
    }
}
