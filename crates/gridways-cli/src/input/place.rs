//! Cells and places as typed: checked at once for their form, and resolved once the map is known.

use std::str::FromStr;

use gridways_core::{Cell, Error, ErrorKind, Grid, Place, Result};
use gridways_io::parse_cell;

use super::{Board, conflict};

/// `ROW,COL`, from 1 or from the end.
#[derive(Clone)]
pub struct TypedCell(String);

impl FromStr for TypedCell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = i32::MAX as usize;
        match parse_cell(text, &Grid::open(side, side)?) {
            Err(error) if error.kind() != ErrorKind::OffMap => Err(error),
            _ => Ok(Self(text.to_owned())),
        }
    }
}

impl TypedCell {
    pub fn on(&self, grid: &Grid, flag: &str) -> Result<Cell> {
        parse_cell(&self.0, grid).map_err(|error| error.within(flag))
    }
}

/// A value of `--from` or `--to`.
#[derive(Clone)]
pub struct TypedPlace {
    text: String,
    form: Form,
}

#[derive(Clone)]
enum Form {
    Ready(Place),
    Cell(TypedCell),
    Row(i64),
    Col(i64),
    Coordinates(f64, f64),
}

impl FromStr for TypedPlace {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let invalid = |advice: &str| Error::new(ErrorKind::Invalid, advice);
        let line = |number: &str| {
            number.parse().ok().filter(|&number| number != 0).ok_or_else(|| {
                invalid("rows and columns count from 1, or back from -1 for the last")
            })
        };
        let lower = text.trim().to_ascii_lowercase();
        let form = match lower.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            Some(("row", number)) => Form::Row(line(number)?),
            Some(("col", number)) => Form::Col(line(number)?),
            Some(("value", number)) => Form::Ready(Place::Value(number.parse()?)),
            Some(("xy", pair)) => coordinates(pair)
                .ok_or_else(|| invalid("give two map coordinates, such as xy=-105.2,39.7"))?,
            _ => match lower.as_str() {
                "all" => Form::Ready(Place::All),
                "edge" => Form::Ready(Place::Edge),
                "highest" => Form::Ready(Place::Highest),
                "lowest" => Form::Ready(Place::Lowest),
                "dead-ends" => Form::Ready(Place::DeadEnds),
                word if word.is_empty() || word.contains(char::is_alphabetic) => {
                    return Err(invalid(
                        "give ROW,COL, all, edge, row=R, col=C, value=V, highest, lowest, xy=X,Y \
                         or, for --to, dead-ends",
                    ));
                }
                _ => Form::Cell(text.parse()?),
            },
        };
        Ok(Self { text: text.to_owned(), form })
    }
}

fn coordinates(pair: &str) -> Option<Form> {
    let finite = |number: &str| number.trim().parse().ok().filter(|n: &f64| n.is_finite());
    let (x, y) = pair.split_once(',')?;
    Some(Form::Coordinates(finite(x)?, finite(y)?))
}

impl TypedPlace {
    pub fn needs_numbers(&self) -> bool {
        matches!(self.form, Form::Ready(Place::Value(_) | Place::Highest | Place::Lowest))
    }

    pub fn is_dead_ends(&self) -> bool {
        matches!(self.form, Form::Ready(Place::DeadEnds))
    }

    pub fn on(&self, board: &Board, flag: &str) -> Result<Place> {
        let place = match &self.form {
            Form::Cell(cell) => return cell.on(&board.grid, flag).map(Place::Cell),
            Form::Ready(place) => Ok(*place),
            Form::Row(row) => line_index(*row, board.grid.rows(), "rows").map(Place::Row),
            Form::Col(col) => line_index(*col, board.grid.cols(), "columns").map(Place::Col),
            Form::Coordinates(x, y) => cell_at(board, *x, *y).map(Place::Cell),
        };
        place.map_err(|error| error.within(format!("{flag} {}", self.text)))
    }
}

fn line_index(typed: i64, lines: usize, noun: &str) -> Result<usize> {
    let index = if typed < 0 { lines as i64 + typed } else { typed - 1 };
    usize::try_from(index).ok().filter(|&index| index < lines).ok_or_else(|| {
        Error::new(ErrorKind::OffMap, format!("off the map, whose {noun} run from 1 to {lines}"))
    })
}

fn cell_at(board: &Board, x: f64, y: f64) -> Result<Cell> {
    let Some(georeference) = &board.georeference else {
        return Err(conflict(
            "the map has no coordinates (GeoTIFF and ESRI ASCII files can); give ROW,COL",
        ));
    };
    georeference.cell_at(x, y, &board.grid).ok_or_else(|| {
        let [west, east, south, north] = board.extent().unwrap_or_default();
        let span = format!("x from {west} to {east} and y from {south} to {north}");
        Error::new(ErrorKind::OffMap, format!("off the map, which spans {span}"))
    })
}
