//! The question that every front end fills, and its answer. Internal to gridways: no stability is
//! promised.

mod board;
mod contest;
mod counting;
mod gather;
mod ground;
mod input;
mod layer;
mod load;
mod options;
mod place;
mod question;
mod rules;
mod typed;
mod written;

pub use board::Board;
pub use contest::{Solved, Solving, solve_strictly};
pub use counting::{Amount, Answer, Counting, Score};
pub use input::{Array, Input};
pub use layer::Layer;
pub use load::{Loaded, Note};
pub use options::Options;
pub use place::{GivenPlace, Position};
pub use question::Question;
pub use typed::{Parse, Size, Typed};
pub use written::{Definition, Fence, Formula, Steps};
