//! Grids, pieces and rules: plain validated data.

mod cell;
mod cell_set;
mod direction;
mod grid;
mod move_words;
mod named_pieces;
mod number;
mod packed;
mod piece;
mod presets;
mod rules;
mod runs;
mod split;
mod values;
mod written;

pub(crate) use cell::cross;
pub use cell::{Cell, Offset};
pub(crate) use cell_set::CellSet;
pub use direction::Direction;
pub use grid::Grid;
pub(crate) use number::Decimal;
pub use number::Number;
pub use piece::{Move, Piece, State};
pub use rules::{Best, Place, Rules, Slope, Visits};
pub use split::Split;
pub use values::{Scalar, positions_where};
pub(crate) use values::{Values, with_values};
pub(crate) use written::{Definition, Written};
