//! Which moves a graph is built from: all of them, or those that a search finds on best routes.

use num_bigint::BigUint;

use super::build::{Keep, build_filtered};
use super::filter::Filter;
use super::lengths::Lengths;
use super::optima::{Optima, Rivals, Routed};
use super::prices::{ExactDistance, Price, Scoring};
use super::{Graph, best, ties};
use crate::engine::Tuning;
use crate::engine::search::{BOTH_WAYS, Search};
use crate::plan::{Objective, Plan, Region};
use crate::{Direction, Result};

impl Graph {
    /// With a `tuning`, best routes are found the quick way where that applies.
    pub fn build(plan: &Plan, keep: Keep, tuning: Option<Tuning>) -> Result<Self> {
        let tuning = tuning.filter(|_| keep == Keep::OnRoutes && plan.objective.is_some());
        if let Some(search) = tuning.and_then(|tuning| Search::new(plan, tuning, &BOTH_WAYS)) {
            return ties::build(plan, search);
        }
        let (direction, rivals) = match keep {
            Keep::OnRoutes | Keep::AllReached(_) => (Direction::Forward, Rivals::All),
            Keep::ForEachCell(direction) => (direction, Rivals::OfEachCell),
        };
        let way = (direction, rivals, keep);
        match &plan.objective {
            None => match keep {
                Keep::AllReached(region) => build_filtered(plan, &region, keep),
                Keep::OnRoutes | Keep::ForEachCell(_) => {
                    build_filtered(plan, &Region::of_routes(plan), keep)
                }
            },
            Some(Objective::Scores(scores)) => match scores.len() {
                1 => build_best(plan, &Scoring { plan, scores, zero: [0] }, way),
                several => build_best(plan, &Scoring { plan, scores, zero: vec![0; several] }, way),
            },
            // This search can stop at the nearest goal.
            Some(Objective::Distance(metric)) if rivals == Rivals::All => {
                build_filtered(plan, best::find(plan, metric, &Region::ALL)?.as_ref(), keep)
            }
            Some(Objective::Distance(metric)) => match Lengths::new(plan, metric)? {
                lengths if lengths.bits <= u128::BITS.into() => {
                    build_best(plan, &ExactDistance::<u128>::new(plan, metric, lengths), way)
                }
                lengths => {
                    build_best(plan, &ExactDistance::<BigUint>::new(plan, metric, lengths), way)
                }
            },
        }
    }
}

fn build_best(
    plan: &Plan,
    price: &impl Price,
    (direction, rivals, keep): (Direction, Rivals, Keep),
) -> Result<Graph> {
    let routed = Routed::new(plan)?;
    let filter = Optima::new(&routed, price, direction, rivals)?.into_filter()?;
    build_filtered::<dyn Filter>(plan, &filter, keep)
}
