//! TIFF's compression schemes, each as a stream, so that no chunk is ever held whole.

use std::io::{self, BufRead, Read};

use gridways_core::Result;
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};
use weezl::{BitOrder, LzwStatus};

use super::unsupported;
use crate::raster::DEFLATE_MAX_RATIO;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Codec {
    None,
    Lzw,
    Deflate,
    PackBits,
    Zstd,
}

impl Codec {
    pub fn from_tag(compression: u64) -> Result<Self> {
        let name = match compression {
            1 => return Ok(Self::None),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            50000 => return Ok(Self::Zstd),
            2..=4 => "CCITT fax",
            6 | 7 => "JPEG",
            33003 | 33005 | 34712 => "JPEG 2000",
            34887 => "LERC",
            34925 => "LZMA",
            50001 => "WebP",
            50002 | 52546 => "JPEG XL",
            other => return Err(unsupported(format!("compression number {other}"))),
        };
        Err(unsupported(format!("{name} compression")))
    }

    pub fn name(self) -> &'static str {
        ["none", "LZW", "Deflate", "PackBits", "ZSTD"][self as usize]
    }

    /// No input expands by more than this.
    pub fn max_ratio(self) -> u128 {
        match self {
            Self::None => 1,
            Self::PackBits => 64,
            Self::Deflate => DEFLATE_MAX_RATIO,
            Self::Lzw => 4096,
            Self::Zstd => 32768,
        }
    }

    /// With the other schemes, writers leave the data as it is whatever the Predictor tag says.
    pub fn uses_predictor(self) -> bool {
        matches!(self, Self::Lzw | Self::Deflate | Self::Zstd)
    }
}

/// Decompresses one chunk after another, keeping the tables that are costly to make.
pub(super) struct Decompressor {
    lzw: weezl::decode::Decoder,
    zstd: FrameDecoder,
}

impl Decompressor {
    pub fn new() -> Self {
        // Many writers end a chunk without an end code, so decoding must stop once a row is full.
        let lzw = weezl::decode::Configuration::with_tiff_size_switch(BitOrder::Msb, 8)
            .with_yield_on_full_buffer(true);
        Self { lzw: lzw.build(), zstd: FrameDecoder::new() }
    }

    pub fn open<'a>(
        &'a mut self,
        codec: Codec,
        source: impl BufRead + 'a,
    ) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match codec {
            Codec::None => Box::new(source),
            Codec::Deflate => Box::new(flate2::bufread::ZlibDecoder::new(source)),
            Codec::PackBits => Box::new(PackBits { source, left: 0, repeated: None }),
            Codec::Lzw => {
                self.lzw.reset();
                Box::new(Lzw { source, decoder: &mut self.lzw })
            }
            Codec::Zstd => Box::new(
                StreamingDecoder::new_with_decoder(source, &mut self.zstd)
                    .map_err(io::Error::other)?,
            ),
        })
    }
}

struct Lzw<'a, R> {
    source: R,
    decoder: &'a mut weezl::decode::Decoder,
}

impl<R: BufRead> Read for Lzw<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let step = self.decoder.decode_bytes(self.source.fill_buf()?, out);
            self.source.consume(step.consumed_in);
            let status = step.status.map_err(io::Error::other)?;
            let is_stuck = step.consumed_in == 0 && !matches!(status, LzwStatus::Ok);
            if step.consumed_out > 0 || is_stuck || self.decoder.has_ended() {
                return Ok(step.consumed_out);
            }
        }
    }
}

struct PackBits<R> {
    source: R,
    /// What remains of the current run.
    left: usize,
    /// The byte that the run repeats, unless it is literal.
    repeated: Option<u8>,
}

impl<R: Read> PackBits<R> {
    fn byte(&mut self) -> io::Result<u8> {
        let mut byte = [0];
        self.source.read_exact(&mut byte).map(|()| byte[0])
    }
}

impl<R: Read> Read for PackBits<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.left == 0 {
            (self.left, self.repeated) = match usize::from(self.byte()?) {
                128 => continue,
                header @ ..128 => (header + 1, None),
                header => (257 - header, Some(self.byte()?)),
            };
        }
        let count = self.left.min(out.len());
        match self.repeated {
            Some(byte) => out[..count].fill(byte),
            None => self.source.read_exact(&mut out[..count])?,
        }
        self.left -= count;
        Ok(count)
    }
}
