//! From the encodings that text is saved in to UTF-8.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use gridways_core::Result;

use crate::errors::{invalid, refusal};
use crate::{Format, raster};

/// Files that people mistake for maps, by their first bytes, and what to do with each.
const FOREIGN: [(&[u8], &str, &str); 10] = [
    (b"PK\x03\x04", "a zip archive, such as .xlsx or .npz", "unpack it, or save it as CSV or .npy"),
    (b"\xd0\xcf\x11\xe0", "an Office document", "save it as CSV"),
    (b"\xff\xd8\xff", "a JPEG image", "save it as PNG"),
    (b"GIF8", "a GIF image", "save it as PNG"),
    (b"\x89HDF", "an HDF5 or NetCDF file", "convert it to GeoTIFF with gdal_translate"),
    (b"CDF\x01", "a NetCDF file", "convert it to GeoTIFF with gdal_translate"),
    (b"BZh9", "compressed with bzip2", "unpack it first"),
    (b"\xfd7zXZ", "compressed with xz", "unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd", "unpack it first"),
    (b"version https://git-lfs", "a Git LFS pointer", "fetch the real file with git lfs pull"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Utf8,
    /// UTF-16 or UTF-32.
    Wide {
        unit_bytes: usize,
        big_endian: bool,
    },
}

impl Encoding {
    /// The encoding of the file that opens with `head`, or an error if it is not text.
    pub fn of(head: &[u8]) -> Result<Self> {
        if let Some((_, what, remedy)) = FOREIGN.iter().find(|(start, ..)| head.starts_with(start))
        {
            return Err(refusal(format!("the file is {what}"), *remedy));
        }
        let wide = |unit_bytes, big_endian| Ok(Self::Wide { unit_bytes, big_endian });
        match (head, raster::sniff(head)) {
            // A plain PGM is text too.
            (_, Some(format)) if format != Format::Pgm => {
                Err(invalid(format!("this is a {format} file, not text")))
            }
            ([0xff, 0xfe, 0, 0, ..], _) => wide(4, false),
            ([0, 0, 0xfe, 0xff, ..], _) => wide(4, true),
            ([0xff, 0xfe, ..] | [9..127, 0, 9..127, 0, ..], _) => wide(2, false),
            ([0xfe, 0xff, ..] | [0, 9..127, 0, 9..127, ..], _) => wide(2, true),
            _ if head.contains(&0) => Err(refusal(
                "the file is neither text nor a GeoTIFF, .npy, PNG or PGM file",
                "export it as one of those",
            )),
            _ => Ok(Self::Utf8),
        }
    }

    pub fn to_utf8<'a>(self, stream: Box<dyn Read + 'a>) -> Box<dyn Read + 'a> {
        match self {
            Self::Utf8 => stream,
            Self::Wide { unit_bytes, big_endian } => Box::new(Narrowed {
                wide: BufReader::new(stream),
                unit_bytes,
                big_endian,
                ready: Cursor::default(),
            }),
        }
    }
}

/// Bytes that are not UTF-8 are taken as Latin-1, which is right for a no-break space and harmless
/// in a title.
pub(super) fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), Cow::Borrowed)
}

struct Narrowed<R> {
    wide: BufReader<R>,
    unit_bytes: usize,
    big_endian: bool,
    ready: Cursor<String>,
}

impl<R: Read> Narrowed<R> {
    fn unit(&mut self) -> io::Result<u32> {
        let mut bytes = [0; 4];
        let unit = &mut bytes[..self.unit_bytes];
        self.wide.read_exact(unit)?;
        if self.big_endian {
            unit.reverse();
        }
        Ok(u32::from_le_bytes(bytes))
    }

    fn character(&mut self) -> io::Result<char> {
        let code = match self.unit()? {
            high @ 0xd800..0xdc00 => match self.unit()? {
                low @ 0xdc00..0xe000 => 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00),
                _ => high,
            },
            code => code,
        };
        char::from_u32(code).ok_or_else(|| io::Error::other("it is not valid UTF-16 or UTF-32"))
    }
}

impl<R: Read> Read for Narrowed<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.ready.fill_buf()?.is_empty() {
            let mut text = String::new();
            while text.len() < out.len() && !self.wide.fill_buf()?.is_empty() {
                text.push(self.character()?);
            }
            self.ready = Cursor::new(text);
        }
        self.ready.read(out)
    }
}
