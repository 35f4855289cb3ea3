//! An uncompressed GeoTIFF. Its layout is known in advance, so it streams without seeking.

use std::collections::BTreeMap;
use std::io::{self, Write};

use gridways_core::{Cell, Number};
use gridways_io::{GeoTag, Georeference};

use super::{no_data, write_doubles};
use crate::Scene;

const IMAGE_WIDTH: u16 = 256;
const IMAGE_LENGTH: u16 = 257;
const BITS_PER_SAMPLE: u16 = 258;
const COMPRESSION: u16 = 259;
const PHOTOMETRIC: u16 = 262;
const STRIP_OFFSETS: u16 = 273;
const SAMPLES_PER_PIXEL: u16 = 277;
const ROWS_PER_STRIP: u16 = 278;
const STRIP_BYTE_COUNTS: u16 = 279;
const SAMPLE_FORMAT: u16 = 339;
const PIXEL_SCALE: u16 = 33550;
const TIE_POINT: u16 = 33922;
const TRANSFORMATION: u16 = 34264;
const GEO_KEYS: u16 = 34735;
const GEO_TEXT: u16 = 34737;
const NO_DATA: u16 = 42113;

const STRIP_BYTES: usize = 1 << 16;
/// Either header fits before this offset.
const PIXELS_AT: usize = 16;
/// Leaves room for the directory under the 4 GiB that a classic TIFF can address.
const MOST_CLASSIC_BYTES: u64 = 4_000_000_000;

/// A tag's value: its TIFF type, how many items it has, and their bytes.
struct Field(u16, usize, Vec<u8>);

/// The two forms of TIFF differ in how many bytes an offset takes.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Classic = 4,
    Big = 8,
}

pub fn write_geotiff(
    out: &mut dyn Write,
    scene: &Scene,
    heat: &[f64],
    projection: Option<&str>,
) -> io::Result<()> {
    let grid = scene.grid();
    let (rows, cols, pixel_bytes) = (grid.rows(), grid.cols(), size_of_val(heat));
    let form = if pixel_bytes as u64 > MOST_CLASSIC_BYTES { Form::Big } else { Form::Classic };
    let wall = no_data(scene, heat);
    let strip_rows = (STRIP_BYTES / (cols * 8)).clamp(1, rows);
    let strip_bytes = strip_rows * cols * 8;
    let strips = || (0..pixel_bytes).step_by(strip_bytes);
    let short = |value: u16| Field::from(&GeoTag::Shorts(vec![value]));
    let mut fields = BTreeMap::from([
        (IMAGE_WIDTH, Form::Classic.numbers([cols])),
        (IMAGE_LENGTH, Form::Classic.numbers([rows])),
        (BITS_PER_SAMPLE, short(64)),
        (COMPRESSION, short(1)),
        (PHOTOMETRIC, short(1)),
        (STRIP_OFFSETS, form.numbers(strips().map(|start| PIXELS_AT + start))),
        (SAMPLES_PER_PIXEL, short(1)),
        (ROWS_PER_STRIP, Form::Classic.numbers([strip_rows])),
        (STRIP_BYTE_COUNTS, form.numbers(strips().map(|at| strip_bytes.min(pixel_bytes - at)))),
        (SAMPLE_FORMAT, short(3)),
        (NO_DATA, Field::from(&GeoTag::Text(Number::from(wall).to_string().to_lowercase()))),
    ]);
    for (tag, value) in scene.georeference.iter().flat_map(|place| geo_tags(place, projection)) {
        fields.entry(tag).or_insert(Field::from(&value));
    }

    let directory_at = PIXELS_AT + pixel_bytes;
    out.write_all(&form.header(directory_at))?;
    let mut line = Vec::with_capacity(cols);
    for (row, values) in heat.chunks(cols).enumerate() {
        let is_open = |col| grid.is_open(Cell::new(row, col));
        line.clear();
        line.extend(values.iter().zip(0..).map(|(&v, col)| if is_open(col) { v } else { wall }));
        write_doubles(out, &line)?;
    }
    out.write_all(&form.directory(&fields, directory_at))
}

