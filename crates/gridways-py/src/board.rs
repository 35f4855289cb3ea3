//! A map, wherever it came from, while walls are still being added.

use std::path::PathBuf;

use gridways_core::{Cell, Error, Grid, Number, Result, Scalar};
use gridways_io::{
    Georeference, Mask, Meaning, Problem, ReadOptions, map_from_values, read_contest, read_map,
};
use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{Input, Pair};
use crate::errors::{Keywords, raised};
use crate::rules::number;
use crate::work::Worker;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading {
    role: String,
    meaning: String,
    wall_values: Vec<String>,
    wall_chars: String,
    format: Option<String>,
    size_line: Option<bool>,
    skip_rows: Option<usize>,
    skip_cols: Option<usize>,
    band: Option<usize>,
    worker: Worker,
}

impl Reading {
    fn mask(&self) -> Option<Mask> {
        match self.role.as_str() {
            "mask-over-map" => Some(Mask::OverMap),
            "mask-over-board" => Some(Mask::OverBoard),
            _ => None,
        }
    }

    /// A mask's errors say that they are about it, and advise only what reaches it.
    fn reworded(&self, error: Error) -> Error {
        let Some(mask) = self.mask() else { return error };
        error.reworded(|notice| mask.advised(notice)).within("mask")
    }

    fn options(&self) -> Result<ReadOptions> {
        let wall_values = self.wall_values.iter().map(|text| number("wall_values", text));
        Ok(ReadOptions {
            format: self.format.as_deref().map(str::parse).transpose()?,
            meaning: match self.meaning.as_str() {
                "numbers" => Meaning::Numbers,
                "labelled-walls" => Meaning::LabelledWalls,
                _ => Meaning::Walls,
            },
            wall_values: wall_values.collect::<Result<_>>()?,
            wall_chars: self.wall_chars.chars().collect(),
            size_line: self.size_line,
            skip_rows: self.skip_rows,
            skip_cols: self.skip_cols,
            band: self.band,
            limits: self.worker.limits.clone(),
        })
    }
}

