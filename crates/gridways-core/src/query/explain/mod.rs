//! The table that the recurrence fills, for teaching. Internal: front ends give it its form.

mod figure;
mod fill;

use std::ops::RangeInclusive;

pub use figure::Figure;
use fill::Table;

use crate::arith::{Approximate, Exact};
use crate::engine::graph::{Graph, Keep};
use crate::plan::{Memory, Recall, Region};
use crate::{Cell, ErrorKind, Offset, Result, Routes};

/// Where an entry stands in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableNode {
    /// The head's cell.
    pub cell: Cell,
    /// The position of the state in the piece.
    pub state: usize,
    /// How many checkpoints have been met.
    pub visits: usize,
    /// The position of the last one met.
    pub last_checkpoint: Option<usize>,
    /// What formulas make a route remember.
    pub recalled: Recalled,
}

/// The values of the [further indices](Routes::further_indices), which [`Routes::index_values`] spells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Recalled {
    memory: Memory,
    previous: Option<Offset>,
}

/// An index that formulas add to the table.
#[derive(Clone, Debug)]
pub struct FurtherIndex {
    /// As the entry being filled has it: `sum % 3`.
    pub name: String,
    /// As a term has it: `(sum - value) % 3`.
    pub in_term: String,
    /// What it stands for, and how far it is kept.
    pub meaning: String,
}

/// One number of the table.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it stands.
    pub node: TableNode,
    /// The routes that arrive here, or backward, that go on from here.
    pub count: Figure,
    /// Under a best-route rule, the best length, moves, cost or first score from a start. For display.
    pub best: Option<f64>,
    /// What it holds of its own: as a start, or backward, as a place to end.
    pub seed: Option<Figure>,
    /// Whether a route may start here.
    pub starts: bool,
    /// Whether a route may end here.
    pub ends: bool,
    /// The other terms of the sum, each with its move's weight in it. They may lie outside the window.
    pub sources: Vec<(TableNode, Figure)>,
}

/// A window on the table.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The nodes reached inside the window, each after its sources.
    pub entries: Vec<Entry>,
    /// The number of routes, or their weight.
    pub total: Figure,
    /// Whether a loop that leads to no goal limited the table to nodes on routes.
    pub only_on_routes: bool,
}

#[doc(hidden)]
impl Routes {
    /// `window` runs from its top left cell to its bottom right one.
    pub fn explain(&self, backward: bool, window: RangeInclusive<Cell>) -> Result<Explanation> {
        self.solver.blaming(self.explanation(backward, window))
    }

    fn explanation(&self, backward: bool, window: RangeInclusive<Cell>) -> Result<Explanation> {
        let mut plan = self.walker()?.plan.clone();
        plan.checkpoints.tally_visits();
        // Going forward, the window needs only the cells that lead into it.
        let needed = if backward {
            Region::ALL
        } else {
            Region::leading_to(&plan, [*window.start(), *window.end()])
        };
        let (graph, only_on_routes) = match Graph::build(&plan, Keep::AllReached(needed), None) {
            Err(error) if error.kind() == ErrorKind::InfinitelyMany => {
                (Graph::build(&plan, Keep::OnRoutes, None)?, true)
            }
            graph => (graph?, plan.is_surveyed()),
        };
        let (entries, total) = match self.has_whole_weights() {
            true => (
                Table::new(&plan, &graph, &Exact, window)?.fill(backward)?,
                Figure::Exact(self.count()?),
            ),
            false => (
                Table::new(&plan, &graph, &Approximate, window)?.fill(backward)?,
                self.count_approx()?.into(),
            ),
        };
        Ok(Explanation { entries, total, only_on_routes })
    }

    /// The totals that an entry stands for, and then the move before, as far as formulas need them.
    pub fn further_indices(&self, backward: bool) -> Vec<FurtherIndex> {
        let plan = self.plan();
        let totals = plan.totals.indices(backward).map(|[name, in_term, meaning]| FurtherIndex {
            name,
            in_term,
            meaning,
        });
        let (name, meaning) = match plan.recall {
            Recall::Nothing => return totals.collect(),
            Recall::First => ("moved", "moved tells whether a move has been made"),
            Recall::Offset => ("last", "last is the move that led here"),
        };
        let (in_term, detail) = match backward {
            true => (format!("{name}'"), format!("{name}' is the same after the term's move")),
            false => (
                format!("{name}'"),
                format!("a term is added for every {name}', to the entry that its own move gives"),
            ),
        };
        totals
            .chain([FurtherIndex {
                name: name.into(),
                in_term,
                meaning: format!("{meaning}; {detail}"),
            }])
            .collect()
    }

    /// `sum=2` and the like, one for each further index.
    pub fn index_values(&self, recalled: Recalled) -> Result<Vec<String>> {
        let plan = &self.walker()?.plan;
        let previous = match (plan.recall, recalled.previous) {
            (Recall::Nothing, _) => None,
            (Recall::First, moved) => {
                Some(format!("moved={}", if moved.is_some() { "yes" } else { "no" }))
            }
            (Recall::Offset, None) => Some("last=none".into()),
            (Recall::Offset, Some((down, right))) => Some(format!("last=({down},{right})")),
        };
        Ok(plan.totals.spelled(recalled.memory).chain(previous).collect())
    }
}
