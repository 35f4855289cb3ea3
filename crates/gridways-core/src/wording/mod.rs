//! Sentences that each front end words in its own terms.

mod dialect;
mod message;
mod notice;
mod setting;

pub use dialect::{Dialect, Flags, RustCalls};
pub use message::{Index, Message};
pub use notice::{Excerpt, Notice};
pub use setting::Setting;

/// `1 row`, `2 rows`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
