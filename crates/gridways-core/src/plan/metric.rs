//! The best-route rules that go by distance: what a move costs, and what that is called.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::costs::whole_costs;
use crate::{Best, Cell, Grid, Limits, Offset, Result, Rules};

/// How to speak of a best-route rule.
#[derive(Clone, Debug)]
pub struct Superlative {
    /// Goes before "route": `shortest`.
    pub adjective: &'static str,
    /// What the best routes have: `least length`.
    pub optimum: String,
    /// The search that finds it.
    pub search: &'static str,
}

/// A move costs `√square × weight / 2`. Both are whole, so ties can be decided exactly.
#[derive(Clone, Debug)]
pub(crate) struct Metric {
    pub best: Best,
    /// Row-major, each below 2⁶³ so that two can be added.
    costs: Option<Arc<Vec<u64>>>,
}

impl Metric {
    pub(super) fn new(grid: &Grid, rules: &Rules, limits: &Limits) -> Result<Option<Self>> {
        let Some(best) = rules.best else { return Ok(None) };
        let costs = (best == Best::Cheapest).then(|| whole_costs(grid, rules.cost_scale, limits));
        Ok(Some(Self { best, costs: costs.transpose()?.map(Arc::new) }))
    }

    pub fn square(&self, (down, right): Offset) -> u64 {
        match self.best {
            Best::FewestMoves => 1,
            Best::Shortest | Best::Cheapest => {
                u64::from(down.unsigned_abs()).pow(2) + u64::from(right.unsigned_abs()).pow(2)
            }
        }
    }

    /// Of a move between two positions in row-major order; `None` where every move's is 2.
    #[inline]
    pub fn weight(&self, from: usize, to: usize) -> Option<u64> {
        self.costs.as_ref().map(|costs| costs[from] + costs[to])
    }

    pub fn greatest_weight(&self) -> Option<u64> {
        self.costs.as_ref()?.iter().max().map(|cost| 2 * cost)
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
        self.costs.as_ref().map_or(0, |costs| size_of_val(&costs[..]) as u128)
    }

    pub fn superlative(&self) -> Superlative {
        let (adjective, optimum, search) = match self.best {
            Best::Shortest => ("shortest", "least length", "Dijkstra's algorithm"),
            Best::Cheapest => ("cheapest", "least cost", "Dijkstra's algorithm"),
            Best::FewestMoves => ("fewest-move", "least number of moves", "a breadth-first search"),
        };
        Superlative { adjective, optimum: optimum.into(), search }
    }

    pub fn statement(&self) -> String {
        let price = ", where a move costs its length times the mean of its two cells";
        let price = if self.costs.is_some() { price } else { "" };
        format!(
            "Of these routes, only those count that tie for the {}{price}.",
            self.superlative().optimum
        )
    }

    /// What the move `by` must do to lie on a best way, in a recurrence that calls its cells `from` and `to`.
    pub fn condition(&self, by: Offset, from: &str, to: &str) -> String {
        let price = match self.square(by) {
            _ if self.costs.is_some() => "its cost".into(),
            square if square.isqrt().pow(2) == square => square.isqrt().to_string(),
            square => format!("√{square}"),
        };
        format!("best[{from}] + {price} = best[{to}]")
    }
}
