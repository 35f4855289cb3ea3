//! Python's files, bytes, arrays and keywords as parts of a question.

use std::path::PathBuf;
use std::sync::Arc;

use gridways_core::{Error, Grid, Result, Scalar};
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

impl From<Given> for Input {
    fn from(given: Given) -> Self {
        match given {
            Given::Contents(bytes) => Self::Bytes(bytes.to_vec()),
            Given::Array(array) => Self::Array(Arc::new(move |how| grid(&array, how)), None),
            Given::File(path) => Self::Path(path),
        }
    }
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
    let only_walls = options.meaning == Meaning::Walls && options.wall_values.is_empty();
    if only_walls && let Some(words) = wall_words(values, cols) {
        return Some(Grid::from_wall_words(rows, cols, words));
    }
    let room = options.limits.require_memory(size_of_val(values) as u128, "copying the array");
    Some(room.and_then(|()| map_from_values(rows, cols, values.to_vec(), None, options)))
}

/// A bit for each cell, if all are 0 or 1. This spares a copy of the commonest kind of array.
fn wall_words<T: Scalar + From<bool>>(values: &[T], cols: usize) -> Option<Vec<u64>> {
    /// Multiplying by this moves the low bit of each of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (open, wall) = (T::from(false), T::from(true));
    let word = |cells: &[T]| {
        let (mut walls, mut plain) = ([[0; 8]; 8], true);
        for (is_wall, &cell) in walls.as_flattened_mut().iter_mut().zip(cells) {
            *is_wall = u8::from(cell == wall);
            plain &= (cell == wall) | (cell == open);
        }
        let bytes = walls.map(|eight| (u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56) as u8);
        plain.then_some(u64::from_le_bytes(bytes))
    };
    values.chunks(cols).flat_map(|row| row.chunks(64)).map(word).collect()
}
