//! `gridways solve`.

use clap::Args;
use gridways_core::wording::{Notice, Setting};
use gridways_core::{Limits, Result};
use gridways_io::{Problem, read_contest};
use gridways_question::{Input, Solving, Typed};

use crate::asked::announce_reading;
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  gridways solve arcades arcades.txt
  gridways solve 17069 --strict < pipes.txt
  gridways solve downhill downhill.txt --mod 1000000007";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// arcades (or 1513), pipes (or 17069), 17070, or downhill (or 1520)
    problem: Typed<Problem>,

    /// The contest input, or - for standard input
    #[arg(default_value = "-")]
    file: Input,

    #[command(flatten)]
    solving: Solving,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        announce_reading([&self.file].into_iter());
        let contest =
            read_contest(*self.problem, self.file.source()?, self.solving.strict, limits)?;
        progress::stage("counting");
        if self.solving.modulus(*self.problem).is_none() {
            progress::offer(&[Setting::Mod]);
        }
        let solved = self.solving.solve(contest, limits)?;
        if self.json {
            output::print_json(&solved.answer)?;
        } else {
            output::print_text(&format!("{solved}\n"))?;
        }
        if solved.answer.is_zero()
            && let Some(reason) = output::why_none(&solved.routes)
        {
            // The remedies are options that `solve` lacks.
            let command = format!(" with `gridways count --problem {}`", *self.problem);
            let remedies =
                reason.remedies.into_iter().map(|remedy| remedy.then(&command)).collect();
            output::note(Notice { remedies, ..reason });
        }
        Ok(())
    }
}
