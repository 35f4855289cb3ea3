//! Readers of maps, contest inputs and piece files. Internal to gridways: no stability is promised.

mod georeference;
mod map;

pub use georeference::{GeoTag, Georeference};
pub use map::{Format, Map, Meaning, ReadOptions};
