//! Causes that one failing run shows by itself.

use gridways_core::wording::{Message, Setting};
use gridways_core::{Limits, message};

use crate::mistakes::output_for_no_route;
use crate::{Ending, Input, Trial, Verdict, founding};

/// Even a search with no memo is done at once on a map of this many cells.
const INSTANT: usize = 25;
/// How Python, Java and Rust say it.
const STACK_IS_FULL: [&str; 3] = ["RecursionError", "StackOverflowError", "overflowed its stack"];

pub fn of(failure: &Trial) -> Vec<Message> {
    let symptom = match failure.verdict() {
        Verdict::TimeLimit => {
            let slower =
                "if the solution is right and only slow, as an interpreted one can be, raise ";
            return vec![too_slow(&failure.test.input).into(), message![slower, Setting::TimeLimit]];
        }
        Verdict::MemoryLimit => Some(
            "look for a recursion or a queue that never ends, or a table that could keep fewer rows".into(),
        ),
        Verdict::Crash => founding::symptom(failure).or_else(|| too_deep(failure)),
        _ if failure.run.ending == Ending::Flooded => Some(
            "it was stopped for printing far more than any answer; look for a loop that prints".into(),
        ),
        _ if failure.run.output.trim().is_empty() => Some(
            "it printed nothing; the input comes on standard input, and the answer goes to standard output".into(),
        ),
        _ => founding::symptom(failure).or_else(|| misprinted(failure)),
    };
    symptom.into_iter().collect()
}

fn too_slow(input: &Input) -> &'static str {
    // On a small board, routes of a given length can still be countless.
    let is_bounded_by_board = input.problem.rules().iter().all(|rule| rule.0 != "steps");
    if input.area() <= INSTANT && is_bounded_by_board {
        "this input is tiny, so look for a loop that never ends, or a slow start"
    } else {
        "a search with no memo takes this long, and so does a memo where 0 means \"not computed\": \
         0 is a real count, so mark new entries with -1"
    }
}

fn too_deep(failure: &Trial) -> Option<Message> {
    STACK_IS_FULL.iter().any(|words| failure.run.errors.contains(words)).then(|| {
        "its recursion met a limit: unless it never ends, raise that (in Python, \
         sys.setrecursionlimit), or fill the table in a loop"
            .into()
    })
}

fn misprinted(failure: &Trial) -> Option<Message> {
    let Trial { test, run } = failure;
    let got: Vec<&str> = run.output.split_whitespace().collect();
    let expected: Vec<&str> = test.expected.split_whitespace().collect();
    let is_whole = |word: &&str| word.trim_start_matches('-').bytes().all(|it| it.is_ascii_digit());
    let is_plain = expected.iter().all(is_whole);
    let filled = test.input.problem.fill(test.input.cases.first()?, &Limits::new()).ok()?;
    let none = output_for_no_route(&test.input.problem, &filled);
    // The output for no route may have any form, and is no slip in printing.
    if none.is_some_and(|none| run.output.contains(&none) || test.expected.contains(&none)) {
        return None;
    } else if is_plain && got.len() < expected.len() {
        return Some(format!("it printed {} of the {} numbers", got.len(), expected.len()).into());
    } else if is_plain && (got.len() > expected.len() || !got.iter().all(is_whole)) {
        let advice = "print only the answer, in plain digits; prompts and debugging belong on standard error";
        return Some(advice.into());
    }
    let cause =
        format!("the numbers are right but not reduced modulo {}", missing_modulus(failure)?);
    Some(message![cause, "; reduce after every sum, the last one too"])
}

/// The modulus, if taking it would make the output right.
pub fn missing_modulus(Trial { test, run }: &Trial) -> Option<u64> {
    let problem = &test.input.problem;
    let modulus = problem.fill(test.input.cases.first()?, &Limits::new()).ok()?.modulus?;
    let reduced = |word: &str| {
        let (modulus, digits) = (u128::from(modulus), word.strip_prefix('-').unwrap_or(word));
        let append =
            |rest, digit: char| Some((10 * rest + u128::from(digit.to_digit(10)?)) % modulus);
        let rest = digits.chars().try_fold(0, append)?;
        Some(if digits == word { rest } else { (modulus - rest) % modulus }.to_string())
    };
    let words: Vec<String> = run.output.split_whitespace().map(reduced).collect::<Option<_>>()?;
    problem.accepts(&test.expected, &words.join(" ")).then_some(modulus)
}
