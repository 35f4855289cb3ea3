//! The native half of the Python package. The half in `python/` checks arguments and holds the docs.
#![cfg(feature = "python")]

mod arrays;
mod convert;
mod errors;
mod ground;
mod inputs;
mod routes;
mod sheets;
mod work;

use gridways_question::{Amount, Parse, Problem, SolvedCase, Solving};
use pyo3::prelude::*;

use convert::{Passed, each_passed};
use inputs::{Given, filled};
use work::Worker;

/// A case's output, and its count or the counts of its split if that is all that it prints.
type Output = (String, Option<Passed<Amount>>, Option<Vec<Passed<Amount>>>);

/// The cases' outputs, and whether the problem has cases.
#[pyfunction]
fn solve(
    py: Python<'_>,
    name: &str,
    input: Given,
    how: &str,
    worker: Worker,
) -> PyResult<(Vec<Output>, bool)> {
    let (solving, input, limits): (Solving, _, _) =
        (filled(how)?, input.into_input()?, &worker.limits);
    let solved =
        worker.run(py, || solving.solve(&Problem::parse(name)?, input.source()?, false, limits))?;
    let output = |SolvedCase { output, answer, lone, parts, .. }| {
        let is = |formula| lone.as_deref() == Some(formula);
        let is_split = is("by") && answer.by.is_some();
        (
            output,
            answer.count.filter(|_| is("count")).map(Passed),
            is_split.then(|| each_passed(parts)),
        )
    };
    Ok((solved.cases.into_iter().map(output).collect(), solved.has_cases))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<routes::Routes>()?;
    module.add_function(wrap_pyfunction!(solve, module)?)
}
