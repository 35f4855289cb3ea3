//! An input of a founding problem, as its generators and hints see it.

use std::ops::{Index, IndexMut};

use gridways_core::{Cell, Grid, Limits, Result, Routes, Rules};
use gridways_question::Value;

use super::Founding;
use super::generate::arcades::place;
use crate::Input;

/// A number a cell: a height, 1 for a wall, or an arcade's rank. An open cell or one with no arcade
/// is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub problem: Founding,
    pub rows: usize,
    pub cols: usize,
    pub values: Vec<u16>,
}

impl Board {
    pub fn blank(problem: Founding, rows: usize, cols: usize) -> Self {
        Self { problem, rows, cols, values: vec![0; rows * cols] }
    }

    /// `input` is a legal one of a founding problem.
    pub fn of(input: &Input) -> Self {
        let problem = Founding::of(&input.problem).expect("only these have such mistakes");
        match &input.cases[0][..] {
            [Value::Number(rows), Value::Number(cols), _, Value::Table(arcades)] => {
                let mut board = Self::blank(problem, *rows as usize, *cols as usize);
                let cell = |at: &Vec<i64>| Cell::new(at[0] as usize - 1, at[1] as usize - 1);
                place(&mut board, arcades.iter().map(cell));
                board
            }
            [.., Value::Table(rows)] => {
                let values = rows.iter().flatten().map(|&value| value as u16).collect();
                Self { problem, rows: rows.len(), cols: rows[0].len(), values }
            }
            _ => unreachable!("each founding problem ends with a table"),
        }
    }

    pub fn input(&self) -> Input {
        let number = |number: usize| Value::Number(number as i64);
        let row = |row: &[u16]| row.iter().copied().map(i64::from).collect();
        let map = || Value::Table(self.values.chunks(self.cols).map(row).collect());
        let case = match self.problem {
            Founding::Arcades => {
                let arcades = self.arcades();
                let cells = arcades.iter().map(|at| vec![at.row as i64 + 1, at.col as i64 + 1]);
                let sizes = [self.rows, self.cols, arcades.len()].map(number);
                sizes.into_iter().chain([Value::Table(cells.collect())]).collect()
            }
            Founding::Pipes | Founding::SmallPipes => vec![number(self.rows), map()],
            Founding::Downhill => vec![number(self.rows), number(self.cols), map()],
        };
        Input { problem: self.problem.problem().clone(), cases: vec![case] }
    }

    pub fn area(&self) -> usize {
        self.values.len()
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    pub fn goal(&self) -> Cell {
        Cell::new(self.rows - 1, self.cols - 1)
    }

    /// Right and down come first.
    pub fn neighbours(&self, Cell { row, col }: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (rows, cols) = (self.rows, self.cols);
        [(row, col + 1), (row + 1, col), (row, col.wrapping_sub(1)), (row.wrapping_sub(1), col)]
            .into_iter()
            .filter(move |&(row, col)| row < rows && col < cols)
            .map(Cell::from)
    }

    pub fn transposed(&self) -> Self {
        let mut mirror = Self::blank(self.problem, self.cols, self.rows);
        self.cells().for_each(|cell| mirror[Cell::new(cell.col, cell.row)] = self[cell]);
        mirror
    }

    /// In the order of their numbers.
    pub fn arcades(&self) -> Vec<Cell> {
        let mut arcades: Vec<Cell> = self.cells().filter(|&cell| self[cell] != 0).collect();
        arcades.sort_by_key(|&cell| self[cell]);
        arcades
    }

    /// The routes across this map under any rules, right or mistaken.
    pub fn routes(&self, rules: &Rules, limits: &Limits) -> Result<Routes> {
        let grid = match self.problem {
            Founding::Arcades => Grid::open(self.rows, self.cols),
            Founding::Downhill => Grid::from_values(self.rows, self.cols, self.values.clone()),
            Founding::Pipes | Founding::SmallPipes => {
                Grid::from_fn(self.rows, self.cols, |cell| self[cell] != 0)
            }
        };
        Routes::with_limits(&grid?, rules, limits.clone())
    }
}

/// Where every route but a pipe's begins.
pub const START: Cell = Cell::new(0, 0);

impl Index<Cell> for Board {
    type Output = u16;

    fn index(&self, cell: Cell) -> &u16 {
        &self.values[cell.row * self.cols + cell.col]
    }
}

impl IndexMut<Cell> for Board {
    fn index_mut(&mut self, cell: Cell) -> &mut u16 {
        &mut self.values[cell.row * self.cols + cell.col]
    }
}
