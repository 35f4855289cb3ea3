//! The best-route rules that go by distance: what a move costs, and what that is called.

use std::collections::BTreeMap;
use std::ops::Add;
use std::sync::Arc;

use num_traits::AsPrimitive;

use super::costs::Costs;
use crate::model::{Values, with_values};
use crate::{Best, Cell, Grid, Limits, Offset, Result, Rules};

/// How to speak of a best-route rule.
#[derive(Clone, Debug)]
pub struct Superlative {
    /// Goes before "route": `shortest`.
    pub adjective: &'static str,
    /// What the best routes have: `least length`.
    pub optimum: String,
    /// What is measured: `length`.
    pub measure: &'static str,
    /// The search that finds it.
    pub search: &'static str,
}

/// A move costs `√square × weight / 2`. Both are whole, so ties can be decided exactly.
#[derive(Clone, Debug)]
pub(crate) struct Metric {
    pub best: Best,
    costs: Option<Arc<Costs>>,
}

impl Metric {
    pub(super) fn new(grid: &Grid, rules: &Rules, limits: &Limits) -> Result<Option<Self>> {
        let Some(best) = rules.best else { return Ok(None) };
        let costs = (best == Best::Cheapest).then(|| Costs::new(grid, rules.cost_scale, limits));
        Ok(Some(Self { best, costs: costs.transpose()?.map(Arc::new) }))
    }

    /// Under which every move has length 1, and so costs the mean of its cells' `tolls`.
    pub(super) fn of_tolls(grid: &Grid, tolls: Vec<u32>) -> Self {
        Self { best: Best::FewestMoves, costs: Some(Arc::new(Costs::given(grid, tolls))) }
    }

    pub fn square(&self, (down, right): Offset) -> u64 {
        match self.best {
            Best::FewestMoves => 1,
            Best::Shortest | Best::Cheapest => {
                u64::from(down.unsigned_abs()).pow(2) + u64::from(right.unsigned_abs()).pow(2)
            }
        }
    }

    pub fn length(&self, by: Offset) -> f64 {
        (self.square(by) as f64).sqrt()
    }

    /// The length as `(k, r)`, meaning `k·√r` with `r` square-free.
    pub fn root(&self, by: Offset) -> (u64, u64) {
        split_root(self.square(by))
    }

    pub fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    /// Row by row, scaled if they are to be. Those of walls mean nothing.
    #[inline]
    pub fn costs(&self) -> Option<&Values> {
        self.costs.as_deref().map(Costs::values)
    }

    /// Refuses costs whose ties could not be decided.
    pub fn require_whole(&self) -> Result<()> {
        self.costs.as_ref().and_then(|costs| costs.summary.fraction.clone()).map_or(Ok(()), Err)
    }

    /// Of a move between two positions in row-major order; `None` where every move's is 2. The costs
    /// must be [whole](Self::require_whole), here and in the next two.
    #[inline]
    pub fn weight(&self, from: usize, to: usize) -> Option<u64> {
        Some(with_values!(self.costs()?, costs => sum::<u64, _>(costs[from], costs[to])))
    }

    pub fn greatest_weight(&self) -> Option<u64> {
        self.costs.as_ref().map(|costs| 2 * costs.summary.greatest)
    }

    /// No move costs less, unless it is free.
    pub fn least_price(&self) -> f64 {
        self.costs.as_ref().map_or(1.0, |costs| costs.summary.least as f64 / 2.0)
    }

    /// The cost of one move in floats, whole costs or not.
    #[inline]
    pub fn rough_price(&self, grid: &Grid, from: Cell, to: Cell) -> f64 {
        let weight = self.costs().map_or(2.0, |costs| {
            with_values!(costs, costs => sum(costs[grid.index(from)], costs[grid.index(to)]))
        });
        self.length(from.offset_to(to)) * weight / 2.0
    }

    /// Whole sums for each length keep the result from depending on the order of the moves.
    pub fn price(&self, grid: &Grid, route: &[Cell]) -> f64 {
        let mut weights = BTreeMap::new();
        for pair in route.windows(2) {
            let weight = self.weight(grid.index(pair[0]), grid.index(pair[1])).unwrap_or(2);
            *weights.entry(self.square(pair[0].offset_to(pair[1]))).or_insert(0) +=
                u128::from(weight);
        }
        weights
            .into_iter()
            .fold(0.0, |sum, (square, weight)| sum + (square as f64).sqrt() * weight as f64 / 2.0)
    }

    pub fn bytes(&self) -> u128 {
        self.costs.as_deref().map_or(0, Costs::bytes)
    }

    pub fn superlative(&self) -> Superlative {
        let (adjective, optimum, measure, search) = match self.best {
            Best::Shortest => ("shortest", "least length", "length", "Dijkstra's algorithm"),
            Best::Cheapest => ("cheapest", "least cost", "cost", "Dijkstra's algorithm"),
            Best::FewestMoves => {
                ("fewest-move", "least number of moves", "moves", "a breadth-first search")
            }
        };
        Superlative { adjective, optimum: optimum.into(), measure, search }
    }

    pub fn price_in_words(&self, by: Offset) -> String {
        match self.square(by) {
            _ if self.has_costs() => "its cost".into(),
            square if square.isqrt().pow(2) == square => square.isqrt().to_string(),
            square => format!("√{square}"),
        }
    }
}

#[inline]
fn sum<S: Add<Output = S> + Copy + 'static, C: AsPrimitive<S>>(a: C, b: C) -> S {
    a.as_() + b.as_()
}

fn split_root(mut rest: u64) -> (u64, u64) {
    let (mut outside, mut inside, mut factor) = (1, 1, 2u64);
    while factor.pow(3) <= rest {
        while rest.is_multiple_of(factor * factor) {
            (rest, outside) = (rest / (factor * factor), outside * factor);
        }
        if rest.is_multiple_of(factor) {
            (rest, inside) = (rest / factor, inside * factor);
        }
        factor += 1;
    }
    // At most two prime factors are left.
    if rest.isqrt().pow(2) == rest {
        (outside * rest.isqrt(), inside)
    } else {
        (outside, inside * rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roots_are_split_into_a_square_and_a_square_free_part() {
        for (down, right) in (0..60).flat_map(|down| (1..60).map(move |right| (down, right))) {
            let (k, r) = split_root((down * down + right * right) as u64);
            assert_eq!(k * k * r, (down * down + right * right) as u64);
            assert!((2..90).all(|factor| r % (factor * factor) != 0), "{down},{right}");
        }
    }
}
