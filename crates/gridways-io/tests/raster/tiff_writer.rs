//! Writes TIFF files in every layout that the reader knows.

use std::collections::BTreeMap;
use std::io::Write;

use gridways_io::GeoTag;

pub const UNSIGNED: u16 = 1;
pub const SIGNED: u16 = 2;
pub const FLOAT: u16 = 3;
/// None, LZW, Deflate, PackBits and ZSTD.
pub const CODECS: [u16; 5] = [1, 5, 8, 32773, 50000];

#[derive(Clone, Debug)]
pub struct Tiff {
    pub cols: usize,
    /// The bits of each sample, band by band and row by row.
    pub bands: Vec<Vec<u64>>,
    pub sample_format: u16,
    pub bits: usize,
    pub compression: u16,
    pub predictor: u16,
    pub strip_rows: usize,
    pub tile: Option<(usize, usize)>,
    pub planar: bool,
    pub big_endian: bool,
    pub big_tiff: bool,
    pub absent_chunks: Vec<usize>,
    /// Written last, so they replace the tags that the fields above give.
    pub tags: Vec<(u16, GeoTag)>,
    pub next: Option<Box<Tiff>>,
}

impl Tiff {
    pub fn new(cols: usize, sample_format: u16, bits: usize, samples: &[u64]) -> Self {
        Self {
            cols,
            bands: vec![samples.to_vec()],
            sample_format,
            bits,
            compression: 1,
            predictor: 1,
            strip_rows: 1,
            tile: None,
            planar: false,
            big_endian: false,
            big_tiff: false,
            absent_chunks: Vec::new(),
            tags: Vec::new(),
            next: None,
        }
    }

    pub fn with(mut self, tag: u16, value: GeoTag) -> Self {
        self.tags.push((tag, value));
        self
    }

    pub fn with_short(self, tag: u16, value: u16) -> Self {
        self.with(tag, GeoTag::Shorts(vec![value]))
    }

    pub fn with_text(self, tag: u16, text: &str) -> Self {
        self.with(tag, GeoTag::Text(text.into()))
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = if self.big_endian { b"MM" } else { b"II" }.to_vec();
        file.extend(self.pack(if self.big_tiff { &[43, 8, 0] } else { &[42] }, 2));
        self.append(&mut file);
        file
    }

    fn pack(&self, values: &[u64], width: usize) -> Vec<u8> {
        let one = |value: &u64| match self.big_endian {
            true => value.to_be_bytes()[8 - width..].to_vec(),
            false => value.to_le_bytes()[..width].to_vec(),
        };
        values.iter().flat_map(one).collect()
    }

    /// Appends the link to this directory, its data, and then the directory and those after it.
    fn append(&self, file: &mut Vec<u8>) {
        let word = if self.big_tiff { 8 } else { 4 };
        let link = file.len();
        file.extend(vec![0; word]);
        let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
        for (index, chunk) in self.chunks().into_iter().enumerate() {
            let chunk = if self.absent_chunks.contains(&index) { Vec::new() } else { chunk };
            offsets.push(file.len() as u64);
            lengths.push(chunk.len() as u64);
            file.extend(chunk);
        }

        let shorts = |values: &[u64]| (3, values.len(), self.pack(values, 2));
        let longs = |values: &[u64]| {
            (if word == 8 { 16 } else { 4 }, values.len(), self.pack(values, word))
        };
        let mut tags = BTreeMap::from([
            (256, longs(&[self.cols as u64])),
            (257, longs(&[self.rows() as u64])),
            (258, shorts(&vec![self.bits as u64; self.bands.len()])),
            (259, shorts(&[self.compression.into()])),
            (277, shorts(&[self.bands.len() as u64])),
            (284, shorts(&[1 + u64::from(self.planar)])),
            (317, shorts(&[self.predictor.into()])),
            (339, shorts(&vec![self.sample_format.into(); self.bands.len()])),
        ]);
        if let Some((rows, cols)) = self.tile {
            tags.extend([(322, shorts(&[cols as u64])), (323, shorts(&[rows as u64]))]);
            tags.extend([(324, longs(&offsets)), (325, longs(&lengths))]);
        } else {
            tags.insert(278, shorts(&[self.strip_rows as u64]));
            tags.extend([(273, longs(&offsets)), (279, longs(&lengths))]);
        }
        for (tag, value) in &self.tags {
            let field = match value {
                GeoTag::Shorts(all) => shorts(&all.iter().map(|&v| v.into()).collect::<Vec<_>>()),
                GeoTag::Doubles(all) => {
                    let bits: Vec<_> = all.iter().map(|value| value.to_bits()).collect();
                    (12, all.len(), self.pack(&bits, 8))
                }
                GeoTag::Text(text) => (2, text.len() + 1, format!("{text}\0").into_bytes()),
            };
            tags.insert(*tag, field);
        }

        let mut directory = self.pack(&[tags.len() as u64], if self.big_tiff { 8 } else { 2 });
        for (tag, (field_type, count, mut value)) in tags {
            if value.len() > word {
                let offset = self.pack(&[file.len() as u64], word);
                file.extend(std::mem::replace(&mut value, offset));
            }
            value.resize(word, 0);
            directory.extend(self.pack(&[tag.into(), field_type], 2));
            directory.extend(self.pack(&[count as u64], word));
            directory.extend(value);
        }
        let start = self.pack(&[file.len() as u64], word);
        file[link..link + word].copy_from_slice(&start);
        file.extend(directory);
        match &self.next {
            Some(next) => next.append(file),
            None => file.extend(vec![0; word]),
        }
    }

