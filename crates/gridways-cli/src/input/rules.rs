//! The options that say what a route is.

use std::path::PathBuf;

use clap::Args;
use gridways_core::{Best, Number, Piece, Result, Rules, Slope, Visits};
use gridways_io::{Meaning, Problem, read_piece};

use super::checkpoints::Checkpoints;
use super::place::{TypedCell, TypedPlace};
use super::{Board, Origin, conflict, source};
use crate::option_values::{amount_or_all, parsed};
use crate::output;

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleOptions {
    /// right-down, right-down-diagonal, four, eight, king, knight, pipe, or offsets such as
    /// "0,1 1,0 -1,2" [default: right-down; four under a height or best-route rule]
    #[arg(long, allow_hyphen_values = true, value_parser = parsed::<Piece>)]
    moves: Option<Piece>,

    /// Move the piece that a TOML file describes: states, bodies and moves
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    piece: Option<PathBuf>,

    /// Starts: R,C, all, edge, row=R, col=C, value=V, highest, lowest or xy=X,Y (repeatable)
    /// [default: the map's S, or the top left]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    #[arg(value_parser = parsed::<TypedPlace>)]
    from: Vec<TypedPlace>,

    /// Goals: as --from, or dead-ends (repeatable) [default: the map's G, or the bottom right]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    #[arg(value_parser = parsed::<TypedPlace>)]
    to: Vec<TypedPlace>,

    /// End a route the first time it could end, so that it passes no goal
    #[arg(long)]
    stop_at_goal: bool,

    /// The map holds heights, and each move goes strictly lower
    #[arg(long, conflicts_with = "uphill")]
    downhill: bool,

    /// The map holds heights, and each move goes strictly higher
    #[arg(long)]
    uphill: bool,

    /// A move changes height by at most X
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = parsed::<Number>)]
    max_change: Option<Number>,

    #[command(flatten)]
    checkpoints: Checkpoints,

    /// Keep the routes that meet exactly K checkpoints, or all
    #[arg(long, value_name = "K|all", allow_negative_numbers = true, value_parser = visits)]
    visits: Option<Visits>,

    /// A waypoint that every route meets, in the order given (repeatable)
    #[arg(long, value_name = "R,C", allow_hyphen_values = true, value_parser = parsed::<TypedCell>)]
    #[arg(conflicts_with_all = ["checkpoint", "checkpoints"])]
    via: Vec<TypedCell>,

    /// Keep the routes of least Euclidean length
    #[arg(long, conflicts_with_all = ["fewest_moves", "cheapest"])]
    shortest: bool,

    /// Keep the routes with the fewest moves
    #[arg(long, conflicts_with = "cheapest")]
    fewest_moves: bool,

    /// The map holds costs; keep the routes of least cost
    #[arg(long, conflicts_with_all = ["downhill", "uphill"])]
    cheapest: bool,

    /// Multiply costs by F and round them, since exact ties need whole numbers
    #[arg(long, value_name = "F", allow_negative_numbers = true, value_parser = parsed::<Number>)]
    cost_scale: Option<Number>,
}

fn visits(text: &str) -> std::result::Result<Visits, String> {
    Ok(amount_or_all(text)?.map_or(Visits::All, Visits::Exactly))
}

impl RuleOptions {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.piece.iter().chain(self.checkpoints.paths())
    }

    /// What the rules take the map's numbers for, if they use them.
    pub fn meaning(&self) -> Option<Meaning> {
        if self.downhill || self.uphill || self.cheapest {
            return Some(Meaning::Numbers);
        }
        let by_value = self.from.iter().chain(&self.to).any(TypedPlace::needs_numbers);
        by_value.then_some(Meaning::LabelledWalls)
    }

    pub fn name_places(&self) -> bool {
        !self.from.is_empty() || !self.to.is_empty()
    }

    pub fn check(&self, problem: Option<Problem>) -> Result<()> {
        if self.max_change.is_some() && self.slope(problem).is_none() {
            return Err(conflict("--max-change needs heights; add --downhill or --uphill"));
        }
        if self.cost_scale.is_some() && !self.cheapest {
            return Err(conflict("--cost-scale needs costs; add --cheapest"));
        }
        if self.from.iter().any(TypedPlace::is_dead_ends) {
            return Err(conflict(
                "--from dead-ends: no route can leave a dead end; use it with --to",
            ));
        }
        Ok(())
    }

    /// The piece that the options name, if they do.
    pub fn piece(&self) -> Result<Option<Piece>> {
        match &self.piece {
            Some(path) => read_piece(source(path)).map(Some),
            None => Ok(self.moves.clone()),
        }
    }

    /// The rules for `board`. Each option replaces the like part of a contest's preset.
    pub fn on(&self, board: &Board, piece: Option<Piece>) -> Result<Rules> {
        let grid = &board.grid;
        let (problem, arcades) = match &board.origin {
            Origin::Contest { problem, arcades } => (Some(*problem), arcades.as_slice()),
            _ => (None, [].as_slice()),
        };
        let mut rules = Rules::new().stop_at_goal(self.stop_at_goal);
        for place in &self.from {
            rules = rules.start(place.on(board, "--from")?);
        }
        for place in &self.to {
            rules = rules.goal(place.on(board, "--to")?);
        }
        for typed in &self.via {
            rules = rules.via([typed.on(grid, "--via")?]);
        }
        if self.checkpoints.are_given() || !self.via.is_empty() {
            rules = rules.checkpoints(self.checkpoints.on(grid)?);
            if !arcades.is_empty() {
                output::note("the cells given as options take the place of the input's arcades");
            }
        } else {
            rules = rules.checkpoints(arcades.iter().copied());
        }
        if self.cheapest && problem == Some(Problem::Downhill) {
            output::note("--cheapest reads the heights as costs, so moves need not go downhill");
        }
        rules = with(rules, Rules::piece, piece.or(problem.map(gridways_question::piece_of)));
        rules = with(rules, Rules::heights, self.slope(problem));
        rules = with(rules, Rules::max_change, self.max_change);
        rules = with(rules, Rules::visits, self.visits);
        rules = with(rules, Rules::best, self.best());
        Ok(with(rules, Rules::cost_scale, self.cost_scale))
    }

    fn slope(&self, problem: Option<Problem>) -> Option<Slope> {
        let preset = problem == Some(Problem::Downhill) && !self.cheapest;
        let choices = [(self.uphill, Slope::Uphill), (self.downhill || preset, Slope::Downhill)];
        choices.into_iter().find_map(|(chosen, slope)| chosen.then_some(slope))
    }

    pub fn best(&self) -> Option<Best> {
        let choices = [
            (self.shortest, Best::Shortest),
            (self.fewest_moves, Best::FewestMoves),
            (self.cheapest, Best::Cheapest),
        ];
        choices.into_iter().find_map(|(chosen, best)| chosen.then_some(best))
    }
}

fn with<T>(rules: Rules, set: fn(Rules, T) -> Rules, value: Option<T>) -> Rules {
    match value {
        Some(value) => set(rules, value),
        None => rules,
    }
}
