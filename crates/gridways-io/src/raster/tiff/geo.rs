//! GeoTIFF's georeferencing tags.

use gridways_core::Result;
use gridways_core::wording::Notice;

use super::directory::{Directory, Tag};
use crate::declared::Declared;
use crate::errors::notice;
use crate::raster::Input;
use crate::{GeoTag, Georeference};

const PIXEL_SCALE: Tag = Tag(33550, "ModelPixelScale");
const TIE_POINTS: Tag = Tag(33922, "ModelTiepoint");
const MATRIX: Tag = Tag(34264, "ModelTransformation");
const KEYS: Tag = Tag(34735, "GeoKeyDirectory");
const KEY_FLOATS: Tag = Tag(34736, "GeoDoubleParams");
const KEY_TEXT: Tag = Tag(34737, "GeoAsciiParams");

const MODEL_TYPE_KEY: u16 = 1024;
const RASTER_TYPE_KEY: u16 = 1025;
const GEOGRAPHIC_KEY: u16 = 2048;
const PROJECTED_KEY: u16 = 3072;
const LINEAR_UNIT_KEY: u16 = 3076;
const VERTICAL_KEYS: [u16; 3] = [4096, 4098, 4099];
const METRE: u16 = 9001;
const PROJECTED_MODEL: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;

/// The projected systems that are not in metres, in order of their codes, each with its unit's code.
static OTHER_UNITS: &[(u16, u16)] = &include!(concat!(env!("OUT_DIR"), "/units.rs"));

/// `None` without an affine transform, as for a plain TIFF or one with only control points.
pub(super) fn read(input: &mut Input, directory: &Directory) -> Result<Option<Georeference>> {
    let scale = directory.floats(input, PIXEL_SCALE)?;
    let ties = directory.floats(input, TIE_POINTS)?;
    let matrix = directory.floats(input, MATRIX)?;
    let mut t = match (&scale[..], &ties[..], &matrix[..]) {
        // Like GDAL, take a negative height for a writer's slip: north is still up.
        (&[dx, dy, ..], &[col, row, _, x, y, _, ..], _) if dx != 0.0 && dy != 0.0 => {
            [x - col * dx, dx, 0.0, y + row * dy.abs(), 0.0, -dy.abs()]
        }
        (_, _, m) if m.len() == 16 => [m[3], m[0], m[1], m[7], m[4], m[5]],
        _ => return Ok(None),
    };
    if !t.iter().all(|term| term.is_finite()) {
        return Ok(None);
    }

    let keys = keys(input, directory)?;
    let key = |wanted| key(&keys, wanted);
    if key(RASTER_TYPE_KEY) == Some(PIXEL_IS_POINT) {
        t[0] -= (t[1] + t[2]) / 2.0;
        t[3] -= (t[4] + t[5]) / 2.0;
    }
    // A projection without a code still names the geographic system that it is based on.
    let code = match key(MODEL_TYPE_KEY) {
        Some(PROJECTED_MODEL) => key(PROJECTED_KEY),
        _ => key(PROJECTED_KEY).or(key(GEOGRAPHIC_KEY)),
    };
    // With another unit than its own, the system is no longer the one that the code names.
    let is_overridden = key(PROJECTED_KEY)
        .zip(key(LINEAR_UNIT_KEY))
        .is_some_and(|(code, unit)| unit != unit_of(code));
    let epsg =
        code.filter(|code| (1..USER_DEFINED).contains(code) && !is_overridden).map(u32::from);

    let tags = [
        (PIXEL_SCALE, GeoTag::Doubles(scale)),
        (TIE_POINTS, GeoTag::Doubles(ties)),
        (MATRIX, GeoTag::Doubles(matrix)),
        (KEYS, GeoTag::Shorts(keys)),
        (KEY_FLOATS, GeoTag::Doubles(directory.floats(input, KEY_FLOATS)?)),
        (KEY_TEXT, GeoTag::Text(directory.text(input, KEY_TEXT)?)),
    ];
    let present = tags.into_iter().filter(|(tag, _)| directory.has(*tag));
    let tags = present.map(|(tag, value)| (tag.0, value)).collect();
    Ok(Some(Georeference { transform: t, epsg, tags }))
}

/// Where nothing else gives a scale or an offset, the Z terms of the pixel scale and the tie point
/// do. As for GDAL, that takes one band and a vertical system, since many writers fill the terms
/// with anything; a note says when they are passed over.
pub(super) fn scale_heights(
    input: &mut Input,
    directory: &Directory,
    bands: usize,
    declared: &mut Declared,
) -> Result<Option<Notice>> {
    let terms = (directory.floats(input, PIXEL_SCALE)?, directory.floats(input, TIE_POINTS)?);
    let (&[_, _, scale, ..], &[_, _, stored, _, _, height, ..]) = (&terms.0[..], &terms.1[..])
    else {
        return Ok(None);
    };
    let offset = height - stored * scale;
    let is_usable = scale != 0.0 && scale.is_finite() && offset.is_finite();
    if !is_usable || (scale, offset) == (1.0, 0.0) || declared.scale.or(declared.offset).is_some() {
        return Ok(None);
    }
    let keys = keys(input, directory)?;
    if bands == 1 && VERTICAL_KEYS.iter().any(|&wanted| key(&keys, wanted).is_some()) {
        (declared.scale, declared.offset) = (Some(scale), Some(offset));
        return Ok(None);
    }
    let cause = "the Z terms of the georeferencing were not applied to the values, since the file \
                 is not one band with a vertical coordinate system";
    let command =
        format!("gdal_translate -a_scale {scale} -a_offset {offset} INPUT.tif OUTPUT.tif");
    Ok(Some(notice(cause, format!("to apply them, run: {command}"))))
}

fn keys(input: &mut Input, directory: &Directory) -> Result<Vec<u16>> {
    Ok(directory.wholes(input, KEYS)?.iter().map(|&key| key as u16).collect())
}

/// After a header, each entry is a key, 0 if its value is in the entry, a count, and the value.
fn key(keys: &[u16], wanted: u16) -> Option<u16> {
    let mut entries = keys.chunks_exact(4).skip(1);
    entries.find(|entry| entry[0] == wanted && entry[1] == 0).map(|entry| entry[3])
}

fn unit_of(system: u16) -> u16 {
    OTHER_UNITS
        .binary_search_by_key(&system, |&(code, _)| code)
        .map_or(METRE, |at| OTHER_UNITS[at].1)
}
