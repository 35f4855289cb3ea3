//! The question, as a command line gives it.

use std::io::{self, IsTerminal};
use std::ops::Deref;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use gridways_core::{Limits, Result};
use gridways_draw::Scene;
use gridways_question::{Input, Loaded, Note, Question};

use crate::{output, progress};

pub struct Asked(Question);

impl Asked {
    pub fn load(&self, limits: &Limits) -> Result<Loaded> {
        announce_reading(self.inputs());
        self.0.load(limits, &mut tell).inspect(|_| progress::stage("counting"))
    }
}

pub fn tell((Note::Warning(notice) | Note::Remark(notice)): Note) {
    output::note(notice);
}

/// Prompts for an input that has to be typed, and otherwise shows progress.
pub fn announce_reading<'a>(mut inputs: impl Iterator<Item = &'a Input>) {
    if inputs.any(|input| matches!(input, Input::Stdin)) && io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        output::note(format!("type or paste the input, then press {end} on a new line"));
    } else {
        progress::stage("reading");
    }
}

/// What pictures show under the result.
pub fn scene(Loaded { routes, board, .. }: &Loaded) -> Scene<'_> {
    Scene::new(routes, board.georeference.as_ref()).no_data(board.no_data)
}

impl Deref for Asked {
    type Target = Question;

    fn deref(&self) -> &Question {
        &self.0
    }
}

impl Args for Asked {
    fn augment_args(command: Command) -> Command {
        Question::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Asked {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        let mut question = Question::from_arg_matches(matches)?;
        // A contest input comes from standard input by default, as it does for `solve`.
        if question.problem.is_some() && question.size.is_none() {
            question.map.get_or_insert(Input::Stdin);
        }
        // Checkpoints are numbered in the order typed, whichever of the two options gives them.
        let typed_at = |name| matches.indices_of(name).into_iter().flatten();
        let cells = question.checkpoint.drain(..).map(|cell| Input::Cells(vec![cell]));
        let files = typed_at("checkpoints").zip(question.checkpoints);
        let mut all: Vec<_> = typed_at("checkpoint").zip(cells).chain(files).collect();
        all.sort_by_key(|(place, _)| *place);
        question.checkpoints = all.into_iter().map(|(_, list)| list).collect();
        Ok(Self(question))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        Self::from_arg_matches(matches).map(|asked| *self = asked)
    }
}
