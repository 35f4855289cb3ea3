//! What moves: states, bodies and moves.

use std::collections::{HashMap, HashSet};

use num_integer::Integer;

use super::Offset;
use crate::{Error, ErrorKind, Result};

/// One move that a [`State`] offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    by: Offset,
    to: Option<String>,
    clear: Vec<Offset>,
    slides: bool,
    /// Tells a move that is meant to stay from a mistaken offset of 0,0.
    stays: bool,
}

impl Move {
    /// A move of the head by `offset` that keeps the state and needs no clearance.
    pub fn by(offset: Offset) -> Self {
        Self { by: offset, to: None, clear: Vec::new(), slides: false, stays: false }
    }

    /// A move of length 0, which lands on its own cell again.
    pub fn stay() -> Self {
        Self { stays: true, ..Self::by((0, 0)) }
    }

    /// Makes any number of this step one move. The clearance, and the body of the state that it leads
    /// to, must fit at each step.
    #[must_use]
    pub fn sliding(mut self) -> Self {
        self.slides = true;
        self
    }

    /// Whether it is a [slide](Self::sliding).
    pub fn slides(&self) -> bool {
        self.slides
    }

    /// Leaves the piece in the state of this name.
    #[must_use]
    pub fn to(mut self, state: impl Into<String>) -> Self {
        self.to = Some(state.into());
        self
    }

    /// Also needs these cells open, relative to where the head was.
    #[must_use]
    pub fn clear(mut self, cells: impl IntoIterator<Item = Offset>) -> Self {
        self.clear.extend(cells);
        self
    }

    /// How far the head moves.
    pub fn offset(&self) -> Offset {
        self.by
    }

    /// The state after the move, or `None` if it stays the same.
    pub fn next_state(&self) -> Option<&str> {
        self.to.as_deref()
    }

    /// The cells given to [`clear`](Self::clear).
    pub fn clearance(&self) -> &[Offset] {
        &self.clear
    }

    /// The cells that must be open to arrive with `body`, in order and relative to where the head
    /// was. The two cells that the head itself stands on are left out.
    #[doc(hidden)]
    pub fn needs(&self, body: &[Offset]) -> Vec<Offset> {
        let body = body.iter().map(|part| (self.by.0 + part.0, self.by.1 + part.1));
        let mut needs: Vec<Offset> = body.chain(self.clear.iter().copied()).collect();
        needs.retain(|&need| need != (0, 0) && need != self.by);
        needs.sort_unstable();
        needs.dedup();
        needs
    }
}

/// One way that a [`Piece`] can lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    name: String,
    body: Vec<Offset>,
    moves: Vec<Move>,
    may_finish: bool,
}

impl State {
    /// A state that offers `moves`, covers only its head's cell, and may end a route.
    pub fn new(name: impl Into<String>, moves: impl IntoIterator<Item = Move>) -> Self {
        Self {
            name: name.into(),
            body: Vec::new(),
            moves: moves.into_iter().collect(),
            may_finish: true,
        }
    }

    /// Also covers these cells, relative to the head, so they must be open.
    #[must_use]
    pub fn covering(mut self, body: impl IntoIterator<Item = Offset>) -> Self {
        self.body.extend(body);
        self
    }

    /// Says whether a route may end in this state.
    #[must_use]
    pub fn finishing(mut self, may_finish: bool) -> Self {
        self.may_finish = may_finish;
        self
    }

    /// The state's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cells given to [`covering`](Self::covering).
    pub fn body(&self) -> &[Offset] {
        &self.body
    }

    /// The moves out of this state.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether a route may end in this state.
    pub fn may_finish(&self) -> bool {
        self.may_finish
    }
}

/// The thing that moves across a grid. A route's cells are those of its head.
///
/// ```
/// use gridways::{Move, Piece, State};
///
/// // Right or down, but never down twice running.
/// let piece = Piece::new("free", [
///     State::new("free", [Move::by((0, 1)), Move::by((1, 0)).to("dropped")]),
///     State::new("dropped", [Move::by((0, 1)).to("free")]),
/// ])?;
/// assert_eq!(piece.states().len(), 2);
/// # Ok::<(), gridways::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(super) states: Vec<State>,
    pub(super) start: usize,
}

impl Piece {
    /// Keeps the sum of two offsets within an `i32`.
    const MAX_OFFSET: u32 = 1_000_000_000;
    const MAX_STATES: usize = 100_000;
    /// Over all states.
    const MAX_MOVES: u64 = 1_000_000;
    pub(super) const ONLY_STATE: &str = "any";

