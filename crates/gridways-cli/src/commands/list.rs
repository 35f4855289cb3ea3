//! `gridways list`.

use clap::Args;
use gridways_core::wording::{Notice, Setting};
use gridways_core::{Count, ErrorKind, Limits, Result, message};

use crate::option_values::parsed;
use crate::output;
use crate::route_output::RouteOutput;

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
    #[arg(long, value_name = "K", default_value = "0", value_parser = parsed::<Count>)]
    skip: Count,

    /// Give at most N routes, or all
    #[arg(long, value_name = "N|all", default_value = "10", value_parser = limit)]
    limit: usize,

    #[command(flatten)]
    output: RouteOutput,
}

fn limit(text: &str) -> std::result::Result<usize, String> {
    if text == "all" {
        Ok(usize::MAX)
    } else {
        parsed(text).map_err(|why| why + "; give one, or `all`")
    }
}

impl List {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        let loaded = self.output.load(limits)?;
        let mut routes = loaded.routes.iter_from(&self.skip)?.peekable();
        let none_left = routes.peek().is_none();
        let mut given = 0;
        let page = routes.by_ref().take(self.limit).inspect(|_| given += 1);
        self.output.show(page, &self.skip, &loaded).map_err(|error| match error.kind() {
            ErrorKind::TooLarge => {
                error.remedy(message!["draw fewer routes with ", Setting::Limit])
            }
            _ => error,
        })?;
        if none_left {
            match loaded.routes.count_listed() {
                Ok(count) if !count.is_zero() => {
                    let skip = Setting::Skip.with(&self.skip);
                    output::note(message![skip, " passes the last route: the count is ", &count]);
                }
                _ => output::note_why_none(&loaded.routes),
            }
        } else if given == self.limit && routes.peek().is_some() {
            let next: Count = [self.skip.clone(), Count::from(given as u64)].iter().sum();
            let remedy =
                message!["use ", Setting::Skip.with(next), " or ", Setting::Limit.with("all")];
            output::note(Notice::from("more routes are left").remedy(remedy));
        }
        Ok(())
    }
}
