//! Cells and places: checked at once for their form, and found once the map is known.

use gridways_core::wording::{Index, Message, Setting};
use gridways_core::{Cell, Error, ErrorKind, Grid, Place, Result, message};
use gridways_io::parse_pair;

use crate::typed::is_not;
use crate::{Board, Parse, Typed};

/// A row and a column, where a negative number counts from the end.
#[derive(Clone, Copy)]
pub struct Position(i64, i64);

impl Parse for Position {
    fn parse(text: &str) -> Result<Self> {
        parse_pair(text).map(|(row, col)| Self(row, col))
    }
}

impl Position {
    /// The cell of `grid`, whose first row and column are 0 or else 1.
    pub fn on(self, grid: &Grid, from_zero: bool) -> Result<Cell> {
        let (rows, cols) = (grid.rows(), grid.cols());
        let cell = index(self.0, rows, from_zero).zip(index(self.1, cols, from_zero));
        cell.map(Cell::from).ok_or_else(|| {
            let (first, last) = (Cell::new(0, 0), Cell::new(rows - 1, cols - 1));
            off_map(message!["which runs from ", first, " to ", last])
        })
    }
}

fn index(typed: i64, lines: usize, from_zero: bool) -> Option<usize> {
    let index = if typed < 0 { lines as i64 + typed } else { typed - i64::from(!from_zero) };
    usize::try_from(index).ok().filter(|&index| index < lines)
}

fn off_map(span: Message) -> Error {
    Error::new(ErrorKind::OffMap, message!["off the map, ", span])
}

/// Starts or goals, before the map is known.
#[derive(Clone, Copy)]
pub enum GivenPlace {
    /// One that is the same on any map.
    Ready(Place),
    /// `ROW,COL`.
    Cell(Position),
    /// `row=R`.
    Row(i64),
    /// `col=C`.
    Col(i64),
    /// `xy=X,Y`.
    Coordinates(f64, f64),
}

impl Parse for GivenPlace {
    fn parse(text: &str) -> Result<Self> {
        let lower = text.trim().to_ascii_lowercase();
        let finite = |number: &str| number.trim().parse().ok().filter(|n: &f64| n.is_finite());
        let place = match lower.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            Some(("row", number)) => number.parse().ok().map(Self::Row),
            Some(("col", number)) => number.parse().ok().map(Self::Col),
            Some(("value", number)) => Some(Self::Ready(Place::Value(number.parse()?))),
            Some(("xy", pair)) => pair
                .split_once(',')
                .and_then(|(x, y)| Some(Self::Coordinates(finite(x)?, finite(y)?))),
            _ => match lower.as_str() {
                "all" => Some(Self::Ready(Place::All)),
                "edge" => Some(Self::Ready(Place::Edge)),
                "highest" => Some(Self::Ready(Place::Highest)),
                "lowest" => Some(Self::Ready(Place::Lowest)),
                "dead-ends" => Some(Self::Ready(Place::DeadEnds)),
                word if word.is_empty() || word.contains(char::is_alphabetic) => None,
                _ => Some(Self::Cell(Position::parse(text)?)),
            },
        };
        place.ok_or_else(|| {
            let forms = ", all, edge, row=R, col=C, value=V, highest, lowest, xy=X,Y or, for ";
            let cell = Cell::new(1, 2);
            is_not(text, "a place").remedy(message![
                "give a cell such as ",
                cell,
                forms,
                Setting::To,
                ", dead-ends"
            ])
        })
    }
}

impl GivenPlace {
    pub(crate) fn needs_numbers(self) -> bool {
        matches!(self, Self::Ready(Place::Value(_) | Place::Highest | Place::Lowest))
    }

    pub(crate) fn on(self, board: &Board, from_zero: bool) -> Result<Place> {
        let line = |typed, lines, noun: &str| {
            let span =
                || message!["whose ", noun, " run from ", Index(0), " to ", Index(lines - 1)];
            index(typed, lines, from_zero).ok_or_else(|| off_map(span()))
        };
        match self {
            Self::Ready(place) => Ok(place),
            Self::Cell(position) => position.on(&board.grid, from_zero).map(Place::Cell),
            Self::Row(row) => line(row, board.grid.rows(), "rows").map(Place::Row),
            Self::Col(col) => line(col, board.grid.cols(), "columns").map(Place::Col),
            Self::Coordinates(x, y) => cell_at(board, x, y).map(Place::Cell),
        }
    }
}

fn cell_at(board: &Board, x: f64, y: f64) -> Result<Cell> {
    let Some((georeference, [west, east, south, north])) =
        board.georeference.as_ref().zip(board.extent())
    else {
        let cause = "the map has no coordinates (GeoTIFF and ESRI ASCII files can)";
        return Err(Error::new(ErrorKind::Conflict, cause).remedy("give a row and a column"));
    };
    georeference.cell_at(x, y, &board.grid).ok_or_else(|| {
        off_map(format!("which spans x from {west} to {east} and y from {south} to {north}").into())
    })
}

impl<T: Copy> Typed<T> {
    /// What `find` makes of this value of `setting`. Its error quotes both.
    pub fn found<U>(&self, setting: Setting, find: impl FnOnce(T) -> Result<U>) -> Result<U> {
        find(**self).map_err(|error| error.within(setting.with(&self.text)))
    }
}
