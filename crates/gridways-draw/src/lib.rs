//! Pictures, raster files and explanations of routes. Internal to gridways: no stability is promised.
//!
//! A heat map is a slice of one number a cell, row by row, as `Routes::heatmap` gives it. Without
//! the feature `files`, the crate needs no file system and builds for a browser.
#![cfg_attr(not(feature = "files"), allow(dead_code, reason = "pictures share these modules"))]

mod colour;
pub mod explain;
#[cfg(feature = "files")]
mod files;
pub mod json;
mod pooling;
mod scale;
mod scene;
mod terminal;
mod words;

#[cfg(feature = "files")]
pub use files::*;
pub use scene::Scene;
pub use terminal::{Terminal, terminal_heatmap, terminal_routes};
