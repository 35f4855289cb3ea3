//! The right/down routes between two cells of an empty board.

use num_bigint::BigUint;

use crate::arith::{Approximate, Arith, Modulus};
use crate::{Approx, Limits, Result};

/// So few are multiplied in one at a time as quickly as in pairs.
const FACTORS_A_PART: usize = 32;

/// Numbers whose product is the binomial, found with no division in any arithmetic but the integers'.
pub(super) fn factors(down: usize, right: usize, limits: &Limits) -> Result<Vec<u32>> {
    let (few, many) = (down.min(right), down.max(right));
    limits.require_memory(
        few as u128 * (size_of::<u32>() as u128 + 1),
        "counting across this open board",
    )?;
    // Sides are below 2³¹, so their sum fits.
    let mut factors: Vec<u32> = (many + 1..=many + few).map(|factor| factor as u32).collect();
    let mut is_composite = vec![false; few + 1];
    for prime in 2..=few {
        limits.tick(prime - 2, few)?;
        if is_composite[prime] {
            continue;
        }
        (prime..=few).step_by(prime).for_each(|multiple| is_composite[multiple] = true);
        // Each power of the prime has as many multiples among the factors as up to `few`, or more.
        let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime));
        for power in powers.take_while(|&power| power <= few) {
            let multiples = factors[power - 1 - many % power..].iter_mut().step_by(power);
            multiples.take(few / power).for_each(|factor| *factor /= prime as u32);
        }
    }
    factors.retain(|&factor| factor != 1);
    Ok(factors)
}

/// Multiplying takes up to ten times the room of the factors.
pub(super) fn exact_bytes(factors: usize) -> u128 {
    10 * (size_of::<u32>() as u128) * factors as u128
}

pub(super) fn exact(down: usize, right: usize, limits: &Limits) -> Result<BigUint> {
    let factors = factors(down, right, &limits.part(0.0..0.0))?;
    limits.require_memory(exact_bytes(factors.len()), "the exact count")?;
    // Multiplying numbers of like size is far faster than growing one.
    let mut parts: Vec<BigUint> =
        factors.chunks(FACTORS_A_PART).map(|few| few.iter().product()).collect();
    while parts.len() > 1 {
        // Each round takes about √2 times as long as the one before.
        let product = |(index, pair): (usize, &[BigUint])| {
            limits
                .report_share(((parts.len() - index) as f64).sqrt().recip())
                .map(|()| pair.iter().product())
        };
        parts = parts.chunks(2).enumerate().map(product).collect::<Result<_>>()?;
    }
    Ok(parts.pop().unwrap_or(1u8.into()))
}

pub(super) fn modular(down: usize, right: usize, modulus: Modulus, limits: &Limits) -> Result<u64> {
    let times = |product, factor: u32| modulus.product(product, factor.into());
    Ok(factors(down, right, limits)?.into_iter().fold(modulus.one(), times))
}

pub(super) fn approximate(down: usize, right: usize, limits: &Limits) -> Result<Approx> {
    let times = |product: Approx, factor: u32| product.times(Approx::scaled(factor.into(), 0));
    Ok(factors(down, right, limits)?.into_iter().fold(Approximate.one(), times))
}

/// Factorials modulo any number. The primes that it shares with them have no inverse, so they are
/// left out of the products and counted apart.
pub(super) struct Factorials {
    modulus: Modulus,
    products: Vec<u64>,
    inverses: Vec<u64>,
    shared: Vec<SharedPrime>,
}

struct SharedPrime {
    /// How many times it divides each factorial.
    exponents: Vec<u32>,
    /// A prime divides a binomial at most once for each digit of its top number.
    powers: Vec<u64>,
}

impl Factorials {
    pub fn bytes(most: usize, shared_primes: usize) -> u128 {
        (most as u128 + 1) * (2 * size_of::<u64>() + shared_primes * size_of::<u32>()) as u128
    }

    /// `None` if the tables would not fit beside `held` bytes.
    pub fn up_to(most: usize, modulus: Modulus, held: u128, limits: &Limits) -> Option<Self> {
        let fits = |primes| limits.fits(held + Self::bytes(most, primes));
        let primes =
            fits(0).then(|| prime_factors(modulus.0, most)).filter(|primes| fits(primes.len()))?;
        // Until the last loop, `inverses` holds each number without its shared primes.
        let mut inverses: Vec<u64> = (0..=most as u64).map(|number| number.max(1)).collect();
        let mut shared = Vec::new();
        for prime in primes {
            let mut exponents = vec![0; most + 1];
            for number in 1..=most {
                exponents[number] = exponents[number - 1];
                while inverses[number].is_multiple_of(prime) {
                    inverses[number] /= prime;
                    exponents[number] += 1;
                }
            }
            let powers =
                (0..=u32::BITS.into()).map(|exponent| modulus.power(prime, exponent)).collect();
            shared.push(SharedPrime { exponents, powers });
        }
        let mut running = modulus.one();
        let multiply = |&factor: &u64| {
            running = modulus.product(running, factor);
            running
        };
        let products = inverses.iter().map(multiply).collect();
        running = modulus.inverse(running);
        for entry in inverses.iter_mut().rev() {
            (*entry, running) = (running, modulus.product(running, *entry));
        }
        Some(Self { modulus, products, inverses, shared })
    }

    #[inline]
    pub fn binomial(&self, down: usize, right: usize) -> u64 {
        let divisor = self.modulus.product(self.inverses[down], self.inverses[right]);
        let rest = self.modulus.product(self.products[down + right], divisor);
        self.shared.iter().fold(rest, |product, SharedPrime { exponents, powers }| {
            match exponents[down + right] - exponents[down] - exponents[right] {
                0 => product,
                exponent => self.modulus.product(product, powers[exponent as usize]),
            }
        })
    }
}

fn prime_factors(mut number: u64, most: usize) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut divisor = 2;
    while divisor <= most as u64 && divisor <= number / divisor {
        if number.is_multiple_of(divisor) {
            primes.push(divisor);
        }
        while number.is_multiple_of(divisor) {
            number /= divisor;
        }
        divisor += 1;
    }
    primes.extend((2..=most as u64).contains(&number).then_some(number));
    primes
}
