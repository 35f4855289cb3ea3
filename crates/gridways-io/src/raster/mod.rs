//! The binary formats: GeoTIFF, `.npy`, PNG and PGM.
//!
//! Each reader checks what the header promises against the file's length and the memory limit
//! before it allocates, and then decodes a row at a time straight into the grid's own storage.

mod cell_bits;
mod npy;
mod pgm;
mod picture;
mod png;
mod sample;
mod scaling;
mod tiff;

use std::io::{BufReader, Read, Seek, SeekFrom};

use gridways_core::wording::Setting;
use gridways_core::{Error, ErrorKind, Grid, Result, huge_pages, message};

pub(crate) use self::cell_bits::CellBits;
pub(crate) use self::sample::Sample;
pub(crate) use self::scaling::Scaling;
use crate::errors::{damaged, refusal, unreadable};
use crate::source::{Opened, READ_BYTES, Seekable};
use crate::{Format, Map, ReadOptions, Source};

/// Deflate cannot expand its input by more than this.
const DEFLATE_MAX_RATIO: u128 = 1032;

/// The binary format whose signature opens `first_bytes`.
pub(crate) fn sniff(first_bytes: &[u8]) -> Option<Format> {
    match first_bytes {
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Format::GeoTiff),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Format::Npy),
        [0x89, b'P', b'N', b'G', ..] => Some(Format::Png),
        _ => pgm::opens(first_bytes).then_some(Format::Pgm),
    }
}

/// An open file and its length.
struct Input<'a> {
    reader: BufReader<Box<dyn Seekable + 'a>>,
    len: u64,
    source: Source<'a>,
}

impl<'a> Input<'a> {
    fn new(opened: Opened<'a>, source: Source<'a>, options: &ReadOptions) -> Result<Self> {
        let mut reader = opened.into_seekable(&options.limits)?;
        let len = reader.seek(SeekFrom::End(0)).map_err(unreadable)?;
        Ok(Self { reader: BufReader::with_capacity(READ_BYTES, reader), len, source })
    }

    /// Fails unless the file holds `count` bytes from `offset`.
    fn require(&self, offset: u64, count: u128, what: &str) -> Result<()> {
        let end = count.saturating_add(offset.into());
        if end <= self.len.into() {
            return Ok(());
        }
        let len = self.len;
        Err(damaged(format!("{what} should end at byte {end}, but the file has only {len} bytes")))
    }

    fn seek(&mut self, offset: u64) -> Result<()> {
        // A relative seek keeps the buffer, which matters where strips are short.
        let here = self.reader.stream_position().map_err(unreadable)?;
        self.reader.seek_relative(offset.wrapping_sub(here) as i64).map_err(unreadable)
    }

    fn bytes_at(&mut self, offset: u64, count: u128, what: &str) -> Result<Vec<u8>> {
        self.require(offset, count, what)?;
        let mut bytes = zeroed(count)?;
        self.seek(offset)?;
        self.reader.read_exact(&mut bytes).map_err(unreadable)?;
        Ok(bytes)
    }
}

/// Reads a whole file of one of the formats that [`sniff`] knows.
pub(crate) fn read<'a>(
    opened: Opened<'a>,
    source: Source<'a>,
    format: Format,
    options: &ReadOptions,
) -> Result<Map> {
    if sniff(opened.head()) != Some(format) {
        let remedy =
            message!["leave out ", Setting::Format, " to tell the format from the content"];
        return Err(refusal(format!("the file does not begin as a {format} file does"), remedy));
    }
    let input = Input::new(opened, source, options)?;
    match format {
        Format::Npy => npy::read(input, options),
        Format::Png => png::read(input, options),
        Format::Pgm => pgm::read(input, options),
        _ => tiff::read(input, options),
    }
}

/// Reads a mask file of GDAL's, as a grid whose walls are the cells of `band` without data.
pub(crate) fn read_mask(
    source: Source,
    size: (usize, usize),
    band: usize,
    options: &ReadOptions,
) -> Result<Grid> {
    source.read(|opened| match sniff(opened.head()) {
        Some(Format::GeoTiff) => {
            tiff::read_mask(Input::new(opened, source, options)?, size, band, options)
        }
        _ => Err(damaged("a mask should be a TIFF")),
    })
}

/// The sides of a map, once they are known to be legal.
fn sides(rows: u64, cols: u64) -> Result<(usize, usize)> {
    let side = |side| usize::try_from(side).unwrap_or(usize::MAX);
    Grid::open(side(rows), side(cols)).map(|grid| (grid.rows(), grid.cols()))
}

/// Zeros that take no memory until they are written, so a file that fails early costs little.
fn zeroed<T: bytemuck::Zeroable>(count: u128) -> Result<Vec<T>> {
    let zeros = usize::try_from(count).ok().and_then(|n| bytemuck::try_zeroed_vec(n).ok());
    zeros.map(huge_pages::advised).ok_or_else(|| {
        let bytes = count.saturating_mul(size_of::<T>() as u128);
        Error::new(ErrorKind::TooLarge, format!("the system refused {bytes} bytes of memory"))
    })
}

/// The position from 0 of the band to read, among `bands`.
fn choose_band(options: &ReadOptions, bands: usize) -> Result<usize> {
    let cause = match options.band {
        None if bands == 1 => return Ok(0),
        Some(band) if (1..=bands).contains(&band) => return Ok(band - 1),
        None => format!("the file has {bands} bands"),
        Some(band) => format!("there is no band {band}: the file has {bands}"),
    };
    Err(refusal(cause, message!["choose one, from 1 to ", bands, ", with ", Setting::Band]))
}
