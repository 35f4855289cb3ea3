//! Known mistakes in the arcades problem.

use gridways_core::{Cell, Grid, Limits, Routes, Rules, Split};

use super::{Mistake, STRAY_MODULI, fails_if, prints};
use crate::founding::board::Board;
use crate::founding::board::START;
use crate::founding::{ARCADES_MODULUS, MAX_ARCADES};

pub fn mistakes() -> Vec<Mistake> {
    let seeing = |what: &str, change: fn(&Board, &mut Vec<Cell>)| {
        prints(what, move |board, limits| {
            let mut arcades = board.arcades();
            change(board, &mut arcades);
            by_visits(board, arcades, ARCADES_MODULUS, limits)
        })
    };
    let mut mistakes = vec![
        seeing("misses an arcade on the start; starting on one visits it", |_, arcades| {
            arcades.retain(|&at| at != START)
        }),
        seeing("misses an arcade on the goal", |board, arcades| {
            arcades.retain(|&at| at != board.goal())
        }),
        seeing("misses arcades on the start and the goal", |board, arcades| {
            arcades.retain(|&at| at != START && at != board.goal());
        }),
        // Every route meets cells in this order.
        seeing("ignores the order; the numbers visited must increase", |_, arcades| {
            arcades.sort_unstable()
        }),
        seeing("wants the numbers to decrease; they must increase", |_, arcades| arcades.reverse()),
        seeing("swaps each arcade's row and column", |board, arcades| {
            arcades.iter_mut().for_each(|at| *at = Cell::new(at.col, at.row));
            arcades.retain(|at| at.row < board.rows && at.col < board.cols);
        }),
        prints("wants the numbers to run 1, 2, 3; gaps are allowed", |board, limits| {
            consecutive(board, 1, limits)
        }),
        prints("wants consecutive numbers; gaps are allowed", |board, limits| {
            consecutive(board, MAX_ARCADES, limits)
        }),
        fails_if("mishandles an arcade on the start", |board| board[START] != 0),
        fails_if("mishandles an arcade on the goal", |board| board[board.goal()] != 0),
        fails_if("mishandles a city with no arcades, where the answer is one number", |board| {
            board.arcades().is_empty()
        }),
        fails_if(
            "has no room for 50 arcades; visits run from 0 to 50, which is 51 places",
            |board| board.arcades().len() == MAX_ARCADES,
        ),
        fails_if("mixes up N and M: it fails only on cities that are not square", |board| {
            board.rows != board.cols
        }),
    ];
    mistakes.extend(STRAY_MODULI.map(|modulus| {
        let what = format!("counts modulo {modulus}; the modulus is {ARCADES_MODULUS}");
        prints(what, move |board, limits| by_visits(board, board.arcades(), modulus, limits))
    }));
    mistakes
}

fn by_visits(board: &Board, seen: Vec<Cell>, modulus: u64, limits: &Limits) -> Option<String> {
    let mut counts = vec![0; board.arcades().len() + 1];
    let routes = board.routes(&Rules::arcades(seen), limits).ok()?;
    for (visits, count) in routes.count_by_mod(Split::Checkpoints, modulus).ok()? {
        counts[visits] = count;
    }
    Some(line(&counts))
}

/// Routes that meet a run of arcades beginning among the first `firsts`, and no other.
fn consecutive(board: &Board, firsts: usize, limits: &Limits) -> Option<String> {
    let arcades = board.arcades();
    let meeting = |run: &[Cell]| {
        let others = |cell| board[cell] != 0 && !run.contains(&cell);
        let city = Grid::from_fn(board.rows, board.cols, others).ok()?;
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
