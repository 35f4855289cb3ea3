//! Contest solutions for the judge's tests, sharing no code with gridways.
//!
//! `solutions PROBLEM MISTAKE [backward]`. The mistake `none` gives a right solution, and `backward`
//! searches from the goal.

mod arcades;
mod downhill;
mod pipes;
mod unruly;

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, io, thread};

/// Crashes a search after `MOST_STEPS`, if that is set: a time limit that needs no clock.
fn step() {
    static LEFT: LazyLock<AtomicU64> = LazyLock::new(|| {
        env::var("MOST_STEPS").map_or(u64::MAX, |steps| steps.parse().unwrap()).into()
    });
    assert!(LEFT.fetch_sub(1, Ordering::Relaxed) > 0, "too slow");
}

fn main() {
    let words: Vec<String> = env::args().skip(1).collect();
    let (problem, mistake) = (words[0].clone(), words[1].clone());
    if problem == "unruly" && unruly::misbehave(&mistake, words.get(2)) {
        return;
    }
    let backward = words.last().is_some_and(|word| word == "backward");
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let solve = move || match problem.as_str() {
        "downhill" => downhill::solve(&numbers, &mistake, backward).to_string(),
        "arcades" => arcades::solve(&numbers, &mistake),
        _ => pipes::solve(&numbers, &mistake, backward).to_string(),
    };
    println!(
        "{}",
        thread::Builder::new().stack_size(64 << 20).spawn(solve).unwrap().join().unwrap()
    );
}
