//! Positions and steps.

use std::fmt;

/// A step as (rows down, columns right).
pub type Offset = (i32, i32);

/// Positive if `b` lies less than half a turn from `a`, going from down towards right.
pub(crate) fn cross<T: Into<i128>>(a: (T, T), b: (T, T)) -> i128 {
    a.0.into() * b.1.into() - a.1.into() * b.0.into()
}

/// A position, counted from 0 at the top left. Cells order by row, then column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows from the top.
    pub row: usize,
    /// Columns from the left.
    pub col: usize,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// A step off the top or left wraps to a huge index, which fails every bounds check.
    #[inline]
    pub(crate) fn shifted(self, (down, right): Offset) -> Self {
        Self::new(
            self.row.wrapping_add_signed(down as isize),
            self.col.wrapping_add_signed(right as isize),
        )
    }

    /// Both cells must lie on one grid, whose sides fit an `i32`.
    #[inline]
    pub(crate) fn offset_to(self, other: Self) -> Offset {
        (other.row as i32 - self.row as i32, other.col as i32 - self.col as i32)
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}
