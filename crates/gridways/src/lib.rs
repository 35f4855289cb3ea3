//! Count the routes across a grid exactly, then list, sample and map them.
//!
//! A [`Grid`] is the map, [`Rules`] say what a route is, and [`Routes`] answers questions about all
//! of them. Cells count from 0.
//!
//! ```
//! use gridways::{Best, Grid, Piece, Routes, Rules};
//!
//! let mut grid = Grid::open(4, 6)?;
//! grid.add_wall((0, 3))?;
//! let routes = Routes::new(&grid, &Rules::new().piece(Piece::eight()).best(Best::Shortest))?;
//! assert_eq!(routes.count()?.to_string(), "9");
//! assert_eq!(routes.central()?.len(), 6);
//! # Ok::<(), gridways::Error>(())
//! ```
//!
//! The three contest problems that the model grew from are presets: [`Rules::arcades`],
//! [`Rules::pipes`] and [`Rules::downhill`].

mod arith;
mod engine;
mod error;
mod huge_pages;
mod limits;
mod message;
mod model;
mod plan;
mod query;
mod threads;

pub use arith::{Approx, Count, Split};
pub use error::{Error, ErrorKind, Result};
pub use limits::Limits;
pub use model::{
    Best, Cell, Grid, Move, Number, Offset, Piece, Place, Rules, Scalar, Slope, State, Visits,
};
pub use query::{RouteIter, Routes};

/// For the other gridways crates. Like every hidden item, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::huge_pages::make_room;
    pub use crate::message::{Dialect, Index, Message, Setting, counted};
    pub use crate::query::{Entry, Explanation, TableNode, Terms};
}
