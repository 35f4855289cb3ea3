//! GDAL's own tags: the no-data value, and each band's scale and offset.

use gridways_core::Result;

use super::directory::{Directory, Tag};
use crate::declared::Declared;
use crate::no_data::NoData;
use crate::raster::{Input, damaged};

const METADATA: Tag = Tag(42112, "GDAL_METADATA");
const NO_DATA: Tag = Tag(42113, "GDAL_NODATA");

/// `band` counts from 0.
pub(super) fn read(input: &mut Input, tags: &Directory, band: usize) -> Result<Declared> {
    let no_data = NoData::parse(&tags.text(input, NO_DATA)?)
        .map_err(|error| error.within("the no-data value"))?;
    let xml = tags.text(input, METADATA)?;
    // Metadata with no role in it cannot change a cell, however it is written.
    if !xml.contains("role") {
        return Ok(Declared { no_data, ..Declared::default() });
    }
    let xml = roxmltree::Document::parse(xml.trim())
        .map_err(|error| damaged(error).within(METADATA.1))?;
    let sample = band.to_string();
    let item = |role| {
        let mut items = xml.descendants().filter(|item| item.attribute("sample") == Some(&sample));
        items
            .find(|item| item.attribute("role") == Some(role))
            .map(|item| item.text().unwrap_or_default())
    };
    Ok(Declared { no_data, ..Declared::scaled(item("scale"), item("offset"))? })
}
