//! The narrow views of a plan that fast engines take.
//!
//! A view holds only the rules that its engines implement. Each is made by taking the plan apart
//! without `..`, so a new rule does not compile until every view has accepted or declined it.

use std::ops::Deref;
use std::sync::Arc;

use super::{Board, Checkpoints, Counter, Guard, Objective, Plan, Quantity, Score, Step, Weight};

/// Why an engine does not apply, for `--verbose`.
pub(crate) type Declined = &'static str;

pub(crate) fn require(holds: bool, otherwise: Declined) -> Result<(), Declined> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// A piece among walls and checkpoints, and nothing else.
#[derive(Clone, Copy)]
pub(crate) struct Lattice<'a> {
    board: &'a Board,
    pub checkpoints: &'a Checkpoints,
    /// Only from [`Plan::lattice_to_dead_ends`].
    pub ends_at_dead_ends: bool,
}

/// A route remembers nothing but its cell, and a byte holds the legal moves from each.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    board: &'a Board,
    pub steps: &'a [Step],
    pub guards: &'a [Arc<dyn Guard>],
    pub ends_at_dead_ends: bool,
}

/// Whether a move is legal, and what it adds, depend only on its cells and the piece's state.
#[derive(Clone, Copy)]
pub(crate) struct Stencil<'a> {
    board: &'a Board,
    guards: &'a [Arc<dyn Guard>],
    pub carried: Carried<'a>,
}