#[derive(FromPyObject)]
enum Values<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    I8(PyReadonlyArray2<'py, i8>),
    U16(PyReadonlyArray2<'py, u16>),
    I16(PyReadonlyArray2<'py, i16>),
    U32(PyReadonlyArray2<'py, u32>),
    I32(PyReadonlyArray2<'py, i32>),
    U64(PyReadonlyArray2<'py, u64>),
    I64(PyReadonlyArray2<'py, i64>),
    F32(PyReadonlyArray2<'py, f32>),
    F64(PyReadonlyArray2<'py, f64>),
}

#[pyclass(module = "gridways._native")]
#[derive(Clone)]
pub struct Board {
    pub grid: Grid,
    pub georeference: Option<Georeference>,
    pub no_data: Option<Number>,
    pub problem: Option<Problem>,
    pub arcades: Vec<Cell>,
    /// The files that were read, which no output may replace.
    pub inputs: Vec<PathBuf>,
    #[pyo3(get)]
    notes: Vec<String>,
}

impl From<Grid> for Board {
    fn from(grid: Grid) -> Self {
        let (arcades, inputs, notes) = Default::default();
        Self { grid, georeference: None, no_data: None, problem: None, arcades, inputs, notes }
    }
}

#[pymethods]
impl Board {
    #[staticmethod]
    fn open(rows: usize, cols: usize) -> PyResult<Self> {
        Grid::open(rows, cols).map(Self::from).map_err(raised)
    }

    #[staticmethod]
    fn from_bits(rows: usize, cols: usize, words: PyReadonlyArray2<'_, u64>) -> PyResult<Self> {
        let words = words.as_slice()?.to_vec();
        Grid::from_wall_words(rows, cols, words).map(Self::from).map_err(raised)
    }

    #[staticmethod]
    fn from_values(values: Values<'_>, reading: Reading) -> PyResult<Self> {
        match values {
            Values::U8(array) => copied(array, &reading),
            Values::I8(array) => copied(array, &reading),
            Values::U16(array) => copied(array, &reading),
            Values::I16(array) => copied(array, &reading),
            Values::U32(array) => copied(array, &reading),
            Values::I32(array) => copied(array, &reading),
            Values::U64(array) => copied(array, &reading),
            Values::I64(array) => copied(array, &reading),
            Values::F32(array) => copied(array, &reading),
            Values::F64(array) => copied(array, &reading),
        }
    }

    #[staticmethod]
    fn read(py: Python<'_>, input: Input, reading: Reading) -> PyResult<Self> {
        let read = || {
            read_map(input.source(), &reading.options()?).map_err(|error| reading.reworded(error))
        };
        let map = reading.worker.run(py, read)?;
        let inputs = input.into_paths();
        let name = inputs.first().map(|path| format!(" {}", path.display())).unwrap_or_default();
        let worded = map.notes.iter().map(|note| match reading.mask() {
            Some(mask) => {
                format!("mask{name}: {}", mask.advised(note.clone()).worded(&Keywords))
            }
            None => note.worded(&Keywords),
        });
        let (notes, georeference, no_data) = (worded.collect(), map.georeference, map.no_data);
        Ok(Self { inputs, notes, georeference, no_data, ..map.grid.into() })
    }

    #[staticmethod]
    fn contest(py: Python<'_>, problem: &str, input: Input, reading: Reading) -> PyResult<Self> {
        let problem: Problem = problem.parse().map_err(raised)?;
        let options = reading.options().map_err(raised)?;
        if problem != Problem::Downhill && !options.wall_values.is_empty() {
            return Err(PyValueError::new_err(
                "this problem fixes what its numbers mean; drop wall_values, or use walls",
            ));
        }
        let read = || read_contest(problem, input.source(), false, &options.limits);
        let mut contest = reading.worker.run(py, read)?;
        options.wall_values.iter().for_each(|&value| contest.grid.add_walls_at_value(value));
        let (problem, inputs) = (Some(problem), input.into_paths());
        Ok(Self { problem, arcades: contest.arcades, inputs, ..contest.grid.into() })
    }

    #[getter]
    pub fn shape(&self) -> Pair {
        (self.grid.rows(), self.grid.cols())
    }

    fn cell_at(&self, x: f64, y: f64) -> PyResult<Pair> {
        let Some(georeference) = &self.georeference else {
            return Err(PyValueError::new_err(
                "the map has no coordinates (GeoTIFF and ESRI ASCII files can); give (row, col)",
            ));
        };
        let cell = georeference.cell_at(x, y, &self.grid).ok_or_else(|| {
            let (x, y) = georeference.centre(Cell::new(0, 0));
            PyValueError::new_err(format!("off the map, whose first cell is at xy={x},{y}"))
        })?;
        Ok((cell.row, cell.col))
    }

    fn add_walls(&mut self, cells: Vec<Pair>) -> PyResult<()> {
        cells.into_iter().try_for_each(|cell| self.grid.add_wall(cell)).map_err(raised)
    }

    fn add_mask(&mut self, mask: &Self) -> PyResult<()> {
        self.inputs.extend_from_slice(&mask.inputs);
        self.notes.extend_from_slice(&mask.notes);
        self.grid.add_walls_of(&mask.grid).map_err(raised)
    }
}

/// The copy is made under the GIL, so that no Python thread changes the array meanwhile.
fn copied<T: Scalar + Element>(
    array: PyReadonlyArray2<'_, T>,
    reading: &Reading,
) -> PyResult<Board> {
    let (rows, cols, values) = (array.shape()[0], array.shape()[1], array.as_slice()?);
    let options = reading.options().map_err(raised)?;
    options
        .limits
        .require_memory(size_of_val(values) as u128, "copying the array")
        .map_err(raised)?;
    let values = values.to_vec();
    let convert = || map_from_values(rows, cols, values, None, &options);
    let grid = reading.worker.run_once(array.py(), convert)?;
    grid.map(Board::from).map_err(|error| raised(reading.reworded(error)))
}
