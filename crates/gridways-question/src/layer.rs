//! Other maps of the same ground, whose numbers formulas call by name.

use gridways_core::wording::{Notice, Setting};
use gridways_core::{Cell, Error, ErrorKind, Grid, Result, message};
use gridways_io::{Georeference, Meaning, ReadOptions};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::options::Field;
use crate::typed::is_not;
use crate::written::{named, reads};
use crate::{Board, Input, Note, Parse, Question};

/// In cells. Text formats round their corners and cell sizes, so two copies seldom agree exactly.
const MOST_DRIFT: f64 = 0.05;

/// A map with a name. Serde reads `"NAME=FILE"` or `{"name": …, "map": …}`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    /// What formulas call its numbers.
    pub name: String,
    /// Where they come from.
    pub map: Input,
}

impl Parse for Layer {
    fn parse(text: &str) -> Result<Self> {
        let (name, file) = named(text).ok_or_else(|| {
            is_not(text, "a name with a file").remedy("give NAME=FILE, such as height=dem.tif")
        })?;
        Ok(Self { name: name.to_owned(), map: std::ffi::OsString::from(file).into() })
    }
}

impl Field for Layer {
    fn of(value: Value) -> Result<Self> {
        match value {
            Value::String(text) => Self::parse(&text),
            table => serde_json::from_value(table).map_err(|_| {
                Error::invalid("this is not a layer")
                    .remedy(r#"give NAME=FILE, or a table with "name" and "map""#)
            }),
        }
    }
}

#[cfg(feature = "clap")]
impl clap::builder::ValueParserFactory for Layer {
    type Parser = fn(&str) -> std::result::Result<Self, String>;

    fn value_parser() -> Self::Parser {
        crate::typed::parse_argument
    }
}

impl Layer {
    /// Its content tells how to read it. Where that is not enough, its size or the map's options do.
    fn read(&self, map: &Grid, of_map: &ReadOptions, note: impl FnMut(Notice)) -> Result<Board> {
        let limits = of_map.limits.clone();
        let plain = ReadOptions { meaning: Meaning::Numbers, limits, ..ReadOptions::default() };
        let alike =
            ReadOptions { meaning: Meaning::Numbers, wall_values: Vec::new(), ..of_map.clone() };
        let sized = |size_line| ReadOptions { size_line, ..plain.clone() };
        let can_reread = match &self.map {
            Input::Path(path) => path.is_file(),
            Input::Text(_) | Input::Bytes(_) => true,
            Input::Stdin => false,
            Input::Cells(_) | Input::Array(..) => return Board::read(&self.map, &plain, note),
        };
        if !can_reread {
            return Board::read(&self.map, &sized(of_map.size_line), note);
        }
        let fits = |layer: &Board| size(&layer.grid) == size(map);
        Board::read(&self.map, &plain, note).or_else(|error| {
            if error.kind() == ErrorKind::Interrupted {
                return Err(error);
            }
            let others = [sized(Some(false)), sized(Some(true)), alike];
            let mut readings =
                others.iter().filter_map(|how| Board::read(&self.map, how, drop).ok());
            readings.find(fits).ok_or(error)
        })
    }
}

impl Question {
    pub(crate) fn add_layers(
        &self,
        board: &mut Board,
        of_map: &ReadOptions,
        tell: &mut dyn FnMut(Note),
    ) -> Result<()> {
        let mut ground = board.georeference.clone().map(|ground| ("the map".to_owned(), ground));
        for layer in &self.layer {
            let name = message![Setting::Layer, " ", &layer.name];
            let note = |note: Notice| tell(Note::Warning(note.within(name.clone())));
            let blame = |error: Error| error.within(name.clone());
            let read = layer.read(&board.grid, of_map, note);
            let read = read.map_err(|error| blame(error.reworded(without_advice_on_walls)))?;
            let ((rows, cols), (map_rows, map_cols)) = (size(&read.grid), size(&board.grid));
            if (rows, cols) != (map_rows, map_cols) {
                let cause = format!("it is {rows}x{cols}, but the map is {map_rows}x{map_cols}");
                return Err(blame(Error::invalid(cause).remedy("give a layer of the map's size")));
            }
            match (&ground, read.georeference) {
                (Some((whose, ground)), Some(own)) => {
                    require_lined_up(&own, (whose, ground), &board.grid).map_err(blame)?;
                }
                (None, own) => ground = own.map(|own| (format!("the layer {}", layer.name), own)),
                (Some(_), None) => {}
            }
            // As the rules' own formulas do, so that a split's parts add up to the count beside them.
            let is_queried = self.query_formula.iter().any(|formula| reads(formula, &layer.name));
            if is_queried && read.grid.value((0, 0)).is_some() {
                board.grid.add_walls_of(&read.grid)?;
            }
            board.layers.push((layer.name.clone(), read.grid));
        }
        Ok(())
    }
}

/// A layer has no walls.
fn without_advice_on_walls(mut notice: Notice) -> Notice {
    notice.remedies.retain(|remedy| remedy.settings().all(|it| it != Setting::WallValue));
    notice
}

fn size(grid: &Grid) -> (usize, usize) {
    (grid.rows(), grid.cols())
}

fn require_lined_up(
    own: &Georeference,
    (whose, other): (&str, &Georeference),
    grid: &Grid,
) -> Result<()> {
    let [_, x_across, x_down, _, y_across, y_down] = other.transform;
    let side = x_across.hypot(y_across).min(x_down.hypot(y_down));
    // A cell past each edge, so that even a single row or column shows its cells' size.
    let corners = [(0, 0), (0, grid.cols()), (grid.rows(), 0), size(grid)];
    let drift = |corner| {
        let ((x, y), (other_x, other_y)) = (own.centre(corner), other.centre(corner));
        (x - other_x).hypot(y - other_y) / side
    };
    let drift = corners.map(Cell::from).map(drift).into_iter().fold(0.0, f64::max);
    let difference = match own.epsg.zip(other.epsg) {
        Some((own, other)) if own != other => format!("they are in EPSG:{own} and EPSG:{other}"),
        _ if drift > MOST_DRIFT => format!("they lie up to {drift:.2} cells apart"),
        _ => return Ok(()),
    };
    let cause = format!("it does not line up with {whose}: {difference}");
    Err(Error::new(ErrorKind::Conflict, cause)
        .remedy("resample one to the other's grid, as gdalwarp does"))
}
