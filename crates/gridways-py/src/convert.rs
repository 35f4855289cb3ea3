//! Counts, routes and inputs, between Python's types and ours.

use std::path::PathBuf;

use gridways_core::{Cell, Count};
use gridways_io::Source;
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyInt};

pub type Pair = (usize, usize);
pub type RouteArray<'py> = Bound<'py, PyArray2<i64>>;

/// A count that Python sees as an int. It passes as bytes: Python limits the digits that it parses.
pub struct Int(pub Count);

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Some(small) = self.0.to_u64() {
            return Ok(PyInt::new(py, small).into_any());
        }
        let bytes = PyBytes::new(py, &self.0.to_le_bytes());
        py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
    }
}

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(int: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let bits: usize = int.call_method0("bit_length")?.extract()?;
        let bytes = int.call_method1("to_bytes", (bits.div_ceil(8), "little"))?;
        Ok(Self(Count::from_le_bytes(bytes.extract()?)))
    }
}

pub fn cells(pairs: Vec<Pair>) -> Vec<Cell> {
    pairs.into_iter().map(Cell::from).collect()
}

pub fn route_array(py: Python<'_>, route: Vec<Cell>) -> PyResult<RouteArray<'_>> {
    let flat = route.iter().flat_map(|cell| [cell.row as i64, cell.col as i64]);
    PyArray1::from_iter(py, flat).reshape([route.len(), 2])
}

pub fn route_arrays(py: Python<'_>, routes: Vec<Vec<Cell>>) -> PyResult<Vec<RouteArray<'_>>> {
    routes.into_iter().map(|route| py.check_signals().and(route_array(py, route))).collect()
}

/// A file, or the contents that one would have.
#[derive(FromPyObject)]
pub enum Input {
    Contents(PyBackedBytes),
    File(PathBuf),
}

impl Input {
    pub fn source(&self) -> Source<'_> {
        match self {
            Self::Contents(bytes) => Source::Bytes { name: "the input", bytes },
            Self::File(path) => Source::Path(path),
        }
    }

    pub fn into_paths(self) -> Vec<PathBuf> {
        match self {
            Self::Contents(_) => Vec::new(),
            Self::File(path) => vec![absolute(path)],
        }
    }
}

/// An input stays safe from outputs after the program changes its directory.
pub fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}
