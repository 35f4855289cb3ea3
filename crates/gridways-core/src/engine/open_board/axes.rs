//! Two independent moves as coordinates, in which one goes down and the other right.

use crate::model::cross;
use crate::{Cell, Offset};

pub(super) struct Axes {
    origin: Cell,
    moves: [Offset; 2],
    /// How many of `moves` the piece has. The others only complete the axes, and are never made.
    real: usize,
}

impl Axes {
    /// `None` for over two moves, or moves along one line.
    pub fn new(origin: Cell, offsets: &[Offset]) -> Option<Self> {
        let moves = match *offsets {
            [] => [(1, 0), (0, 1)],
            [only] => [only, if only.0 == 0 { (1, 0) } else { (0, 1) }],
            [first, second] => [first, second],
            _ => return None,
        };
        (cross(moves[0], moves[1]) != 0).then_some(Self { origin, moves, real: offsets.len() })
    }

    /// How many of each move lead to `cell` on an endless board, if any do.
    pub fn place(&self, cell: Cell) -> Option<Cell> {
        let ([first, second], to) = (self.moves, self.origin.offset_to(cell));
        let whole = cross(first, second);
        let times = |part: i128, axis: usize| {
            let times = (part % whole == 0).then(|| u32::try_from(part / whole).ok())??;
            (times == 0 || axis < self.real).then_some(times as usize)
        };
        Some(Cell::new(times(cross(to, second), 0)?, times(cross(first, to), 1)?))
    }

    /// Whether every way to `place` stays on a board of this size, as it does if the two ways that
    /// make all of one move first do.
    pub fn stays_within(&self, place: Cell, (rows, cols): (usize, usize)) -> bool {
        let stays = |from: usize, step: i32, times: usize, side: usize| {
            (0..side as i128).contains(&(from as i128 + i128::from(step) * times as i128))
        };
        self.moves.into_iter().zip([place.row, place.col]).all(|(by, times)| {
            stays(self.origin.row, by.0, times, rows) && stays(self.origin.col, by.1, times, cols)
        })
    }
}
