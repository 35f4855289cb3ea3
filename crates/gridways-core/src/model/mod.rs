//! Grids, pieces and rules: plain validated data.

mod cell;
mod cell_set;
mod grid;
mod named_pieces;
mod number;
mod piece;
mod presets;
mod rules;
mod values;

pub(crate) use cell::cross;
pub use cell::{Cell, Offset};
pub(crate) use cell_set::CellSet;
pub use grid::Grid;
pub(crate) use number::Decimal;
pub use number::Number;
pub use piece::{Move, Piece, State};
pub use rules::{Best, Place, Rules, Slope, Visits};
pub use values::Scalar;
pub(crate) use values::{Values, with_values};
