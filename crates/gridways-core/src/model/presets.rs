//! The three founding problems, as rules.

use super::{Cell, Piece, Rules, Slope};

impl Rules {
    /// Problem 1513: right or down, meeting `arcades` only in the order given. Its answer is
    /// [`count_by_mod`](crate::Routes::count_by_mod) with
    /// [`Split::Checkpoints`](crate::Split::Checkpoints) and the modulus 1,000,007.
    pub fn arcades<C: Into<Cell>>(arcades: impl IntoIterator<Item = C>) -> Self {
        Self::new().checkpoints(arcades)
    }

    /// Problems 17069 and 17070: [`Piece::pipe`] from the top left until its head is on the last cell.
    pub fn pipes() -> Self {
        Self::new().piece(Piece::pipe())
    }

    /// Problem 1520: to any of four neighbours that is strictly lower, from corner to corner.
    pub fn downhill() -> Self {
        Self::new().heights(Slope::Downhill)
    }
}
