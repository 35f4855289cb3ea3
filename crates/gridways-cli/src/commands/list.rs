//! `gridways list`.

use clap::Args;
use gridways_core::{Count, Limits, Result};

use crate::input::Input;
use crate::option_values::{amount_or_all, parsed};
use crate::route_output::RouteOutput;
use crate::{output, progress};

const EXAMPLES: &str = "\
Routes are ordered by comparing their cells, row then column, and a prefix comes first.

Examples:
  gridways list --size 3x3 --limit all
  gridways list --size 90x90 --skip 100000000000000000000 --limit 1
  gridways list --problem pipes pipes.txt --draw";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct List {
    /// Jump over the first K routes; K may have any number of digits
    #[arg(long, value_name = "K", default_value = "0")]
    #[arg(allow_negative_numbers = true, value_parser = parsed::<Count>)]
    skip: Count,

    /// Give at most N routes, or all
    #[arg(long, value_name = "N|all", default_value = "10")]
    #[arg(allow_negative_numbers = true, value_parser = limit)]
    limit: usize,

    #[command(flatten)]
    output: RouteOutput,

    #[command(flatten)]
    input: Input,
}

fn limit(text: &str) -> std::result::Result<usize, String> {
    Ok(amount_or_all(text)?.unwrap_or(usize::MAX))
}

impl List {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        self.output.check(&self.input)?;
        let loaded = self.input.load(limits)?;
        progress::stage("counting");
        let mut routes = loaded.routes.iter_from(&self.skip)?.peekable();
        let none_left = routes.peek().is_none();
        let mut given = 0;
        let page = routes.by_ref().take(self.limit).inspect(|_| given += 1);
        self.output.show(page, &self.skip, &self.input, &loaded, limits)?;
        if none_left {
            match loaded.routes.count() {
                Ok(count) if !count.is_zero() => output::note(format!(
                    "--skip {} passes the last route: the count is {count}",
                    self.skip
                )),
                _ => output::note_why_none(&loaded.routes),
            }
        } else if given == self.limit && routes.peek().is_some() {
            let next: Count = [self.skip.clone(), Count::from(given as u64)].iter().sum();
            output::note(format!("more routes are left; use --skip {next} or --limit all"));
        }
        Ok(())
    }
}
