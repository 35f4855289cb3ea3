//! `gridways heatmap`.

use clap::Args;
use gridways_core::wording::Setting;
use gridways_core::{Error, ErrorKind, Limits, Result, message};
use gridways_draw::FieldFormat;

use crate::sheet_output::{Look, SheetOutput};

const EXAMPLES: &str = "\
Prints a picture on a terminal and CSV in a pipe. Where a route can repeat a cell, a cell's value is
its visits per route. Every route counts alike unless you give --weight or --odds, and so long routes
outnumber the rest: for where water goes, weigh each move by its slope.

Examples:
  gridways heatmap --size 20x40
  gridways heatmap maze.txt --shortest --counts
  gridways heatmap hill.asc --downhill --from highest --to dead-ends --odds \"prev.value - value\"";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Heatmap {
    /// Give the exact number of visits to each cell, as CSV; under weights, their total weight
    #[arg(long, conflicts_with_all = ["log", "draw"])]
    counts: bool,

    #[command(flatten)]
    output: SheetOutput,
}

impl Heatmap {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        let asked = &self.output.asked;
        let is_weighted = asked.weight.is_some() || asked.odds.is_some();
        if let Some(path) = self.output.output.as_ref().filter(|_| self.counts && !is_weighted)
            && !matches!(FieldFormat::from_path(path)?, FieldFormat::Csv)
        {
            return Err(Error::new(ErrorKind::Conflict, "only CSV holds exact counts")
                .within(path.display().to_string())
                .remedy("name a .csv file")
                .remedy(message!["drop ", Setting::Counts]));
        }
        let loaded = self.output.load(limits)?;
        match self.counts {
            true => self.output.show(&loaded.visits()?, Look::Csv, &loaded),
            false => self.output.show(&loaded.shares()?, Look::Picture, &loaded),
        }
    }
}
