//! `gridways count`.

use clap::Args;
use gridways_core::wording::Setting;
use gridways_core::{Limits, Result};
use gridways_question::Counting;

use crate::asked::Asked;
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  gridways count --size 20x20
  gridways count block.txt --mod 1000000007
  gridways count --size 8x8 --moves knight --fewest-moves
  gridways count --size 6x11 --moves \"-1,1 0,1 1,1\" --to 1,-1
  gridways count hill.asc --downhill --from highest --to dead-ends --by moves";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CountRoutes {
    #[command(flatten)]
    counting: Counting,

    /// Print one JSON object, which also holds the best length or cost
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    asked: Asked,
}

impl CountRoutes {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        let loaded = self.asked.load(limits)?;
        if self.counting.r#mod.is_none() && !self.counting.approx {
            progress::offer(&[Setting::Mod, Setting::Approx]);
        }
        let answer = self.counting.answer(&loaded, self.json)?;
        match &answer.by {
            _ if self.json => output::print_json(&answer),
            Some(by) => {
                output::print(|out| by.iter().try_for_each(|(k, n)| writeln!(out, "{k}\t{n}")))
            }
            None => output::print(|out| answer.count.iter().try_for_each(|n| writeln!(out, "{n}"))),
        }?;
        if answer.is_zero() {
            output::note_why_none(&loaded.routes);
        }
        Ok(())
    }
}
