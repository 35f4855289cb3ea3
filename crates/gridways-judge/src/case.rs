//! One contest input.

use std::fmt::{self, Write};
use std::ops::{Index, IndexMut};

use gridways_core::wording::{Message, Setting};
use gridways_core::{Cell, Grid, Limits, Result, Routes, Rules};
use gridways_io::Source;
use gridways_question::Value;

use crate::Founding;

/// A contest input, which displays as the contest wrote it.
///
/// All three problems are held as a number a cell, so that one shrinker serves them: a height, 1
/// for a wall, or an arcade's rank. An open cell or one with no arcade is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(crate) problem: Founding,
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    pub(crate) values: Vec<u16>,
}

impl Case {
    pub(crate) fn blank(problem: Founding, rows: usize, cols: usize) -> Self {
        Self { problem, rows, cols, values: vec![0; rows * cols] }
    }

    /// A saved input.
    ///
    /// # Errors
    /// It cannot be read, or the contest would not allow it.
    pub fn read(problem: Founding, source: Source, limits: &Limits) -> Result<Self> {
        let read = problem.problem().values(source, true, limits).and_then(|cases| {
            let case = match &cases[0][..] {
                [Value::Number(rows), Value::Number(cols), _, Value::Table(arcades)] => {
                    let mut case = Self::blank(problem, *rows as usize, *cols as usize);
                    let cell = |at: &Vec<i64>| Cell::new(at[0] as usize - 1, at[1] as usize - 1);
                    crate::generate::arcades::place(&mut case, arcades.iter().map(cell));
                    case
                }
                [.., Value::Table(rows)] => {
                    let values = rows.iter().flatten().map(|&value| value as u16).collect();
                    Self { problem, rows: rows.len(), cols: rows[0].len(), values }
                }
                _ => unreachable!("each founding problem ends with a table"),
            };
            case.answer(limits).map(|_| case)
        });
        read.map_err(|error| {
            error.reworded(|mut notice| {
                let strict =
                    |remedy: &mut Message| remedy.settings().any(|named| named == Setting::Strict);
                if notice.remedies.pop_if(strict).is_some() {
                    notice = notice.remedy("a solution can be judged only on a legal input");
                }
                notice
            })
        })
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.values.len()
    }

    /// Row by row.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    pub(crate) fn goal(&self) -> Cell {
        Cell::new(self.rows - 1, self.cols - 1)
    }

    /// Right and down come first.
    pub(crate) fn neighbours(&self, Cell { row, col }: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (rows, cols) = (self.rows, self.cols);
        [(row, col + 1), (row + 1, col), (row, col.wrapping_sub(1)), (row.wrapping_sub(1), col)]
            .into_iter()
            .filter(move |&(row, col)| row < rows && col < cols)
            .map(Cell::from)
    }

    pub(crate) fn transposed(&self) -> Self {
        let mut mirror = Self::blank(self.problem, self.cols, self.rows);
        self.cells().for_each(|cell| mirror[Cell::new(cell.col, cell.row)] = self[cell]);
        mirror
    }

    /// In the order of their numbers.
    pub(crate) fn arcades(&self) -> Vec<Cell> {
        let mut arcades: Vec<Cell> = self.cells().filter(|&cell| self[cell] != 0).collect();
        arcades.sort_by_key(|&cell| self[cell]);
        arcades
    }

    /// The routes across this map under any rules, right or mistaken.
    pub(crate) fn routes(&self, rules: &Rules, limits: &Limits) -> Result<Routes> {
        let grid = match self.problem {
            Founding::Arcades => Grid::open(self.rows, self.cols),
            Founding::Downhill => Grid::from_values(self.rows, self.cols, self.values.clone()),
            Founding::Pipes | Founding::SmallPipes => {
                Grid::from_fn(self.rows, self.cols, |cell| self[cell] != 0)
            }
        };
        Routes::with_limits(&grid?, rules, limits.clone())
    }

    /// What `solve --strict` prints for this input, or its refusal.
    pub(crate) fn answer(&self, limits: &Limits) -> Result<String> {
        let text = self.to_string();
        let source = Source::Bytes { name: "the input", bytes: text.as_bytes() };
        Ok(self.problem.problem().solve_strictly(source, limits)?.trim_end().to_owned())
    }
}

/// Where every route but a pipe's begins.
pub const START: Cell = Cell::new(0, 0);

impl Index<Cell> for Case {
    type Output = u16;

    fn index(&self, cell: Cell) -> &u16 {
        &self.values[cell.row * self.cols + cell.col]
    }
}

impl IndexMut<Cell> for Case {
    fn index_mut(&mut self, cell: Cell) -> &mut u16 {
        &mut self.values[cell.row * self.cols + cell.col]
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problem {
            Founding::Arcades => {
                let arcades = self.arcades();
                writeln!(f, "{} {} {}", self.rows, self.cols, arcades.len())?;
                return arcades
                    .iter()
                    .try_for_each(|at| writeln!(f, "{} {}", at.row + 1, at.col + 1));
            }
            Founding::Pipes | Founding::SmallPipes => writeln!(f, "{}", self.rows)?,
            Founding::Downhill => writeln!(f, "{} {}", self.rows, self.cols)?,
        }
        self.cells().try_for_each(|cell| {
            write!(f, "{}", self[cell])?;
            f.write_char(if cell.col + 1 == self.cols { '\n' } else { ' ' })
        })
    }
}
