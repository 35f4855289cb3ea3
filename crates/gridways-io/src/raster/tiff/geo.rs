//! GeoTIFF's georeferencing tags.

use gridways_core::Result;

use super::directory::{Directory, Tag};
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
const PROJECTED_MODEL: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;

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

    let keys: Vec<u16> = directory.wholes(input, KEYS)?.iter().map(|&key| key as u16).collect();
    let key = |wanted: u16| {
        let mut entries = keys.chunks_exact(4).skip(1);
        entries.find(|entry| entry[0] == wanted && entry[1] == 0).map(|entry| entry[3])
    };
    if key(RASTER_TYPE_KEY) == Some(PIXEL_IS_POINT) {
        t[0] -= (t[1] + t[2]) / 2.0;
        t[3] -= (t[4] + t[5]) / 2.0;
    }
    // A projection without a code still names the geographic system that it is based on.
    let code = match key(MODEL_TYPE_KEY) {
        Some(PROJECTED_MODEL) => key(PROJECTED_KEY),
        _ => key(PROJECTED_KEY).or(key(GEOGRAPHIC_KEY)),
    };
    let epsg = code.filter(|code| (1..USER_DEFINED).contains(code)).map(u32::from);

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
