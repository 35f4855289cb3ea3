//! The directories of a TIFF or BigTIFF file, and their tags.

use std::collections::{BTreeMap, BTreeSet};

use gridways_core::Result;

use crate::raster::sample::ByteOrder;
use crate::raster::{Input, damaged};

/// A tag's number, and its name for messages.
#[derive(Clone, Copy)]
pub(super) struct Tag(pub u16, pub &'static str);

/// Overviews and masks come well within this; the rest of a longer stack of pages is not looked at.
const MAX_DIRECTORIES: usize = 256;

/// TIFF's numbers for the types of a tag's values, each with its width in bytes.
type FieldTypes = &'static [(u16, usize)];
const WHOLE_TYPES: FieldTypes = &[(1, 1), (3, 2), (4, 4), (8, 2), (9, 4), (16, 8), (17, 8)];
const FLOAT_TYPES: FieldTypes = &[(11, 4), (12, 8)];
const TEXT_TYPES: FieldTypes = &[(1, 1), (2, 1), (7, 1)];
const BIG_TIFF_VERSION: u64 = 43;

#[derive(Clone, Copy)]
struct Entry {
    field_type: u16,
    count: u64,
    /// Where the values lie in the file, which may be inside the entry.
    offset: u64,
}

/// The tags of one image. Their values stay in the file until they are asked for.
pub(super) struct Directory {
    pub order: ByteOrder,
    entries: BTreeMap<u16, Entry>,
}

/// The file's directories: at least one.
pub(super) fn read_all(input: &mut Input) -> Result<Vec<Directory>> {
    let signature = input.bytes_at(0, 4, "the header")?;
    let order = if signature[0] == b'I' { ByteOrder::Little } else { ByteOrder::Big };
    let is_big = order.unsigned(&signature[2..]) == BIG_TIFF_VERSION;
    let (word, count_len) = if is_big { (8, 8) } else { (4, 2) };
    let entry_len = 4 + 2 * word;

    let mut next = order.unsigned(&input.bytes_at(word as u64, word as u128, "the header")?);
    let (mut directories, mut seen) = (Vec::new(), BTreeSet::new());
    while next != 0 && directories.len() < MAX_DIRECTORIES {
        if !seen.insert(next) {
            return Err(damaged("its directories form a loop"));
        }
        let count = order.unsigned(&input.bytes_at(next, count_len, "a directory")?);
        if count > u16::MAX.into() {
            return Err(damaged(format!("a directory claims {count} tags")));
        }
        let (start, len) = (next + count_len as u64, count as usize * entry_len);
        let bytes = input.bytes_at(start, (len + word) as u128, "a directory")?;
        let entries = bytes[..len].chunks_exact(entry_len).enumerate().map(|(at, entry)| {
            let field_type = order.unsigned(&entry[2..4]) as u16;
            let count = order.unsigned(&entry[4..4 + word]);
            let width = width_of(field_type, &[WHOLE_TYPES, FLOAT_TYPES]).unwrap_or(1);
            let offset = match count.saturating_mul(width as u64) <= word as u64 {
                true => start + (at * entry_len + 4 + word) as u64,
                false => order.unsigned(&entry[4 + word..]),
            };
            (order.unsigned(&entry[..2]) as u16, Entry { field_type, count, offset })
        });
        directories.push(Directory { order, entries: entries.collect() });
        next = order.unsigned(&bytes[len..]);
    }
    if directories.is_empty() {
        return Err(damaged("it holds no image"));
    }
    Ok(directories)
}

fn width_of(field_type: u16, types: &[FieldTypes]) -> Option<usize> {
    types.iter().copied().flatten().find(|known| known.0 == field_type).map(|known| known.1)
}

impl Directory {
    pub fn has(&self, tag: Tag) -> bool {
        self.entries.contains_key(&tag.0)
    }

    /// The bytes of a tag of one of `types`, and the width of a value. No bytes if it is absent.
    fn bytes(&self, input: &mut Input, tag: Tag, types: FieldTypes) -> Result<(Vec<u8>, usize)> {
        let Some(entry) = self.entries.get(&tag.0) else { return Ok((Vec::new(), 1)) };
        let width = width_of(entry.field_type, &[types])
            .ok_or_else(|| damaged(format!("the {} tag has the wrong type", tag.1)))?;
        let len = u128::from(entry.count) * width as u128;
        Ok((input.bytes_at(entry.offset, len, &format!("the {} tag", tag.1))?, width))
    }

    pub fn wholes(&self, input: &mut Input, tag: Tag) -> Result<Vec<u64>> {
        let (bytes, width) = self.bytes(input, tag, WHOLE_TYPES)?;
        Ok(bytes.chunks_exact(width).map(|value| self.order.unsigned(value)).collect())
    }

    /// The value of a tag that has one, or the same one for every band.
    pub fn whole(&self, input: &mut Input, tag: Tag) -> Result<Option<u64>> {
        let values = self.wholes(input, tag)?;
        if values.iter().any(|value| *value != values[0]) {
            return Err(super::unsupported(format!("a {} that differs between bands", tag.1)));
        }
        Ok(values.first().copied())
    }

    pub fn required(&self, input: &mut Input, tag: Tag) -> Result<u64> {
        let value = self.whole(input, tag)?.filter(|&value| value > 0);
        value.ok_or_else(|| damaged(format!("the {} tag is missing or 0", tag.1)))
    }

    pub fn floats(&self, input: &mut Input, tag: Tag) -> Result<Vec<f64>> {
        let (bytes, width) = self.bytes(input, tag, FLOAT_TYPES)?;
        let float = |value| match self.order.unsigned(value) {
            bits if width == 4 => f32::from_bits(bits as u32).into(),
            bits => f64::from_bits(bits),
        };
        Ok(bytes.chunks_exact(width).map(float).collect())
    }

    /// Bytes outside ASCII become `?`, because GeoTIFF keys point into text by byte.
    pub fn text(&self, input: &mut Input, tag: Tag) -> Result<String> {
        let (bytes, _) = self.bytes(input, tag, TEXT_TYPES)?;
        let ascii = |&byte: &u8| if byte.is_ascii() { char::from(byte) } else { '?' };
        Ok(bytes.iter().map(ascii).collect::<String>().trim_end_matches('\0').into())
    }
}
