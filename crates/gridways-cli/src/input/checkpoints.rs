//! `--checkpoint` and `--checkpoints`, which number their cells together in the order typed.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use gridways_core::{Cell, Grid, Result};
use gridways_io::read_cells;

use super::{TypedCell, source};
use crate::option_values::parsed;

const ONE: &str = "checkpoint";
const FILE: &str = "checkpoints";

pub struct Checkpoints(Vec<Given>);

enum Given {
    One(TypedCell),
    File(PathBuf),
}

impl Checkpoints {
    pub fn are_given(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().filter_map(|given| match given {
            Given::One(_) => None,
            Given::File(path) => Some(path),
        })
    }

    pub fn on(&self, grid: &Grid) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for given in &self.0 {
            match given {
                Given::One(typed) => cells.push(typed.on(grid, "--checkpoint")?),
                Given::File(path) => cells.extend(read_cells(source(path), grid)?),
            }
        }
        Ok(cells)
    }
}

// By hand, because a derived parser forgets how two options were interleaved.
impl Args for Checkpoints {
    fn augment_args(command: Command) -> Command {
        let repeatable = |name| Arg::new(name).long(name).action(ArgAction::Append);
        let one = repeatable(ONE)
            .value_name("R,C")
            .allow_hyphen_values(true)
            .value_parser(parsed::<TypedCell>)
            .help("A cell that routes may meet only in the order given (repeatable)");
        let file = repeatable(FILE)
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .help("Checkpoints from a file, a cell a line");
        command.arg(one).arg(file)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Checkpoints {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        let positions = |name| matches.indices_of(name).into_iter().flatten();
        let cells = matches.get_many(ONE).into_iter().flatten().cloned().map(Given::One);
        let files = matches.get_many(FILE).into_iter().flatten().cloned().map(Given::File);
        let mut all: Vec<_> = positions(ONE).zip(cells).chain(positions(FILE).zip(files)).collect();
        all.sort_by_key(|(position, _)| *position);
        Ok(Self(all.into_iter().map(|(_, given)| given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
