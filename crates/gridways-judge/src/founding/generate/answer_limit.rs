//! Keeping an input's answer within what the contest promises.

use gridways_core::{Best, Cell, Count, Limits, Result, Rules};

use super::{downhill, pipes};
use crate::founding::Founding;
use crate::founding::board::Board;
use crate::random::Random;

/// Finds the number of walls to 1 part in 256. Seeded inputs depend on it.
const HALVINGS: usize = 8;

/// Walls off random cells, sparing one route, until the answer is legal. Walls only remove routes,
/// so bisection finds about the fewest that do it.
pub fn enforce(board: Board, random: &mut Random, limits: &Limits) -> Result<Board> {
    let Some(limit) = board.problem.greatest_answer() else { return Ok(board) };
    let (rules, wall) = match board.problem {
        Founding::Downhill => (Rules::downhill(), downhill::WALL),
        _ => (Rules::pipes(), 1),
    };
    let fits = |board: &Board| -> Result<bool> {
        Ok(board.routes(&rules, limits)?.count()? <= Count::from(limit))
    };
    if fits(&board)? {
        return Ok(board);
    }
    // A route of fewest moves has no short cuts, so walling all else is always enough.
    let direct = board.routes(&rules.clone().best(Best::FewestMoves), limits)?;
    let mut spared = direct.sample(1, random.seed())?.concat();
    if board.problem == Founding::SmallPipes {
        spared = pipes::cells_needed_by(&spared);
    }
    spared.sort_unstable();
    let mut others: Vec<Cell> =
        board.cells().filter(|at| spared.binary_search(at).is_err()).collect();
    random.shuffle(&mut others);
    let walled = |walls: usize| {
        let mut walled = board.clone();
        others[..walls].iter().for_each(|&cell| walled[cell] = wall);
        walled
    };
    let (mut too_few, mut enough) = (0, others.len());
    for _ in 0..HALVINGS {
        let walls = usize::midpoint(too_few, enough);
        if fits(&walled(walls))? { enough = walls } else { too_few = walls }
    }
    Ok(walled(enough))
}
