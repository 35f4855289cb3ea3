//! Rules that cannot hold together, or cannot hold on this grid.

use crate::wording::{Message, Notice, Setting};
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

fn first_conflict(grid: &Grid, rules: &Rules) -> Option<Notice> {
    use Setting::{Cheapest, Checkpoint, CostScale, Downhill, MaxChange, To, Uphill, Via, Visits};
    let conflict = |cause: Message, remedy: Message| Some(Notice::from(cause).remedy(remedy));
    let slope = rules.slope.map(|slope| match slope {
        Slope::Downhill => Downhill,
        Slope::Uphill => Uphill,
    });
    let costs = (rules.best == Some(Best::Cheapest)).then_some(Cheapest);
    if let (Some(slope), Some(costs)) = (slope, costs) {
        let cause = message![slope, " takes the numbers for heights and ", costs, " for costs"];
        return conflict(cause, "choose one".into());
    }
    let distance = rules.best.map(|best| match best {
        Best::Shortest => Setting::Shortest,
        Best::FewestMoves => Setting::FewestMoves,
        Best::Cheapest => Cheapest,
    });
    let written = |settings: [Setting; 2]| {
        settings.into_iter().filter(|&setting| rules.formulas.has(setting))
    };
    let best_rules: Vec<Setting> =
        distance.into_iter().chain(written([Setting::Least, Setting::Most])).collect();
    for rivals in [best_rules, written([Setting::Weight, Setting::Odds]).collect()] {
        if let [first, second, ..] = rivals[..] {
            return conflict(
                message![first, " and ", second, " cannot be combined"],
                "choose one".into(),
            );
        }
    }
    let by_value =
        |place: &Place| matches!(place, Place::Value(_) | Place::Highest | Place::Lowest);
    let by_value = rules.starts.iter().chain(&rules.goals).any(by_value);
    let place = by_value.then(|| "a start or goal chosen by value, highest or lowest".into());
    if let Some(rule) = slope.or(costs).map(Message::from).or(place)
        && grid.values().is_none()
    {
        let lack = " needs a map of numbers, and this map has only walls and open cells";
        return Some(rule.then(lack).into());
    }
    if rules.max_change.is_some() && slope.is_none() {
        let remedy = message!["add ", Downhill, " or ", Uphill];
        return conflict(message![MaxChange, " needs heights"], remedy);
    }
    if rules.cost_scale.is_some() && costs.is_none() {
        return conflict(message![CostScale, " needs costs"], message!["add ", Cheapest]);
    }
    let waypoints = rules.via.len();
    if waypoints > 0 && !rules.checkpoints.is_empty() {
        let cause = message![Via, " and ", Checkpoint, " cannot be combined"];
        return conflict(cause, "choose one".into());
    }
    if waypoints > 0 && rules.visits.is_some_and(|visits| visits.out_of(waypoints) != waypoints) {
        let remedy = message!["for ", Visits, ", use ", Checkpoint];
        return conflict(message![Via, " requires every waypoint"], remedy);
    }
    if rules.starts.contains(&Place::DeadEnds) {
        let remedy = message!["use ", To.with("dead-ends")];
        return conflict("dead ends can only be goals".into(), remedy);
    }
    None
}
