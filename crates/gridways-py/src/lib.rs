//! The native half of the Python package. The half in `python/` checks arguments and holds the docs.
#![cfg(feature = "python")]

mod board;
mod convert;
mod errors;
mod routes;
mod rules;
mod solve;
mod work;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<board::Board>()?;
    module.add_class::<routes::Routes>()?;
    module.add_class::<work::Worker>()?;
    module.add_function(wrap_pyfunction!(solve::solve, module)?)
}
