//! Known mistakes in the arcades problem.

use gridways_core::{Cell, Grid, Limits, Routes, Rules, Split};

use super::{Mistake, STRAY_MODULI};
use crate::Case;
use crate::case::START;
use crate::contest::{ARCADES_MODULUS, MAX_ARCADES};

pub fn mistakes() -> Vec<Mistake> {
    let seeing = |what: &str, change: fn(&Case, &mut Vec<Cell>)| {
        Mistake::prints(what, move |case, limits| {
            let mut arcades = case.arcades();
            change(case, &mut arcades);
            by_visits(case, arcades, ARCADES_MODULUS, limits)
        })
    };
    let mut mistakes = vec![
        seeing("misses an arcade on the start; starting on one visits it", |_, arcades| {
            arcades.retain(|&at| at != START)
        }),
        seeing("misses an arcade on the goal", |case, arcades| {
            arcades.retain(|&at| at != case.goal())
        }),
        seeing("misses arcades on the start and the goal", |case, arcades| {
            arcades.retain(|&at| at != START && at != case.goal());
        }),
        // Every route meets cells in this order.
        seeing("ignores the order; the numbers visited must increase", |_, arcades| {
            arcades.sort_unstable()
        }),
        seeing("wants the numbers to decrease; they must increase", |_, arcades| arcades.reverse()),
        seeing("swaps each arcade's row and column", |case, arcades| {
            arcades.iter_mut().for_each(|at| *at = Cell::new(at.col, at.row));
            arcades.retain(|at| at.row < case.rows && at.col < case.cols);
        }),
        Mistake::prints("wants the numbers to run 1, 2, 3; gaps are allowed", |case, limits| {
            consecutive(case, 1, limits)
        }),
        Mistake::prints("wants consecutive numbers; gaps are allowed", |case, limits| {
            consecutive(case, MAX_ARCADES, limits)
        }),
        Mistake::fails_if("mishandles an arcade on the start", |case| case[START] != 0),
        Mistake::fails_if("mishandles an arcade on the goal", |case| case[case.goal()] != 0),
        Mistake::fails_if(
            "mishandles a city with no arcades, where the answer is one number",
            |case| case.arcades().is_empty(),
        ),
        Mistake::fails_if(
            "has no room for 50 arcades; visits run from 0 to 50, which is 51 places",
            |case| case.arcades().len() == MAX_ARCADES,
        ),
        Mistake::fails_if(
            "mixes up N and M: it fails only on cities that are not square",
            |case| case.rows != case.cols,
        ),
    ];
    mistakes.extend(STRAY_MODULI.map(|modulus| {
        let what = format!("counts modulo {modulus}; the modulus is {ARCADES_MODULUS}");
        Mistake::prints(what, move |case, limits| by_visits(case, case.arcades(), modulus, limits))
    }));
    mistakes
}

fn by_visits(case: &Case, seen: Vec<Cell>, modulus: u64, limits: &Limits) -> Option<String> {
    let mut counts = vec![0; case.arcades().len() + 1];
    let routes = case.routes(&Rules::arcades(seen), limits).ok()?;
    for (visits, count) in routes.count_by_mod(Split::Checkpoints, modulus).ok()? {
        counts[visits] = count;
    }
    Some(line(&counts))
}

/// Routes that meet a run of arcades beginning among the first `firsts`, and no other.
fn consecutive(case: &Case, firsts: usize, limits: &Limits) -> Option<String> {
    let arcades = case.arcades();
    let meeting = |run: &[Cell]| {
        let others = |cell| case[cell] != 0 && !run.contains(&cell);
        let city = Grid::from_fn(case.rows, case.cols, others).ok()?;
        let routes = Routes::with_limits(&city, &Rules::new().via(run.to_vec()), limits.clone());
        routes.ok()?.count_mod(ARCADES_MODULUS).ok()
    };
    let mut counts = vec![meeting(&[])?];
    for visits in 1..=arcades.len() {
        let sum: Option<u64> = arcades.windows(visits).take(firsts).map(meeting).sum();
        counts.push(sum? % ARCADES_MODULUS);
    }
    Some(line(&counts))
}

fn line(counts: &[u64]) -> String {
    counts.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}
