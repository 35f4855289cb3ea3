//! PNG images, as drawings of walls or as grey heights.

use gridways_core::wording::Setting;
use gridways_core::{Cell, Error, Result, message};
use png::{BitDepth, ColorType, DecodingError, Transformations};

use super::cell_bits::CellBits;
use super::sample::{ByteOrder, Sample};
use super::{DEFLATE_MAX_RATIO, Input, choose_band, damaged, refusal, sides};
use super::{unreadable, zeroed};
use crate::{Format, Map, Meaning, ReadOptions, map_from_values};

/// Each pass over the image as (first row, first column, row step, column step).
const PLAIN: &[[usize; 4]] = &[[0, 0, 1, 1]];
#[rustfmt::skip]
const INTERLACED: &[[usize; 4]] = &[
    [0, 0, 8, 8], [0, 4, 8, 8], [4, 0, 8, 4], [0, 2, 4, 4], [2, 0, 4, 2], [0, 1, 2, 2], [1, 0, 2, 1],
];

struct Pixel {
    /// From 0 for black to the largest number of the image's sample type.
    brightness: u32,
    is_grey: bool,
    is_transparent: bool,
}

pub(super) fn read(mut input: Input, options: &ReadOptions) -> Result<Map> {
    input.seek(0)?;
    let bytes = options.limits.memory_limit().max(1 << 20).try_into().unwrap_or(usize::MAX);
    let mut decoder = png::Decoder::new_with_limits(&mut input.reader, png::Limits { bytes });
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let info = decoder.read_header_info().map_err(undecodable)?;
    let (rows, cols) = sides(info.height.into(), info.width.into())?;
    let pixel_bytes = rows as u128 * cols as u128 * info.bits_per_pixel() as u128 / 8;
    if pixel_bytes > u128::from(input.len) * DEFLATE_MAX_RATIO {
        return Err(damaged(format!("{} bytes cannot hold {rows}x{cols} pixels", input.len)));
    }
    let is_deep = info.bit_depth == BitDepth::Sixteen;
    let level_bits = if keeps_levels(options) { 8 << u32::from(is_deep) } else { 0 };
    // The decoder holds a few rows, of up to 8 bytes a pixel.
    options.require_room((rows, cols), level_bits + 1, cols as u128 * 32)?;
    let image = decoder.read_info().map_err(undecodable)?;
    if is_deep { read_image::<u16>(image, options) } else { read_image::<u8>(image, options) }
}

fn keeps_levels(options: &ReadOptions) -> bool {
    options.meaning != Meaning::Walls || !options.wall_values.is_empty()
}

