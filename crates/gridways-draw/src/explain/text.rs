//! The explanation as plain text.

use std::ops::Range;

use gridways_core::Entry;
use gridways_core::wording::Dialect;
use gridways_core::wording::Setting;
use gridways_core::{Cell, Result, Routes};

use super::notation::brief;
use super::table::{Size, around};
use super::{Lesson, Options, sums};
use crate::words::{counted, wrapped};

const ROOM: Size = Size { rows: 32, cols: 32, layers: 12, characters: 100 };
/// The window on a map that is too large to show whole.
const WINDOW: Size = Size { rows: 12, cols: 12, ..ROOM };
const MOST_DIGITS: usize = 12;
const MOST_SUMS: usize = 12;
const INDENT: &str = "    ";
const LONGEST_PROSE_LINE: usize = 96;

/// A grid's heading, and the label of each cell of the window, row by row.
type Sheet = (String, Vec<Vec<String>>);

/// The explanation for a terminal.
pub fn text(routes: &Routes, options: &Options, dialect: &dyn Dialect) -> Result<String> {
    let fits = routes.grid().rows() <= ROOM.rows && routes.grid().cols() <= ROOM.cols;
    let characters = options.width.saturating_sub(INDENT.len());
    let room = Size { characters, ..if fits { ROOM } else { WINDOW } };
    let lesson = Lesson::new(routes, options, dialect, room)?;
    let width = options.width.clamp(40, LONGEST_PROSE_LINE);
    let prose = |lines: &[String], lead: &str| -> String {
        lines.iter().map(|line| wrapped(line, lead, width)).collect()
    };
    let sheets = sheets(&lesson);
    let cols = columns_that_fit(&lesson, &sheets, options.width);
    let mut key = vec![key(&lesson, &sheets)];
    key.extend(lesson.table.caveats(&lesson.notation, &cols));
    let grids = sheets.iter().map(|sheet| format!("\n{}", grid(&lesson, sheet, &cols)));

    let mut sections = vec![
        format!("Rules for {}\n{}", lesson.title, prose(&lesson.rules, "  - ")),
        format!(
            "Recurrence\n{}\n{}\n{}",
            wrapped(&lesson.meaning, "  ", width),
            indented(&lesson.equations),
            prose(&lesson.remarks, "  - ")
        ),
        format!("Table\n{}{}", wrapped(&key.join(" "), "  ", width), grids.collect::<String>()),
    ];
    sections.extend(match options.cell {
        Some(cell) => Some(sums_of(&lesson, cell)),
        None => example(&lesson, &cols),
    });
    sections.push(format!("Answer\n{}", prose(&lesson.answer, "  ")));
    Ok(sections.join("\n"))
}

fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("{INDENT}{line}").trim_end().to_string() + "\n").collect()
}

/// The map, where it has something to show, and then each grid of the table.
fn sheets(lesson: &Lesson) -> Vec<Sheet> {
    let Lesson { notation, table, .. } = lesson;
    let scene = &notation.scene;
    let sheet = |title: String, label: &dyn Fn(Cell) -> Option<String>| -> Sheet {
        let shown = |cell| match scene.grid().is_open(cell) {
            true => label(cell).unwrap_or(".".into()),
            false => "#".into(),
        };
        let line = |row| table.cols.clone().map(|col| shown(Cell::new(row, col))).collect();
        (title, table.rows.clone().map(line).collect())
    };
    let mut sheets = Vec::new();
    if let Some(name) = scene.value_name() {
        sheets.push(sheet(name.into(), &|cell| Some(scene.value(cell)?.to_string())));
    }
    if notation.has_checkpoints() {
        let position = |cell| scene.routes.checkpoints().iter().position(|&other| other == cell);
        let number = |cell| Some(notation.number(position(cell)?).to_string());
        sheets.push(sheet("checkpoints".into(), &number));
    }
    for (layer, counts) in &table.layers {
        let bests = table.bests(notation, *layer);
        if !bests.is_empty() {
            sheets.push(sheet(layer.best_title(notation), &|cell| bests.get(&cell).cloned()));
        }
        let count = |cell| Some(brief(counts.get(&cell)?, MOST_DIGITS));
        sheets.push(sheet(layer.title(notation), &count));
    }
    sheets
}