    fn rows(&self) -> usize {
        self.bands[0].len() / self.cols
    }

    fn chunks(&self) -> Vec<Vec<u8>> {
        let (height, width) = self.tile.unwrap_or((self.strip_rows, self.cols));
        let mut chunks = Vec::new();
        for bands in self.bands.chunks(if self.planar { 1 } else { self.bands.len() }) {
            for top in (0..self.rows()).step_by(height) {
                let bottom = if self.tile.is_some() { usize::MAX } else { self.rows() };
                for left in (0..self.cols).step_by(width) {
                    let line = |row: usize| {
                        let pixel = |col: usize| {
                            let inside = row < self.rows() && col < self.cols;
                            let at = row * self.cols + col;
                            bands.iter().map(move |band| if inside { band[at] } else { 0 })
                        };
                        self.encode_row((left..left + width).flat_map(pixel).collect(), bands.len())
                    };
                    let plain: Vec<u8> = (top..bottom.min(top + height)).flat_map(line).collect();
                    chunks.push(self.compress(&plain));
                }
            }
        }
        chunks
    }

    fn encode_row(&self, samples: Vec<u64>, step: usize) -> Vec<u8> {
        let differences = |all: &[u64]| -> Vec<u64> {
            let left = |at: usize| at.checked_sub(step).map_or(0, |before| all[before]);
            (0..all.len()).map(|at| all[at].wrapping_sub(left(at))).collect()
        };
        let width = self.bits / 8;
        match self.predictor {
            2 => self.pack(&differences(&samples), width),
            3 => {
                let plane = |byte: usize| samples.iter().map(move |sample| sample >> (8 * byte));
                self.pack(&differences(&(0..width).rev().flat_map(plane).collect::<Vec<_>>()), 1)
            }
            _ if self.bits.is_multiple_of(8) => self.pack(&samples, width),
            _ => {
                let bits = |sample: &u64| format!("{sample:064b}")[64 - self.bits..].to_owned();
                let all: String = samples.iter().map(bits).collect::<String>() + "0000000";
                let byte = |at: usize| u8::from_str_radix(&all[8 * at..][..8], 2).unwrap();
                (0..all.len() / 8).map(byte).collect()
            }
        }
    }

    fn compress(&self, plain: &[u8]) -> Vec<u8> {
        match self.compression {
            5 => weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8)
                .encode(plain)
                .unwrap(),
            8 => {
                let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
                encoder.write_all(plain).unwrap();
                encoder.finish().unwrap()
            }
            32773 => {
                let packet = |run: &[u8]| match run.len() > 1 && run.iter().all(|&b| b == run[0]) {
                    true => vec![128, (257 - run.len()) as u8, run[0]],
                    false => [&[run.len() as u8 - 1], run].concat(),
                };
                plain.chunks(5).flat_map(packet).collect()
            }
            50000 => ruzstd::encoding::compress_to_vec(
                plain,
                ruzstd::encoding::CompressionLevel::Fastest,
            ),
            _ => plain.to_vec(),
        }
    }
}
