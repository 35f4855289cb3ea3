//! A window on the filled table, in the order that a person would fill it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use gridways_core::wording::Setting;
use gridways_core::{Cell, Figure, Recalled, Result, Slope};
use gridways_core::{Entry, TableNode};

use super::notation::{Notation, rounded};
use crate::words::counted;

/// How much there is room for.
#[derive(Clone, Copy)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
    pub layers: usize,
    /// Across an equation.
    pub characters: usize,
}

/// Tells apart the grids of numbers that the table is shown as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layer {
    visits: usize,
    last_checkpoint: Option<usize>,
    state: usize,
    recalled: Recalled,
}

pub struct Table {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    /// The cell that the window was put around.
    pub anchor: Cell,
    /// Each after its terms.
    pub entries: Vec<Entry>,
    /// The grids that there is room for.
    pub layers: BTreeMap<Layer, HashMap<Cell, Figure>>,
    pub total: Figure,
    hidden_layers: usize,
    only_on_routes: bool,
}

impl Layer {
    /// Forward, entries that differ only in their last checkpoint share a grid and are added up.
    pub fn of(notation: &Notation, node: TableNode) -> Self {
        let last_checkpoint = node.last_checkpoint.filter(|_| notation.backward);
        let visits = if notation.tracks_visits() { node.visits } else { 0 };
        Self { visits, last_checkpoint, state: node.state, recalled: node.recalled }
    }

    pub fn title(self, notation: &Notation) -> String {
        self.title_of("ways", "added up", notation)
    }

    pub fn best_title(self, notation: &Notation) -> String {
        self.title_of("best", "least", notation)
    }

