//! The options that every query shares, and their way from files to [`Routes`].

mod checkpoints;
mod map;
mod place;
mod rules;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use gridways_core::wording::Notice;
use gridways_core::{Error, ErrorKind, Limits, Result, Routes, Rules};
use gridways_draw::Scene;
use gridways_io::{Meaning, Source};

pub use map::{Board, MapOptions, Origin};
pub use place::TypedCell;
pub use rules::RuleOptions;

use crate::{output, progress};

pub const STANDARD_INPUT: &str = "-";

/// A map and rules, as typed.
#[derive(Args)]
pub struct Input {
    #[command(flatten)]
    pub map: MapOptions,
    #[command(flatten)]
    pub rules: RuleOptions,
}

/// A map and rules, ready for a query.
pub struct Loaded {
    pub routes: Routes,
    board: Board,
}

impl Loaded {
    /// What pictures show under the result.
    pub fn scene(&self) -> Scene<'_> {
        let no_data = match self.board.origin {
            Origin::File { no_data, .. } => no_data,
            _ => None,
        };
        Scene::new(&self.routes, self.board.georeference.as_ref()).no_data(no_data)
    }
}

impl Input {
    pub fn load(&self, limits: &Limits) -> Result<Loaded> {
        let (board, rules) = self.read(Meaning::Walls, limits)?;
        progress::stage("planning");
        Ok(Loaded { routes: Routes::with_limits(&board.grid, &rules, limits.clone())?, board })
    }

    /// `unused` is the meaning of the map's numbers if no rule uses them. Whatever can be refused
    /// without the map is refused before it is read.
    pub fn read(&self, unused: Meaning, limits: &Limits) -> Result<(Board, Rules)> {
        self.check()?;
        let piece = self.rules.piece()?;
        let board = self.map.read(self.rules.meaning().unwrap_or(unused), limits)?;
        let rules = self.rules.on(&board, piece)?;
        Ok((board, rules))
    }

    /// Refuses options that contradict each other, beyond the pairs that clap knows.
    fn check(&self) -> Result<()> {
        if self.all_paths().filter(|path| *path == Path::new(STANDARD_INPUT)).count() > 1 {
            return Err(conflict(
                "standard input (-) can be read only once; give the other input as a file",
            ));
        }
        self.rules.check(self.map.problem)
    }

    /// The files that are read, the map first, which no output may replace.
    pub fn paths(&self) -> Vec<&Path> {
        // On Unix this name leads to the file, if any, that the shell redirected.
        let redirected = Path::new("/dev/stdin");
        self.all_paths()
            .map(|path| if path == STANDARD_INPUT { redirected } else { path })
            .collect()
    }

    fn all_paths(&self) -> impl Iterator<Item = &Path> {
        self.map.paths().chain(self.rules.paths().map(PathBuf::as_path))
    }
}

/// Announces the reading of `path`, where `-` is standard input.
pub fn source(path: &Path) -> Source<'_> {
    let piped = path == STANDARD_INPUT;
    if piped && io::stdin().is_terminal() {
        progress::stop();
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        output::note(format!("type or paste the input, then press {end} on a new line"));
    } else {
        progress::stage("reading");
    }
    if piped { Source::Stdin } else { Source::Path(path) }
}

pub fn conflict(message: impl Into<Notice>) -> Error {
    Error::new(ErrorKind::Conflict, message)
}
