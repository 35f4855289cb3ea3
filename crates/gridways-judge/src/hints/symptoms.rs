//! Causes that one failing run shows by itself.

use std::collections::HashSet;

use gridways_core::message;
use gridways_core::wording::{Message, Setting};

use crate::Founding;
use crate::contest::ARCADES_MODULUS;
use crate::{Case, Ending, Trial, Verdict};

/// A little under the 1000 calls that Python allows by default.
const DEEP: usize = 900;
/// Even a search with no memo is done at once on a map of this many cells.
const INSTANT: usize = 25;

pub fn of(failure: &Trial) -> Vec<Message> {
    match failure.verdict() {
        Verdict::TimeLimit => {
            let slower =
                "if the solution is right and only slow, as an interpreted one can be, raise ";
            vec![too_slow(&failure.case).into(), message![slower, Setting::TimeLimit]]
        }
        Verdict::MemoryLimit => {
            vec!["look for a recursion or a queue that never ends, or a table that could keep fewer rows".into()]
        }
        Verdict::Crash => too_deep(&failure.case).into_iter().collect(),
        _ => misprinted(failure).into_iter().collect(),
    }
}

fn too_slow(case: &Case) -> &'static str {
    if case.area() <= INSTANT {
        "this input is tiny, so look for a loop that never ends, or a slow start"
    } else {
        "a search with no memo takes this long, and so does a memo where 0 means \"not computed\": \
         0 is a real count, so mark new entries with -1"
    }
}

/// Each call of a search needs a height of its own.
fn too_deep(case: &Case) -> Option<Message> {
    let heights: HashSet<&u16> = case.values.iter().collect();
    (heights.len() >= DEEP).then(|| {
        "a route can be 10000 cells long, so recursion may have met its limit: raise that well past \
         10000 (in Python, sys.setrecursionlimit), or fill the cells in order of height"
            .into()
    })
}

fn misprinted(failure: &Trial) -> Option<Message> {
    let got: Vec<&str> = failure.run.output.split_ascii_whitespace().collect();
    let expected: Vec<&str> = failure.expected.split(' ').collect();
    let is_number =
        |word: &&str| word.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let is_arcades = failure.case.problem == Founding::Arcades;
    Some(if failure.run.ending == Ending::Flooded {
        "it was stopped for printing far more than any answer; look for a loop that prints".into()
    } else if got.is_empty() {
        "it printed nothing; the input comes on standard input, and the answer goes to standard output".into()
    } else if is_arcades && got.len() != expected.len() {
        message![
            "the answer is C+1 numbers, here ",
            expected.len(),
            ": one for each number of visits from 0 to C"
        ]
    } else if got.len() != expected.len() || !got.iter().all(is_number) {
        "print only the answer, in plain digits; prompts and debugging belong on standard error"
            .into()
    } else if is_arcades
        && got.iter().zip(expected).all(|(got, right)| reduced(got).as_deref() == Some(right))
    {
        message![
            "the numbers are right but not reduced modulo ",
            ARCADES_MODULUS,
            "; reduce after every sum, the last one too"
        ]
    } else {
        return None;
    })
}

fn reduced(number: &str) -> Option<String> {
    Some(number.parse::<i128>().ok()?.rem_euclid(ARCADES_MODULUS.into()).to_string())
}
