//! The queries.

use std::path::{Path, PathBuf};

use gridways_core::{Cell, Count, ErrorKind, Result, RouteIter, Split};
use gridways_draw::{
    HeatFormat, RouteFormat, Scene, check_destination, explain, save, save_heatmap, write_heatmap,
    write_routes,
};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::board::Board;
use crate::convert::{Int, Pair, RouteArray, absolute, cells, route_array, route_arrays};
use crate::errors::{Keywords, raised, worded};
use crate::rules::RuleKeywords;
use crate::work::Worker;

const TEXT_WIDTH: usize = 100;
/// What a route takes as a Python object, besides its cells.
const OBJECT_BYTES: usize = 256;
const A_LIST: &str = "a list of this many routes (unlike iterating over them)";

#[pyclass(frozen, module = "gridways._native")]
pub struct Routes {
    routes: gridways_core::Routes,
    board: Board,
    worker: Worker,
}

#[derive(IntoPyObject)]
enum Rank {
    Position(Int),
    WhyNot(String),
}

#[pymethods]
impl Routes {
    #[new]
    fn new(py: Python<'_>, board: &Board, rules: RuleKeywords, worker: Worker) -> PyResult<Self> {
        let routes = worker.run(py, || {
            gridways_core::Routes::with_limits(
                &board.grid,
                &rules.on(board)?,
                worker.limits.clone(),
            )
        })?;
        let mut board = board.clone();
        board.inputs.extend(rules.piece.map(absolute));
        Ok(Self { routes, board, worker })
    }

    #[getter]
    fn shape(&self) -> Pair {
        self.board.shape()
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let ((rows, cols), limits) = (self.shape(), &self.worker.limits);
        let walls = self.worker.run(py, || {
            limits.require_memory(rows as u128 * cols as u128, "an array of the walls")?;
            let mut walls = Vec::with_capacity(rows * cols);
            for row in 0..rows {
                limits.report(row as u64, rows as u64)?;
                walls.extend((0..cols).map(|col| !self.board.grid.is_open(Cell::new(row, col))));
            }
            Ok(walls)
        })?;
        Ok(PyArray1::from_vec(py, walls))
    }

    fn count(&self, py: Python<'_>, modulus: Option<u64>) -> PyResult<Int> {
        self.worker.run(py, || match modulus {
            Some(modulus) => Ok(Int(self.routes.count_mod(modulus)?.into())),
            None => self.routes.count().map(Int),
        })
    }

    fn count_approx(&self, py: Python<'_>) -> PyResult<String> {
        self.worker.run(py, || Ok(self.routes.count_approx()?.to_string()))
    }

    fn count_by(
        &self,
        py: Python<'_>,
        what: &str,
        modulus: Option<u64>,
    ) -> PyResult<Vec<(usize, Int)>> {
        self.worker.run(py, || match modulus {
            Some(modulus) => {
                Ok(with_each(self.routes.count_by_mod(split(what), modulus)?, |n| Int(n.into())))
            }
            None => Ok(with_each(self.routes.count_by(split(what))?, Int)),
        })
    }

    fn count_by_approx(&self, py: Python<'_>, what: &str) -> PyResult<Vec<(usize, String)>> {
        let parts = self.worker.run(py, || self.routes.count_by_approx(split(what)))?;
        Ok(with_each(parts, |count| count.to_string()))
    }

    fn best(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        self.worker.run(py, || self.routes.best())
    }

    fn has_route(&self, py: Python<'_>) -> PyResult<bool> {
        self.worker.run(py, || match self.routes.require_route() {
            Err(error) if error.kind() == ErrorKind::NoRoutes => Ok(false),
            outcome => outcome.map(|()| true),
        })
    }

    fn iter(&self, py: Python<'_>, skip: Int) -> PyResult<Remaining> {
        self.worker.run(py, || self.routes.iter_from(&skip.0)).map(Remaining)
    }

    /// Refuses a list of `n` routes if even the shortest would not fit.
    fn require_room(&self, n: usize) -> PyResult<()> {
        self.worker.limits.require_memory(n as u128 * OBJECT_BYTES as u128, A_LIST).map_err(raised)
    }