/// What the routes of a stencil add up.
#[derive(Clone, Copy)]
pub(crate) enum Carried<'a> {
    Nothing,
    /// An additive one.
    Score(&'a Score),
    /// One that matters only where a route ends.
    Counter(Counter<'a>),
    /// The moves made, which guards read too.
    Clock(Counter<'a>),
}

/// A plan's rules, for a view to take those that it implements and decline the rest.
struct Rules<'a> {
    ends_at_dead_ends: bool,
    guards: &'a [Arc<dyn Guard>],
    checkpoints: &'a Checkpoints,
    has_totals: bool,
    weight: Option<&'a Weight>,
    objective: Option<&'a Objective>,
}

impl Plan {
    /// Fails for slides that are kept whole, whose steps do not say what they need open.
    fn taken_apart(&self) -> Result<(&Board, Rules<'_>), Declined> {
        let Self {
            board,
            ends_at_dead_ends,
            guards,
            checkpoints,
            totals,
            requirements,
            weight,
            objective,
            derived: _,
        } = self;
        require(board.slides.is_empty(), "a rule must see each slide whole")?;
        let has_totals = !totals.list.is_empty() || !requirements.is_empty();
        let (weight, objective) = (weight.as_ref(), objective.as_ref());
        Ok((
            board,
            Rules {
                ends_at_dead_ends: *ends_at_dead_ends,
                guards,
                checkpoints,
                has_totals,
                weight,
                objective,
            },
        ))
    }

    pub fn lattice(&self) -> Result<Lattice<'_>, Declined> {
        require(!self.ends_at_dead_ends, "routes end at dead ends")?;
        self.lattice_to_dead_ends()
    }

    /// For an engine that also finds dead ends.
    pub fn lattice_to_dead_ends(&self) -> Result<Lattice<'_>, Declined> {
        let (
            board,
            Rules { ends_at_dead_ends, guards, checkpoints, has_totals, weight, objective },
        ) = self.taken_apart()?;
        require(guards.is_empty(), "a rule tests each move")?;
        require(!has_totals, "routes carry totals")?;
        require(weight.is_none(), "routes have weights")?;
        require(objective.is_none(), "there is a best-route rule")?;
        require(
            checkpoints.cells.is_empty() || !board.glides(),
            "a slide can pass over a checkpoint",
        )?;
        Ok(Lattice { board, checkpoints, ends_at_dead_ends })
    }

    /// For an engine that learns every rule from the moves out of a node, which a best-route rule
    /// does not narrow.
    pub fn without_best(&self) -> Result<&Self, Declined> {
        require(self.objective.is_none(), "there is a best-route rule").map(|()| self)
    }

    pub fn stencil(&self) -> Result<Stencil<'_>, Declined> {
        let (
            board,
            Rules { ends_at_dead_ends, guards, checkpoints, has_totals, weight, objective },
        ) = self.taken_apart()?;
        require(!ends_at_dead_ends, "routes end at dead ends")?;
        require(checkpoints.cells.is_empty() && checkpoints.satisfied(0), "there are checkpoints")?;
        require(weight.is_none(), "routes have weights")?;
        require(guards.is_empty() || !board.glides(), "a rule tests the ends of slides")?;
        let carried = match (objective, has_totals) {
            (None, false) => Carried::Nothing,
            (Some(Objective::Scores(scores)), false) => match &scores[..] {
                [score] if score.additive.is_some() => Carried::Score(score),
                _ => return Err("the score is not one sum"),
            },
            (None, true) => {
                let counter = Counter::new(&self.totals.list, &self.requirements);
                let counter = counter.ok_or("the totals are not one sum or xor")?;
                let is_a_cut = |guard: &dyn Guard| {
                    guard.on_totals_alone().is_some_and(|condition| counter.is_cut_by(condition))
                };
                require(!board.stop_at_goal, "the total decides where routes stop")?;
                match counter.total.quantity {
                    _ if guards.iter().all(|guard| !guard.reads_totals() || is_a_cut(&**guard)) => {
                        Carried::Counter(counter)
                    }
                    Quantity::Move => Carried::Clock(counter),
                    _ => return Err("a rule on each move reads the total"),
                }
            }
            (Some(Objective::Distance(_)), _) => return Err("there is a best-route rule"),
            (Some(Objective::Scores(_)), true) => return Err("routes carry totals and a score"),
        };
        Ok(Stencil { board, guards, carried })
    }

    /// With the best-route rule, which the caller must implement or decline.
    pub fn terrain(&self) -> Result<(Terrain<'_>, Option<&Objective>), Declined> {
        let (terrain, weight, objective) = self.any_terrain()?;
        require(weight.is_none(), "routes have weights").map(|()| (terrain, objective))
    }

    /// With the weight, for an engine that ends routes anywhere: one of 0 would make dead ends.
    pub fn weighted_terrain(&self) -> Result<(Terrain<'_>, &Weight), Declined> {
        let (terrain, weight, objective) = self.any_terrain()?;
        require(objective.is_none(), "there is a best-route rule")?;
        require(self.goals.len(&self.grid) == self.grid.area(), "only some cells are goals")?;
        Ok((terrain, weight.ok_or("routes have no weights")?))
    }

    fn any_terrain(&self) -> Result<(Terrain<'_>, Option<&Weight>, Option<&Objective>), Declined> {
        let (
            board,
            Rules { ends_at_dead_ends, guards, checkpoints, has_totals, weight, objective },
        ) = self.taken_apart()?;
        let [steps] = &board.steps[..] else { return Err("the piece has several states") };
        require(steps.len() <= u8::BITS as usize, "the piece has over eight moves")?;
        require(board.may_finish[0], "the piece may never finish")?;
        require(checkpoints.cells.is_empty() && checkpoints.satisfied(0), "there are checkpoints")?;
        require(!has_totals, "routes carry totals")?;
        require(board.grid.area() < u32::MAX.into(), "the map has too many cells")?;
        Ok((Terrain { board, steps, guards, ends_at_dead_ends }, weight, objective))
    }
}

impl Terrain<'_> {
    /// Whether a rule on each move keeps every route from coming back to a cell.
    pub fn has_no_loop(&self) -> bool {
        self.guards.iter().any(|guard| guard.rules_out_loops())
    }
}

impl<'a> Stencil<'a> {
    pub fn board(self) -> &'a Board {
        self.board
    }

    /// Under a clock, the other guards, for the last of so many moves.
    pub fn guards_at(self, moves: i64) -> Vec<Box<dyn Guard>> {
        self.guards.iter().filter_map(|guard| guard.at_total(moves)).collect()
    }

    pub fn has_clock(self) -> bool {
        matches!(self.carried, Carried::Clock(_))
    }

    /// Those that read no total. Under a counter, the others say no more than its range does.
    pub fn move_guards(self) -> impl Iterator<Item = &'a dyn Guard> {
        self.guards.iter().map(|guard| &**guard).filter(|guard| !guard.reads_totals())
    }
}

impl Deref for Stencil<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.board
    }
}

impl Deref for Lattice<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.board
    }
}

impl Deref for Terrain<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.board
    }
}
