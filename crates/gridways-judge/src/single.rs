//! One input by itself.

use gridways_core::wording::Setting;
use gridways_core::{Error, Limits, Result, message};
use gridways_question::Problem;

use crate::Input;
use crate::draft::Drafter;
use crate::founding::{self, Founding};

/// One legal input. The seed picks the board's size and the family if they are not given.
///
/// # Errors
/// A size that the problem does not allow, an unknown family, a condition that no input was found
/// to meet, or a limit.
pub fn generate(
    problem: &Problem,
    size: Option<(usize, usize)>,
    family: Option<&str>,
    seed: u64,
    limits: &Limits,
) -> Result<Input> {
    match Founding::of(problem) {
        Some(problem) => founding::generate(problem, size, family, seed, limits),
        None => Drafter::new(problem, limits).single(size, family, seed),
    }
}

pub fn family_named<T: Copy>(problem: &Problem, known: &[(&str, T)], name: &str) -> Result<T> {
    let found = known.iter().find(|(known, _)| *known == name);
    found.map(|&(_, family)| family).ok_or_else(|| {
        let names: Vec<&str> = known.iter().map(|&(name, _)| name).collect();
        let remedy = message!["give ", Setting::Family, " one of ", names.join(", ")];
        Error::invalid(format!("{problem} has no family {name:?}")).remedy(remedy)
    })
}
