//! The pieces that have names.

use super::{Move, Offset, Piece, State};

const SIDES: [Offset; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const CORNERS: [Offset; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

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

    /// Slides along a row or a column.
    pub fn rook() -> Self {
        Self::stateless(SIDES.map(|by| Move::by(by).sliding()))
    }

    /// Slides along a diagonal.
    pub fn bishop() -> Self {
        Self::stateless(CORNERS.map(|by| Move::by(by).sliding()))
    }

    /// Slides along a row, a column or a diagonal.
    pub fn queen() -> Self {
        Self::stateless(SIDES.into_iter().chain(CORNERS).map(|by| Move::by(by).sliding()))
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
