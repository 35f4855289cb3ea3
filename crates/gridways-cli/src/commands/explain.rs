//! `gridways explain`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use gridways_core::wording::{Flags, Setting};
use gridways_core::{Error, Limits, Result};
use gridways_draw::{check_destination, explain, io_error, save};
use gridways_question::{Input, Position, Typed};

use crate::asked::Asked;
use crate::{output, progress};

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
    #[arg(long, value_name = "R,C")]
    cell: Option<Typed<Position>>,

    /// Count the routes from each cell to the goal, as a memoised search does
    #[arg(long)]
    backward: bool,

    /// Write one .html page that steps through the fill, in place of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    asked: Asked,
}

impl Explain {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        if let Some(path) = &self.output {
            require_html(path)?;
            check_destination(path, &self.asked.files())?;
        }
        let routes = self.asked.load(limits)?.routes;
        let find = |at: Position| at.on(routes.grid(), self.asked.from_zero);
        let options = explain::Options {
            cell: self.cell.as_ref().map(|cell| cell.found(Setting::Cell, find)).transpose()?,
            backward: self.backward,
            width: output::width(),
            title: self.title(),
        };
        progress::stage("filling the table");
        let Some(path) = &self.output else {
            return output::print_text(&explain::text(&routes, &options, &Flags)?);
        };
        let page = explain::html(&routes, &options, &Flags)?;
        save(path, &self.asked.files(), |out| out.write_all(page.as_bytes()).map_err(io_error))
    }

    /// What a page calls the map.
    fn title(&self) -> String {
        match (&self.asked.map, self.asked.size.as_deref()) {
            (Some(Input::Path(path)), _) => {
                path.file_name().unwrap_or_default().display().to_string()
            }
            (_, Some((rows, cols))) => format!("open {rows}x{cols} board"),
            (_, None) => "standard input".to_owned(),
        }
    }
}

fn require_html(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "html" || extension == "htm" {
        return Ok(());
    }
    let error = Error::invalid("explain writes a web page").within(path.display().to_string());
    Err(error.remedy("name a .html file").remedy("redirect the text with >"))
}
