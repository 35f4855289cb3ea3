//! Heat maps, tables and corridors as arrays.

use gridways_core::{Approx, Limits, Result};
use gridways_question::{Amount, Cells, Loaded, Narrowing, Sheet, Tabling};
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::Passed;
use crate::errors::raised;
use crate::inputs::{filled, with_room};

/// What a `Decimal` takes in an array.
const DECIMAL_BYTES: u128 = 120;

pub enum Wanted {
    Shares,
    Visits,
    Table(Tabling),
    Corridor(Narrowing),
}

/// From its name, and its options as JSON.
impl FromPyObject<'_, '_> for Wanted {
    type Error = PyErr;

    fn extract(wanted: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (name, options): (String, String) = wanted.extract()?;
        match name.as_str() {
            "shares" => Ok(Self::Shares),
            "visits" => Ok(Self::Visits),
            "table" => filled(&options).map(Self::Table),
            "corridor" => filled(&options).map(Self::Corridor),
            _ => Err(PyValueError::new_err(name)),
        }
    }
}

impl Wanted {
    pub fn of(&self, loaded: &Loaded) -> Result<Sheet> {
        match self {
            Self::Shares => loaded.shares(),
            Self::Visits => loaded.visits(),
            Self::Table(tabling) => tabling.fill(loaded),
            Self::Corridor(narrowing) => narrowing.corridor(loaded),
        }
    }
}

/// A flat array, of Python objects where no type of NumPy's would hold every number.
pub fn array<'py>(py: Python<'py>, cells: Cells, limits: &Limits) -> PyResult<Bound<'py, PyAny>> {
    let fits_a_float = |one: &Approx| one.is_zero() || one.to_f64().is_normal();
    match cells {
        Cells::Floats(all) => Ok(PyArray1::from_vec(py, all).into_any()),
        Cells::Residues(all, _) => Ok(PyArray1::from_vec(py, all).into_any()),
        Cells::Wholes(all) => each(py, all, |one| Ok(one.map_or(f64::NAN, |score| score as f64))),
        Cells::Approx(all) if all.iter().all(fits_a_float) => each(py, all, |one| Ok(one.to_f64())),
        Cells::Approx(all) => {
            let bytes = all.len() as u128 * DECIMAL_BYTES;
            limits.require_memory(bytes, "a Decimal for each cell").map_err(raised)?;
            each(py, all, |one| object(py, Amount::Approx(one)))
        }
        Cells::Exact(all) => each(py, all, |one| object(py, Amount::Whole(one))),
    }
}

fn each<'py, T, U: numpy::Element>(
    py: Python<'py>,
    all: Vec<T>,
    convert: impl Fn(T) -> PyResult<U>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut converted = with_room(all.len()).map_err(raised)?;
    for one in all {
        converted.push(convert(one)?);
    }
    Ok(PyArray1::from_vec(py, converted).into_any())
}

fn object(py: Python<'_>, amount: Amount) -> PyResult<Py<PyAny>> {
    py.check_signals()?;
    Passed(amount).into_pyobject(py).map(Bound::unbind)
}
