//! `gridways solve`.

use std::path::PathBuf;

use clap::Args;
use gridways_core::{Limits, Result, Routes};
use gridways_io::{Problem, read_contest};
use gridways_question::{Answer, Arithmetic, rules_of, solve};

use crate::input::{STANDARD_INPUT, source};
use crate::option_values::{modulus, parsed};
use crate::tally::Tally;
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
    #[arg(value_parser = parsed::<Problem>)]
    problem: Problem,

    /// The contest input, or - for standard input
    #[arg(default_value = STANDARD_INPUT)]
    file: PathBuf,

    /// Refuse an input or an answer past the contest's limits
    #[arg(long)]
    strict: bool,

    /// Count modulo M, in place of the problem's arithmetic
    #[arg(long = "mod", value_name = "M", allow_negative_numbers = true, value_parser = modulus)]
    modulus: Option<u64>,

    /// Count exactly, where the problem asks for a remainder
    #[arg(long, conflicts_with = "modulus")]
    exact: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        let contest = read_contest(self.problem, source(&self.file), self.strict, limits)?;
        let arithmetic = match self.modulus {
            Some(modulus) => Arithmetic::Modulo(modulus),
            None if self.exact => Arithmetic::Exact,
            None => Arithmetic::Contest,
        };
        progress::stage("counting");
        let answer = solve(&contest, arithmetic, self.strict, limits)?;
        if self.json {
            let tally = self.tally(&answer);
            output::print(|out| tally.write_json(out))?;
        } else {
            output::print_text(&format!("{answer}\n"))?;
        }
        if answer.counts.iter().all(|count| count.is_zero())
            && let Ok(routes) =
                Routes::with_limits(&contest.grid, &rules_of(&contest), limits.clone())
            && let Some(reason) = output::why_none(&routes)
        {
            // With heights, the reason ends by advising options that `solve` lacks.
            let command = " with `gridways count --problem downhill`";
            let remedies = reason.remedies.into_iter().map(|remedy| remedy.then(command)).collect();
            output::note(gridways_core::wording::Notice { remedies, ..reason });
        }
        Ok(())
    }

    fn tally(&self, answer: &Answer) -> Tally {
        let by = (self.problem == Problem::Arcades).then(|| {
            let parts = answer.counts.iter().enumerate().filter(|(_, count)| !count.is_zero());
            parts.map(|(visits, count)| (visits, count.to_string())).collect()
        });
        Tally { count: answer.total.to_string(), by, best: None }
    }
}
