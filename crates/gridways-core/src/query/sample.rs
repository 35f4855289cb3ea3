//! Uniformly random routes.

use num_bigint::BigUint;
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::{Cell, Result, Routes};

impl Routes {
    /// `n` independent routes, each at an exactly uniform position in [`iter`](Self::iter) order.
    ///
    /// A seed gives the same routes on every machine and in every release, and a larger `n` extends
    /// a smaller one. All `n` together cost one [`iter_from`](Self::iter_from) and their lengths.
    ///
    /// # Errors
    /// [`NoRoutes`](crate::ErrorKind::NoRoutes) if there are none.
    pub fn sample(&self, n: usize, seed: u64) -> Result<Vec<Vec<Cell>>> {
        let (graph, positions) = (self.graph_with_routes()?, self.positions()?);
        let limits = &self.plan().limits;
        positions.reserve_routes(n, n as u64, limits)?;
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut random = ChaCha20Rng::from_seed(key);
        let last = positions.total() - 1u8;
        let draw = |index| limits.tick(index, n).map(|()| uniform_up_to(&last, &mut random));
        let paths = positions.paths(graph, (0..n).map(draw).collect::<Result<_>>()?, limits)?;
        Ok(paths
            .into_iter()
            .map(|path| path.into_iter().map(|node| graph.cell(node)).collect())
            .collect())
    }
}

/// Draws as many bits as `last` has, low words first, until they do not exceed it. Seeded samples
/// are a promise, so this must never change.
fn uniform_up_to(last: &BigUint, random: &mut ChaCha20Rng) -> BigUint {
    let words = last.bits().div_ceil(32);
    loop {
        let mut digits: Vec<u32> = (0..words).map(|_| random.next_u32()).collect();
        if let Some(top) = digits.last_mut() {
            *top >>= words * 32 - last.bits();
        }
        let drawn = BigUint::new(digits);
        if drawn <= *last {
            return drawn;
        }
    }
}
