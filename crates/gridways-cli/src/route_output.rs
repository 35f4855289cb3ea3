//! The ways in which `list`, `sample` and `central` give routes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::iter;
use std::path::PathBuf;

use clap::Args;
use gridways_core::{Cell, Count, Limits, Result};
use gridways_draw::json::Seq;
use gridways_draw::{RouteFormat, Scene, check_destination, save, terminal_routes, write_routes};
use gridways_question::Loaded;

use crate::asked::{Asked, scene};
use crate::{output, progress};

#[derive(Args)]
pub struct RouteOutput {
    /// Draw each route on the map
    #[arg(long, conflicts_with = "json")]
    draw: bool,

    /// Write the routes to a .png, .svg or .geojson file, in place of printing them
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    asked: Asked,
}

impl RouteOutput {
    /// Refuses a file that could not be written, before any work is done.
    pub fn load(&self, limits: &Limits) -> Result<Loaded> {
        if let Some(path) = &self.output {
            RouteFormat::from_path(path)?;
            check_destination(path, &self.asked.files())?;
        }
        self.asked.load(limits)
    }

    /// Text is printed as the routes come; a picture or a file needs them all at once, and
    /// numbers them from `skipped` + 1.
    pub fn show(
        &self,
        routes: impl Iterator<Item = Vec<Cell>>,
        skipped: &Count,
        loaded: &Loaded,
    ) -> Result<()> {
        self.show_on(scene(loaded), routes, skipped, loaded)
    }

    pub fn show_central(&self, route: Vec<Cell>, loaded: &Loaded) -> Result<()> {
        self.show_on(scene(loaded).central(), iter::once(route), &Count::default(), loaded)
    }

    fn show_on(
        &self,
        scene: Scene,
        routes: impl Iterator<Item = Vec<Cell>>,
        skipped: &Count,
        loaded: &Loaded,
    ) -> Result<()> {
        if self.output.is_none() && !self.draw {
            return self.print(routes);
        }
        let work = "drawing this many routes";
        let routes = loaded.gather(routes, skipped, size_of::<Vec<Cell>>(), work)?;
        progress::stage("drawing");
        let scene = scene.after(skipped);
        if let Some(path) = &self.output {
            let format = RouteFormat::from_path(path)?;
            save(path, &self.asked.files(), |out| write_routes(out, format, &scene, &routes))?;
        }
        if self.draw && !routes.is_empty() {
            output::print_text(&terminal_routes(&scene, &routes, output::terminal()))?;
        }
        if self.json { self.print(routes.into_iter()) } else { Ok(()) }
    }

    fn print(&self, routes: impl Iterator<Item = Vec<Cell>>) -> Result<()> {
        if !self.json {
            return output::print(|out| write_lines(out, routes));
        }
        let routes = RefCell::new(routes.map(|route| {
            route.into_iter().map(|cell| [cell.row + 1, cell.col + 1]).collect::<Vec<_>>()
        }));
        let streamed = Seq(iter::from_fn(|| routes.borrow_mut().next()));
        output::print_json(&BTreeMap::from([("routes", streamed)]))
    }
}

fn write_lines(out: &mut dyn Write, routes: impl Iterator<Item = Vec<Cell>>) -> io::Result<()> {
    let (mut line, mut digits) = (String::new(), itoa::Buffer::new());
    for route in routes {
        line.clear();
        for cell in route {
            line.push_str(digits.format(cell.row + 1));
            line.push(',');
            line.push_str(digits.format(cell.col + 1));
            line.push(' ');
        }
        line.pop();
        line.push('\n');
        out.write_all(line.as_bytes())?;
    }
    Ok(())
}
