//! How an explanation writes cells, entries and numbers.

use gridways_core::wording::Dialect;
use gridways_core::{Approx, Cell, Figure, FurtherIndex, Move, Offset, Recalled, State};
use gridways_core::{TableNode, Terms};

use crate::Scene;
use crate::words::{direction, printable};

pub struct Notation<'a> {
    pub scene: Scene<'a>,
    pub dialect: &'a dyn Dialect,
    pub backward: bool,
    pub terms: Terms,
    pub further: Vec<FurtherIndex>,
}

/// A move of the piece, as one term in the sum for an entry.
pub struct Link<'a> {
    pub step: &'a Move,
    /// The state of the term's entry, and its cell relative to the sum's.
    pub state: usize,
    pub offset: Offset,
    /// Other cells that must be open, relative to the sum's.
    pub needs: Vec<Offset>,
}

impl<'a> Notation<'a> {
    pub fn new(scene: Scene<'a>, dialect: &'a dyn Dialect, backward: bool) -> Self {
        let (terms, further) = (scene.routes.terms(), scene.routes.further_indices(backward));
        Self { scene, dialect, backward, terms, further }
    }

    /// `sum=2` and the like, for the further indices.
    pub fn values(&self, recalled: Recalled) -> Vec<String> {
        // The table that `recalled` came from was filled, so its plan is at hand.
        self.scene.routes.index_values(recalled).unwrap_or_default()
    }

    pub fn states(&self) -> &'a [State] {
        self.scene.routes.piece().states()
    }

    pub fn has_states(&self) -> bool {
        self.states().len() > 1
    }

    pub fn has_checkpoints(&self) -> bool {
        !self.scene.routes.checkpoints().is_empty()
    }

    /// Whether every checkpoint must be met, so that the number met also tells which was last.
    pub fn skips_none(&self) -> bool {
        self.terms.visits == Some(self.scene.routes.checkpoints().len())
    }

    /// Whether entries differ by the number of checkpoints met. What is left of a route depends on
    /// it only if a number is required, or if best routes are found for each number apart.
    pub fn tracks_visits(&self) -> bool {
        let Terms { visits, best, .. } = &self.terms;
        self.has_checkpoints() && (!self.backward || visits.is_some() || best.is_some())
    }

    pub fn tracks_last(&self) -> bool {
        self.has_checkpoints() && !self.skips_none()
    }

    pub fn state(&self, state: usize) -> String {
        printable(self.states()[state].name())
    }

    pub fn number(&self, index: usize) -> usize {
        index + self.dialect.first_index()
    }

    pub fn cell(&self, cell: Cell) -> String {
        self.dialect.cell(cell)
    }

    pub fn last(&self, checkpoint: Option<usize>) -> String {
        checkpoint.map_or("none".into(), |index| self.number(index).to_string())
    }

    /// `ways[2,3,vertical,k=1,m=2]`, with only the parts that these rules need.
    pub fn entry(&self, node: TableNode) -> String {
        let place = format!("{},{}", self.number(node.cell.row), self.number(node.cell.col));
        let (visits, last) = (node.visits, self.last(node.last_checkpoint));
        let first = self.index(&place, node.state, &format!("k={visits}"), &format!("m={last}"));
        format!("ways[{}]", [vec![first], self.values(node.recalled)].concat().join(","))
    }

    /// `ways[r,c,vertical,k,m]`: the entry that an equation fills.
    pub fn any_entry(&self, state: usize) -> String {
        self.any(&relative((0, 0)), state, |index| &index.name)
    }

    /// `ways[r-1,c,vertical,k,m]`: one of its terms.
    pub fn any_term(&self, link: &Link) -> String {
        let place = if link.step.slides() { multiple(link.offset) } else { relative(link.offset) };
        self.any(&place, link.state, |index| &index.in_term)
    }

    fn any(&self, place: &str, state: usize, further: fn(&FurtherIndex) -> &String) -> String {
        let further: String =
            self.further.iter().map(|index| format!(",{}", printable(further(index)))).collect();
        format!("ways[{}{further}]", self.index(place, state, "k", "m"))
    }

    fn index(&self, place: &str, state: usize, visits: &str, last: &str) -> String {
        let state = self.state(state);
        let parts = [
            Some(place),
            self.has_states().then_some(&state),
            self.tracks_visits().then_some(visits),
            self.tracks_last().then_some(last),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(",")
    }

    pub fn next_state(&self, state: usize, step: &Move) -> usize {
        let named = |name| self.states().iter().position(|state| state.name() == name);
        step.next_state().and_then(named).unwrap_or(state)
    }

    /// The terms of the sum for an entry in `state`: the moves into it, or backward, out of it.
    pub fn links(&self, state: usize) -> Vec<Link<'a>> {
        let mut links = Vec::new();
        for (from, source) in self.states().iter().enumerate() {
            let name = self.states()[state].name();
            let leads_here = |step: &Move| step.next_state().unwrap_or(source.name()) == name;
            let counts =
                |step: &&Move| if self.backward { from == state } else { leads_here(step) };
            links.extend(source.moves().iter().filter(counts).map(|step| self.link(from, step)));
        }
        links.sort_by_key(|link| (link.offset, link.state));
        links
    }

    fn link(&self, from: usize, step: &'a Move) -> Link<'a> {
        let (to, by) = (self.next_state(from, step), step.offset());
        let mut needs = step.needs(self.states()[to].body());
        if self.backward {
            return Link { step, state: to, offset: by, needs };
        }
        needs.iter_mut().for_each(|need| *need = (need.0 - by.0, need.1 - by.1));
        Link { step, state: from, offset: (-by.0, -by.1), needs }
    }
}

