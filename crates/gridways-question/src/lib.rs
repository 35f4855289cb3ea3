//! The question that every front end fills, and its answer. Internal to gridways: no stability is
//! promised.

mod contest;

pub use contest::{Answer, Arithmetic, piece_of, rules_of, solve, solve_strictly};
