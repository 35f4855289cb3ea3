//! Exact counts without big additions: record the sums once, then replay them on many residues at once.

use std::cell::RefCell;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x16};
use num_bigint::BigUint;

use super::{Approx, Approximate, Arith, Basis};
use crate::limits::smaller_counts;
use crate::threads::run_jobs;
use crate::{Error, ErrorKind, Limits, Result};

const ZERO: u32 = 0;
const ONE: u32 = 1;
/// The wires and slots before this one are the two constants.
const FIRST: usize = 2;
/// Enough independent vectors to hide the wait for a value just stored.
const VECTORS: usize = 4;
const LANES: usize = 16 * VECTORS;

/// An arithmetic whose values are wires: each addition becomes a gate.
pub(crate) struct Circuit {
    /// Gate `i` adds two earlier wires, and drives wire `FIRST + i`.
    gates: RefCell<Vec<[u32; 2]>>,
}

impl Arith for Circuit {
    type Value = u32;

    fn one(&self) -> u32 {
        ONE
    }

    #[inline]
    fn add(&self, sum: &mut u32, term: &u32) {
        if *sum == ZERO || *term == ZERO {
            *sum |= term;
        } else {
            let mut gates = self.gates.borrow_mut();
            gates.push([*sum, *term]);
            *sum = (FIRST + gates.len() - 1) as u32;
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Residues([[u32; 16]; VECTORS]);

impl Circuit {
    /// Room for `additions` that have two terms other than 0, beside `held` bytes.
    pub fn new(additions: u64, held: u128, limits: &Limits) -> Result<Self> {
        limits.require_memory_for_counts(held + u128::from(additions) * 12, "the exact count")?;
        if additions >= u64::from(u32::MAX) - FIRST as u64 {
            let cause = "the exact count needs more than 2^32 additions";
            return Err(Error::new(ErrorKind::TooLarge, cause).remedy(smaller_counts()));
        }
        Ok(Self { gates: RefCell::default() })
    }

    /// The exact value of `output`.
    pub fn evaluate(self, output: u32, level: Level, limits: &Limits) -> Result<BigUint> {
        let program = Program::new(self.gates.into_inner(), output);
        let basis = Basis::for_bits(program.estimate().bits());
        let passes: Vec<&[u32]> = basis.primes.chunks(LANES).collect();
        let table_bytes = (program.slots * size_of::<Residues>()) as u128;
        let held = program.gates.len() as u128 * 12;
        limits.require_memory_for_counts(held + table_bytes, "the exact count")?;
        let is_long = program.gates.len() > 50_000;
        let threads = if is_long { limits.threads_within(held, table_bytes) } else { 1 };
        let results = run_jobs(threads, 0..passes.len(), |pass| {
            limits.report_share(
                super::residues::RESIDUES_SHARE * pass as f64 / passes.len() as f64,
            )?;
            Ok(dispatch!(level, simd => program.replay(simd, passes[pass])))
        })?;
        basis.combine(|index| results[index / LANES].0.as_flattened()[index % LANES].into(), limits)
    }
}

/// The gates that the output depends on, over slots that are reused after their last reading.
struct Program {
    gates: Vec<[u32; 2]>,
    targets: Vec<u32>,
    slots: usize,
    output: u32,
}

impl Program {
    fn new(mut gates: Vec<[u32; 2]>, output: u32) -> Self {
        // Going backwards, a wire takes a slot at its last reading and returns it where it is driven.
        let mut slot_of = vec![ZERO; FIRST + gates.len()];
        slot_of[ONE as usize] = ONE;
        let (mut slots, mut free) = (FIRST as u32, Vec::new());
        if output as usize >= FIRST {
            slot_of[output as usize] = slots;
            slots += 1;
        }
        let output = slot_of[output as usize];
        for (index, gate) in gates.iter_mut().enumerate().rev() {
            let target = slot_of[FIRST + index];
            if target == ZERO {
                *gate = [ZERO; 2];
                continue;
            }
            free.push(target);
            for wire in gate {
                let slot = &mut slot_of[*wire as usize];
                if *slot == ZERO {
                    *slot = free.pop().unwrap_or_else(|| {
                        slots += 1;
                        slots - 1
                    });
                }
                *wire = *slot;
            }
        }
        gates.retain(|gate| gate[0] != ZERO);
        slot_of.retain(|&slot| slot as usize >= FIRST);
        Self { gates, targets: slot_of, slots: slots as usize, output }
    }

    fn estimate(&self) -> Approx {
        let mut values = vec![Approx::default(); self.slots];
        values[ONE as usize] = Approximate.one();
        for (&[a, b], &target) in self.gates.iter().zip(&self.targets) {
            let mut sum = values[a as usize];
            Approximate.add(&mut sum, &values[b as usize]);
            values[target as usize] = sum;
        }
        values[self.output as usize]
    }

    #[inline(always)]
    fn replay<S: Simd>(&self, simd: S, primes: &[u32]) -> Residues {
        let mut moduli = Residues([[2; 16]; VECTORS]);
        moduli.0.as_flattened_mut()[..primes.len()].copy_from_slice(primes);
        let mut values = vec![Residues([[0; 16]; VECTORS]); self.slots];
        values[ONE as usize] = Residues([[1; 16]; VECTORS]);
        for (&[a, b], &target) in self.gates.iter().zip(&self.targets) {
            for part in 0..VECTORS {
                // Both terms are below a prime below 2³¹, so the sum fits.
                let sum = u32x16::from_slice(simd, &values[a as usize].0[part])
                    + u32x16::from_slice(simd, &values[b as usize].0[part]);
                let reduced = sum.min(sum - u32x16::from_slice(simd, &moduli.0[part]));
                reduced.store_slice(&mut values[target as usize].0[part]);
            }
        }
        values[self.output as usize]
    }
}
