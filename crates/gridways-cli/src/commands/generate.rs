//! `gridways generate`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use gridways_core::{Limits, Result};
use gridways_judge::Founding;
use gridways_judge::{generate, write_pack};

use super::check::{suite, test_count};
use super::sample::new_seed;
use crate::option_values::{parsed, size, whole};
use crate::{output, progress};

const USUAL_TESTS: usize = 60;

const EXAMPLES: &str = "\
Families:
  arcades   scattered, chain, shuffled, ends
  pipes     sparse, scattered, dense
  downhill  winding, plateaus, slope, corridor, traps

Every input is within the contest's limits. A seed gives the same inputs on every machine and in
every release.

Examples:
  gridways generate pipes --seed 1
  gridways generate downhill --size 500x500 --family corridor
  gridways generate arcades --out pack";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// arcades (or 1513), pipes (or 17069), 17070, or downhill (or 1520)
    #[arg(value_parser = parsed::<Founding>)]
    problem: Founding,

    /// Make the choice repeatable [default: a new seed, reported on standard error]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = whole)]
    seed: Option<u64>,

    /// The map's size, or one number for a square [default: sides from 3 to 8]
    #[arg(long, value_name = "ROWSxCOLS", allow_hyphen_values = true, value_parser = sides)]
    size: Option<(usize, usize)>,

    /// The kind of map [default: any]
    #[arg(long, value_name = "NAME")]
    family: Option<String>,

    /// Write a pack of NN.in and NN.out into this folder, in place of printing
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["size", "family"])]
    out: Option<PathBuf>,

    /// How many tests the pack holds [default: 60, and for arcades 3 more]
    #[arg(long, value_name = "N", requires = "out")]
    #[arg(conflicts_with_all = ["size", "family"])]
    #[arg(allow_negative_numbers = true, value_parser = test_count)]
    tests: Option<usize>,
}

impl Generate {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        let seed = self.seed.unwrap_or_else(new_seed);
        progress::stage("generating");
        if let Some(folder) = &self.out {
            write_pack(&suite(self.problem, seed, self.tests, USUAL_TESTS), folder, limits)?;
            output::note(format!("the pack is in {}", folder.display()));
        } else {
            let case = generate(self.problem, self.size, self.family.as_deref(), seed, limits)?;
            output::print(|out| write!(out, "{case}"))?;
        }
        if self.seed.is_none() {
            output::note(format!("to repeat this, add --seed {seed}"));
        }
        Ok(())
    }
}

fn sides(text: &str) -> std::result::Result<(usize, usize), String> {
    text.parse().map(|side| (side, side)).or_else(|_| size(text))
}
