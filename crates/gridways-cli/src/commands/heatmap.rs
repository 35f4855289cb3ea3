//! `gridways heatmap`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use gridways_core::{Limits, Result};
use gridways_draw::{
    HeatFormat, check_destination, io_error, save, save_heatmap, terminal_heatmap,
    write_counts_csv, write_heat_csv,
};

use crate::input::{Input, Loaded, conflict};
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
    input: Input,
}

impl Heatmap {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        if let Some(path) = &self.output {
            if !matches!(HeatFormat::from_path(path)?, HeatFormat::Csv) && self.counts {
                return Err(conflict(format!(
                    "{}: only CSV holds exact counts; name a .csv file, or drop --counts",
                    path.display()
                )));
            }
            check_destination(path, &self.input.paths())?;
        }
        let loaded = self.input.load(limits)?;
        progress::stage("counting");
        if self.counts { self.give_counts(&loaded) } else { self.give_shares(&loaded) }
    }

    fn give_counts(&self, loaded: &Loaded) -> Result<()> {
        let (counts, cols) = (loaded.routes.visit_counts()?, loaded.routes.grid().cols());
        if let Some(path) = &self.output {
            progress::stage("writing");
            let inputs = self.input.paths();
            save(path, &inputs, |out| write_counts_csv(out, cols, &counts).map_err(io_error))?;
        }
        if self.json {
            output::print(|out| write_json(out, cols, &counts, |out, n| write!(out, r#""{n}""#)))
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
            let note = save_heatmap(path, &self.input.paths(), &loaded.scene(), &heat, self.log)?;
            note.into_iter().for_each(output::note);
        }
        let prints = self.output.is_none();
        if self.json {
            let number = |out: &mut dyn Write, share: &f64| Ok(serde_json::to_writer(out, share)?);
            output::print(|out| write_json(out, cols, &heat, number))
        } else if self.draw || (prints && io::stdout().is_terminal()) {
            let picture = terminal_heatmap(&loaded.scene(), &heat, self.log, output::terminal());
            output::print_text(&picture)
        } else if prints {
            output::print(|out| write_heat_csv(out, cols, &heat))
        } else {
            Ok(())
        }
    }
}

fn write_json<T>(
    out: &mut dyn Write,
    cols: usize,
    cells: &[T],
    write_cell: impl Fn(&mut dyn Write, &T) -> io::Result<()>,
) -> io::Result<()> {
    for (index, cell) in cells.iter().enumerate() {
        let before = match index {
            0 => r#"{"cells": [["#,
            _ if index.is_multiple_of(cols) => "], [",
            _ => ", ",
        };
        out.write_all(before.as_bytes())?;
        write_cell(out, cell)?;
    }
    writeln!(out, "]]}}")
}
