//! Pixels as cells: a drawing of walls, or grey heights.

use gridways_core::wording::{Notice, Setting};
use gridways_core::{Cell, Result, message};

use super::{CellBits, Sample, refusal, zeroed};
use crate::declared::Declared;
use crate::errors::{counted, notice};
use crate::{Format, Map, Meaning, ReadOptions};

/// A note lists up to this many greys.
const GREYS_SHOWN: usize = 5;

/// Red, green and blue.
pub(super) type Colour = [u32; 3];

/// How an image's samples stand to its greys.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// The sample of white.
    pub white: u32,
    /// A sample is the stored grey times this.
    pub stretch: u32,
}

/// An image on its way to being a map.
pub(super) struct Picture<'a, T> {
    options: &'a ReadOptions,
    declared: Declared,
    depth: Depth,
    /// The colour of pixels without data.
    pub hole: Option<Colour>,
    dark: CellBits,
    missing: CellBits,
    /// The stored greys, if they are needed.
    levels: Vec<T>,
    /// For each brightness, whether a pixel with data has it.
    seen: Vec<bool>,
    first_coloured: Option<Cell>,
}

impl<'a, T: Sample> Picture<'a, T> {
    /// `buffers` is what the decoder holds, in bytes.
    pub fn new(
        size: (usize, usize),
        depth: Depth,
        declared: Declared,
        buffers: u128,
        options: &'a ReadOptions,
    ) -> Result<Self> {
        let keeps_levels = matches!(options.meaning, Meaning::LabelledWalls | Meaning::Numbers)
            || !options.wall_values.is_empty();
        options.require_room(
            size,
            1 + if keeps_levels { declared.bits::<T>() } else { 0 },
            buffers,
        )?;
        let hole = declared.no_data.and_then(|no_data| no_data.stored::<u16>());
        Ok(Self {
            options,
            declared,
            depth,
            hole: hole.map(|grey| [u32::from(grey) * depth.stretch; 3]),
            dark: CellBits::new(size)?,
            missing: CellBits::new(size)?,
            levels: zeroed(if keeps_levels { size.0 as u128 * size.1 as u128 } else { 0 })?,
            seen: vec![false; depth.white as usize + 1],
            first_coloured: None,
        })
    }

    /// Takes a pixel, none of whose samples is above white.
    #[inline]
    pub fn put(&mut self, cell: Cell, colour: Colour, is_transparent: bool) {
        let is_masked = self.declared.mask.as_ref().is_some_and(|mask| !mask.is_open(cell));
        if is_transparent || is_masked || Some(colour) == self.hole {
            return self.missing.set_if(cell, true);
        }
        let [red, green, blue] = colour;
        // The luma of ITU-R BT.601, which image editors use to make a picture grey.
        let brightness = (299 * red + 587 * green + 114 * blue + 500) / 1000;
        self.dark.set_if(cell, 2 * brightness < self.depth.white);
        self.seen[brightness as usize] = true;
        if self.first_coloured.is_none() && colour != [red; 3] {
            self.first_coloured = Some(cell);
        }
        if let Some(level) = self.levels.get_mut(cell.row * self.dark.size().1 + cell.col) {
            *level = T::from_bits((brightness / self.depth.stretch).into());
        }
    }

    /// `stored_as` describes the file's pixels.
    pub fn finish(self, format: Format, stored_as: String) -> Result<Map> {
        let options = self.options;
        let are_dark_walls = options.wall_values.is_empty() && options.meaning != Meaning::Numbers;
        let notes = if are_dark_walls { self.notes() } else { Vec::new() };
        let mut details = vec![("stored as", stored_as)];
        if let (Some(darkest), Some(lightest), None) =
            (self.greys().next(), self.greys().last(), self.first_coloured)
        {
            details.push(("greys", format!("{darkest} to {lightest}")));
        }
        let mut dark = self.dark.into_walls()?;
        details.push(("darker than half", format!("{} cells", dark.wall_count())));
        let no_data = self.declared.no_data.map(|no_data| no_data.declared);
        let declared = Declared { details, ..Declared::default() }
            .or(Declared { no_data: None, ..self.declared });
        let mut map = if self.levels.is_empty() {
            let missing = self.missing.into_walls()?;
            dark.add_missing_of(&missing)?;
            declared.describe(Map { no_data_cells: missing.wall_count(), ..Map::new(dark, format) })
        } else if let Some(cell) = self.first_coloured {
            let only_grey =
                " is coloured, and only a grey image holds heights, costs or other values";
            let cause = message!["the pixel at ", cell, only_grey];
            return Err(refusal(cause, "use the data that the picture was made from")
                .remedy(message!["choose red, green or blue (1 to 3) with ", Setting::Band]));
        } else if are_dark_walls {
            let as_numbers = ReadOptions { meaning: Meaning::Numbers, ..options.clone() };
            let mut map = declared.apply(self.levels, self.missing, format, &as_numbers)?;
            map.grid.add_walls_of(&dark)?;
            map
        } else {
            declared.apply(self.levels, self.missing, format, options)?
        };
        map.notes.extend(notes);
        Ok(Map { no_data, ..map })
    }

    /// The stored greys that occur, from the darkest.
    fn greys(&self) -> impl Iterator<Item = u32> {
        (0..=self.depth.white)
            .filter(|&at| self.seen[at as usize])
            .map(|at| at / self.depth.stretch)
    }

    /// What someone who reads the picture as walls may not expect.
    fn notes(&self) -> Vec<Notice> {
        let (rows, cols) = self.dark.size();
        let reading = "each pixel is a cell, and a wall if it is darker than half";
        let mut notes = vec![format!("{reading}: the map is {rows}x{cols}").into()];
        let greys: Vec<u32> = self.greys().collect();
        let is_dark = |grey: &u32| 2 * grey * self.depth.stretch < self.depth.white;
        let listed = match &greys[..] {
            [darkest, .., lightest] if greys.len() > GREYS_SHOWN => {
                format!("{darkest} to {lightest}")
            }
            _ => greys.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
        };
        let cause = match greys.last() {
            Some(lightest) if is_dark(lightest) => format!(
                "the picture is all dark (greys {listed} of {}), so every cell is a wall",
                self.depth.white / self.depth.stretch
            ),
            _ if greys.len() > 2 => format!(
                "the picture has {} ({listed}), and all in the lighter half are open",
                counted(greys.len(), "grey")
            ),
            _ => return notes,
        };
        notes.push(match self.first_coloured {
            None => {
                notice(cause, message!["name each grey that is a wall with ", Setting::WallValue])
            }
            Some(_) => notice(
                cause,
                message!["name the walls with ", Setting::Band, " and ", Setting::WallValue],
            ),
        });
        notes
    }
}