/// The source's own tags if it was a GeoTIFF; otherwise tags that say the same as it did.
fn geo_tags(place: &Georeference, projection: Option<&str>) -> Vec<(u16, GeoTag)> {
    if !place.tags.is_empty() {
        return place.tags.clone();
    }
    let [x, dx, x_skew, y, y_skew, dy] = place.transform;
    let mut tags = if x_skew == 0.0 && y_skew == 0.0 && dy < 0.0 {
        vec![
            (PIXEL_SCALE, GeoTag::Doubles(vec![dx, -dy, 0.0])),
            (TIE_POINT, GeoTag::Doubles(vec![0.0, 0.0, 0.0, x, y, 0.0])),
        ]
    } else {
        let matrix = [[dx, x_skew, 0.0, x], [y_skew, dy, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
        vec![(TRANSFORMATION, GeoTag::Doubles(matrix.concat()))]
    };
    // GDAL and ArcGIS read well-known text from the citation of a user-defined model.
    let citation = projection.map(|text| format!("ESRI PE String = {}|", text.trim()));
    if let Some(citation) = citation
        && let Ok(length) = u16::try_from(citation.len())
    {
        let (version, user_defined_model) = ([1, 1, 0, 3], [1024, 0, 1, 32767]);
        let (pixel_is_area, cited) = ([1025, 0, 1, 1], [3073, GEO_TEXT, length, 0]);
        let keys = [version, user_defined_model, pixel_is_area, cited].concat();
        tags.extend([(GEO_KEYS, GeoTag::Shorts(keys)), (GEO_TEXT, GeoTag::Text(citation))]);
    }
    tags
}

impl From<&GeoTag> for Field {
    fn from(tag: &GeoTag) -> Self {
        match tag {
            GeoTag::Text(text) => Self(2, text.len() + 1, [text.as_bytes(), &[0]].concat()),
            GeoTag::Shorts(all) => {
                Self(3, all.len(), all.iter().flat_map(|one| one.to_le_bytes()).collect())
            }
            GeoTag::Doubles(all) => {
                Self(12, all.len(), all.iter().flat_map(|one| one.to_le_bytes()).collect())
            }
        }
    }
}

impl Form {
    fn word(self, number: usize) -> impl Iterator<Item = u8> {
        (number as u64).to_le_bytes().into_iter().take(self as usize)
    }

    fn numbers(self, numbers: impl IntoIterator<Item = usize>) -> Field {
        let bytes: Vec<u8> = numbers.into_iter().flat_map(|number| self.word(number)).collect();
        Field(if self == Self::Big { 16 } else { 4 }, bytes.len() / self as usize, bytes)
    }

    fn header(self, directory_at: usize) -> Vec<u8> {
        let mut header =
            if self == Self::Big { &b"II+\0\x08\0\0\0"[..] } else { b"II*\0" }.to_vec();
        header.extend(self.word(directory_at));
        header.resize(PIXELS_AT, 0);
        header
    }

    /// The entries, followed by the values that are too long to stand in them.
    fn directory(self, fields: &BTreeMap<u16, Field>, at: usize) -> Vec<u8> {
        let word = self as usize;
        let count_bytes = if self == Self::Big { 8 } else { 2 };
        let mut entries: Vec<u8> = self.word(fields.len()).take(count_bytes).collect();
        let long_values_at = at + count_bytes + fields.len() * (4 + 2 * word) + word;
        let mut long_values = Vec::new();
        for (tag, Field(kind, count, bytes)) in fields {
            entries.extend([tag, kind].iter().flat_map(|number| number.to_le_bytes()));
            entries.extend(self.word(*count));
            if bytes.len() <= word {
                entries.extend(bytes.iter().chain(&[0; 8]).take(word));
            } else {
                entries.extend(self.word(long_values_at + long_values.len()));
                long_values.extend(bytes);
                long_values.resize(long_values.len().next_multiple_of(2), 0);
            }
        }
        entries.extend(self.word(0).chain(long_values));
        entries
    }
}
