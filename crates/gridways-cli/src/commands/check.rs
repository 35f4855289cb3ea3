//! `gridways check`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, ValueHint};
use gridways_core::{Limits, Result};
use gridways_draw::{check_destination, io_error, json, save};
use gridways_io::Problem;
use gridways_judge::{Ending, Failure, Report, Solution, Suite, Verdict, check, explain_command};
use serde_json::json;

use crate::option_values::{parsed, whole};
use crate::output::{self, harmless};
use crate::progress;
use gridways_core::wording::Flags;

/// The exit status when a failing input was found.
const FAILED: u8 = 1;
/// A longer input would scroll the verdict away.
const LONGEST_SHOWN: usize = 4000;
const LONGEST_IN_A_COMMAND: usize = 400;
const OUTPUT_LINES: usize = 12;
const OUTPUT_CHARACTERS: usize = 1000;

const EXAMPLES: &str = "\
The solution reads an input on standard input and prints the answer. It runs as given, with no shell
and no sandbox. Memory limits are not enforced.
Exit status: 0 accepted, 1 a failing input was found, 2 an error.

Examples:
  gridways check downhill -- ./solution
  gridways check 17069 --save failing.txt -- ./solution
  gridways check arcades --time-limit 10 -- python3 solution.py";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// arcades (or 1513), pipes (or 17069), 17070, or downhill (or 1520)
    #[arg(value_parser = parsed::<Problem>)]
    problem: Problem,

    /// Pick other random inputs; those built against known mistakes stay
    #[arg(long, value_name = "S", default_value = "0")]
    #[arg(allow_negative_numbers = true, value_parser = whole)]
    seed: u64,

    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "100")]
    #[arg(allow_negative_numbers = true, value_parser = test_count)]
    tests: usize,

    /// The time allowed for one input [default: the contest's]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Keep the failing input in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// The solution's program and its arguments
    #[arg(last = true, required = true, value_hint = ValueHint::AnyPath)]
    command: Vec<OsString>,
}

impl Check {
    pub fn run(&self, limits: &Limits) -> Result<ExitCode> {
        // Any word of the command may name the solution's own file.
        let sources: Vec<&Path> = self.command.iter().map(Path::new).collect();
        if let Some(path) = &self.save {
            check_destination(path, &sources)?;
        }
        let suite = Suite::new(self.problem, self.seed, self.tests);
        let solution = Solution::new(&self.command)?;
        let report = check(&solution, &suite, self.time_limit(), limits, progress::stage)?;
        if let Some((path, failure)) = self.save.as_ref().zip(report.failure.as_ref()) {
            save(path, &sources, |out| write!(out, "{}", failure.trial.case).map_err(io_error))?;
        }
        output::print(|out| match &report.failure {
            _ if self.json => write_json(&report, out),
            Some(failure) => self.write_failure(report.tests, failure, out),
            None => self.write_summary(&report, out),
        })?;
        if report.left_children {
            output::note("the solution left child processes running when it ended");
        }
        Ok(if report.failure.is_some() { FAILED.into() } else { ExitCode::SUCCESS })
    }

    fn time_limit(&self) -> Duration {
        self.time_limit.unwrap_or_else(|| gridways_judge::time_limit(self.problem))
    }

    fn write_summary(&self, report: &Report, out: &mut dyn Write) -> io::Result<()> {
        let (slowest, allowed) = (report.slowest.as_secs_f64(), self.time_limit().as_secs_f64());
        writeln!(out, "{}: passed {1} of {1} tests", Verdict::Accepted, report.tests)?;
        writeln!(
            out,
            "The slowest took {slowest:.3} s of the {allowed} s allowed. Memory is not checked."
        )
    }

    fn write_failure(&self, test: usize, failure: &Failure, out: &mut dyn Write) -> io::Result<()> {
        let Failure { trial, found_at: (rows, cols), hints } = failure;
        let (case, run) = (&trial.case, &trial.run);
        write!(out, "{} on test {test} of {}", trial.verdict(), self.tests)?;
        if case.area() < rows * cols {
            write!(out, ", shrunk from {rows}x{cols} to {}x{}", case.rows, case.cols)?;
        }
        let input = case.to_string();
        if input.len() <= LONGEST_SHOWN {
            write!(out, "\n\nInput:\n{input}")?;
        } else {
            let size = input.lines().next().unwrap_or_default();
            writeln!(out, "\n\nInput, too long to show whole:\n{size}\n...")?;
        }
        writeln!(out, "\nExpected:\n{}\n\nGot:\n{}", trial.expected, beginning(&run.output))?;
        match run.ending {
            Ending::OutOfTime => {
                writeln!(out, "\nIt was stopped after {} s.", self.time_limit().as_secs_f64())?
            }
            Ending::Exited(status) if !status.success() => {
                writeln!(out, "\nIt ended with {status}.")?
            }
            _ => {}
        }
        if !run.errors.trim().is_empty() {
            writeln!(out, "\nThe end of its standard error:\n{}", end(&run.errors))?;
        }
        for hint in hints {
            writeln!(out, "\nHint: {}.", hint.worded(&Flags))?;
        }
        let explain = |file| explain_command(case, file);
        let (advice, command) = match self.save.as_deref() {
            Some(file) => ("The input is saved. To see the right table:", explain(Some(file))),
            None if input.len() <= LONGEST_IN_A_COMMAND => {
                ("To see the right table:", explain(None))
            }
            None => (
                "To see the right table, check again with --save failing.txt, then run:",
                explain(Some(Path::new("failing.txt"))),
            ),
        };
        writeln!(out, "\n{advice}\n  {command}")
    }
}

fn write_json(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let failure = report.failure.as_ref();
    let trial = failure.map(|failure| &failure.trial);
    let hints = failure.iter().flat_map(|failure| &failure.hints).map(|hint| hint.worded(&Flags));
    let object = json!({
        "verdict": trial.map_or(Verdict::Accepted, |trial| trial.verdict()).to_string(),
        "tests": report.tests,
        "input": trial.map(|trial| trial.case.to_string()),
        "expected": trial.map(|trial| &trial.expected),
        "got": trial.map(|trial| trial.run.output.trim_end()),
        "stderr": trial.map(|trial| trial.run.errors.trim_end()),
        "hints": hints.collect::<Vec<_>>(),
    });
    json::write(out, &object)
}

fn beginning(text: &str) -> String {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let first = lines[..lines.len().min(OUTPUT_LINES)].join("\n");
    let shown: String = first.chars().take(OUTPUT_CHARACTERS).collect();
    match shown.len() {
        0 => "(nothing)".to_owned(),
        length if length < first.len() || lines.len() > OUTPUT_LINES => harmless(&shown) + "\n...",
        _ => harmless(&shown),
    }
}

fn end(text: &str) -> String {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    harmless(&lines[lines.len().saturating_sub(OUTPUT_LINES)..].join("\n").replace('\t', "    "))
}

pub fn test_count(text: &str) -> std::result::Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=Suite::MAX_TESTS).contains(count));
    count.ok_or_else(|| format!("give a whole number from 1 to {}", Suite::MAX_TESTS))
}

fn seconds(text: &str) -> std::result::Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or_else(|| "give seconds above 0, such as 10 or 0.5".into())
}
