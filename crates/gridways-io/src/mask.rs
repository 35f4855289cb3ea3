//! The readers' advice, mended for a mask, which most of the options that they name never reach.

use gridways_core::message;
use gridways_core::wording::{Message, Notice, Setting};

/// How a mask is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mask {
    /// Over a map, which takes every reading option but the wall characters.
    OverMap,
    /// Over an open board, so the reading options are the mask's.
    OverBoard,
}

impl Mask {
    /// A reader's error or note, with a remedy that works for this mask.
    pub fn advised(self, mut notice: Notice) -> Notice {
        let useless = |remedy: &Message| remedy.settings().find(|&setting| !self.takes(setting));
        let dropped = notice.remedies.iter().find_map(useless);
        notice.remedies.retain(|remedy| useless(remedy).is_none());
        notice.remedies.extend(dropped.filter(|_| self == Self::OverMap).map(without));
        notice
    }

    fn takes(self, setting: Setting) -> bool {
        match self {
            Self::OverMap => matches!(setting, Setting::WallChar | Setting::MaxMemory),
            Self::OverBoard => {
                !matches!(setting, Setting::Downhill | Setting::Uphill | Setting::Cheapest)
            }
        }
    }
}

/// What to do for a mask in place of `setting`.
fn without(setting: Setting) -> Message {
    let remedy = match setting {
        Setting::Band => "save the band alone, as with: gdal_translate -b 1 MASK.tif WALLS.tif",
        Setting::Downhill | Setting::WallValue => {
            "save the mask with only 0 and 1; for a raster whose walls are 255: gdal_calc -A \
             MASK.tif --calc A==255 --type Byte --outfile WALLS.tif"
        }
        _ => "save the mask with no heading, labels or size line, as rows of . and #",
    };
    message!["as the reading options apply only to the map, ", remedy]
}
