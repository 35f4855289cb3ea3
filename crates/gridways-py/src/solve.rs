//! `gridways.solve`.

use gridways_io::{Problem, read_contest};
use gridways_question::Arithmetic;
use pyo3::prelude::*;

use crate::convert::{Input, Int};
use crate::errors::raised;
use crate::work::Worker;

#[derive(IntoPyObject)]
pub enum Answer {
    Whole(Int),
    ByArcades(Vec<Int>),
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    problem: &str,
    input: Input,
    modulus: Option<u64>,
    exact: bool,
    strict: bool,
    worker: Worker,
) -> PyResult<Answer> {
    let problem: Problem = problem.parse().map_err(raised)?;
    let answer = worker.run(py, || {
        let arithmetic = match modulus {
            Some(modulus) => Arithmetic::Modulo(modulus),
            None if exact => Arithmetic::Exact,
            None => Arithmetic::Contest,
        };
        let contest = read_contest(problem, input.source(), strict, &worker.limits)?;
        gridways_question::solve(&contest, arithmetic, strict, &worker.limits)
    })?;
    Ok(match problem {
        Problem::Arcades => Answer::ByArcades(answer.counts.into_iter().map(Int).collect()),
        _ => Answer::Whole(Int(answer.total)),
    })
}
