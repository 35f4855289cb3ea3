//! One file a command.

mod central;
mod check;
mod check_report;
mod completions;
mod corridor;
mod count;
mod explain;
mod generate;
mod heatmap;
mod info;
mod list;
mod man;
mod problems;
mod sample;
mod solve;
mod table;

use std::process::ExitCode;

use clap::Subcommand;
use gridways_core::{Limits, Result};

#[derive(Subcommand)]
pub enum Command {
    /// Print the answer to a contest problem, built in or from a problem file
    Solve(solve::Solve),
    /// List the built-in problems, or print one's file
    Problems(problems::Problems),
    /// Count the routes, exactly
    Count(count::CountRoutes),
    /// Print routes in order, from any position
    List(list::List),
    /// Pick routes at random, each as likely as any other or by its weight
    Sample(sample::Sample),
    /// Print the route that always steps to where most routes pass
    Central(central::Central),
    /// Show the share of routes through each cell
    Heatmap(heatmap::Heatmap),
    /// Give the count, or the best cost, of the routes to each cell
    Table(table::Table),
    /// Show how much worse than the best the best route through each cell is
    Corridor(corridor::Corridor),
    /// Show the recurrence and its filled table, or why there is no route
    Explain(explain::Explain),
    /// Show how a map was read
    Info(info::Info),
    /// Print a legal contest input, or write a pack of tests
    Generate(generate::Generate),
    /// Find a small contest input on which a solution fails
    Check(check::Check),
    /// Print a completion script for a shell
    Completions(completions::Completions),
    /// Print the manual page
    Man(man::Man),
}

impl Command {
    pub fn run(&self, limits: &Limits) -> Result<ExitCode> {
        match self {
            Self::Solve(command) => command.run(limits),
            Self::Problems(command) => command.run(),
            Self::Count(command) => command.run(limits),
            Self::List(command) => command.run(limits),
            Self::Sample(command) => command.run(limits),
            Self::Central(command) => command.run(limits),
            Self::Heatmap(command) => command.run(limits),
            Self::Table(command) => command.run(limits),
            Self::Corridor(command) => command.run(limits),
            Self::Explain(command) => command.run(limits),
            Self::Info(command) => command.run(limits),
            Self::Generate(command) => command.run(limits),
            Self::Check(command) => return command.run(limits),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