    /// A piece with these states that begins in the one named `start`.
    ///
    /// # Errors
    /// [`ErrorKind::Invalid`](crate::ErrorKind::Invalid) for an unknown or repeated state name, a
    /// move by `(0, 0)`, one offset twice in a state, or an offset beyond ±10⁹;
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for over 100,000 states, or a million moves in all.
    pub fn new(start: &str, states: impl IntoIterator<Item = State>) -> Result<Self> {
        let states: Vec<State> = states.into_iter().collect();
        if states.len() > Self::MAX_STATES {
            let cause = format!(
                "the piece has {} states, and the limit is {}",
                states.len(),
                Self::MAX_STATES
            );
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        Self::require_few_moves(states.iter().map(|state| state.moves.len() as u64).sum())?;
        let mut numbers = HashMap::new();
        for (number, state) in states.iter().enumerate() {
            if numbers.insert(state.name(), number).is_some() {
                return Err(Error::invalid(format!("two states are named {:?}", state.name))
                    .remedy("rename one"));
            }
        }
        let find = |name: &str| {
            numbers.get(name).copied().ok_or_else(|| {
                let known: Vec<String> =
                    states.iter().map(|state| format!("{:?}", state.name)).collect();
                Error::invalid(format!("there is no state {name:?}"))
                    .remedy(format!("the states are {}", known.join(", ")))
            })
        };
        for state in &states {
            state
                .moves
                .iter()
                .filter_map(Move::next_state)
                .try_for_each(|name| find(name).map(drop))?;
            check_offsets(state).map_err(|error| match states.len() {
                1 => error,
                _ => error.within(format!("state {:?}", state.name)),
            })?;
        }
        let start = find(start)?;
        Ok(Self { states, start })
    }

    /// A piece of one cell and one state that moves by any of `offsets`.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn from_offsets(offsets: impl IntoIterator<Item = Offset>) -> Result<Self> {
        Self::new(
            Self::ONLY_STATE,
            [State::new(Self::ONLY_STATE, offsets.into_iter().map(Move::by))],
        )
    }

    pub(super) fn require_few_moves(moves: u64) -> Result<()> {
        if moves <= Self::MAX_MOVES {
            return Ok(());
        }
        let cause =
            format!("the piece has {moves} moves or more, and the limit is {}", Self::MAX_MOVES);
        Err(Error::new(ErrorKind::TooLarge, cause))
    }

    /// The states, in the order given.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The position in [`states`](Self::states) of the state that routes begin in.
    pub fn start(&self) -> usize {
        self.start
    }
}

fn check_offsets(state: &State) -> Result<()> {
    let mut seen = HashSet::new();
    for &Move { by: (down, right), slides, stays, .. } in &state.moves {
        if (down, right) == (0, 0) && (slides || !stays) {
            return Err(Error::invalid("the move 0,0 goes nowhere")
                .remedy("remove it")
                .remedy("to wait on a cell, write stay"));
        }
        if !seen.insert((down, right)) {
            return Err(Error::invalid(format!("the move {down},{right} is given twice"))
                .remedy("remove one"));
        }
    }
    let of_moves = state.moves.iter().flat_map(|step| step.clear.iter().chain([&step.by]));
    let limit = Piece::MAX_OFFSET;
    match of_moves
        .chain(&state.body)
        .find(|(down, right)| down.unsigned_abs().max(right.unsigned_abs()) > limit)
    {
        Some((down, right)) => {
            Err(Error::invalid(format!("the offset {down},{right} is beyond the limit of {limit}")))
        }
        None => check_slides(state),
    }
}

/// A slide gives every multiple of its offset.
fn check_slides(state: &State) -> Result<()> {
    let mut by_direction: HashMap<Offset, Vec<(i32, &Move)>> = HashMap::new();
    for step in state.moves.iter().filter(|step| !step.stays) {
        let times = step.by.0.gcd(&step.by.1);
        by_direction.entry((step.by.0 / times, step.by.1 / times)).or_default().push((times, step));
    }
    for slide in state.moves.iter().filter(|step| step.slides) {
        let unit = slide.by.0.gcd(&slide.by.1);
        let mut parallel = by_direction[&(slide.by.0 / unit, slide.by.1 / unit)].iter();
        let clashes = |(times, other): &&(i32, &Move)| {
            other.by != slide.by && (other.slides || times % unit == 0)
        };
        if let Some((_, Move { by: (down, right), slides, .. })) = parallel.find(clashes) {
            let (ours, star) = (slide.by, if *slides { "*" } else { "" });
            let cause =
                format!("{},{}* and {down},{right}{star} give one move twice", ours.0, ours.1);
            return Err(Error::invalid(cause).remedy("remove one"));
        }
    }
    Ok(())
}
