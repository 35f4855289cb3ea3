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

use crate::Founding;
use crate::case::{Case, START};
use crate::contest;
use crate::random::Random;

/// Fills in a blank input of any legal size.
pub type Painter = fn(&mut Case, &mut Random);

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
) -> Result<Case> {
    let mut random = Random::new(seed, 0);
    let (rows, cols) = size.unwrap_or_else(|| any_size(problem, USUAL_SIDES, &mut random));
    require_legal_size(problem, rows, cols)?;
    let painter = family.map_or(Ok(any_family as Painter), |name| family_named(problem, name))?;
    paint(Case::blank(problem, rows, cols), painter, &mut random, limits)
}

pub fn paint(
    mut case: Case,
    painter: Painter,
    random: &mut Random,
    limits: &Limits,
) -> Result<Case> {
    painter(&mut case, random);
    answer_limit::enforce(case, random, limits)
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
    (rows, if contest::is_square(problem) { rows } else { side() })
}

pub fn any_family(case: &mut Case, random: &mut Random) {
    let (_, painter) = random.pick(families(case.problem));
    painter(case, random);
}

/// As [`any_family`], but now and then with a cell changed, which may cut every route.
pub fn any_family_disturbed(case: &mut Case, random: &mut Random) {
    any_family(case, random);
    if random.chance(75) {
        return;
    }
    let last = case.area() - 1;
    if contest::is_square(case.problem) {
        case.values[random.within(2..=last)] ^= 1;
    } else {
        case.values.swap(random.within(0..=last), random.within(0..=last));
    }
}

fn family_named(problem: Founding, name: &str) -> Result<Painter> {
    let known = families(problem);
    let found = known.iter().find(|(known, _)| *known == name);
    found.map(|&(_, painter)| painter).ok_or_else(|| {
        let names: Vec<&str> = known.iter().map(|&(name, _)| name).collect();
        let remedy = message!["give ", Setting::Family, " one of ", names.join(", ")];
        Error::invalid(format!("{problem} has no family {name:?}")).remedy(remedy)
    })
}

fn require_legal_size(problem: Founding, rows: usize, cols: usize) -> Result<()> {
    let (sides, square) = (problem.sides(), contest::is_square(problem));
    if sides.contains(&rows) && sides.contains(&cols) && (rows == cols || !square) {
        return Ok(());
    }
    let cause = format!("an input of {problem} cannot be {rows}x{cols}");
    let equal = if square { "equal " } else { "" };
    let allowed = format!(" {equal}sides from {} to {}", sides.start(), sides.end());
    Err(Error::invalid(cause).remedy(message!["give ", Setting::Size, allowed]))
}

/// A uniform route by right and down from corner to corner.
fn staircase(case: &Case, random: &mut Random) -> Vec<Cell> {
    let mut moves = [vec![(1, 0); case.rows - 1], vec![(0, 1); case.cols - 1]].concat();
    random.shuffle(&mut moves);
    let mut route = vec![START];
    for (down, right) in moves {
        let last = route[route.len() - 1];
        route.push(Cell::new(last.row + down, last.col + right));
    }
    route
}
