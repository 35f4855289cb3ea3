//! `gridways corridor`.

use clap::Args;
use gridways_core::{Limits, Result};
use gridways_question::Narrowing;

use crate::progress;
use crate::sheet_output::{Look, SheetOutput};

const EXAMPLES: &str = "\
Needs a best-route rule: --shortest, --fewest-moves, --cheapest, --least or --most. The best routes
themselves get 0. Prints aligned numbers or a picture on a terminal, and CSV in a pipe.

Examples:
  gridways corridor maze.txt --shortest --moves eight
  gridways corridor costs.csv --cheapest --moves king --within 10% -o corridor.png
  gridways corridor costs.csv --most \"sum(value)\" --within 3";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Corridor {
    #[command(flatten)]
    narrowing: Narrowing,

    #[command(flatten)]
    output: SheetOutput,
}

impl Corridor {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        let loaded = self.output.load(limits)?;
        progress::stage("searching");
        self.output.show(&self.narrowing.corridor(&loaded)?, Look::Numbers, &loaded)
    }
}
