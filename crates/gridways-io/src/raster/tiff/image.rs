//! Where the pixels of one TIFF directory lie, and how to decode them.

use std::io::{self, Read};

use gridways_core::{Cell, ErrorKind, Limits, Result};

use super::codec::{Codec, Decompressor};
use super::directory::{Directory, Tag};
use super::predictor::Predictor;
use super::unsupported;
use crate::raster::sample::{Class, Encoding, Sample};
use crate::raster::{Input, damaged, sides, unreadable, zeroed};

const WIDTH: Tag = Tag(256, "ImageWidth");
const LENGTH: Tag = Tag(257, "ImageLength");
const BITS: Tag = Tag(258, "BitsPerSample");
const COMPRESSION: Tag = Tag(259, "Compression");
const PHOTOMETRIC: Tag = Tag(262, "PhotometricInterpretation");
const FILL_ORDER: Tag = Tag(266, "FillOrder");
const STRIP_OFFSETS: Tag = Tag(273, "StripOffsets");
const SAMPLES: Tag = Tag(277, "SamplesPerPixel");
const ROWS_PER_STRIP: Tag = Tag(278, "RowsPerStrip");
const STRIP_LENGTHS: Tag = Tag(279, "StripByteCounts");
const PLANAR: Tag = Tag(284, "PlanarConfiguration");
const PREDICTOR: Tag = Tag(317, "Predictor");
const TILE_WIDTH: Tag = Tag(322, "TileWidth");
const TILE_LENGTH: Tag = Tag(323, "TileLength");
const TILE_OFFSETS: Tag = Tag(324, "TileOffsets");
const TILE_LENGTHS: Tag = Tag(325, "TileByteCounts");
const SAMPLE_FORMAT: Tag = Tag(339, "SampleFormat");

const YCBCR: u64 = 6;
const LOW_BIT_FIRST: u64 = 2;
const SEPARATE_BANDS: u64 = 2;

/// An image whose chunks (strips or tiles) all lie in the file and are long enough to be real.
pub(super) struct Image {
    pub size: (usize, usize),
    pub bands: usize,
    pub encoding: Encoding,
    pub codec: Codec,
    predictor: Predictor,
    is_tiled: bool,
    chunk_size: (usize, usize),
    /// The bands in one chunk: all of them, or one.
    interleaved: usize,
    offsets: Vec<u64>,
    lengths: Vec<u64>,
}

impl Image {
    pub fn new(input: &mut Input, tags: &Directory) -> Result<Self> {
        let size = sides(tags.required(input, LENGTH)?, tags.required(input, WIDTH)?)?;
        let codec = Codec::from_tag(tags.whole(input, COMPRESSION)?.unwrap_or(1))?;
        if tags.whole(input, PHOTOMETRIC)? == Some(YCBCR) {
            return Err(unsupported("YCbCr colour"));
        }
        if tags.whole(input, FILL_ORDER)? == Some(LOW_BIT_FIRST) {
            return Err(unsupported("reversed bit order"));
        }
        let encoding = encoding_of(input, tags)?;
        let predictor = match tags.whole(input, PREDICTOR)?.filter(|_| codec.uses_predictor()) {
            None | Some(1) => Predictor::None,
            Some(2) if matches!(encoding.bits, 8 | 16 | 32 | 64) => Predictor::Horizontal,
            Some(3) if encoding.class == Class::Float => Predictor::Float,
            Some(other) => return Err(unsupported(format!("predictor {other} on {encoding}"))),
        };
        let bands = match tags.whole(input, SAMPLES)?.unwrap_or(1) {
            bands @ 1..=65535 => bands as usize,
            bands => return Err(damaged(format!("it claims {bands} bands"))),
        };
        let is_tiled = tags.has(TILE_WIDTH);
        let chunk_size = if is_tiled {
            sides(tags.required(input, TILE_LENGTH)?, tags.required(input, TILE_WIDTH)?)
                .map_err(|_| damaged("its tiles have an impossible size"))?
        } else {
            let rows = tags.whole(input, ROWS_PER_STRIP)?.filter(|&rows| rows > 0);
            (rows.unwrap_or(u64::MAX).min(size.0 as u64) as usize, size.1)
        };
        let (offsets, lengths) = match tags.has(TILE_OFFSETS) {
            true => (TILE_OFFSETS, TILE_LENGTHS),
            false => (STRIP_OFFSETS, STRIP_LENGTHS),
        };
        let image = Self {
            size,
            bands,
            encoding,
            codec,
            predictor,
            is_tiled,
            chunk_size,
            interleaved: if tags.whole(input, PLANAR)? == Some(SEPARATE_BANDS) { 1 } else { bands },
            offsets: tags.wholes(input, offsets)?,
            lengths: tags.wholes(input, lengths)?,
        };
        image.check_chunks(input)?;
        Ok(image)
    }

