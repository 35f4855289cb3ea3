//! Pictures, raster files and explanations of routes. Internal to gridways: no stability is promised.
//!
//! Without the feature `files`, the crate needs no file system and builds for a browser.
#![cfg_attr(not(feature = "files"), allow(dead_code, reason = "pictures share these modules"))]

mod colour;
pub mod explain;
mod field;
#[cfg(feature = "files")]
mod files;
pub mod json;
mod pooling;
mod scene;
mod terminal;
mod words;

pub use field::{Field, Numbers, Quantity};
#[cfg(feature = "files")]
pub use files::*;
pub use scene::Scene;
pub use terminal::{Terminal, terminal_routes};