fn read_image<T: Sample>(
    mut image: png::Reader<impl std::io::BufRead + std::io::Seek>,
    options: &ReadOptions,
) -> Result<Map> {
    let info = image.info();
    let (rows, cols) = (info.height as usize, info.width as usize);
    let (colour_type, depth) = (info.color_type, info.bit_depth as u32);
    let passes = if info.interlaced { INTERLACED } else { PLAIN };
    let white = (1u32 << (8 * size_of::<T>())) - 1;
    // The decoder stretches greys of 1, 2 and 4 bits to 8, and the stored ones are wanted.
    let stretch = if colour_type == ColorType::Grayscale { white / ((1 << depth) - 1) } else { 1 };
    let channels = image.output_color_type().0.samples();
    let colours = if channels < 3 { 1 } else { 3 };
    let band = options.band.map(|_| choose_band(options, colours)).transpose()?;

    let (mut dark, mut transparent) = (CellBits::new((rows, cols))?, CellBits::new((rows, cols))?);
    let keeps_levels = keeps_levels(options);
    let mut levels = zeroed::<T>(if keeps_levels { rows as u128 * cols as u128 } else { 0 })?;
    let (mut coloured, mut has_midtones) = (None, false);
    for &[first_row, first_col, row_step, col_step] in passes.iter().filter(|pass| pass[1] < cols) {
        for row in (first_row..rows).step_by(row_step) {
            options.limits.report(row as u64, rows as u64)?;
            let line = image.next_row().map_err(undecodable)?;
            let pixels =
                line.map_or(&[][..], |line| line.data()).chunks_exact(channels * size_of::<T>());
            if pixels.len() != (cols - first_col).div_ceil(col_step) {
                return Err(damaged("the first frame does not fill the image"));
            }
            for (at, bytes) in pixels.enumerate() {
                let cell = Cell::new(row, first_col + at * col_step);
                let pixel = Pixel::new::<T>(bytes, band, white);
                dark.set_if(cell, pixel.brightness <= white / 2);
                transparent.set_if(cell, pixel.is_transparent);
                if keeps_levels && !pixel.is_transparent {
                    levels[row * cols + cell.col] =
                        T::from_bits((pixel.brightness / stretch).into());
                    coloured = coloured.or((!pixel.is_grey).then_some(cell));
                    has_midtones |= pixel.brightness != 0 && pixel.brightness != white;
                }
            }
        }
    }
    image.finish().map_err(undecodable)?;

    let (mut dark, transparent) = (dark.into_walls()?, transparent.into_walls()?);
    let details = vec![
        ("stored as", format!("{depth}-bit {}", name_of(colour_type))),
        ("darker than half", format!("{} cells", dark.wall_count())),
    ];
    let is_drawing = options.wall_values.is_empty()
        && match options.meaning {
            Meaning::Walls => true,
            Meaning::Any => coloured.is_some() || !has_midtones,
            Meaning::LabelledWalls | Meaning::Numbers => false,
        };
    let grid = if is_drawing {
        dark.add_walls_of(&transparent)?;
        dark
    } else if let Some(cell) = coloured {
        let only_grey = " is coloured, and only a grey image holds heights, costs or other values";
        let cause = message!["the pixel at ", cell, only_grey];
        return Err(refusal(cause, "use the data that the picture was made from")
            .remedy(message!["choose red, green or blue (1 to 3) with ", Setting::Band]));
    } else {
        let mut as_numbers = options.clone();
        if options.meaning == Meaning::LabelledWalls && options.wall_values.is_empty() {
            as_numbers.meaning = Meaning::Numbers;
        }
        let mut grid = map_from_values(rows, cols, levels, Some(&transparent), &as_numbers)?;
        if as_numbers.meaning != options.meaning {
            grid.add_walls_of(&dark)?;
        }
        grid
    };
    Ok(Map { no_data_cells: transparent.wall_count(), details, ..Map::new(grid, Format::Png) })
}

impl Pixel {
    /// `bytes` holds grey or red, green and blue, and then perhaps alpha.
    #[inline]
    fn new<T>(bytes: &[u8], band: Option<usize>, white: u32) -> Self {
        let width = size_of::<T>();
        let channel = |at: usize| ByteOrder::Big.unsigned(&bytes[at * width..][..width]) as u32;
        let channels = bytes.len() / width;
        let is_transparent = channels.is_multiple_of(2) && channel(channels - 1) <= white / 2;
        if channels < 3 || band.is_some() {
            return Self { brightness: channel(band.unwrap_or(0)), is_grey: true, is_transparent };
        }
        let [red, green, blue] = [0, 1, 2].map(channel);
        // The luma of ITU-R BT.601, which image editors use to make a picture grey.
        let brightness = (299 * red + 587 * green + 114 * blue + 500) / 1000;
        Self { brightness, is_grey: red == green && green == blue, is_transparent }
    }
}

fn name_of(colour_type: ColorType) -> &'static str {
    match colour_type {
        ColorType::Grayscale => "grey",
        ColorType::GrayscaleAlpha => "grey with alpha",
        ColorType::Indexed => "palette",
        ColorType::Rgb => "colour",
        ColorType::Rgba => "colour with alpha",
    }
}

fn undecodable(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) => unreadable(error),
        other => damaged(other.to_string().trim_end_matches('.')),
    }
}
