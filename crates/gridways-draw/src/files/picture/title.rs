//! Says which of all the routes a picture shows.

use std::collections::HashSet;

use gridways_core::Cell;

use crate::Scene;
use crate::field::scale::of_log;
use crate::words::counted;

/// Here an error of 1 part in 10⁸ still rounds away.
const EXACT_BELOW: f64 = 1e7;

pub fn of_routes(scene: &Scene, routes: &[Vec<Cell>]) -> String {
    let (shown, noun) = (routes.len(), scene.route_noun());
    // Routes can be drawn even where counting them all meets a limit.
    let Some(total) = total(scene).filter(|total| total != "0") else {
        return counted(shown, &noun);
    };
    let all = counted(&total, &noun);
    if routes.iter().collect::<HashSet<_>>().len() < shown {
        format!("{shown} picks from {all}")
    } else if total == "1" && shown == 1 {
        format!("The only {noun}")
    } else if scene.is_central {
        format!("The central one of {all}")
    } else if total == shown.to_string() {
        format!("All {all}")
    } else {
        format!("{shown} of {all}")
    }
}

fn total(scene: &Scene) -> Option<String> {
    let count = scene.routes.count_unweighted().ok()?;
    Some(match count.to_f64() {
        small if small < EXACT_BELOW => small.round().to_string(),
        _ => format!("about {}", of_log(count.log10(), 2)),
    })
}