fn key(lesson: &Lesson, sheets: &[Sheet]) -> String {
    let labels = || sheets.iter().flat_map(|(_, rows)| rows.iter().flatten());
    let mut key = String::from(match lesson.table.layers.is_empty() {
        true => "Nothing is filled in here.",
        false => "A dot marks an entry that is never reached.",
    });
    if labels().any(|label| label == "#") {
        key += " # is a wall.";
    }
    if labels().any(|label| label.contains('e')) {
        key += " Long numbers are cut short: 1.234e20 has 21 digits.";
    }
    key
}

fn column_width(lesson: &Lesson, sheets: &[Sheet], col: usize) -> usize {
    let rows = sheets.iter().flat_map(|(_, rows)| rows);
    let widths = rows.map(|row| row[col - lesson.table.cols.start].len());
    widths.fold(lesson.notation.number(col).to_string().len(), usize::max) + 2
}

fn row_label_width(lesson: &Lesson) -> usize {
    lesson.notation.number(lesson.table.rows.end - 1).to_string().len() + 4
}

fn columns_that_fit(lesson: &Lesson, sheets: &[Sheet], width: usize) -> Range<usize> {
    let table = &lesson.table;
    let window = |length| around(table.anchor.col, length, table.cols.clone());
    let fits = |cols: &Range<usize>| {
        let numbers: usize = cols.clone().map(|col| column_width(lesson, sheets, col)).sum();
        row_label_width(lesson) + 2 + numbers <= width
    };
    (2..=table.cols.len()).rev().map(window).find(fits).unwrap_or(window(1))
}

fn grid(lesson: &Lesson, sheet: &Sheet, cols: &Range<usize>) -> String {
    let Lesson { notation, table, .. } = lesson;
    let margin = row_label_width(lesson);
    let own_width = |col| column_width(lesson, std::slice::from_ref(sheet), col);
    let widths: Vec<usize> = cols.clone().map(own_width).collect();
    let line = |label: &dyn Fn(usize) -> String| -> String {
        cols.clone().zip(&widths).map(|(col, &width)| format!("{:>width$}", label(col))).collect()
    };
    let numbers = line(&|col| notation.number(col).to_string());
    let rule = "-".repeat(numbers.len());
    let mut text = format!("  {}\n{:margin$}  {numbers}\n{:margin$} +{rule}\n", sheet.0, "", "");
    for (row, labels) in table.rows.clone().zip(&sheet.1) {
        let labels = line(&|col| labels[col - table.cols.start].clone());
        text += &format!("{:>margin$} |{labels}\n", notation.number(row));
    }
    text
}

fn sums_of(lesson: &Lesson, cell: Cell) -> String {
    let Lesson { notation, table, .. } = lesson;
    let entries: Vec<&Entry> =
        table.entries.iter().filter(|entry| entry.node.cell == cell).collect();
    let spelt =
        entries.iter().take(MOST_SUMS).map(|entry| indented(&sums::spell_out(notation, entry)));
    let mut parts: Vec<String> = spelt.collect();
    if entries.is_empty() {
        parts.push(format!("  {}\n", sums::why_empty(notation, cell)));
    } else if entries.len() > MOST_SUMS {
        parts.push(format!("    and {}\n", counted(entries.len() - MOST_SUMS, "more sum")));
    }
    format!("Cell {}\n{}", notation.cell(cell), parts.join("\n"))
}

/// The sum in view that has most terms, and of those the first to be filled.
fn example(lesson: &Lesson, cols: &Range<usize>) -> Option<String> {
    let Lesson { notation, table, .. } = lesson;
    let in_view = table.entries.iter().filter(|entry| cols.contains(&entry.node.cell.col));
    // Terms that differ from each other are easier to find in the table than a row of ones.
    let interest = |entry: &&Entry| {
        let varied = entry.sources.windows(2).any(|pair| pair[0].1 != pair[1].1);
        (entry.sources.len().min(3), varied)
    };
    let entry = in_view.rev().max_by_key(interest).filter(|entry| !entry.sources.is_empty())?;
    let option = notation.dialect.setting(Setting::Cell, None);
    Some(format!(
        "One sum ({option} picks another)\n{}",
        indented(&sums::spell_out(notation, entry))
    ))
}
