//! PNG images, as drawings of walls or as grey heights.

use gridways_core::{Cell, Error, Result};
use png::{BitDepth, ColorType, DecodingError, Transformations};

use super::picture::{Colour, Depth, Picture};
use super::sample::{ByteOrder, Sample};
use super::{DEFLATE_MAX_RATIO, Input, choose_band, damaged, sides, unreadable};
use crate::declared::Declared;
use crate::{Format, Map, ReadOptions};

/// Each pass over the image as (first row, first column, row step, column step).
const PLAIN: &[[usize; 4]] = &[[0, 0, 1, 1]];
#[rustfmt::skip]
const INTERLACED: &[[usize; 4]] = &[
    [0, 0, 8, 8], [0, 4, 8, 8], [4, 0, 8, 4], [0, 2, 4, 4], [2, 0, 4, 2], [0, 1, 2, 2], [1, 0, 2, 1],
];

/// The decoder holds a few rows, of up to 8 bytes a pixel.
const BUFFER_BYTES_PER_COLUMN: u128 = 32;

pub(super) fn read(mut input: Input, options: &ReadOptions) -> Result<Map> {
    input.seek(0)?;
    let source = input.source;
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
    let buffers = cols as u128 * BUFFER_BYTES_PER_COLUMN;
    options.require_room((rows, cols), 1, buffers)?;
    let image = decoder.read_info().map_err(undecodable)?;
    let colours = if image.output_color_type().0.samples() < 3 { 1 } else { 3 };
    let band = options.band.map(|_| choose_band(options, colours)).transpose()?;
    let is_indexed = image.info().color_type == ColorType::Indexed;
    let declared =
        Declared::beside(source, (rows, cols), band.filter(|_| !is_indexed).unwrap_or(0), options)?;
    if is_deep {
        read_image::<u16>(image, band, declared, options)
    } else {
        read_image::<u8>(image, band, declared, options)
    }
}

fn read_image<T: Sample>(
    mut image: png::Reader<impl std::io::BufRead + std::io::Seek>,
    band: Option<usize>,
    declared: Declared,
    options: &ReadOptions,
) -> Result<Map> {
    let info = image.info();
    let (rows, cols) = (info.height as usize, info.width as usize);
    let (colour_type, bits) = (info.color_type, info.bit_depth as u32);
    let passes = if info.interlaced { INTERLACED } else { PLAIN };
    let white = (1u32 << (8 * size_of::<T>())) - 1;
    // The decoder stretches greys of 1, 2 and 4 bits to 8, and the stored ones are wanted.
    let stretch = if colour_type == ColorType::Grayscale { white / ((1 << bits) - 1) } else { 1 };
    let channels = image.output_color_type().0.samples();
    let buffers = cols as u128 * BUFFER_BYTES_PER_COLUMN;
    let mut picture =
        Picture::<T>::new((rows, cols), Depth { white, stretch }, declared, buffers, options)?;
    if let Some(palette) = info.palette.as_ref().filter(|_| colour_type == ColorType::Indexed) {
        // There, the no-data value is the number of an entry.
        let entry =
            picture.hole.and_then(|[number, ..]| palette.chunks_exact(3).nth(number as usize));
        picture.hole = entry.map(|entry| pixel::<u8>(entry, band, white).0);
    }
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
                let (colour, is_transparent) = pixel::<T>(bytes, band, white);
                picture.put(Cell::new(row, first_col + at * col_step), colour, is_transparent);
            }
        }
    }
    image.finish().map_err(undecodable)?;
    picture.finish(Format::Png, format!("{bits}-bit {}", name_of(colour_type)))
}

/// A pixel's colour, or its `band` as a grey, and whether it is more than half transparent.
/// `bytes` holds grey or red, green and blue, and then perhaps alpha.
#[inline]
fn pixel<T>(bytes: &[u8], band: Option<usize>, white: u32) -> (Colour, bool) {
    let width = size_of::<T>();
    let channel = |at: usize| ByteOrder::Big.unsigned(&bytes[at * width..][..width]) as u32;
    let channels = bytes.len() / width;
    let is_transparent = channels.is_multiple_of(2) && channel(channels - 1) <= white / 2;
    let is_grey = channels < 3 || band.is_some();
    (if is_grey { [channel(band.unwrap_or(0)); 3] } else { [0, 1, 2].map(channel) }, is_transparent)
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
