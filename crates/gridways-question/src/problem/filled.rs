//! A problem's rules for one case, and the board that they make.

use gridways_core::{Cell, Error, ErrorKind, Grid, Limits, Piece, Result};
use gridways_formula::{Constant, names_in};
use gridways_io::Datum;
use serde_json::{Map, Value as Json};

use super::Problem;
use super::case::Case;
use super::expression::{Constants, Expression};
use super::overlay::Replaced;
use super::preset::names_values;
use crate::{Board, Loaded, Note, Question};

/// The rules of one case as plain data, which may be changed before it is solved.
#[derive(Clone)]
pub struct Filled {
    /// The keys of `[rules]` that have no field below, with their holes filled: `true`, text or a
    /// list of texts. `moves` is there unless there is a piece.
    pub options: Map<String, Json>,
    /// The map's numbers or letters' codes, before `wall-value` and `wall-char` make walls.
    pub map: Option<Grid>,
    /// Rows and columns from 1.
    pub walls: Vec<(i64, i64)>,
    /// Likewise.
    pub checkpoints: Vec<(i64, i64)>,
    /// Likewise.
    pub via: Vec<(i64, i64)>,
    /// In place of `moves`.
    pub piece: Option<Piece>,
    /// `None` for exact counts.
    pub modulus: Option<u64>,
    /// The fields that are numbers, and the others that a formula names.
    pub constants: Constants,
    pub(super) problem: Problem,
}

impl Filled {
    pub(super) fn new(Case { problem, constants, data, .. }: Case) -> Result<Self> {
        let preset = &problem.0.preset;
        let map = preset.map.map(|index| match &data[index] {
            Datum::Table(table) if table.grid().is_some() => Ok(table.grid().cloned()),
            _ => Err(Error::invalid(format!(
                "the map {} has no cells",
                problem.fields()[index].name
            ))),
        });
        let modulus = problem.0.modulus.as_ref().map(|modulus| {
            let whole = u64::try_from(modulus.whole(&constants)?).ok().filter(|&whole| whole > 0);
            whole.ok_or_else(|| modulus.is_not(&format!("from 1 to {}", u64::MAX)))
        });
        let cells = |list: &Option<Expression>| {
            list.as_ref().map_or(Ok(Vec::new()), |it| pairs(it, &constants))
        };
        Ok(Self {
            options: preset.fill(&constants)?,
            map: map.transpose()?.flatten(),
            walls: cells(&preset.walls)?,
            checkpoints: cells(&preset.checkpoints)?,
            via: cells(&preset.via)?,
            piece: preset.piece.clone(),
            modulus: modulus.transpose()?,
            problem: problem.clone(),
            constants,
        })
    }

    /// Its routes.
    pub fn load(&self, limits: &Limits) -> Result<Loaded> {
        let board = self.board(&Question::default(), limits, &mut drop)?;
        let rules = board.rules.clone();
        Loaded::new(board, &rules, limits)
            .map_err(|error| self.problem.locate(error, &Question::default()))
    }

    /// The map, with the rules that no option of `asked` replaces.
    pub(super) fn board(
        &self,
        asked: &Question,
        limits: &Limits,
        tell: &mut dyn FnMut(Note),
    ) -> Result<Board> {
        let (preset, replaced) = (&self.problem.0.preset, Replaced::by(asked));
        let own = self.own_options(asked, &replaced, tell)?;
        let mut names = own.names();
        names.extend(
            self.options.get("by").and_then(Json::as_str).map(names_in).unwrap_or_default(),
        );
        // Heights and places by value take a map of walls for one without numbers. Formulas do not.
        let reads_values = preset.reads_values()
            || own.meaning().is_some()
            || names_values(names.iter())
            || asked.names_value();
        names.extend(asked.names());
        let grid = self.grid(&own, asked, reads_values)?;
        let mut board = Board::new(grid, format!("contest input for {}", self.problem));
        board.holds_letters =
            preset.map.is_some_and(|map| self.problem.fields()[map].letters.is_some());
        own.add_walls(&mut board.grid, limits, tell)
            .map_err(|error| self.problem.locate(error, asked))?;
        for cell in on(&board.grid, &self.walls, "wall")? {
            board.grid.add_wall(cell)?;
        }

        for (name, constant) in self.constants.iter().filter(|it| names.contains(it.0)) {
            board.rules = board.rules.define(name, constant.clone());
        }
        let piece = self.piece.clone().filter(|_| !replaced.has("piece"));
        let rules = own.rules(&board, piece, limits, tell);
        board.rules = rules.map_err(|error| self.problem.locate(error, asked))?;
        let checkpoints = on(&board.grid, &self.checkpoints, "checkpoint")?;
        let via = on(&board.grid, &self.via, "waypoint")?;
        let field = preset.checkpoints.as_ref().filter(|it| it.has(it.text()));
        let name = field.map_or("checkpoints", Expression::text);
        if !replaced.has("checkpoints") {
            board.rules = board.rules.checkpoints(checkpoints.iter().copied()).via(via);
        } else if !checkpoints.is_empty() || !via.is_empty() {
            tell(Note::Remark(
                format!("the cells given as options take the place of the input's {name}").into(),
            ));
        }
        board.checkpoints = (name.to_owned(), checkpoints);
        Ok(board)
    }

    fn grid(&self, own: &Question, asked: &Question, reads_values: bool) -> Result<Grid> {
        let mut grid = match (&self.map, own.size.as_deref()) {
            (Some(map), _) => map.clone(),
            (None, Some(&(rows, cols))) => return Grid::open(rows, cols),
            (None, None) => return Err(Error::invalid("there is neither a map nor a size")),
        };
        let map = self.problem.map_field().map(|index| &self.problem.fields()[index]);
        let code = |letter: char| match map {
            Some(map) if map.letters.is_some() => Some(u32::from(letter)),
            Some(map) if map.is_digits => letter.to_digit(10),
            _ => None,
        };
        for question in [own, asked] {
            question.wall_value.iter().for_each(|value| grid.add_walls_at_value(value.0));
            let codes = question.wall_char.iter().filter_map(|letter| code(**letter));
            codes.for_each(|code| grid.add_walls_at_value(code));
        }
        if !reads_values {
            grid.forget_values();
        }
        Ok(grid)
    }
}

fn pairs(list: &Expression, constants: &Constants) -> Result<Vec<(i64, i64)>> {
    let pair = |cell: Constant| {
        cell.length().filter(|&length| length == 2)?;
        cell.get(0)?.to_i64().zip(cell.get(1)?.to_i64())
    };
    let pairs = list.constant(constants)?.items().and_then(|cells| cells.map(pair).collect());
    pairs.ok_or_else(|| list.is_not("a list of cells, such as [[1, 2], [3, 4]]"))
}

fn on(grid: &Grid, cells: &[(i64, i64)], noun: &str) -> Result<Vec<Cell>> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let index =
        |number: i64, lines| usize::try_from(number).ok()?.checked_sub(1).filter(|&it| it < lines);
    let find = |(number, &(row, col)): (usize, &(i64, i64))| {
        index(row, rows).zip(index(col, cols)).map(Cell::from).ok_or_else(|| {
            let cause = format!("the input's {noun} {number}, \"{row} {col}\", is off the map, which runs from \"1 1\" to \"{rows} {cols}\"");
            Error::new(ErrorKind::OffMap, cause)
        })
    };
    (1..).zip(cells).map(find).collect()
}
