//! An offline judge for the three founding problems. Internal to gridways: any release may change it.
//!
//! A [`Suite`] lists legal inputs from small to largest. [`check`] runs a [`Solution`] on them,
//! shrinks the first that fails and names the known mistakes that explain it; [`write_pack`] saves
//! them for another judge. Every answer, right or mistaken, is counted by the `gridways` library.

mod case;
mod check;
mod contest;
mod founding;
mod generate;
mod hints;
mod language;
mod pack;
mod random;
mod run;
mod shell;
mod shrink;
mod suite;
mod trial;

pub use case::Case;
pub use check::{Failure, Report, check, check_one};
pub use contest::time_limit;
pub use founding::Founding;
pub use generate::generate;
pub use pack::write_pack;
pub use run::{Ending, Run, Solution};
pub use shell::explain_command;
pub use suite::Suite;
pub use trial::{Trial, Verdict};
