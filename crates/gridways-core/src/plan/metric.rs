//! The best-route rules that go by distance: what a move costs, and what that is called.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::costs::Costs;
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

    pub fn square(&self, (down, right): Offset) -> u64 {
        match self.best {
            Best::FewestMoves => 1,
            Best::Shortest | Best::Cheapest => {
                u64::from(down.unsigned_abs()).pow(2) + u64::from(right.unsigned_abs()).pow(2)
            }
        }
    }

    pub fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    /// Refuses costs whose ties could not be decided.
    pub fn require_whole(&self) -> Result<()> {
        match self.costs.as_deref() {
            Some(Costs::Fractional(error)) => Err(error.clone()),
            Some(Costs::Whole(_)) | None => Ok(()),
        }
    }

    #[inline]
    fn whole_costs(&self) -> Option<&[u64]> {
        match self.costs.as_deref()? {
            Costs::Whole(costs) => Some(costs),
            Costs::Fractional(_) => None,
        }
    }

    /// Of a move between two positions in row-major order; `None` where every move's is 2. The costs
    /// must be [whole](Self::require_whole).
    #[inline]
    pub fn weight(&self, from: usize, to: usize) -> Option<u64> {
        self.whole_costs().map(|costs| costs[from] + costs[to])
    }

    pub fn greatest_weight(&self) -> Option<u64> {
        self.whole_costs()?.iter().max().map(|cost| 2 * cost)
    }

    /// The cost of one move in floats, whole costs or not.
    #[inline]
    pub fn rough_price(&self, grid: &Grid, from: Cell, to: Cell) -> f64 {
        let of_map = |cell| grid.value(cell).map_or(0.0, |cost| cost.to_f64());
        let weight = match self.weight(grid.index(from), grid.index(to)) {
            Some(weight) => weight as f64,
            None if self.has_costs() => of_map(from) + of_map(to),
            None => 2.0,
        };
        (self.square(from.offset_to(to)) as f64).sqrt() * weight / 2.0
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
        self.whole_costs().map_or(0, |costs| size_of_val(costs) as u128)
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
