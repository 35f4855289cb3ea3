//! The mistakes that are known in the founding problems.

mod arcades;
mod downhill;
mod pipes;

use std::collections::HashSet;

use gridways_core::wording::Message;
use gridways_core::{Count, Limits, Rules, message};

use super::board::Board;
use super::{ARCADES_MODULUS, Founding};
use crate::mistakes::Mistake;
use crate::{Trial, Verdict};

/// A little under the 1000 calls that Python allows by default.
const DEEP: usize = 900;
/// The moduli that other problems ask for, and slips in typing that of the arcades.
const STRAY_MODULI: [u64; 10] = [
    1_000_000_007,
    1_000_000_009,
    1_000_000_000,
    998_244_353,
    100_000_007,
    10_000_007,
    1_000_009,
    1_000_000,
    100_007,
    10_007,
];

pub fn known_mistakes(problem: Founding) -> Vec<Mistake> {
    match problem {
        Founding::Arcades => arcades::mistakes(),
        Founding::Pipes | Founding::SmallPipes => pipes::mistakes(),
        Founding::Downhill => downhill::mistakes(),
    }
}

/// A cause that one failing run shows, in the problem's own terms.
pub fn symptom(failure: &Trial) -> Option<Message> {
    let (input, words) = (&failure.test.input, |text: &str| text.split_whitespace().count());
    let (got, expected) = (words(&failure.run.output), words(&failure.test.expected));
    match (Founding::of(&input.problem)?, failure.verdict()) {
        // Each call of a search needs a height of its own.
        (Founding::Downhill, Verdict::Crash) => {
            let heights: HashSet<u16> = Board::of(input).values.into_iter().collect();
            (heights.len() >= DEEP).then(|| {
                "a route can be 10000 cells long, so recursion may have met its limit: raise that well past \
                 10000 (in Python, sys.setrecursionlimit), or fill the cells in order of height"
                    .into()
            })
        }
        (Founding::Arcades, Verdict::WrongAnswer) if got != expected => Some(message![
            "the answer is C+1 numbers, here ",
            expected,
            ": one for each number of visits from 0 to C"
        ]),
        _ => None,
    }
}

fn prints(
    what: impl Into<String>,
    output: impl Fn(&Board, &Limits) -> Option<String> + 'static,
) -> Mistake {
    Mistake::counts(what, move |input, limits| output(&Board::of(input), limits))
}

fn follows(what: impl Into<String>, rules: Rules) -> Mistake {
    prints(what, move |board, limits| Some(count(board, &rules, limits)?.to_string()))
}

fn fails_if(what: &str, applies: fn(&Board) -> bool) -> Mistake {
    Mistake::fails_if(what, move |input| applies(&Board::of(input)))
}

fn count(board: &Board, rules: &Rules, limits: &Limits) -> Option<Count> {
    board.routes(rules, limits).and_then(|routes| routes.count()).ok()
}

/// For a problem that asks for the whole count.
fn stray_moduli(rules: fn() -> Rules) -> impl Iterator<Item = Mistake> {
    STRAY_MODULI.into_iter().chain([ARCADES_MODULUS]).map(move |modulus| {
        let what = format!("counts modulo {modulus}, though this problem has no modulus");
        prints(what, move |board, limits| {
            Some((count(board, &rules(), limits)?.to_u64()? % modulus).to_string())
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::founding::Recipes;

    /// This is why no seed can let a known mistake pass.
    #[test]
    fn the_fixed_inputs_expose_every_known_mistake() {
        let limits = Limits::new();
        for problem in Founding::ALL {
            let fixed = Recipes::new(problem, 0, 0).fixed();
            assert!(fixed.count() <= 40, "the guide promises 40");
            let mut unseen = known_mistakes(problem);
            for test in fixed.tests(&limits).map(Result::unwrap) {
                unseen.retain(|mistake| !mistake.shows_on(&test, &limits));
            }
            // Arithmetic that is wide enough for a problem's greatest answer is no mistake in it.
            let harmless = |what: &str| match problem {
                Founding::Downhill => {
                    what.contains("modulo 1000000007") || what.contains("modulo 1000000009")
                }
                Founding::SmallPipes => what.contains("-bit") || what.contains("modulo"),
                _ => false,
            };
            let unseen: Vec<String> =
                unseen.into_iter().map(|m| m.what).filter(|what| !harmless(what)).collect();
            assert_eq!(unseen, [""; 0], "{problem}");
        }
    }
}
