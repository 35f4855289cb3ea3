//! Families of legal inputs. Random numbers alone almost never have a route, so each family lays a
//! route first and builds the map around it.
//!
//! What a seed gives is a promise: a family may be added under a new name, but none may change or
//! join those that a seed picks from.

mod answer_limit;
pub mod arcades;
pub mod downhill;
pub mod pipes;

use std::ops::RangeInclusive;

use gridways_core::wording::Setting;
use gridways_core::{Cell, Error, Limits, Result, message};

use crate::Input;
use crate::founding::Founding;
use crate::founding::board::{Board, START};
use crate::random::Random;
use crate::single::family_named;

/// Fills in a blank input of any legal size.
pub type Painter = fn(&mut Board, &mut Random);

/// The sides of an input whose size is left to the seed: small enough to read.
const USUAL_SIDES: RangeInclusive<usize> = 3..=8;

fn families(problem: Founding) -> &'static [(&'static str, Painter)] {
    match problem {
        Founding::Arcades => arcades::FAMILIES,
        Founding::Pipes | Founding::SmallPipes => pipes::FAMILIES,
        Founding::Downhill => downhill::FAMILIES,
    }
}

/// One legal input. The seed picks the size and the family if they are not given.
///
/// # Errors
/// A size that the contest does not allow, an unknown family, or a limit.
pub fn generate(
    problem: Founding,
    size: Option<(usize, usize)>,
    family: Option<&str>,
    seed: u64,
    limits: &Limits,
) -> Result<Input> {
    let mut random = Random::new(seed, 0);
    let (rows, cols) = size.unwrap_or_else(|| any_size(problem, USUAL_SIDES, &mut random));
    require_legal_size(problem, rows, cols)?;
    let painter = family.map(|name| family_named(problem.problem(), families(problem), name));
    let painter = painter.unwrap_or(Ok(any_family))?;
    Ok(paint(Board::blank(problem, rows, cols), painter, &mut random, limits)?.input())
}

pub fn paint(
    mut board: Board,
    painter: Painter,
    random: &mut Random,
    limits: &Limits,
) -> Result<Board> {
    painter(&mut board, random);
    answer_limit::enforce(board, random, limits)
}

pub fn any_size(
    problem: Founding,
    sides: RangeInclusive<usize>,
    random: &mut Random,
) -> (usize, usize) {
    let legal = problem.sides();
    let legal = |side: &usize| *side.clamp(legal.start(), legal.end());
    let mut side = || random.within(legal(sides.start())..=legal(sides.end()));
    let rows = side();
    (rows, if problem.is_square() { rows } else { side() })
}

pub fn any_family(board: &mut Board, random: &mut Random) {
    let (_, painter) = random.pick(families(board.problem));
    painter(board, random);
}

/// As [`any_family`], but now and then with a cell changed, which may cut every route.
pub fn any_family_disturbed(board: &mut Board, random: &mut Random) {
    any_family(board, random);
    if random.chance(75) {
        return;
    }
    let last = board.area() - 1;
    if board.problem.is_square() {
        board.values[random.within(2..=last)] ^= 1;
    } else {
        board.values.swap(random.within(0..=last), random.within(0..=last));
    }
}

fn require_legal_size(problem: Founding, rows: usize, cols: usize) -> Result<()> {
    let (sides, square) = (problem.sides(), problem.is_square());
    if sides.contains(&rows) && sides.contains(&cols) && (rows == cols || !square) {
        return Ok(());
    }
    let cause = format!("an input of {problem} cannot be {rows}x{cols}");
    let equal = if square { "equal " } else { "" };
    let allowed = format!(" {equal}sides from {} to {}", sides.start(), sides.end());
    Err(Error::invalid(cause).remedy(message!["give ", Setting::Size, allowed]))
}

/// A uniform route by right and down from corner to corner.
fn staircase(board: &Board, random: &mut Random) -> Vec<Cell> {
    let mut moves = [vec![(1, 0); board.rows - 1], vec![(0, 1); board.cols - 1]].concat();
    random.shuffle(&mut moves);
    let mut route = vec![START];
    for (down, right) in moves {
        let last = route[route.len() - 1];
        route.push(Cell::new(last.row + down, last.col + right));
    }
    route
}
