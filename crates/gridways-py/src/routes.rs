//! The queries.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};

use gridways_core::{Cell, Count, ErrorKind, Result, RouteIter, Routes as Core};
use gridways_draw::{
    Field, FieldFormat, Numbers, Quantity, RouteFormat, Scene, check_destination, explain, save,
    write_routes,
};
use gridways_question::{Amount, Answer, Counting, Input, Loaded, Note, Parse, Position, Question};
use numpy::{PyArray1, PyUntypedArray};
use pyo3::prelude::*;

use crate::convert::{Passed, each_passed};
use crate::errors::{Keywords, raised, worded};
use crate::inputs::{Given, filled, masked_cells, with_room};
use crate::work::Worker;

const TEXT_WIDTH: usize = 100;
/// What a route takes as a Python object, besides its cells.
const OBJECT_BYTES: usize = 256;
const A_LIST: &str = "a list of this many routes (unlike iterating over them)";

type Route = Passed<Vec<Cell>>;

#[pyclass(frozen, module = "gridways._native")]
pub struct Routes {
    loaded: Loaded,
    /// The files that were read, which no output may replace.
    files: Vec<PathBuf>,
    #[pyo3(get)]
    notes: Vec<String>,
    worker: Worker,
}

#[derive(IntoPyObject)]
enum Rank {
    Position(Passed<Count>),
    WhyNot(String),
}

