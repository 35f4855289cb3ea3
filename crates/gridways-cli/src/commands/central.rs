//! `gridways central`.

use clap::Args;
use gridways_core::{Count, Limits, Result};

use crate::input::Input;
use crate::progress;
use crate::route_output::RouteOutput;

const EXAMPLES: &str = "\
Of many tied shortest routes, this is the one that looks straight.

Examples:
  gridways central --size 8x20 --draw
  gridways central maze.txt --moves eight --shortest --from 6,1 --to 1,-1 -o route.png";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Central {
    #[command(flatten)]
    output: RouteOutput,

    #[command(flatten)]
    input: Input,
}

impl Central {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        self.output.check(&self.input)?;
        let loaded = self.input.load(limits)?;
        progress::stage("counting");
        let route = loaded.routes.central()?;
        self.output.show([route].into_iter(), &Count::default(), &self.input, &loaded, limits)
    }
}
