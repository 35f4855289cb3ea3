//! The keywords that say what a route is.

use std::path::PathBuf;

use gridways_core::{Best, Error, ErrorKind, Number, Place, Result, Rules, Slope, Visits};
use gridways_io::{Problem, Source, read_piece};
use pyo3::prelude::*;

use crate::board::Board;
use crate::convert::Pair;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct RuleKeywords {
    moves: Option<String>,
    pub piece: Option<PathBuf>,
    starts: Vec<GivenPlace>,
    goals: Vec<GivenPlace>,
    stop_at_goal: bool,
    heights: Option<String>,
    max_change: Option<String>,
    checkpoints: Option<Vec<Pair>>,
    visits: Option<GivenVisits>,
    via: Vec<Pair>,
    best: Option<String>,
    cost_scale: Option<String>,
}

#[derive(FromPyObject)]
enum GivenPlace {
    Cell(usize, usize),
    /// A kind, and the text of its number.
    Described(String, String),
}

#[derive(FromPyObject)]
enum GivenVisits {
    Exactly(usize),
    Word(String),
}

impl RuleKeywords {
    /// Each keyword replaces the like part of a contest's preset.
    pub fn on(&self, board: &Board) -> Result<Rules> {
        let mut rules = Rules::new().stop_at_goal(self.stop_at_goal).via(self.via.iter().copied());
        for place in &self.starts {
            rules = rules.start(place.parsed().map_err(|error| error.within("start"))?);
        }
        for place in &self.goals {
            rules = rules.goal(place.parsed().map_err(|error| error.within("goal"))?);
        }
        rules = match &self.checkpoints {
            Some(cells) => rules.checkpoints(cells.iter().copied()),
            None if self.via.is_empty() => rules.checkpoints(board.arcades.iter().copied()),
            None => rules,
        };
        if let Some(path) = &self.piece {
            rules = rules.piece(read_piece(Source::Path(path))?);
        } else if let Some(moves) = &self.moves {
            rules = rules.piece(moves.parse().map_err(|error: Error| error.within("moves"))?);
        } else if let Some(problem) = board.problem {
            rules = rules.piece(gridways_question::piece_of(problem));
        }
        let best = self.best.as_deref();
        let preset = board.problem == Some(Problem::Downhill) && best != Some("cheapest");
        rules = match self.heights.as_deref().or(preset.then_some("downhill")) {
            Some("downhill") => rules.heights(Slope::Downhill),
            Some(_) => rules.heights(Slope::Uphill),
            None => rules,
        };
        rules = match best {
            Some("shortest") => rules.best(Best::Shortest),
            Some("fewest-moves") => rules.best(Best::FewestMoves),
            Some(_) => rules.best(Best::Cheapest),
            None => rules,
        };
        rules = match &self.visits {
            Some(GivenVisits::Exactly(visits)) => rules.visits(Visits::Exactly(*visits)),
            Some(GivenVisits::Word(word)) if word == "all" => rules.visits(Visits::All),
            _ => rules,
        };
        if let Some(text) = &self.max_change {
            rules = rules.max_change(number("max_change", text)?);
        }
        if let Some(text) = &self.cost_scale {
            rules = rules.cost_scale(number("cost_scale", text)?);
        }
        Ok(rules)
    }
}

pub fn number(keyword: &str, text: &str) -> Result<Number> {
    text.parse().map_err(|error: Error| error.within(keyword))
}

impl GivenPlace {
    fn parsed(&self) -> Result<Place> {
        let (kind, text) = match self {
            Self::Cell(row, col) => return Ok((*row, *col).into()),
            Self::Described(kind, text) => (kind.as_str(), text),
        };
        Ok(match (kind, text.parse()) {
            ("all", _) => Place::All,
            ("edge", _) => Place::Edge,
            ("highest", _) => Place::Highest,
            ("lowest", _) => Place::Lowest,
            ("dead-ends", _) => Place::DeadEnds,
            ("value", _) => Place::Value(text.parse()?),
            ("row", Ok(row)) => Place::Row(row),
            ("col", Ok(col)) => Place::Col(col),
            _ => return Err(Error::new(ErrorKind::Invalid, format!("{kind:?} is not a place"))),
        })
    }
}
