//! What moves: states, bodies and moves.

use std::collections::{HashMap, HashSet};

use super::Offset;
use crate::{Error, Result};

/// One move that a [`State`] offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    by: Offset,
    to: Option<String>,
    clear: Vec<Offset>,
}

impl Move {
    /// A move of the head by `offset` that keeps the state and needs no clearance.
    pub fn by(offset: Offset) -> Self {
        Self { by: offset, to: None, clear: Vec::new() }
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
    pub(super) const ONLY_STATE: &str = "any";

    /// A piece with these states that begins in the one named `start`.
    ///
    /// # Errors
    /// [`ErrorKind::Invalid`](crate::ErrorKind::Invalid) for an unknown or repeated state name, a
    /// move by `(0, 0)`, one offset twice in a state, or an offset beyond ±10⁹.
    pub fn new(start: &str, states: impl IntoIterator<Item = State>) -> Result<Self> {
        let states: Vec<State> = states.into_iter().collect();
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
    for &Move { by: (down, right), .. } in &state.moves {
        if (down, right) == (0, 0) {
            return Err(Error::invalid("the move 0,0 goes nowhere").remedy("remove it"));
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
        None => Ok(()),
    }
}
