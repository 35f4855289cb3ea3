//! Rules that cannot hold together, or cannot hold on this grid.

use crate::wording::{Message, Setting};
use crate::{Best, Error, ErrorKind, Grid, Number, Place, Result, Rules, Slope, message};

pub(super) fn check(grid: &Grid, rules: &Rules) -> Result<()> {
    first_conflict(grid, rules)
        .map_or(Ok(()), |conflict| Err(Error::new(ErrorKind::Conflict, conflict)))?;
    let require = |setting: Setting,
                   number: Option<Number>,
                   holds: fn(f64) -> bool,
                   range: &str| match number {
        Some(number) if !(number.to_f64().is_finite() && holds(number.to_f64())) => {
            Err(Error::invalid(message![
                setting,
                " must be a finite number ",
                range,
                ", not ",
                number
            ]))
        }
        _ => Ok(()),
    };
    require(Setting::MaxChange, rules.max_change, |change| change >= 0.0, "from 0")?;
    require(Setting::CostScale, rules.cost_scale, |factor| factor > 0.0, "above 0")
}

fn first_conflict(grid: &Grid, rules: &Rules) -> Option<Message> {
    let slope = rules
        .slope
        .map(|slope| if slope == Slope::Uphill { Setting::Uphill } else { Setting::Downhill });
    let costs = (rules.best == Some(Best::Cheapest)).then_some(Setting::Cheapest);
    if let (Some(slope), Some(costs)) = (slope, costs) {
        return Some(message![
            slope,
            " reads the map's numbers as heights and ",
            costs,
            " reads them as costs; choose one"
        ]);
    }
    if let Some(rule) = slope.or(costs).filter(|_| grid.values().is_none()) {
        return Some(message![
            rule,
            " needs a map of numbers, and this map has only walls and open cells"
        ]);
    }
    if rules.max_change.is_some() && slope.is_none() {
        return Some(message![
            Setting::MaxChange,
            " needs heights: add ",
            Setting::Downhill,
            " or ",
            Setting::Uphill
        ]);
    }
    if rules.cost_scale.is_some() && costs.is_none() {
        return Some(message![Setting::CostScale, " needs costs: add ", Setting::Cheapest]);
    }
    if !rules.via.is_empty() && !rules.checkpoints.is_empty() {
        return Some(message![
            Setting::Via,
            " and ",
            Setting::Checkpoint,
            " cannot be combined; choose one"
        ]);
    }
    if !rules.via.is_empty()
        && rules.visits.is_some_and(|visits| visits.out_of(rules.via.len()) != rules.via.len())
    {
        return Some(message![
            Setting::Via,
            " requires every waypoint; for ",
            Setting::Visits,
            ", use ",
            Setting::Checkpoint
        ]);
    }
    if rules.starts.contains(&Place::DeadEnds) {
        return Some(message!["dead ends can only be goals: use ", Setting::To.with("dead-ends")]);
    }
    let by_value =
        |place: &Place| matches!(place, Place::Value(_) | Place::Highest | Place::Lowest);
    if grid.values().is_none() && rules.starts.iter().chain(&rules.goals).any(by_value) {
        return Some(message![
            "a start or goal chosen by value, highest or lowest needs a map of numbers, and this map has only walls and open cells"
        ]);
    }
    None
}
