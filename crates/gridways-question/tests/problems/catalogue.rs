//! The built-in problems.

use std::collections::BTreeSet;
use std::fs;

use gridways_core::Limits;
use gridways_question::built_in_names;

use crate::{built_in, said, source};

#[test]
fn every_file_is_built_in() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/problems")).unwrap();
    let files: BTreeSet<_> =
        files.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(files, built_in_names().map(|name| format!("{name}.toml")).collect());
}

#[test]
fn every_sample_is_legal_and_solved_as_text_and_as_values() {
    let limits = &Limits::new();
    for problem in built_in_names().map(built_in) {
        assert!(!problem.title().is_empty() && !problem.samples().is_empty(), "{problem}");
        for sample in problem.samples() {
            let cases = problem.values(source(&sample.input), true, limits).unwrap();
            assert_eq!(
                said(&problem, &problem.print(&cases), true),
                sample.output.trim(),
                "{problem}"
            );
            let solve = |case: &Vec<_>| {
                assert!(problem.breach(case, limits).unwrap().is_none(), "{problem}");
                problem.fill(case, limits).unwrap().solve(limits).unwrap()
            };
            let outputs: Vec<_> = cases.iter().map(solve).collect();
            assert_eq!(outputs.join("\n"), sample.output.trim(), "{problem}");
        }
    }
}
