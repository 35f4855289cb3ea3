//! An uncompressed GeoTIFF.

use std::io::{self, Seek, Write};

use gridways_core::Number;
use gridways_io::{GeoTag, Georeference};
use tiff::TiffResult;
use tiff::encoder::colortype::Gray64Float;
use tiff::encoder::{TiffEncoder, TiffKind, TiffKindBig, TiffKindStandard};
use tiff::tags::{Tag, Type};

use super::{no_data, projection, row_with_gaps};
use crate::{Field, Scene};

/// Leaves room for the directory under the 4 GiB that a classic TIFF can address.
const MOST_CLASSIC_BYTES: u64 = 4_000_000_000;

pub fn write_geotiff(out: &mut (impl Write + Seek), field: &Field) -> io::Result<()> {
    // A row is a strip, whose offset and length take as much room as one more cell.
    let cells = (field.numbers.len() + field.scene.grid().rows()) as u64;
    let is_big = cells * size_of::<f64>() as u64 > MOST_CLASSIC_BYTES;
    let encode = if is_big { encode::<_, TiffKindBig> } else { encode::<_, TiffKindStandard> };
    encode(out, field).map_err(io::Error::other)
}

fn encode<W: Write + Seek, K: TiffKind>(out: W, field: &Field) -> TiffResult<()> {
    let (scene, grid, wall) = (&field.scene, field.scene.grid(), no_data(field, |_| true));
    let mut file = TiffEncoder::<W, K>::new_generic(out)?;
    let mut image = file.new_image::<Gray64Float>(grid.cols() as u32, grid.rows() as u32)?;
    image.rows_per_strip(1)?;
    for row in 0..grid.rows() {
        let floats: Vec<f64> = row_with_gaps(field, row).map(|cell| cell.unwrap_or(wall)).collect();
        image.write_strip(&floats)?;
    }
    let tags = image.encoder();
    tags.write_tag(Tag::GdalNodata, &*Number::from(wall).to_string().to_lowercase())?;
    for (tag, value) in scene.georeference.iter().flat_map(|place| geo_tags(scene, place)) {
        let entry = match value {
            GeoTag::Shorts(shorts) => tags.write_entry(&shorts[..]),
            GeoTag::Doubles(doubles) => tags.write_entry(&doubles[..]),
            // As bytes, since the names of coordinate systems are not always ASCII.
            GeoTag::Text(text) => tags.write_entry_bytes(Type::ASCII, (text + "\0").as_bytes()),
        };
        tags.extend_from(&[(tag, entry?)].into_iter().collect());
    }
    image.finish()
}

/// The source's own tags if it was a GeoTIFF; otherwise tags that say the same as it did.
fn geo_tags(scene: &Scene, place: &Georeference) -> Vec<(Tag, GeoTag)> {
    if !place.tags.is_empty() {
        let named = |(tag, value)| flattened(Tag::from_u16_exhaustive(tag), value);
        return place.tags.iter().cloned().map(named).collect();
    }
    let [x, dx, x_skew, y, y_skew, dy] = place.transform;
    let mut tags = if x_skew == 0.0 && y_skew == 0.0 && dy < 0.0 {
        vec![
            (Tag::ModelPixelScaleTag, GeoTag::Doubles(vec![dx, -dy, 0.0])),
            (Tag::ModelTiepointTag, GeoTag::Doubles(vec![0.0, 0.0, 0.0, x, y, 0.0])),
        ]
    } else {
        let matrix = [[dx, x_skew, 0.0, x], [y_skew, dy, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
        vec![(Tag::ModelTransformationTag, GeoTag::Doubles(matrix.concat()))]
    };
    tags.extend(projection(scene).into_iter().flat_map(|text| system_tags(place.epsg, &text)));
    tags
}

/// Names the coordinate system by its code if it can, and otherwise by its well-known `text`.
fn system_tags(epsg: Option<u32>, text: &str) -> Vec<(Tag, GeoTag)> {
    const USER_DEFINED: u16 = 32767;
    // Each key is its number, the tag that holds its value (0: none), a length and the value.
    let keys = |model, system| {
        let (header, pixel_is_area) = ([1, 1, 0, 3], [1025, 0, 1, 1]);
        let keys: [[u16; 4]; 4] = [header, [1024, 0, 1, model], pixel_is_area, system];
        (Tag::GeoKeyDirectoryTag, GeoTag::Shorts(keys.concat()))
    };
    match epsg.and_then(|code| u16::try_from(code).ok()).filter(|&code| code < USER_DEFINED) {
        Some(code) if text.starts_with("PROJCS") => vec![keys(1, [3072, 0, 1, code])],
        Some(code) if text.starts_with("GEOGCS") => vec![keys(2, [2048, 0, 1, code])],
        _ => {
            // GDAL and ArcGIS read well-known text from the citation of a user-defined model.
            let (citation, tag) =
                (format!("ESRI PE String = {}|", text.trim()), Tag::GeoAsciiParamsTag);
            let Ok(length) = u16::try_from(citation.len()) else { return Vec::new() };
            vec![keys(USER_DEFINED, [3073, tag.to_u16(), length, 0]), (tag, GeoTag::Text(citation))]
        }
    }
}

/// The tag without its Z terms, by which a GIS would scale and shift our numbers as it did the heights.
fn flattened(tag: Tag, mut value: GeoTag) -> (Tag, GeoTag) {
    let is_z = |at: usize| match tag {
        Tag::ModelPixelScaleTag | Tag::ModelTiepointTag => at % 3 == 2,
        Tag::ModelTransformationTag => at % 4 == 2 || at / 4 == 2,
        _ => false,
    };
    if let GeoTag::Doubles(terms) = &mut value {
        terms.iter_mut().enumerate().filter(|&(at, _)| is_z(at)).for_each(|(_, term)| *term = 0.0);
    }
    (tag, value)
}