    fn check_chunks(&self, input: &Input) -> Result<()> {
        let (name, (rows, cols)) = (self.chunk_name(), self.size);
        let needed = self.chunks_per_band() as u128 * (self.bands / self.interleaved) as u128;
        if [&self.offsets, &self.lengths].iter().any(|list| list.len() as u128 != needed) {
            let listed = self.offsets.len().min(self.lengths.len());
            return Err(damaged(format!(
                "{rows}x{cols} cells need {needed} {name}s, not {listed}"
            )));
        }
        for (index, (&offset, &len)) in self.offsets.iter().zip(&self.lengths).enumerate() {
            let what = || format!("{name} {} of {needed}", index + 1);
            let decoded = self.rows_in(index) as u128 * self.row_bytes();
            if len > 0 && offset.saturating_add(len) > input.len {
                input.require(offset, len.into(), &what())?;
            }
            if len > 0 && u128::from(len) * self.codec.max_ratio() < decoded {
                return Err(damaged(format!("{} cannot hold {decoded} bytes in {len}", what())));
            }
        }
        Ok(())
    }

    fn chunk_name(&self) -> &'static str {
        if self.is_tiled { "tile" } else { "strip" }
    }

    pub fn layout(&self) -> String {
        format!("{}s of {}x{}", self.chunk_name(), self.chunk_size.0, self.chunk_size.1)
    }

    fn chunks_across(&self) -> usize {
        self.size.1.div_ceil(self.chunk_size.1)
    }

    fn chunks_per_band(&self) -> usize {
        self.chunks_across().saturating_mul(self.size.0.div_ceil(self.chunk_size.0))
    }

    fn corner_of(&self, chunk: usize) -> Cell {
        let (at, across) = (chunk % self.chunks_per_band(), self.chunks_across());
        Cell::new(at / across * self.chunk_size.0, at % across * self.chunk_size.1)
    }

    /// Not counting the padding below the image.
    fn rows_in(&self, chunk: usize) -> usize {
        self.chunk_size.0.min(self.size.0 - self.corner_of(chunk).row)
    }

    fn row_bytes(&self) -> u128 {
        (self.chunk_size.1 as u128 * self.interleaved as u128 * self.encoding.bits as u128)
            .div_ceil(8)
    }

    /// What [`scan`](Self::scan) allocates, at most.
    pub fn buffer_bytes(&self) -> u128 {
        2 * self.row_bytes() + 8 * self.chunk_size.1.min(self.size.1) as u128
    }

    /// Hands `take` every cell of `band` once, in runs along a row, each with its first cell.
    /// A chunk that the file leaves out is filled with `absent`.
    pub fn scan<T: Sample>(
        &self,
        input: &mut Input,
        band: usize,
        absent: T,
        limits: &Limits,
        take: &mut dyn FnMut(Cell, &[T]),
    ) -> Result<()> {
        let (mut bytes, mut scratch) = (zeroed::<u8>(self.row_bytes())?, Vec::new());
        let mut run = zeroed::<T>(self.chunk_size.1.min(self.size.1) as u128)?;
        let mut decompressor = Decompressor::new();
        let pixel = (self.interleaved, self.encoding.bits as usize / 8);
        let first_chunk = band / self.interleaved * self.chunks_per_band();
        let (mut done, area) = (0, self.size.0 as u64 * self.size.1 as u64);
        for chunk in first_chunk..first_chunk + self.chunks_per_band() {
            let corner = self.corner_of(chunk);
            let starts =
                (0..self.rows_in(chunk)).map(|row| Cell::new(corner.row + row, corner.col));
            let run = &mut run[..self.chunk_size.1.min(self.size.1 - corner.col)];
            if self.lengths[chunk] == 0 {
                run.fill(absent);
                starts.for_each(|start| take(start, run));
                continue;
            }
            let fault = |error| match unreadable(error) {
                error if error.kind() == ErrorKind::Io => error,
                error => error.within(format!("{} {}", self.chunk_name(), chunk + 1)),
            };
            input.seek(self.offsets[chunk])?;
            let source = (&mut input.reader).take(self.lengths[chunk]);
            let mut stream = decompressor.open(self.codec, source).map_err(fault)?;
            for start in starts {
                if start.row.is_multiple_of(16) {
                    limits.report(done, area)?;
                }
                stream.read_exact(&mut bytes).map_err(fault)?;
                self.predictor.undo(&mut bytes, &mut scratch, pixel, self.encoding.order);
                self.encoding.decode(&bytes, band % self.interleaved, self.interleaved, run);
                take(start, run);
                done += run.len() as u64;
            }
            if self.codec == Codec::Deflate {
                // The checksum comes after any padding, and is tested only once it is reached.
                let rest = (self.chunk_size.0 as u64).saturating_mul(bytes.len() as u64);
                io::copy(&mut stream.take(rest), &mut io::sink()).map_err(fault)?;
            }
        }
        Ok(())
    }
}

fn encoding_of(input: &mut Input, tags: &Directory) -> Result<Encoding> {
    // 4 is "undefined", which TIFF says to read as unsigned.
    let class = match tags.whole(input, SAMPLE_FORMAT)?.unwrap_or(1) {
        1 | 4 => Class::Unsigned,
        2 => Class::Signed,
        3 => Class::Float,
        5 | 6 => return Err(super::unsupported_type("complex")),
        other => return Err(damaged(format!("there is no sample format {other}"))),
    };
    let bits = tags.whole(input, BITS)?.unwrap_or(1).try_into().unwrap_or(u32::MAX);
    let encoding = Encoding { class, bits, order: tags.order };
    if encoding.is_supported() { Ok(encoding) } else { Err(super::unsupported_type(encoding)) }
}