    fn title_of(self, name: &str, merged: &str, notation: &Notation) -> String {
        let last = match notation.backward {
            true => format!("m={}", notation.last(self.last_checkpoint)),
            false => format!("{merged} over m"),
        };
        let parts = [
            Some(name.into()),
            notation.has_states().then(|| notation.state(self.state)),
            notation.tracks_visits().then(|| format!("k={}", self.visits)),
            (notation.tracks_last() && (notation.backward || self.visits > 0)).then_some(last),
        ];
        parts
            .into_iter()
            .flatten()
            .chain(notation.values(self.recalled))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Table {
    pub fn fill(notation: &Notation, focus: Option<Cell>, most: Size) -> Result<Self> {
        let (routes, grid) = (notation.scene.routes, notation.scene.grid());
        let anchor = focus.unwrap_or_else(|| where_the_fill_begins(notation));
        let rows = around(anchor.row, most.rows, 0..grid.rows());
        let cols = around(anchor.col, most.cols, 0..grid.cols());
        let window = Cell::new(rows.start, cols.start)..=Cell::new(rows.end - 1, cols.end - 1);
        let filled = routes.explain(notation.backward, window)?;

        let mut entries = filled.entries;
        let mut seen = HashSet::new();
        entries.retain(|entry| seen.insert(notation.entry(entry.node)));
        sort_for_filling(notation, &mut entries);
        let mut layers: BTreeMap<Layer, HashMap<Cell, Figure>> = BTreeMap::new();
        for Entry { node, count, .. } in &entries {
            let sum = layers.entry(Layer::of(notation, *node)).or_default().entry(node.cell);
            let sum = sum.or_default();
            *sum = [&*sum, count].into_iter().sum();
        }
        let mut spare: Vec<Layer> = layers.keys().copied().collect();
        spare.sort_by_key(|layer| !focus.is_some_and(|cell| layers[layer].contains_key(&cell)));
        let spare = spare.split_off(most.layers.min(spare.len()));
        spare.iter().for_each(|layer| drop(layers.remove(layer)));
        let (total, only_on_routes, hidden_layers) =
            (filled.total, filled.only_on_routes, spare.len());
        Ok(Self { rows, cols, anchor, entries, layers, total, hidden_layers, only_on_routes })
    }

    /// The best values that go with a grid, as they are shown; none without a best-route rule.
    pub fn bests(&self, notation: &Notation, layer: Layer) -> HashMap<Cell, String> {
        let mut least: HashMap<Cell, f64> = HashMap::new();
        for entry in self.entries.iter().filter(|entry| Layer::of(notation, entry.node) == layer) {
            if let Some(best) = entry.best {
                least.entry(entry.node.cell).and_modify(|old| *old = old.min(best)).or_insert(best);
            }
        }
        least.into_iter().map(|(cell, best)| (cell, rounded(best))).collect()
    }

    /// What a reader must know of the part that is shown, which spans `cols`.
    pub fn caveats(&self, notation: &Notation, cols: &Range<usize>) -> Vec<String> {
        let grid = notation.scene.grid();
        let mut caveats = Vec::new();
        if (self.rows.len(), cols.len()) != (grid.rows(), grid.cols()) {
            let span = |range: &Range<usize>| {
                format!("{} to {}", notation.number(range.start), notation.number(range.end - 1))
            };
            let (rows, cols) = (span(&self.rows), span(cols));
            let option = notation.dialect.setting(Setting::Cell, None);
            caveats.push(format!(
                "This window shows rows {rows} and columns {cols}; {option} moves it."
            ));
        }
        if self.hidden_layers > 0 {
            caveats.push(format!(
                "There is no room for {}.",
                counted(self.hidden_layers, "more grid")
            ));
        }
        if self
            .entries
            .iter()
            .filter_map(|entry| entry.best)
            .any(|best| (2.0 * best).fract() != 0.0)
        {
            caveats.push("Values of best are shown rounded, but compared exactly.".into());
        }
        if self.only_on_routes {
            caveats.push(
                "Moves could lead into a loop that reaches no goal, so entries that lead nowhere are left out."
                    .into(),
            );
        } else if notation.terms.best.is_some()
            && !notation.terms.has_scores
            && !self.total.is_zero()
        {
            caveats.push("The search goes no farther than the nearest goal.".into());
        }
        caveats
    }
}

/// At most `length` positions of `within`, with `centre` as near their middle as it can be.
pub fn around(centre: usize, length: usize, within: Range<usize>) -> Range<usize> {
    let length = length.min(within.len());
    let start = centre.saturating_sub(length / 2).clamp(within.start, within.end - length);
    start..start + length
}

/// The numbers are smallest there, and so easiest to follow.
fn where_the_fill_begins(notation: &Notation) -> Cell {
    let routes = notation.scene.routes;
    if notation.backward
        && let [only] = routes.goals().take(2).collect::<Vec<_>>()[..]
        && routes.require_route().is_ok()
    {
        return only;
    }
    routes.starts().next().unwrap_or(Cell::new(0, 0))
}

/// The sorts are stable, so entries that tie stay after their terms.
fn sort_for_filling(notation: &Notation, entries: &mut [Entry]) {
    let (scene, backward) = (&notation.scene, notation.backward);
    if scene.moves_in_reading_order() {
        entries.sort_by(|a, b| match backward {
            true => b.node.cell.cmp(&a.node.cell).then(a.node.cmp(&b.node)),
            false => a.node.cmp(&b.node),
        });
    } else if let Some(slope) = notation.terms.slope {
        let sign = if (slope == Slope::Downhill) == backward { 1.0 } else { -1.0 };
        let key = |entry: &Entry| scene.value(entry.node.cell).map_or(0.0, |h| sign * h.to_f64());
        entries.sort_by(|a, b| key(a).total_cmp(&key(b)));
    } else {
        let mut waves: HashMap<String, usize> = HashMap::new();
        for entry in entries.iter() {
            let terms =
                entry.sources.iter().filter_map(|(node, _)| waves.get(&notation.entry(*node)));
            let wave = terms.max().map_or(0, |latest| latest + 1);
            waves.insert(notation.entry(entry.node), wave);
        }
        entries.sort_by_cached_key(|entry| (waves[&notation.entry(entry.node)], entry.node));
    }
}
