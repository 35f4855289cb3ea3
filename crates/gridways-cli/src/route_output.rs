//! The ways in which `list`, `sample` and `central` give routes.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use gridways_core::{Cell, Count, Limits, Result};
use gridways_draw::{RouteFormat, check_destination, save, terminal_routes, write_routes};

use crate::input::{Input, Loaded};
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
}

impl RouteOutput {
    /// Refuses a file that could not be written, before any work is done.
    pub fn check(&self, input: &Input) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        RouteFormat::from_path(path)?;
        check_destination(path, &input.paths())
    }

    /// Text is printed as the routes come; a picture or a file needs them all at once, and
    /// numbers them from `skipped` + 1.
    pub fn show(
        &self,
        routes: impl Iterator<Item = Vec<Cell>>,
        skipped: &Count,
        input: &Input,
        loaded: &Loaded,
        limits: &Limits,
    ) -> Result<()> {
        if self.output.is_none() && !self.draw {
            return self.print(routes);
        }
        let routes = gather(routes, limits)?;
        progress::stage("drawing");
        let scene = loaded.scene().after(skipped);
        if let Some(path) = &self.output {
            let format = RouteFormat::from_path(path)?;
            save(path, &input.paths(), |out| write_routes(out, format, &scene, &routes))?;
        }
        if self.draw && !routes.is_empty() {
            output::print_text(&terminal_routes(&scene, &routes, output::terminal()))?;
        }
        if self.json { self.print(routes.into_iter()) } else { Ok(()) }
    }

    fn print(&self, routes: impl Iterator<Item = Vec<Cell>>) -> Result<()> {
        output::print(
            |out| if self.json { write_json(out, routes) } else { write_lines(out, routes) },
        )
    }
}

fn gather(routes: impl Iterator<Item = Vec<Cell>>, limits: &Limits) -> Result<Vec<Vec<Cell>>> {
    let (mut all, mut bytes) = (Vec::new(), 0);
    for route in routes {
        bytes += (size_of::<Vec<Cell>>() + route.capacity() * size_of::<Cell>()) as u128;
        limits.require_memory(bytes, "drawing this many routes")?;
        all.push(route);
    }
    Ok(all)
}

fn write_lines(out: &mut dyn Write, routes: impl Iterator<Item = Vec<Cell>>) -> io::Result<()> {
    let mut line = String::new();
    for route in routes {
        line.clear();
        push_cells(&mut line, &route, ",", " ");
        line.push('\n');
        out.write_all(line.as_bytes())?;
    }
    Ok(())
}

fn write_json(out: &mut dyn Write, routes: impl Iterator<Item = Vec<Cell>>) -> io::Result<()> {
    write!(out, r#"{{"routes": ["#)?;
    let mut cells = String::new();
    for (index, route) in routes.enumerate() {
        cells.clear();
        push_cells(&mut cells, &route, ", ", "], [");
        write!(out, "{}[[{cells}]]", if index == 0 { "" } else { ", " })?;
    }
    writeln!(out, "]}}")
}

fn push_cells(text: &mut String, route: &[Cell], within_cell: &str, between_cells: &str) {
    let mut digits = itoa::Buffer::new();
    for (index, cell) in route.iter().enumerate() {
        if index > 0 {
            text.push_str(between_cells);
        }
        text.push_str(digits.format(cell.row + 1));
        text.push_str(within_cell);
        text.push_str(digits.format(cell.col + 1));
    }
}
