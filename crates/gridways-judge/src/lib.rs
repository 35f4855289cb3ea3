//! An offline judge for any problem file. Internal to gridways: any release may change it.
//!
//! A [`Suite`] lists legal inputs from small to largest. [`check`] runs a [`Solution`] on them,
//! shrinks the first that fails and names the likely mistakes that explain it; [`write_pack`] saves
//! them for another judge. Every answer, right or mistaken, is counted by the `gridways` library.
//!
//! Inputs and mistakes are derived from the file, but for the founding problems, which keep those
//! that were released.

mod check;
mod draft;
mod founding;
mod hints;
mod input;
mod language;
mod layout;
mod mistakes;
mod pack;
mod random;
mod run;
mod shell;
mod shrink;
mod single;
mod suite;
mod symptoms;
mod tokens;
mod trial;

pub use check::{Failure, Report, check, check_one};
pub use input::{Input, Test};
pub use pack::{Coverage, write_pack};
pub use run::{Ending, Run, Solution};
pub use shell::explain_command;
pub use single::generate;
pub use suite::Suite;
pub use trial::{Trial, Verdict};