    fn take<'py>(&self, py: Python<'py>, skip: Int, n: usize) -> PyResult<Vec<RouteArray<'py>>> {
        route_arrays(py, self.worker.run(py, || self.gather(&skip.0, n))?)
    }

    fn rank(&self, py: Python<'_>, route: Vec<Pair>) -> PyResult<Rank> {
        let route = cells(route);
        self.worker.run(py, || match self.routes.rank(&route) {
            Err(error) if error.kind() == ErrorKind::NotARoute => Ok(Rank::WhyNot(worded(&error))),
            outcome => outcome.map(Int).map(Rank::Position),
        })
    }

    fn sample<'py>(&self, py: Python<'py>, n: usize, seed: u64) -> PyResult<Vec<RouteArray<'py>>> {
        route_arrays(py, self.worker.run(py, || self.routes.sample(n, seed))?)
    }

    fn central<'py>(&self, py: Python<'py>) -> PyResult<RouteArray<'py>> {
        route_array(py, self.worker.run(py, || self.routes.central())?)
    }

    fn heatmap<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        Ok(PyArray1::from_vec(py, self.worker.run(py, || self.routes.heatmap())?))
    }

    fn visit_counts(&self, py: Python<'_>) -> PyResult<Vec<Int>> {
        self.worker.run(py, || Ok(self.routes.visit_counts()?.into_iter().map(Int).collect()))
    }

    fn explain(
        &self,
        py: Python<'_>,
        cell: Option<Pair>,
        backward: bool,
        html: bool,
    ) -> PyResult<String> {
        let (rows, cols) = self.shape();
        let title = format!("{rows}x{cols} map");
        let options =
            explain::Options { cell: cell.map(Cell::from), backward, width: TEXT_WIDTH, title };
        let write = if html { explain::html } else { explain::text };
        self.worker.run(py, || write(&self.routes, &options, &Keywords))
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.worker.run(py, || {
            let mut png = std::io::Cursor::new(Vec::new());
            write_heatmap(
                &mut png,
                HeatFormat::Png,
                &self.scene(),
                &self.routes.heatmap()?,
                false,
            )?;
            Ok(png.into_inner())
        })
    }

    fn save_heatmap(&self, py: Python<'_>, path: PathBuf, log: bool) -> PyResult<Option<String>> {
        self.worker.run(py, || {
            HeatFormat::from_path(&path)?;
            check_destination(&path, &self.inputs())?;
            let note =
                save_heatmap(&path, &self.inputs(), &self.scene(), &self.routes.heatmap()?, log)?;
            Ok(note.map(|note| note.worded(&Keywords)))
        })
    }

    fn save_routes(&self, py: Python<'_>, path: PathBuf, routes: Vec<Vec<Pair>>) -> PyResult<()> {
        let routes: Vec<_> = routes.into_iter().map(cells).collect();
        self.worker.run(py, || {
            let format = RouteFormat::from_path(&path)?;
            save(&path, &self.inputs(), |out| write_routes(out, format, &self.scene(), &routes))
        })
    }
}

impl Routes {
    fn scene(&self) -> Scene<'_> {
        Scene::new(&self.routes, self.board.georeference.as_ref()).no_data(self.board.no_data)
    }

    fn inputs(&self) -> Vec<&Path> {
        self.board.inputs.iter().map(PathBuf::as_path).collect()
    }

    fn gather(&self, skip: &Count, n: usize) -> Result<Vec<Vec<Cell>>> {
        let (limits, mut bytes) = (&self.worker.limits, 0);
        let kept = self.routes.iter_from(skip)?.take(n).enumerate().map(|(done, route)| {
            bytes += (OBJECT_BYTES + size_of_val(route.as_slice())) as u128;
            limits.require_memory(bytes, A_LIST)?;
            limits.report(done as u64, n as u64).map(|()| route)
        });
        kept.collect()
    }
}

fn split(what: &str) -> Split {
    match what {
        "checkpoints" => Split::Checkpoints,
        "moves" => Split::Moves,
        _ => Split::Turns,
    }
}

fn with_each<A, B>(parts: Vec<(usize, A)>, change: impl Fn(A) -> B) -> Vec<(usize, B)> {
    parts.into_iter().map(|(key, count)| (key, change(count))).collect()
}

/// An iterator over routes.
#[pyclass(module = "gridways._native")]
struct Remaining(RouteIter);

#[pymethods]
impl Remaining {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<RouteArray<'py>>> {
        self.0.next().map(|route| route_array(py, route)).transpose()
    }
}
