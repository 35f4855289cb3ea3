//! Python's files, bytes, arrays and keywords as parts of a question.

use std::path::PathBuf;
use std::sync::Arc;

use gridways_core::{Error, ErrorKind, Grid, Result, Scalar};
use gridways_io::{Meaning, ReadOptions, map_from_values};
use gridways_question::{Input, Options};
use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde_json::{Map, Value};

use crate::errors::{keyword, raised};

/// The options in `json`, which has the command line's names for them.
pub fn filled<T: Options>(json: &str) -> PyResult<T> {
    let given: Map<String, Value> =
        serde_json::from_str(json).map_err(|why| raised(Error::invalid(why.to_string())))?;
    let mut options = T::default();
    for (key, value) in given.into_iter().filter(|(_, value)| !value.is_null()) {
        options.set(&key, value).map_err(|error| raised(error.within(keyword(&key))))?;
    }
    Ok(options)
}

#[derive(FromPyObject)]
pub enum Given {
    Contents(PyBackedBytes),
    Array(Py<PyUntypedArray>),
    File(PathBuf),
}

impl Given {
    pub fn into_input(self) -> PyResult<Input> {
        Ok(match self {
            Self::Contents(bytes) => Input::Bytes(copied(&bytes).map_err(raised)?),
            Self::Array(array) => Input::Array(Arc::new(move |how| grid(&array, how)), None),
            Self::File(path) => Input::Path(path),
        })
    }
}

/// An empty vector, or an error where a failed allocation would end the interpreter.
pub fn with_room<T>(len: usize) -> Result<Vec<T>> {
    let mut room = Vec::new();
    room.try_reserve_exact(len).map_err(|_| {
        let cause =
            format!("the system gave no memory for {} bytes", len as u128 * size_of::<T>() as u128);
        Error::new(ErrorKind::TooLarge, cause).remedy("raise its limit (ulimit -v)")
    })?;
    Ok(room)
}

fn copied<T: Copy>(values: &[T]) -> Result<Vec<T>> {
    let mut copy = with_room(values.len())?;
    copy.extend_from_slice(values);
    Ok(copy)
}

/// A mask that is 1 where an array's cell is masked, whatever the wall values are.
pub fn masked_cells(array: Py<PyUntypedArray>) -> Input {
    Input::Array(Arc::new(move |_| grid(&array, &ReadOptions::default())), None)
}

/// The array is read under the GIL, so that no Python thread changes it meanwhile.
fn grid(array: &Py<PyUntypedArray>, options: &ReadOptions) -> Result<Grid> {
    Python::attach(|py| {
        macro_rules! first_of {
            ($($type:ty),*) => { None$(.or_else(|| typed_grid::<$type>(array.bind(py), options)))* };
        }
        first_of!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64)
            .unwrap_or_else(|| Err(Error::invalid("the array is not rows and columns of numbers")))
    })
}

fn typed_grid<T: Scalar + Element + From<bool>>(
    array: &Bound<PyUntypedArray>,
    options: &ReadOptions,
) -> Option<Result<Grid>> {
    let array = array.cast::<PyArray2<T>>().ok()?.try_readonly().ok()?;
    let (rows, cols, values) = (array.shape()[0], array.shape()[1], array.as_slice().ok()?);
    let make = || {
        if options.meaning == Meaning::Walls && options.wall_values.is_empty() {
            let mut words = with_room(rows * cols.div_ceil(64))?;
            let runs = values.chunks(cols).flat_map(|row| row.chunks(64));
            words.extend(runs.map_while(wall_word));
            if words.len() == rows * cols.div_ceil(64) {
                return Grid::from_wall_words(rows, cols, words);
            }
        }
        options.limits.require_memory(size_of_val(values) as u128, "copying the array")?;
        map_from_values(rows, cols, copied(values)?, None, options)
    };
    Some(make())
}

/// A bit for each of up to 64 cells, if all are 0 or 1. This spares a copy of the commonest arrays.
fn wall_word<T: Scalar + From<bool>>(cells: &[T]) -> Option<u64> {
    /// Multiplying by this moves the low bit of each of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (open, wall) = (T::from(false), T::from(true));
    let (mut walls, mut plain) = ([[0; 8]; 8], true);
    for (is_wall, &cell) in walls.as_flattened_mut().iter_mut().zip(cells) {
        *is_wall = u8::from(cell == wall);
        plain &= (cell == wall) | (cell == open);
    }
    let bytes = walls.map(|eight| (u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56) as u8);
    plain.then_some(u64::from_le_bytes(bytes))
}
