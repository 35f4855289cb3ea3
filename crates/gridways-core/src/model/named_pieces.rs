//! The pieces that have names.

use std::str::FromStr;

use super::{Move, Offset, Piece, State};
use crate::{Error, Result};

const SIDES: [Offset; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const CORNERS: [Offset; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

type Constructor = fn() -> Piece;

const NAMED: [(&str, Constructor); 7] = [
    ("right-down", Piece::right_down),
    ("right-down-diagonal", Piece::right_down_diagonal),
    ("four", Piece::four),
    ("eight", Piece::eight),
    ("king", Piece::king),
    ("knight", Piece::knight),
    ("pipe", Piece::pipe),
];

impl Piece {
    fn stateless(moves: impl IntoIterator<Item = Move>) -> Self {
        Self { states: vec![State::new(Self::ONLY_STATE, moves)], start: 0 }
    }

    /// One cell right or down.
    pub fn right_down() -> Self {
        Self::stateless([(0, 1), (1, 0)].map(Move::by))
    }

    /// One cell right, down, or both at once.
    pub fn right_down_diagonal() -> Self {
        Self::stateless([(0, 1), (1, 0), (1, 1)].map(Move::by))
    }

    /// To the four neighbours.
    pub fn four() -> Self {
        Self::stateless(SIDES.map(Move::by))
    }

    /// To the eight neighbours; a diagonal also needs both cells beside it open.
    pub fn eight() -> Self {
        let diagonals =
            CORNERS.map(|(down, right)| Move::by((down, right)).clear([(down, 0), (0, right)]));
        Self::stateless(SIDES.map(Move::by).into_iter().chain(diagonals))
    }

    /// To the eight neighbours, cutting corners freely.
    pub fn king() -> Self {
        Self::stateless(SIDES.into_iter().chain(CORNERS).map(Move::by))
    }

    /// The eight jumps of a chess knight.
    pub fn knight() -> Self {
        let jumps =
            CORNERS.into_iter().flat_map(|(down, right)| [(2 * down, right), (down, 2 * right)]);
        Self::stateless(jumps.map(Move::by))
    }

    /// A pipe two cells long that is pushed right, down or diagonally, turning by at most 45° a
    /// move. It begins horizontal, and lying diagonally it needs a whole 2×2 square.
    pub fn pipe() -> Self {
        let right = || Move::by((0, 1)).to("horizontal");
        let down = || Move::by((1, 0)).to("vertical");
        let slant = || Move::by((1, 1)).to("diagonal");
        let states = vec![
            State::new("horizontal", [right(), slant()]).covering([(0, -1)]),
            State::new("vertical", [down(), slant()]).covering([(-1, 0)]),
            State::new("diagonal", [right(), down(), slant()]).covering([
                (-1, -1),
                (-1, 0),
                (0, -1),
            ]),
        ];
        Self { states, start: 0 }
    }
}

impl FromStr for Piece {
    type Err = Error;

    /// Reads a name, such as `right-down` or `knight`, or offsets, such as `0,1 1,0 -1,2`.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for any other text.
    fn from_str(text: &str) -> Result<Self> {
        if let Some((_, piece)) =
            NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
        {
            return Ok(piece());
        }
        let refuse = |word: &str| {
            let names = NAMED.map(|(name, _)| name).join(", ");
            Error::invalid(format!("{word:?} is not a move"))
                .remedy("give offsets such as \"0,1 1,0\"")
                .remedy(format!("one of {names}"))
        };
        let offset = |word: &str| {
            let (down, right) = word.split_once(',')?;
            Some((down.parse().ok()?, right.parse().ok()?))
        };
        let offsets = text.split_whitespace().map(|word| offset(word).ok_or_else(|| refuse(word)));
        match offsets.collect::<Result<Vec<Offset>>>()? {
            offsets if offsets.is_empty() => Err(refuse(text)),
            offsets => Self::from_offsets(offsets),
        }
    }
}
