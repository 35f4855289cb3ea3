//! Pictures, raster files and explanations of routes. Internal to gridways: no stability is promised.
//!
//! A heat map is a slice of one number a cell, row by row, as [`gridways::Routes::heatmap`] gives it.

mod colour;
pub mod explain;
mod formats;
mod geojson;
mod picture;
mod pooling;
mod raster;
mod save;
mod scale;
mod scene;
mod terminal;
mod words;

pub use formats::{HeatFormat, RouteFormat, save_heatmap, write_heatmap, write_routes};
pub use raster::{write_counts_csv, write_heat_csv};
pub use save::{check_destination, io_error, save};
pub use scene::Scene;
pub use terminal::{Terminal, terminal_heatmap, terminal_routes};
