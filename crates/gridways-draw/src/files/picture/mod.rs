//! Heat maps and routes as figures, which are laid out once and then written as PNG or SVG.

mod figure;
mod font;
mod frame;
mod ground;
mod heat;
mod legend;
mod markers;
mod png;
mod routes;
mod svg;

pub use heat::of_heat;
pub use png::write_png;
pub use routes::of_routes;
pub use svg::write_svg;
