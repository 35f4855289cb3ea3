//! One file a command.

mod completions;
mod count;
mod info;
mod man;
mod solve;

use std::process::ExitCode;

use clap::Subcommand;
use gridways::{Limits, Result};

#[derive(Subcommand)]
pub enum Command {
    /// Print the contest answer to arcades, pipes or downhill
    Solve(solve::Solve),
    /// Count the routes, exactly
    Count(count::CountRoutes),
    /// Show how a map was read
    Info(info::Info),
    /// Print a completion script for a shell
    Completions(completions::Completions),
    /// Print the manual page
    Man(man::Man),
}

impl Command {
    pub fn run(&self, limits: &Limits) -> Result<ExitCode> {
        match self {
            Self::Solve(command) => command.run(limits),
            Self::Count(command) => command.run(limits),
            Self::Info(command) => command.run(limits),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
