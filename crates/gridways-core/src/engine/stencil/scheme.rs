//! A stencil's rules as links between states, which read all that varies from planes of bytes.

use std::ops::Range;

use crate::plan::{Carried, Clause, Declined, Hop, Places, Quantity, Stencil, Step, require};
use crate::{Cell, Grid, Offset};

/// Beyond these, the general engines do less work: they try only the moves of the nodes in reach.
const MOST_LINKS: usize = 256;
const MOST_PLANES: usize = 64;
/// Past this many starts or goals, finding where they lie could cost more than it saves.
const MOST_PLACES_LOCATED: u64 = 1 << 16;
/// Leaves room to add a few amounts in 64 bits.
const LARGEST_AMOUNT: i128 = 1 << 60;

/// A bit of a plane, which is set on the cells that pass a [`Test`].
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub plane: usize,
    pub bit: u8,
}

pub(super) struct Test<'a> {
    pub gate: Gate,
    /// What must be open, relative to the cell.
    pub needs: Vec<Offset>,
    /// What the cell must be one of.
    pub among: Option<&'a Places>,
    /// No cell of another row passes.
    pub rows: Range<usize>,
    /// The move that must be legal, and land on the cell.
    pub arrival: Option<Arrival>,
}

#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub by: Offset,
    pub previous: Option<Offset>,
    /// Whether the route would have stopped, had it been on a goal.
    pub goals_stop_it: bool,
}

/// A formula whose value on each landing cell, less `least`, fills `planes` from its lowest byte up.
pub(super) struct Gauge<'a> {
    pub clause: &'a Clause,
    pub by: Offset,
    pub previous: Option<Offset>,
    pub least: i64,
    pub planes: Range<usize>,
}

/// What is added to a score or a counter: a constant, and a multiple of the byte in some planes.
#[derive(Clone, Default)]
pub(super) struct Amount {
    pub constant: i64,
    pub multiples: Vec<(usize, i64)>,
}

impl Amount {
    pub fn plus(&self, other: &Self) -> Self {
        Self {
            constant: self.constant + other.constant,
            multiples: [&self.multiples[..], &other.multiples].concat(),
        }
    }
}

/// A move into a state.
pub(super) struct Link {
    pub from: usize,
    pub by: Offset,
    /// `None` if it needs only [`Scheme::open`].
    pub gate: Option<Gate>,
    pub amount: Amount,
}

pub(super) struct Scheme<'a> {
    pub stencil: Stencil<'a>,
    /// Into each state.
    pub links: Vec<Vec<Link>>,
    /// What each cell of a route adds, the start too.
    pub landing: Amount,
    /// The open cells, unless every link has a gate of its own.
    pub open: Option<Gate>,
    pub start: Gate,
    pub goal: Gate,
    pub tests: Vec<Test<'a>>,
    pub gauges: Vec<Gauge<'a>>,
    pub planes: usize,
    pub has_walls: bool,
}

type Terms<'a> = [(&'a Quantity, i64)];

impl<'a> Scheme<'a> {
    /// A score's amounts are signed so that more is better.
    pub fn new(stencil: Stencil<'a>) -> Result<Self, Declined> {
        let board = stencil.board();
        require(board.steps.iter().flatten().count() <= MOST_LINKS, "the piece has many moves")?;
        let terms: Vec<(&Quantity, i64)> = match stencil.carried {
            Carried::Nothing => Vec::new(),
            Carried::Counter(counter) | Carried::Clock(counter) => {
                vec![(&counter.total.quantity, 1)]
            }
            Carried::Score(score) => {
                let terms = score.additive.iter().flat_map(|(_, terms)| terms);
                terms.map(|(term, times)| (term, times.saturating_mul(score.sign()))).collect()
            }
        };
        let unset = Gate { plane: 0, bit: 0 };
        let mut scheme = Self {
            stencil,
            links: board.steps.iter().map(|_| Vec::new()).collect(),
            landing: Amount::default(),
            open: None,
            start: unset,
            goal: unset,
            tests: Vec::new(),
            gauges: Vec::new(),
            planes: 0,
            has_walls: board.grid.wall_count() > 0,
        };
        scheme.start =
            scheme.gate([&board.first_body[..], &[(0, 0)]].concat(), Some(&board.starts), None);
        scheme.goal = scheme.gate(vec![(0, 0)], Some(&board.goals), None);
        scheme.landing = scheme.amount(&terms, None)?;
        for (from, steps) in board.steps.iter().enumerate() {
            for step in steps {
                let link = scheme.link(from, step, &terms)?;
                scheme.links[step.to as usize].push(link);
            }
        }
        if scheme.links.iter().flatten().any(|link| link.gate.is_none()) {
            scheme.open = Some(scheme.gate(vec![(0, 0)], None, None));
        }
        require(scheme.planes <= MOST_PLANES, "the moves need many numbers from each cell")?;
        Ok(scheme)
    }

    /// What a route adds on each cell that it comes to in `state`.
    pub fn landing_in(&self, state: usize) -> Amount {
        if self.stencil.lands(state as u32) { self.landing.clone() } else { Amount::default() }
    }

