//! `gridways table`.

use clap::Args;
use gridways_core::wording::Setting;
use gridways_core::{Limits, Result};
use gridways_question::Tabling;

use crate::sheet_output::{Look, SheetOutput};
use crate::{output, progress};

const EXAMPLES: &str = "\
Gives each cell what `count` would print with that cell as the only goal. Prints aligned numbers or a
picture on a terminal, and CSV in a pipe.

Examples:
  gridways table --size 6x8 --wall 3,3
  gridways table --size 30x30 --backward --mod 1000
  gridways table costs.csv --cheapest --moves king --best
  gridways table hill.asc --downhill --from all --odds \"prev.value - value\" -o flow.png";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Table {
    #[command(flatten)]
    tabling: Tabling,

    #[command(flatten)]
    output: SheetOutput,
}

impl Table {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        let loaded = self.output.load(limits)?;
        let Tabling { r#mod, approx, best, .. } = &self.tabling;
        if r#mod.is_none() && !approx && !best && loaded.routes.has_whole_weights() {
            progress::offer(&[Setting::Mod, Setting::Approx]);
        }
        let sheet = self.tabling.fill(&loaded)?;
        self.output.show(&sheet, Look::Numbers, &loaded)?;
        if sheet.is_blank() {
            output::note_why_none(&loaded.routes);
        }
        Ok(())
    }
}
