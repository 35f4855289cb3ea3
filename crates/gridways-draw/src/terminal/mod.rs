//! Fields and routes as text.

mod aligned;
mod field;
mod routes;

use std::env;

pub use routes::terminal_routes;

use crate::colour::Colour;
use crate::pooling::Pooling;

/// A picture taller than this is pooled, as one that is too wide is.
const MOST_LINES: usize = 120;
const RESET: &str = "\x1b[0m";

/// The place where a text picture is shown.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    width: usize,
    palette: Palette,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Palette {
    None,
    Indexed,
    True,
}

impl Terminal {
    /// A place `width` columns wide. It gets colour if it `is_terminal`, unless `NO_COLOR` is set or
    /// `TERM` is `dumb`.
    pub fn new(width: usize, is_terminal: bool) -> Self {
        let setting = |name| env::var_os(name).unwrap_or_default();
        let palette =
            if !is_terminal || !setting("NO_COLOR").is_empty() || setting("TERM") == "dumb" {
                Palette::None
            } else if matches!(setting("COLORTERM").to_str(), Some("truecolor" | "24bit")) {
                Palette::True
            } else {
                Palette::Indexed
            };
        Self { width: width.max(20), palette }
    }

    /// `text` in the colour `ink`, and on `paper` if that is given.
    fn paint(self, text: &str, ink: Colour, paper: Option<Colour>) -> String {
        if self.palette == Palette::None {
            return text.into();
        }
        let paper = paper.map(|paper| format!(";48;{}", self.code(paper))).unwrap_or_default();
        format!("\x1b[38;{}{paper}m{text}{RESET}", self.code(ink))
    }

    fn code(self, Colour([red, green, blue]): Colour) -> String {
        if self.palette == Palette::True {
            return format!("2;{red};{green};{blue}");
        }
        // The indexed colours hold a cube whose levels are 0, 95, 135, 175, 215 and 255.
        let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
        format!("5;{}", 16 + 36 * level(red) + 6 * level(green) + level(blue))
    }
}

/// Says how much of the map one mark stands for, if that is more than a cell.
fn pooling_note(pooling: &Pooling) -> String {
    match pooling.is_one_to_one() {
        true => String::new(),
        false => format!("; a mark is {}x{} cells", pooling.rows.block, pooling.cols.block),
    }
}
