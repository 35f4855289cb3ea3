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
  gridways count costs.csv --require \"sum(value) % 3 == 0\"
  gridways count costs.csv --most \"sum(value)\" --best
  gridways count --size 5x5 --where \"i <= j\" --by \"sum(i*dc)\"
  gridways count --size 8x8 --moves knight --to all --steps 30 --weight 1/8
  gridways count hill.asc --downhill --from highest --to dead-ends --by moves";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CountRoutes {
    #[command(flatten)]
    counting: Counting,

    /// Print one JSON object, which also holds the best length, cost or scores
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    asked: Asked,
}

impl CountRoutes {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        let loaded = self.asked.counted(&self.counting).load(limits)?;
        let Counting { r#mod, approx, best, .. } = &self.counting;
        if r#mod.is_none() && !approx && !best && loaded.routes.has_whole_weights() {
            progress::offer(&[Setting::Mod, Setting::Approx]);
        }
        let answer = self.counting.answer(&loaded, self.json)?;
        match &answer.by {
            _ if self.json => output::print_json(&answer),
            Some(by) => {
                output::print(|out| by.iter().try_for_each(|(k, n)| writeln!(out, "{k}\t{n}")))
            }
            None if *best => output::print(|out| {
                answer.best.iter().flatten().try_for_each(|best| writeln!(out, "{best}"))
            }),
            None => output::print(|out| answer.count.iter().try_for_each(|n| writeln!(out, "{n}"))),
        }?;
        if !best && answer.is_zero() {
            output::note_why_none(&loaded.routes);
        }
        Ok(())
    }
}