impl Link<'_> {
    /// `move down`, `slide right`.
    pub fn action(&self) -> String {
        format!(
            "{} {}",
            if self.step.slides() { "slide" } else { "move" },
            direction(self.step.offset())
        )
    }

    /// Whether `there` is the cell of its term, or of one of them, in the sum for `here`.
    pub fn joins(&self, here: Cell, there: Cell) -> bool {
        let gap = (there.row as i64 - here.row as i64, there.col as i64 - here.col as i64);
        let unit = (i64::from(self.offset.0), i64::from(self.offset.1));
        let times = if self.step.slides() {
            gap.0.checked_div(unit.0).or(gap.1.checked_div(unit.1))
        } else {
            Some(1)
        };
        times.is_some_and(|times| times > 0 && gap == (times * unit.0, times * unit.1))
    }
}

/// `r-n,c+2n`.
fn multiple((down, right): Offset) -> String {
    let part = |name: &str, by: i32| match by {
        0 => name.into(),
        1 => format!("{name}+n"),
        -1 => format!("{name}-n"),
        _ => format!("{name}{by:+}n"),
    };
    format!("{},{}", part("r", down), part("c", right))
}

/// `r-1,c+2`.
pub fn relative((down, right): Offset) -> String {
    let part = |name: &str, by: i32| if by == 0 { name.into() } else { format!("{name}{by:+}") };
    format!("{},{}", part("r", down), part("c", right))
}

/// All the digits if there are at most `most`; otherwise the first few, as in `1.234e56`.
pub fn brief(figure: &Figure, most: usize) -> String {
    let digits = match figure {
        Figure::Exact(count) => count.to_string(),
        Figure::Approx(weight) => return four_digits(*weight),
    };
    match digits.len() <= most {
        true => digits,
        false => format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1),
    }
}

fn four_digits(weight: Approx) -> String {
    let exponent = weight.log10().floor();
    match (-3.0..4.0).contains(&exponent) || weight.is_zero() {
        true => {
            let text = format!("{:.*}", (3.0 - exponent).clamp(1.0, 6.0) as usize, weight.to_f64());
            text.trim_end_matches('0').trim_end_matches('.').into()
        }
        false => format!("{:.3}e{exponent}", 10f64.powf(weight.log10() - exponent)),
    }
}

/// A length, cost or score to 3 decimals or, if it is long, as in `1.234e56`.
pub fn rounded(value: f64) -> String {
    match value.abs() < 1e12 {
        true => format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').into(),
        false => format!("{value:.3e}"),
    }
}
