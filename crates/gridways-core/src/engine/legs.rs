//! Counts routes through checkpoints from the counts of the legs between them.

use crate::arith::Product;
use crate::plan::Plan;
use crate::{Result, Split};

/// Where a leg begins. A *station* is a checkpoint with a state: `number × states + state`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Starts,
    Station(usize),
}

/// The ways from one origin that meet no checkpoint on the way. A start on a checkpoint is a leg of
/// no moves to its station.
pub(super) struct Leg<V> {
    pub to_stations: Vec<V>,
    pub to_goals: V,
}

pub(super) fn stations(plan: &Plan) -> usize {
    plan.checkpoints.cells.len() * plan.steps.len()
}

/// Whether legs are enough to answer: they must not depend on what a route has met before them.
pub(super) fn can_answer(plan: &Plan, split: Option<Split>) -> bool {
    let stops_depend =
        plan.stop_at_goal && plan.checkpoints.required.is_some() && plan.goals.len(&plan.grid) > 1;
    matches!(split, None | Some(Split::Checkpoints))
        && plan.best.is_none()
        && plan.heights.is_none()
        && !plan.ends_at_dead_ends
        && !stops_depend
        && plan.limits.fits(plan.bytes() + 8 * table_entries(plan, split))
}

/// The most counts that [`chain`] holds.
pub(super) fn table_entries(plan: &Plan, split: Option<Split>) -> u128 {
    let tallies =
        split.map_or(plan.checkpoints.tallies as usize, |_| plan.checkpoints.cells.len() + 1);
    stations(plan) as u128 * (tallies as u128 + 1)
}

/// Asks for the leg from each origin that a route reaches, and joins the legs in every legal order.
pub(super) fn chain<R: Product>(
    arith: &R,
    plan: &Plan,
    split: Option<Split>,
    mut leg_from: impl FnMut(Origin) -> Result<Leg<R::Value>>,
) -> Result<Vec<R::Value>> {
    let mut rule = plan.checkpoints.clone();
    if split.is_some() {
        rule.tally_visits();
    }
    let (zero, states) = (R::Value::default(), plan.steps.len());
    // For each station, the routes that have just met it, by their tally of visits.
    let mut arrived: Vec<Vec<R::Value>> = vec![Vec::new(); stations(plan)];
    let add_at = |sums: &mut Vec<R::Value>, index: usize, a: &R::Value, b: &R::Value| {
        sums.resize(sums.len().max(index + 1), R::Value::default());
        arith.add(&mut sums[index], &arith.times(a, b));
    };
    let mut answer = Vec::new();
    for origin in [Origin::Starts].into_iter().chain((0..arrived.len()).map(Origin::Station)) {
        let (passed, counts) = match origin {
            Origin::Starts => (0, vec![arith.one()]),
            Origin::Station(station) => {
                (station / states + 1, std::mem::take(&mut arrived[station]))
            }
        };
        let by_progress = (passed as u32 * rule.tallies..).zip(counts);
        let routes: Vec<(u32, R::Value)> =
            by_progress.filter(|(_, count)| *count != zero).collect();
        if routes.is_empty() {
            continue;
        }
        let leg = leg_from(origin)?;
        for (progress, count) in routes.iter().filter(|(progress, _)| rule.satisfied(*progress)) {
            add_at(&mut answer, split.map_or(0, |_| rule.visits(*progress)), count, &leg.to_goals);
        }
        for (station, ways) in leg.to_stations.iter().enumerate().filter(|(_, ways)| **ways != zero)
        {
            for (progress, count) in &routes {
                if let Some(next) = rule.meet(*progress, (station / states) as u32) {
                    add_at(&mut arrived[station], (next % rule.tallies) as usize, count, ways);
                }
            }
        }
    }
    Ok(answer)
}
