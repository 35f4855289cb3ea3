//! Fields and routes as figures, which are laid out once and then written as PNG or SVG.

mod field;
mod figure;
mod font;
mod frame;
mod ground;
mod legend;
mod markers;
mod patches;
mod png;
mod routes;
mod svg;
mod title;

pub use field::of_field;
pub use png::write_png;
pub use routes::of_routes;
pub use svg::write_svg;
