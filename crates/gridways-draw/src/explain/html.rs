//! The explanation as one web page that steps through the fill.

use std::collections::{HashMap, HashSet};

use gridways_core::wording::Dialect;
use gridways_core::{Cell, Figure, Result, Routes};
use gridways_core::{Entry, TableNode};
use serde_json::{Value, json};

use super::notation::brief;
use super::table::{Layer, Size};
use super::{Lesson, Options, sums};

const ROOM: Size = Size { rows: 32, cols: 32, layers: 24, characters: 92 };
/// The window on a map that is too large to show whole.
const WINDOW: Size = Size { rows: 16, cols: 16, ..ROOM };
const MOST_DIGITS: usize = 7;

/// A page that needs no other file and no network.
pub fn html(routes: &Routes, options: &Options, dialect: &dyn Dialect) -> Result<String> {
    // Without a `<`, nothing in a user's text can close the element that holds it.
    let data = lesson(routes, options, dialect)?.to_string().replace('<', "\\u003c");
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        data = data
    ))
}

/// What page.js steps through, there and in the playground.
pub fn lesson(routes: &Routes, options: &Options, dialect: &dyn Dialect) -> Result<Value> {
    let fits = routes.grid().rows() <= ROOM.rows && routes.grid().cols() <= ROOM.cols;
    let lesson = Lesson::new(routes, options, dialect, if fits { ROOM } else { WINDOW })?;
    Ok(data(&lesson, options.cell))
}

fn data(lesson: &Lesson, focus: Option<Cell>) -> Value {
    let Lesson { notation, table, .. } = lesson;
    let is_shown = |entry: &&Entry| table.layers.contains_key(&Layer::of(notation, entry.node));
    let entries: Vec<&Entry> = table.entries.iter().filter(is_shown).collect();
    let opening = entries.iter().rposition(|entry| Some(entry.node.cell) == focus);
    let mut caveats = table.caveats(notation, &table.cols);
    if let Some(cell) = focus.filter(|_| opening.is_none()) {
        caveats.push(format!("Cell {}: {}", notation.cell(cell), sums::why_empty(notation, cell)));
    }
    json!({
        "title": lesson.title,
        "rules": lesson.rules,
        "meaning": lesson.meaning,
        "equations": lesson.equations,
        "remarks": lesson.remarks,
        "caveats": caveats,
        "answer": lesson.answer,
        "valueName": notation.scene.value_name(),
        "rows": table.rows.clone().map(|row| notation.number(row)).collect::<Vec<_>>(),
        "cols": table.cols.clone().map(|col| notation.number(col)).collect::<Vec<_>>(),
        "cells": cells(lesson),
        "layers": table.layers.keys().map(|layer| layer.title(notation)).collect::<Vec<_>>(),
        "bests": table.layers.keys().map(|&layer| bests(lesson, layer)).collect::<Vec<_>>(),
        "steps": steps(lesson, &entries),
        "opening": opening.unwrap_or(0),
    })
}

/// What the map has on each cell of the window, row by row.
fn cells(Lesson { notation, table, .. }: &Lesson) -> Vec<Value> {
    let (scene, routes) = (&notation.scene, notation.scene.routes);
    let fences: HashSet<_> = routes.fences().iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    let describe = |cell: Cell| {
        let is_fenced = |by| scene.shifted(cell, by).is_some_and(|to| fences.contains(&(cell, to)));
        let sides = [is_fenced((0, 1)).then_some("right"), is_fenced((1, 0)).then_some("down")];
        let checkpoint = routes.checkpoints().iter().position(|&other| other == cell);
        let marks = [
            routes.is_start(cell).then(|| "S".into()),
            routes.is_goal(cell).then(|| "G".into()),
            checkpoint.map(|index| format!("C{}", notation.number(index))),
        ];
        json!({
            "wall": !scene.grid().is_open(cell),
            "marks": marks.into_iter().flatten().collect::<Vec<String>>().join(" "),
            "fences": sides.into_iter().flatten().collect::<Vec<_>>().join(" "),
            "value": scene.value(cell).map(|value| value.to_string()),
        })
    };
    let line = |row| table.cols.clone().map(move |col| describe(Cell::new(row, col)));
    table.rows.clone().flat_map(line).collect()
}

/// The grid of best values that goes with `layer`, row by row, if there is one.
fn bests(Lesson { notation, table, .. }: &Lesson, layer: Layer) -> Option<Value> {
    let bests = table.bests(notation, layer);
    let line = |row| table.cols.clone().map(move |col| Cell::new(row, col));
    let shown: Vec<_> = table.rows.clone().flat_map(line).map(|cell| bests.get(&cell)).collect();
    (!bests.is_empty()).then(|| json!({"title": layer.best_title(notation), "shown": shown}))
}

/// A slot is a position among all the cells of all the grids.
fn steps(Lesson { notation, table, .. }: &Lesson, entries: &[&Entry]) -> Vec<Value> {
    let slot = |node: TableNode| {
        let own = Layer::of(notation, node);
        let layer = table.layers.keys().position(|&layer| layer == own)?;
        let row = table.rows.clone().position(|row| row == node.cell.row)?;
        let col = table.cols.clone().position(|col| col == node.cell.col)?;
        Some((layer * table.rows.len() + row) * table.cols.len() + col)
    };
    let mut so_far: HashMap<Option<usize>, Figure> = HashMap::new();
    let step = |entry: &&Entry| {
        let sum = so_far.entry(slot(entry.node)).or_default();
        *sum = [&*sum, &entry.count].into_iter().sum();
        let sums::Sum { name, total, terms, missing } = sums::parts(notation, entry);
        json!({
            "slot": slot(entry.node),
            "shown": brief(sum, MOST_DIGITS),
            "sources": entry.sources.iter().filter_map(|&(node, _)| slot(node)).collect::<Vec<_>>(),
            "name": name,
            "total": total,
            "terms": terms,
            "missing": missing,
        })
    };
    entries.iter().map(step).collect()
}
