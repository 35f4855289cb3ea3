//! `gridways heatmap`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use gridways_core::wording::Setting;
use gridways_core::{Error, ErrorKind, Limits, Result, message};
use gridways_draw::{Field, FieldFormat, Numbers, Quantity, check_destination};

use crate::asked::{Asked, scene};
use crate::{output, progress};

const EXAMPLES: &str = "\
Prints a picture on a terminal and CSV in a pipe. Where a route can repeat a cell, a cell's value is
its visits per route.

Examples:
  gridways heatmap --size 20x40
  gridways heatmap maze.txt --shortest --counts
  gridways heatmap hill.asc --downhill --from highest --to dead-ends --log -o flow.png";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Heatmap {
    /// Write a .png, .csv, .npy, .asc or .tif file, in place of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Colour pictures on a logarithmic scale, to show rare cells; numbers stay as they are
    #[arg(long)]
    log: bool,

    /// Give the exact number of visits to each cell, as CSV
    #[arg(long, conflicts_with_all = ["log", "draw"])]
    counts: bool,

    /// Print the picture even in a pipe
    #[arg(long, conflicts_with = "json")]
    draw: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    asked: Asked,
}

impl Heatmap {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        if let Some(path) = &self.output {
            if !matches!(FieldFormat::from_path(path)?, FieldFormat::Csv) && self.counts {
                return Err(Error::new(ErrorKind::Conflict, "only CSV holds exact counts")
                    .within(path.display().to_string())
                    .remedy("name a .csv file")
                    .remedy(message!["drop ", Setting::Counts]));
            }
            check_destination(path, &self.asked.files())?;
        }
        let loaded = self.asked.load(limits)?;
        let (scene, routes) = (scene(&loaded), &loaded.routes);
        if self.counts {
            self.give(&Field::new(scene, Numbers::Exact(&routes.visit_counts()?), Quantity::Visits))
        } else {
            self.give(
                &Field::new(scene, Numbers::Floats(&routes.heatmap()?), Quantity::Share)
                    .log(self.log),
            )
        }
    }

    fn give(&self, field: &Field) -> Result<()> {
        progress::stage("writing");
        if let Some(path) = &self.output {
            field.save(path, &self.asked.files())?.into_iter().for_each(output::note);
        }
        let prints = self.output.is_none();
        if self.json {
            output::print(|out| field.write_json(out))
        } else if self.draw || (prints && !self.counts && io::stdout().is_terminal()) {
            output::print_text(&field.drawn(output::terminal()))
        } else if prints {
            output::print(|out| field.write_csv(out))
        } else {
            Ok(())
        }
    }
}
