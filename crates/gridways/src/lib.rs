//! Count the routes across a grid exactly, then list, sample and map them.
#![allow(dead_code, unused_imports)]

mod arith;
mod error;
mod limits;
mod message;
mod model;

pub use arith::Count;
pub use error::{Error, ErrorKind, Result};
pub use limits::Limits;
pub use model::{
    Best, Cell, Grid, Move, Number, Offset, Piece, Place, Rules, Scalar, Slope, State, Visits,
};

/// For the other gridways crates. Like every hidden item, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::message::{Dialect, Index, Message, Setting};
}