    /// The states in which a route may end.
    pub fn finishing(&self) -> impl Iterator<Item = usize> {
        (0..self.links.len()).filter(|&state| self.stencil.may_finish[state])
    }

    /// The most sums that meet in one: a state's links and a start, or the finishing states and those before.
    pub fn fan_in(&self) -> u64 {
        self.links.iter().map(Vec::len).fold(self.finishing().count(), usize::max) as u64 + 1
    }

    /// No move adds more than this, or takes more away, whatever the planes hold.
    pub fn largest_amount(&self) -> u128 {
        let size = |amount: &Amount| {
            let bytes =
                amount.multiples.iter().map(|(_, times)| 255 * u128::from(times.unsigned_abs()));
            bytes.sum::<u128>() + u128::from(amount.constant.unsigned_abs())
        };
        size(&self.landing)
            + self.links.iter().flatten().map(|link| size(&link.amount)).max().unwrap_or(0)
    }

    fn link(&mut self, from: usize, step: &Step, terms: &Terms<'a>) -> Result<Link, Declined> {
        let (board, by) = (self.stencil.board(), step.by);
        let arrival = Arrival {
            by,
            previous: board.stances[from].previous,
            goals_stop_it: board.stops_where(|| board.may_finish[from]),
        };
        let is_plain = self.stencil.move_guards().next().is_none()
            && !self.stencil.has_clock()
            && !arrival.goals_stop_it
            && step.needs.iter().all(|&need| need == by);
        let needs = step.needs.iter().chain([&(0, 0)]).map(|need| (need.0 - by.0, need.1 - by.1));
        let gate = (!is_plain).then(|| self.gate(needs.collect(), None, Some(arrival)));
        let terms = if board.lands(step.to) { terms } else { &[] };
        Ok(Link { from, by, gate, amount: self.amount(terms, Some(arrival))? })
    }

    fn gate(
        &mut self,
        mut needs: Vec<Offset>,
        among: Option<&'a Places>,
        arrival: Option<Arrival>,
    ) -> Gate {
        let gate = match self.tests.last().map(|test| test.gate) {
            Some(Gate { plane, bit: bit @ ..0x80 }) => Gate { plane, bit: bit << 1 },
            _ => Gate { plane: self.more_planes(1).start, bit: 1 },
        };
        needs.sort_unstable();
        needs.dedup();
        let grid = &self.stencil.grid;
        let rows = among.and_then(|places| span_of(places, grid, |cell| cell.row));
        self.tests.push(Test { gate, needs, among, rows: rows.unwrap_or(0..grid.rows()), arrival });
        gate
    }

    /// The sum of those `terms` that are taken on `arrival` or, without one, on cells.
    fn amount(&mut self, terms: &Terms<'a>, arrival: Option<Arrival>) -> Result<Amount, Declined> {
        let (by, previous) =
            arrival.map_or(((0, 0), None), |arrival| (arrival.by, arrival.previous));
        let too_large = "a term is too large";
        let narrowed =
            |wide: i128| (wide.abs() < LARGEST_AMOUNT).then_some(wide as i64).ok_or(too_large);
        let mut amount = Amount::default();
        for &(quantity, times) in terms {
            let least = match quantity {
                Quantity::Visit(_) => return Err("checkpoints are counted"),
                _ if matches!(quantity, Quantity::OnCells(_)) == arrival.is_some() => continue,
                Quantity::Move | Quantity::Turn => {
                    quantity.on(Hop::anywhere(by, previous)).map_err(|_| too_large)?
                }
                Quantity::OnCells(clause) | Quantity::OnMoves(clause) => {
                    let (least, greatest) = quantity.range(&self.stencil);
                    let span = u32::try_from(greatest.abs_diff(least)).map_err(|_| too_large)?;
                    let planes = self.more_planes(span.max(1).ilog2() as usize / 8 + 1);
                    for (plane, shift) in planes.clone().zip([0, 8, 16, 24]) {
                        amount.multiples.push((plane, narrowed(i128::from(times) << shift)?));
                    }
                    self.gauges.push(Gauge { clause, by, previous, least, planes });
                    least
                }
            };
            amount.constant =
                narrowed(i128::from(amount.constant) + i128::from(least) * i128::from(times))?;
        }
        Ok(amount)
    }

    fn more_planes(&mut self, count: usize) -> Range<usize> {
        self.planes += count;
        self.planes - count..self.planes
    }
}

/// The values of `key` on `places`; `None` if they are too many to look at.
pub(super) fn span_of(
    places: &Places,
    grid: &Grid,
    key: impl Fn(Cell) -> usize,
) -> Option<Range<usize>> {
    let each = places.cells(grid).map(|cell| key(cell)..key(cell) + 1);
    (places.len(grid) <= MOST_PLACES_LOCATED).then(|| each.fold(0..0, hull))
}

/// The least range that holds both.
pub(super) fn hull(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b,
        (_, true) => a,
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}

/// What both hold.
pub(super) fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    let start = a.start.max(b.start);
    start..a.end.min(b.end).max(start)
}
