//! The native half of the Python package. The half in `python/` checks arguments and holds the docs.
#![cfg(feature = "python")]

mod convert;
mod errors;
mod inputs;
mod routes;
mod work;

use gridways_io::read_contest;
use gridways_question::{Amount, Solving};
use pyo3::prelude::*;

use convert::{Passed, each_passed};
use inputs::{Given, filled};
use work::Worker;

/// The numbers of the contest's output, and whether they are a list.
type Output = (Vec<Passed<Amount>>, bool);

#[pyfunction]
fn solve(py: Python<'_>, name: &str, input: Given, how: &str, worker: Worker) -> PyResult<Output> {
    let (solving, input, limits): (Solving, _, _) =
        (filled(how)?, input.into_input()?, &worker.limits);
    let read = || read_contest(name.parse()?, input.source()?, solving.strict, limits);
    let solved = worker.run(py, || solving.solve(read()?, limits))?;
    Ok((each_passed(solved.counts()), solved.answer.by.is_some()))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<routes::Routes>()?;
    module.add_function(wrap_pyfunction!(solve, module)?)
}
