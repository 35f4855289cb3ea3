//! `gridways solve`.

use clap::Args;
use gridways_core::wording::{Notice, Setting};
use gridways_core::{Limits, Result};
use gridways_question::{Input, Problem, Solving, Typed};

use crate::asked::announce_reading;
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  gridways solve arcades arcades.txt
  gridways solve 17069 --strict < pipes.txt
  gridways solve downhill downhill.txt --mod 1000000007
  echo 'm = 3, n = 7' | gridways solve leetcode-62";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// A name that `problems` lists, such as arcades, pipes or downhill, or a problem file FILE.toml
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
        let on_read = || {
            progress::stage("counting");
            if self.solving.is_exact(&self.problem) {
                progress::offer(&[Setting::Mod]);
            }
        };
        let source = self.file.source()?;
        let solved = self.solving.solve_after(&self.problem, source, self.json, limits, on_read)?;
        if self.json {
            output::print_json(&solved)?;
        } else {
            output::print_text(&output::harmless(&solved.to_string()))?;
        }
        if let Some(reason) = solved.if_empty.as_ref().and_then(output::why_none) {
            // The remedies are options that `solve` lacks.
            let command = format!(" with `gridways count --problem {}`", *self.problem);
            let remedies =
                reason.remedies.into_iter().map(|remedy| remedy.then(&command)).collect();
            output::note(Notice { remedies, ..reason });
        }
        Ok(())
    }
}
