//! An editorial for any rules: the recurrence that they give, its filled table and the answer.

mod answer;
mod html;
mod notation;
mod recurrence;
mod rules;
mod sums;
mod table;
mod text;

use gridways_core::wording::Dialect;
use gridways_core::{Cell, Result, Routes};

pub use html::{html, lesson};
use notation::Notation;
use table::{Size, Table};
pub use text::text;

use crate::Scene;
use crate::words::printable;

/// What to explain, and where it will be shown.
#[derive(Clone, Debug)]
pub struct Options {
    /// A cell of the map whose sum is spelt out, and around which a large table is shown.
    pub cell: Option<Cell>,
    /// Whether the table counts the routes from each cell, in place of those to it.
    pub backward: bool,
    /// The columns that text has room for. A page ignores it.
    pub width: usize,
    /// What to call the map.
    pub title: String,
}

/// What the text and the page both say.
struct Lesson<'a> {
    notation: Notation<'a>,
    title: String,
    rules: Vec<String>,
    /// What one entry of the table counts.
    meaning: String,
    /// Lines that are aligned for a fixed-width font.
    equations: Vec<String>,
    /// The rest of the recurrence: where it begins, its special cases and the order of the fill.
    remarks: Vec<String>,
    table: Table,
    answer: Vec<String>,
}

impl<'a> Lesson<'a> {
    fn new(
        routes: &'a Routes,
        options: &Options,
        dialect: &'a dyn Dialect,
        most: Size,
    ) -> Result<Self> {
        let scene = Scene::new(routes, None);
        let notation = Notation::new(scene, dialect, options.backward);
        let table = Table::fill(&notation, options.cell, most)?;
        Ok(Self {
            title: printable(&options.title),
            rules: rules::describe(&notation),
            meaning: recurrence::meaning(&notation),
            equations: recurrence::equations(&notation, most.characters),
            remarks: recurrence::remarks(&notation),
            answer: answer::describe(&notation, &table)?,
            table,
            notation,
        })
    }
}
