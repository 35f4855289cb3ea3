//! `gridways heatmap`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use gridways_core::wording::Setting;
use gridways_core::{Error, ErrorKind, Limits, Result, message};
use gridways_draw::json::Seq;
use gridways_draw::{
    HeatFormat, check_destination, io_error, save, save_heatmap, terminal_heatmap,
    write_counts_csv, write_heat_csv,
};
use gridways_question::Loaded;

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
            if !matches!(HeatFormat::from_path(path)?, HeatFormat::Csv) && self.counts {
                return Err(Error::new(ErrorKind::Conflict, "only CSV holds exact counts")
                    .within(path.display().to_string())
                    .remedy("name a .csv file")
                    .remedy(message!["drop ", Setting::Counts]));
            }
            check_destination(path, &self.asked.files())?;
        }
        let loaded = self.asked.load(limits)?;
        if self.counts { self.give_counts(&loaded) } else { self.give_shares(&loaded) }
    }

    fn give_counts(&self, loaded: &Loaded) -> Result<()> {
        let (counts, cols) = (loaded.routes.visit_counts()?, loaded.routes.grid().cols());
        if let Some(path) = &self.output {
            progress::stage("writing");
            let inputs = self.asked.files();
            save(path, &inputs, |out| write_counts_csv(out, cols, &counts).map_err(io_error))?;
        }
        if self.json {
            let rows = counts.chunks(cols).map(|row| Seq(row.iter().map(ToString::to_string)));
            output::print_json(&BTreeMap::from([("cells", Seq(rows))]))
        } else if self.output.is_none() {
            output::print(|out| write_counts_csv(out, cols, &counts))
        } else {
            Ok(())
        }
    }

    fn give_shares(&self, loaded: &Loaded) -> Result<()> {
        let (heat, cols) = (loaded.routes.heatmap()?, loaded.routes.grid().cols());
        progress::stage("writing");
        if let Some(path) = &self.output {
            let note = save_heatmap(path, &self.asked.files(), &scene(loaded), &heat, self.log)?;
            note.into_iter().for_each(output::note);
        }
        let prints = self.output.is_none();
        if self.json {
            output::print_json(&BTreeMap::from([("cells", Seq(heat.chunks(cols)))]))
        } else if self.draw || (prints && io::stdout().is_terminal()) {
            let picture = terminal_heatmap(&scene(loaded), &heat, self.log, output::terminal());
            output::print_text(&picture)
        } else if prints {
            output::print(|out| write_heat_csv(out, cols, &heat))
        } else {
            Ok(())
        }
    }
}
