//! Which way a table is filled.

/// Which end of a route each cell of a table stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Each cell is the only goal, and routes do not stop at a goal.
    Forward,
    /// Each cell is the only start.
    Backward,
}

impl Direction {
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}