#[pymethods]
impl Routes {
    #[new]
    fn new(
        py: Python<'_>,
        options: &str,
        map: Option<Given>,
        mask: Option<Given>,
        masked: Vec<Py<PyUntypedArray>>,
        piece: Option<PathBuf>,
        worker: Worker,
    ) -> PyResult<Self> {
        let (map, piece) = (map.map(Given::into_input).transpose()?, piece.map(Input::Path));
        let mask = mask.map(Given::into_input).transpose()?;
        let masks = mask.into_iter().chain(masked.into_iter().map(masked_cells));
        let question = Question { map, mask: masks.collect(), piece, ..filled(options)? };
        let (loaded, notes) = worker.run(py, || {
            let mut notes = Vec::new();
            let mut keep = |note| match note {
                Note::Warning(notice) => notes.push(notice.worded(&Keywords)),
                Note::Remark(_) => {}
            };
            Ok((question.load(&worker.limits, &mut keep)?, notes))
        })?;
        // An input stays safe from outputs after the program changes its directory.
        let absolute = |file: &Path| path::absolute(file).unwrap_or(file.into());
        let files = question.files().into_iter().map(absolute).collect();
        Ok(Self { loaded, files, notes, worker })
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.loaded.board.grid.rows(), self.loaded.board.grid.cols())
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let ((rows, cols), limits) = (self.shape(), &self.worker.limits);
        let walls = self.ask(py, |routes| {
            limits.require_memory(rows as u128 * cols as u128, "an array of the walls")?;
            let mut walls = with_room(rows * cols)?;
            for row in 0..rows {
                limits.report(row as u64, rows as u64)?;
                walls.extend((0..cols).map(|col| !routes.grid().is_open((row, col))));
            }
            Ok(walls)
        })?;
        Ok(PyArray1::from_vec(py, walls))
    }

    fn count(&self, py: Python<'_>, counting: &str) -> PyResult<Option<Passed<Amount>>> {
        Ok(self.answer(py, counting)?.count.map(Passed))
    }

    fn count_by(&self, py: Python<'_>, how: &str) -> PyResult<BTreeMap<i64, Passed<Amount>>> {
        let parts = self.answer(py, how)?.by.into_iter().flatten();
        Ok(parts.map(|(key, count)| (key, Passed(count))).collect())
    }

    fn best(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        self.ask(py, |routes| routes.best())
    }

    fn has_route(&self, py: Python<'_>) -> PyResult<bool> {
        self.ask(py, |routes| match routes.require_route() {
            Err(error) if error.kind() == ErrorKind::NoRoutes => Ok(false),
            outcome => outcome.map(|()| true),
        })
    }

    fn iter(&self, py: Python<'_>, skip: Passed<Count>) -> PyResult<Remaining> {
        self.ask(py, |routes| routes.iter_from(&skip.0)).map(Remaining)
    }

    /// Refuses a list of `n` routes if even the shortest would not fit.
    fn require_room(&self, n: usize) -> PyResult<()> {
        self.worker.limits.require_memory(n as u128 * OBJECT_BYTES as u128, A_LIST).map_err(raised)
    }

    fn take(&self, py: Python<'_>, skip: Passed<Count>, n: usize) -> PyResult<Vec<Route>> {
        let keep = |routes| self.loaded.gather(routes, &skip.0, OBJECT_BYTES, A_LIST);
        self.ask(py, |routes| keep(routes.iter_from(&skip.0)?.take(n))).map(each_passed)
    }

    fn rank(&self, py: Python<'_>, route: Vec<String>) -> PyResult<Rank> {
        let find = || self.loaded.routes.rank(&self.cells("route", &route)?);
        self.worker.run(py, || match find() {
            Err(error) if matches!(error.kind(), ErrorKind::NotARoute | ErrorKind::OffMap) => {
                Ok(Rank::WhyNot(worded(&error)))
            }
            outcome => outcome.map(Passed).map(Rank::Position),
        })
    }

    fn sample(&self, py: Python<'_>, n: usize, seed: u64) -> PyResult<Vec<Route>> {
        self.ask(py, |routes| routes.sample(n, seed)).map(each_passed)
    }

    fn central(&self, py: Python<'_>) -> PyResult<Route> {
        self.ask(py, |routes| routes.central()).map(Passed)
    }

    fn heatmap<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        Ok(PyArray1::from_vec(py, self.ask(py, |routes| routes.heatmap())?))
    }

    fn visit_counts(&self, py: Python<'_>) -> PyResult<Vec<Passed<Count>>> {
        self.ask(py, |routes| routes.visit_counts()).map(each_passed)
    }

    fn explain(
        &self,
        py: Python<'_>,
        cell: Option<String>,
        backward: bool,
        html: bool,
    ) -> PyResult<String> {
        let (rows, cols) = self.shape();
        let cell = self.cells("cell", cell.as_slice()).map_err(raised)?.pop();
        let title = format!("{rows}x{cols} map");
        let options = explain::Options { cell, backward, width: TEXT_WIDTH, title };
        let write = if html { explain::html } else { explain::text };
        self.ask(py, |routes| write(routes, &options, &Keywords))
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.ask(py, |routes| {
            let mut png = std::io::Cursor::new(Vec::new());
            Field::new(self.scene(), Numbers::Floats(&routes.heatmap()?), Quantity::Share)
                .write(&mut png, FieldFormat::Png)?;
            Ok(png.into_inner())
        })
    }

    fn save_heatmap(&self, py: Python<'_>, path: PathBuf, log: bool) -> PyResult<Vec<String>> {
        self.ask(py, |routes| {
            FieldFormat::from_path(&path)?;
            check_destination(&path, &self.inputs())?;
            let heat = routes.heatmap()?;
            let field = Field::new(self.scene(), Numbers::Floats(&heat), Quantity::Share).log(log);
            Ok(field
                .save(&path, &self.inputs())?
                .iter()
                .map(|note| note.worded(&Keywords))
                .collect())
        })
    }

    fn save_routes(&self, py: Python<'_>, path: PathBuf, routes: Vec<Vec<String>>) -> PyResult<()> {
        self.worker.run(py, || {
            let routes = routes.iter().map(|route| self.cells("routes", route));
            let routes: Vec<_> = routes.collect::<Result<_>>()?;
            let format = RouteFormat::from_path(&path)?;
            save(&path, &self.inputs(), |out| write_routes(out, format, &self.scene(), &routes))
        })
    }
}

impl Routes {
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        query: impl Fn(&Core) -> Result<T> + Sync,
    ) -> PyResult<T> {
        self.worker.run(py, || query(&self.loaded.routes))
    }

    fn scene(&self) -> Scene<'_> {
        let Loaded { routes, board, .. } = &self.loaded;
        Scene::new(routes, board.georeference.as_ref()).no_data(board.no_data)
    }

    fn inputs(&self) -> Vec<&Path> {
        self.files.iter().map(PathBuf::as_path).collect()
    }

    fn answer(&self, py: Python<'_>, counting: &str) -> PyResult<Answer> {
        let counting: Counting = filled(counting)?;
        self.worker.run(py, || counting.answer(&self.loaded, false))
    }

    fn cells(&self, keyword: &str, texts: &[String]) -> Result<Vec<Cell>> {
        let cell = |text: &String| {
            let found = Position::parse(text)?.on(&self.loaded.board.grid, true);
            found.map_err(|error| error.within(format!("{keyword}={text}")))
        };
        texts.iter().map(cell).collect()
    }
}

/// An iterator over routes.
#[pyclass(module = "gridways._native")]
struct Remaining(RouteIter);

#[pymethods]
impl Remaining {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<Route> {
        self.0.next().map(Passed)
    }
}
