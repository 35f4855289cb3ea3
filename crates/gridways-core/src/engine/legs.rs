//! Counts routes through checkpoints from the counts of the legs between them.

use crate::arith::Product;
use crate::plan::{Declined, Lattice, require};
use crate::{Result, Split};

/// Where a leg begins. A *station* is a checkpoint with a state: `number × states + state`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Starts,
    Station(usize),
}

impl Origin {
    /// Its position among [`origins`].
    pub fn index(self) -> usize {
        match self {
            Self::Starts => 0,
            Self::Station(station) => station + 1,
        }
    }
}

/// In the order that [`chain`] asks for their legs.
pub(super) fn origins(lattice: Lattice) -> impl Iterator<Item = Origin> + use<> {
    [Origin::Starts].into_iter().chain((0..stations(lattice)).map(Origin::Station))
}

/// The ways from one origin that meet no checkpoint on the way. A start on a checkpoint is a leg of
/// no moves to its station.
pub(super) struct Leg<V> {
    pub to_stations: Vec<V>,
    pub to_goals: V,
}

pub(super) fn stations(lattice: Lattice) -> usize {
    lattice.checkpoints.cells.len() * lattice.steps.len()
}

/// Legs must not depend on what a route has met before them.
pub(super) fn suffice(lattice: Lattice, split: Option<Split>) -> std::result::Result<(), Declined> {
    let may_pass_a_goal = lattice.checkpoints.required.is_some()
        && (lattice.ends_at_dead_ends || lattice.goals.len(&lattice.grid) > 1);
    require(!lattice.stops_where(|| may_pass_a_goal), "where a route stops depends on its visits")?;
    require(matches!(split, None | Some(Split::Checkpoints)), "the count is split by its moves")?;
    let bytes = lattice.grid.bytes() + 8 * table_entries(lattice, split);
    require(lattice.limits.fits(bytes), "the legs between checkpoints would not fit")
}

/// The most counts that [`chain`] holds.
pub(super) fn table_entries(lattice: Lattice, split: Option<Split>) -> u128 {
    let tallies =
        split.map_or(lattice.checkpoints.tallies as usize, |_| lattice.checkpoints.cells.len() + 1);
    stations(lattice) as u128 * (tallies as u128 + 1)
}

/// Asks for the leg from each origin that a route reaches, and joins the legs in every legal order.
pub(super) fn chain<R: Product>(
    arith: &R,
    lattice: Lattice,
    split: Option<Split>,
    mut leg_from: impl FnMut(Origin) -> Result<Leg<R::Value>>,
) -> Result<Vec<R::Value>> {
    let mut rule = lattice.checkpoints.clone();
    if split.is_some() {
        rule.tally_visits();
    }
    let (zero, states) = (R::Value::default(), lattice.steps.len());
    // For each station, the routes that have just met it, by their tally of visits.
    let mut arrived: Vec<Vec<R::Value>> = vec![Vec::new(); stations(lattice)];
    let add_at = |sums: &mut Vec<R::Value>, index: usize, a: &R::Value, b: &R::Value| {
        sums.resize(sums.len().max(index + 1), R::Value::default());
        arith.add(&mut sums[index], &arith.times(a, b));
    };
    let mut answer = Vec::new();
    for origin in origins(lattice) {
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
