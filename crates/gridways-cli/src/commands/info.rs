//! `gridways info`.

use std::collections::BTreeMap;

use clap::Args;
use gridways_core::wording::{Dialect, Flags, counted};
use gridways_core::{Cell, Grid, Limits, Result, Routes};
use gridways_io::Meaning;
use gridways_question::Board;

use crate::asked::{Asked, announce_reading, tell};
use crate::output;

const EXAMPLES: &str = "\
Takes the options of the other commands, to show what they would read. With --from, --to or --where
it also shows the cells that they choose.

Examples:
  gridways info costs.csv
  gridways info hill.asc --downhill --from highest --to xy=1390,5010";

const CELLS_SHOWN: usize = 8;
const LETTERS_SHOWN: usize = 30;

type Facts = Vec<(&'static str, String)>;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Info {
    #[command(flatten)]
    asked: Asked,
}

impl Info {
    pub fn run(&self, limits: &Limits) -> Result<()> {
        announce_reading(self.asked.inputs());
        let read = self.asked.read(Meaning::Any, limits, &mut tell);
        let (board, rules) = read.map_err(|error| self.asked.advised(error))?;
        let mut facts = [contents(&board), position(&board)].concat();
        facts.extend(board.layers.iter().map(|(name, grid)| ("layer", layer(name, grid))));
        if !self.asked.from.is_empty()
            || !self.asked.to.is_empty()
            || !self.asked.r#where.is_empty()
        {
            let routes = Routes::with_limits(&board.grid, &rules, limits.clone())?;
            let added = routes.grid().wall_count() - board.grid.wall_count();
            facts.extend((added > 0).then(|| ("walls by formula", format!("{added} more"))));
            facts
                .extend([("starts", some_of(routes.starts())), ("goals", some_of(routes.goals()))]);
        }
        let width = facts.iter().map(|(name, _)| name.len()).max().unwrap_or(0) + 1;
        output::print(|out| {
            facts.iter().try_for_each(|(name, value)| {
                writeln!(out, "{:width$} {}", format!("{name}:"), output::harmless(value))
            })
        })
    }
}

fn contents(board: &Board) -> Facts {
    let grid = &board.grid;
    let size = format!("{}x{} (rows x columns)", grid.rows(), grid.cols());
    let mut facts = vec![("format", board.format.clone()), ("size", size)];
    if board.holds_letters() {
        facts.push(("letters", letters(grid)));
    } else {
        facts.extend(grid.value_range().map(|(low, high)| ("values", format!("{low} to {high}"))));
    }
    let (walls, area) = (grid.wall_count(), grid.rows() as u64 * grid.cols() as u64);
    facts.push(("walls", format!("{walls} of {area} cells")));
    let (starts, goals) = grid.markers();
    let (noun, checkpoints) = &board.checkpoints;
    let noun = if noun == "arcades" { "arcades" } else { "checkpoints" };
    let marked = [("start markers", starts), ("goal markers", goals), (noun, checkpoints)];
    for (name, cells) in marked {
        if !cells.is_empty() {
            facts.push((name, some_of(cells.iter().copied())));
        }
    }
    if board.no_data.is_some() || board.no_data_cells > 0 {
        facts.push(("no-data", format!("{} of the walls", board.no_data_cells)));
    }
    facts.extend(board.no_data.map(|value| ("no-data value", value.to_string())));
    facts.extend(board.details.iter().cloned());
    facts
}

fn layer(name: &str, grid: &Grid) -> String {
    match (grid.value_range(), grid.value((0, 0))) {
        (Some((low, high)), _) => {
            format!(
                "{name}, {low} to {high}, with no data on {}",
                counted(grid.wall_count(), "cell")
            )
        }
        (None, Some(_)) => format!("{name}, with no data anywhere"),
        (None, None) => format!("{name}, 1 on its walls and 0 elsewhere"),
    }
}

/// Each letter on an open cell, with how many hold it.
fn letters(grid: &Grid) -> String {
    let mut counts = BTreeMap::new();
    let cells = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| (row, col)));
    let codes = cells.filter(|&cell| grid.is_open(cell)).filter_map(|cell| grid.value(cell));
    for letter in codes.filter_map(|code| char::from_u32(code.to_f64() as u32)) {
        *counts.entry(letter).or_insert(0u64) += 1;
    }
    few(counts.iter().map(|(letter, count)| format!("{letter:?} ({count})")), LETTERS_SHOWN)
}

fn position(board: &Board) -> Facts {
    let Some((georeference, [west, east, south, north])) =
        board.georeference.as_ref().zip(board.extent())
    else {
        return Vec::new();
    };
    let system = georeference.epsg.map_or("no EPSG code".to_owned(), |code| format!("EPSG:{code}"));
    let [_, x_across, x_down, _, y_across, y_down] = georeference.transform;
    vec![
        ("coordinates", system),
        ("x", format!("{west} to {east}")),
        ("y", format!("{south} to {north}")),
        ("cell size", format!("{} by {}", x_across.hypot(y_across), x_down.hypot(y_down))),
    ]
}

fn some_of(cells: impl Iterator<Item = Cell>) -> String {
    few(cells.map(|cell| Flags.cell(cell)), CELLS_SHOWN)
}

fn few(words: impl Iterator<Item = String>, most: usize) -> String {
    let mut words: Vec<_> = words.take(most + 1).collect();
    if let Some(last) = words.get_mut(most) {
        *last = "and more".to_owned();
    }
    if words.is_empty() { "none".to_owned() } else { words.join(" ") }
}
