//! `gridways count`.

use clap::{Args, ValueEnum};
use gridways_core::{Count, Limits, Result, Routes, Split};

use crate::input::Input;
use crate::option_values::modulus;
use crate::tally::Tally;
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
    /// Count modulo M, prime or not
    #[arg(long = "mod", value_name = "M", allow_negative_numbers = true, value_parser = modulus)]
    modulus: Option<u64>,

    /// Print as 1.234567890e+1234, right to 1 part in 10^8
    #[arg(long, conflicts_with = "modulus")]
    approx: bool,

    /// Split the count: a line "K<tab>COUNT" for each number K of these
    #[arg(long, value_name = "WHAT")]
    by: Option<By>,

    /// Print one JSON object, which also holds the best length or cost
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    Checkpoints,
    Moves,
    Turns,
}

impl CountRoutes {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        let routes = self.input.load(limits)?.routes;
        progress::stage("counting");
        let (mut tally, all_zero) = match self.by {
            None => self.whole(&routes)?,
            Some(By::Checkpoints) => self.split(&routes, Split::Checkpoints)?,
            Some(By::Moves) => self.split(&routes, Split::Moves)?,
            Some(By::Turns) => self.split(&routes, Split::Turns)?,
        };
        if self.json && self.input.rules.best().is_some() {
            tally.best = Some(routes.best()?);
        }
        output::print(
            |out| if self.json { tally.write_json(out) } else { tally.write_lines(out) },
        )?;
        if all_zero {
            output::note_why_none(&routes);
        }
        Ok(())
    }

    fn whole(&self, routes: &Routes) -> Result<(Tally, bool)> {
        let (count, is_zero) = if self.approx {
            let count = routes.count_approx()?;
            (count.to_string(), count.to_f64() == 0.0)
        } else {
            let count = match self.modulus {
                Some(modulus) => routes.count_mod(modulus)?.into(),
                None => routes.count()?,
            };
            (count.to_string(), count.is_zero())
        };
        Ok((Tally { count, ..Tally::default() }, is_zero))
    }

    fn split(&self, routes: &Routes, split: Split) -> Result<(Tally, bool)> {
        let (count, parts) = if let Some(modulus) = self.modulus {
            let parts = routes.count_by_mod(split, modulus)?;
            let sum: u128 = parts.iter().map(|&(_, count)| u128::from(count)).sum();
            ((sum % u128::from(modulus)).to_string(), printed(&parts))
        } else if self.approx {
            // Only JSON shows the total, which here takes a pass of its own.
            let total = if self.json { routes.count_approx()?.to_string() } else { String::new() };
            (total, printed(&routes.count_by_approx(split)?))
        } else {
            let parts = routes.count_by(split)?;
            (parts.iter().map(|(_, count)| count).sum::<Count>().to_string(), printed(&parts))
        };
        let all_zero = parts.is_empty();
        Ok((Tally { count, by: Some(parts), best: None }, all_zero))
    }
}

fn printed(parts: &[(usize, impl ToString)]) -> Vec<(usize, String)> {
    parts.iter().map(|(key, count)| (*key, count.to_string())).collect()
}
