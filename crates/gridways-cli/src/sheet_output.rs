//! The ways in which `heatmap`, `table` and `corridor` give a number for each cell.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use gridways_core::{Limits, Result};
use gridways_draw::{FieldFormat, check_destination};
use gridways_question::{Loaded, Sheet};

use crate::asked::{Asked, scene};
use crate::{output, progress};

#[derive(Args)]
pub struct SheetOutput {
    /// Write a .png, .csv, .npy, .asc or .tif file, in place of printing
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Colour pictures on a logarithmic scale, to show small numbers; other formats stay as they are
    #[arg(long)]
    log: bool,

    /// Print even in a pipe what a terminal would get
    #[arg(long, conflicts_with = "json")]
    draw: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    pub asked: Asked,
}

/// What a terminal gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Csv,
    Picture,
    /// Or a picture, if they do not fit.
    Numbers,
}

impl SheetOutput {
    /// Refuses a file that could not be written, before any work is done.
    pub fn load(&self, limits: &Limits) -> Result<Loaded> {
        if let Some(path) = &self.output {
            FieldFormat::from_path(path)?;
            check_destination(path, &self.asked.files())?;
        }
        self.asked.load(limits)
    }

    pub fn show(&self, sheet: &Sheet, look: Look, loaded: &Loaded) -> Result<()> {
        progress::stage("writing");
        let field = sheet.field(scene(loaded)).log(self.log);
        if let Some(path) = &self.output {
            field.save(path, &self.asked.files())?.into_iter().for_each(output::note);
        }
        let prints = self.output.is_none();
        if self.json {
            output::print(|out| field.write_json(out))
        } else if self.draw || (prints && look != Look::Csv && io::stdout().is_terminal()) {
            let terminal = output::terminal();
            let numbers = (look == Look::Numbers && !self.log).then(|| field.aligned(terminal));
            output::print_text(&numbers.flatten().unwrap_or_else(|| field.drawn(terminal)))
        } else if prints {
            output::print(|out| field.write_csv(out))
        } else {
            Ok(())
        }
    }
}
