//! What the readers say, reworded for a mask, which most of the options that they advise never reach.

use std::cell::OnceCell;

use gridways::Cell;
use gridways::internal::{Dialect, Message};

/// Stands for a setting that is of no use. No file's name holds it, and a file's text is escaped.
const USELESS: &str = "\0";

/// How a mask is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mask {
    /// Over a map, which takes every reading option but the wall characters.
    OverMap,
    /// Over an open board, so the reading options are the mask's.
    OverBoard,
}

impl Mask {
    /// A reader's error or note in the terms of `dialect`, with a remedy that works for this mask.
    pub fn worded(self, message: &Message, dialect: &dyn Dialect) -> String {
        let sieve = Sieve { mask: self, dialect, first_useless: OnceCell::new() };
        let text = message.worded(&sieve);
        let (Some(setting), Some((before, _))) =
            (sieve.first_useless.get(), text.split_once(USELESS))
        else {
            return text;
        };
        let advice_begins = before.rfind("; ").max(before.rfind(", or "));
        let cause = &before[..advice_begins.unwrap_or(before.len())];
        format!("{cause}; {}", self.remedy(setting, dialect))
    }

    fn takes(self, setting: &str) -> bool {
        match self {
            Self::OverMap => setting == "wall-char",
            Self::OverBoard => !matches!(setting, "downhill" | "uphill" | "cheapest"),
        }
    }

    fn remedy(self, setting: &str, dialect: &dyn Dialect) -> String {
        if self == Self::OverBoard {
            return format!("name the walls with {}", dialect.setting("wall-value"));
        }
        let remedy = match setting {
            "band" => "save the band alone, as with: gdal_translate -b 1 MASK.tif WALLS.tif",
            "downhill" => {
                "save the mask with only 0 and 1; for a raster whose walls are 255: gdal_calc -A \
                 MASK.tif --calc A==255 --type Byte --outfile WALLS.tif"
            }
            _ => {
                "for another reading, save the mask with no heading, labels or size line, as rows \
                 of . and #"
            }
        };
        format!("the reading options apply only to the map, so {remedy}")
    }
}

struct Sieve<'a> {
    mask: Mask,
    dialect: &'a dyn Dialect,
    first_useless: OnceCell<String>,
}

impl Dialect for Sieve<'_> {
    fn first_index(&self) -> usize {
        self.dialect.first_index()
    }

    fn cell(&self, cell: Cell) -> String {
        self.dialect.cell(cell)
    }

    fn setting(&self, name: &str) -> String {
        if self.mask.takes(name) {
            return self.dialect.setting(name);
        }
        self.first_useless.get_or_init(|| name.to_owned());
        USELESS.to_owned()
    }
}
