//! `gridways explain`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use gridways_core::{Error, ErrorKind, Limits, Result};
use gridways_draw::{check_destination, explain, io_error, save};

use crate::input::{Input, TypedCell};
use crate::option_values::parsed;
use crate::output::{self};
use crate::progress;
use gridways_core::wording::Flags;

const EXAMPLES: &str = "\
Examples:
  gridways explain --size 4x5 --wall 2,3
  gridways explain --problem pipes pipes.txt --cell 3,3
  gridways explain --problem downhill downhill.txt --backward
  gridways explain --problem arcades arcades.txt -o steps.html";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Explain {
    /// Show the terms that sum to this cell, and on a large map the window around it
    #[arg(long, value_name = "R,C", allow_hyphen_values = true, value_parser = parsed::<TypedCell>)]
    cell: Option<TypedCell>,

    /// Count the routes from each cell to the goal, as a memoised search does
    #[arg(long)]
    backward: bool,

    /// Write one .html page that steps through the fill, in place of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    input: Input,
}

impl Explain {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        if let Some(path) = &self.output {
            require_html(path)?;
            check_destination(path, &self.input.paths())?;
        }
        let routes = self.input.load(limits)?.routes;
        let options = explain::Options {
            cell: self.cell.as_ref().map(|cell| cell.on(routes.grid(), "--cell")).transpose()?,
            backward: self.backward,
            width: output::width(),
            title: self.input.map.title(),
        };
        progress::stage("filling the table");
        let Some(path) = &self.output else {
            return output::print_text(&explain::text(&routes, &options, &Flags)?);
        };
        let page = explain::html(&routes, &options, &Flags)?;
        save(path, &self.input.paths(), |out| out.write_all(page.as_bytes()).map_err(io_error))
    }
}

fn require_html(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "html" || extension == "htm" {
        return Ok(());
    }
    let advice = "explain writes a web page; name a .html file, or redirect the text with >";
    Err(Error::new(ErrorKind::Invalid, advice).within(path.display().to_string()))
}
