//! GeoTIFF, read as GDAL reads it.
//!
//! The `tiff` crate's decoder fails on some valid LZW tiles, misreads sparse files and inverts
//! WhiteIsZero heights, so the chunks are decoded here.

mod codec;
mod directory;
mod gdal;
mod geo;
mod image;
mod predictor;

use std::fmt::Display;

use gridways_core::{Cell, Error, Number, Result};

use self::directory::{Directory, Tag};
use self::image::Image;
use super::cell_bits::CellBits;
use super::sample::{Class, Sample, with_sample_type};
use super::{Input, choose_band, damaged, refusal, zeroed};
use crate::{Format, Map, ReadOptions, map_from_values};

const SUBFILE_TYPE: Tag = Tag(254, "NewSubfileType");
const EXTRA_SAMPLES: Tag = Tag(338, "ExtraSamples");

const OVERVIEW: u64 = 1;
const MASK: u64 = 4;

/// The band to read, and what says which of its cells are missing.
struct Layers {
    image: Image,
    band: usize,
    alpha_band: Option<usize>,
    mask: Option<Image>,
}

pub(super) fn read(mut input: Input, options: &ReadOptions) -> Result<Map> {
    let input = &mut input;
    let directories = directory::read_all(input)?;
    let (mut pages, mut mask) = (Vec::new(), None);
    for tags in &directories {
        match tags.whole(input, SUBFILE_TYPE)?.unwrap_or(0) & (OVERVIEW | MASK) {
            0 => pages.push(tags),
            MASK if pages.len() == 1 => mask = mask.or(Some(tags)),
            _ => {}
        }
    }
    let tags = pages.first().copied().unwrap_or(&directories[0]);
    let image = Image::new(input, tags)?;
    let mask = mask.map(|tags| Image::new(input, tags)).transpose()?;
    if mask.as_ref().is_some_and(|m| {
        m.size != image.size || m.encoding.class != Class::Unsigned || m.encoding.bits > 8
    }) {
        return Err(damaged("its mask does not fit its image"));
    }
    let has_alpha =
        image.bands > 1 && matches!(tags.wholes(input, EXTRA_SAMPLES)?[..], [.., 1 | 2]);
    let band = match options.band {
        None if has_alpha && image.bands == 2 => 0,
        _ => choose_band(options, image.bands)?,
    };
    let alpha_band = Some(image.bands - 1).filter(|&alpha| has_alpha && alpha != band);
    let layers = Layers { image, band, alpha_band, mask };

    let mut map =
        with_sample_type!(layers.image.encoding, read_band(input, tags, &layers, options))?;
    if pages.len() > 1 {
        map.notes.push("the file holds several images, and only the first was read".into());
    }
    Ok(map)
}

fn read_band<T: Sample>(
    input: &mut Input,
    tags: &Directory,
    layers: &Layers,
    options: &ReadOptions,
) -> Result<Map> {
    let Layers { image, band, alpha_band, mask } = layers;
    let (limits, (rows, cols)) = (&options.limits, image.size);
    let georeference = geo::read(input, tags)?;
    let no_data = gdal::no_data(input, tags)?;
    let scaling = gdal::scaling(input, tags, *band)?;
    let bits = 8 * size_of::<T>() as u32 + 1 + if scaling.is_some() { 64 } else { 0 };
    let buffers = image.buffer_bytes().max(mask.as_ref().map_or(0, Image::buffer_bytes));
    options.require_room(image.size, bits, buffers)?;

    let mut values = zeroed::<T>(rows as u128 * cols as u128)?;
    let mut missing = CellBits::new(image.size)?;
    let marks = no_data.map_or(Vec::new(), gdal::stored_forms::<T>);
    // GDAL leaves out a chunk that is all no-data or, in a file without such a value, all 0.
    let absent = marks.first().copied().unwrap_or(T::zeroed());
    image.scan(input, *band, absent, limits, &mut |start, run| {
        values[start.row * cols + start.col..][..run.len()].copy_from_slice(run);
        mark(&mut missing, start, run, |value| value.is_nan() || marks.contains(&value));
    })?;
    if let Some(alpha_band) = *alpha_band {
        image.scan(input, alpha_band, absent, limits, &mut |start, run| {
            mark(&mut missing, start, run, |alpha| alpha == T::zeroed());
        })?;
    }
    if let Some(mask) = mask {
        let band = if mask.bands == image.bands { *band } else { 0 };
        mask.scan(input, band, 0u8, limits, &mut |start, run| {
            mark(&mut missing, start, run, |valid| valid == 0);
        })?;
    }

    let missing = missing.into_walls()?;
    let mut details = layers.details();
    let grid = match scaling {
        Some(scaling) => {
            details.push(("scale", Number::from(scaling.scale).to_string()));
            details.push(("offset", Number::from(scaling.offset).to_string()));
            scaling.apply(values, &missing, options)?
        }
        None => map_from_values(rows, cols, values, Some(&missing), options)?,
    };
    Ok(Map {
        georeference,
        no_data: marks.first().map(|&mark| mark.into()).or(no_data),
        no_data_cells: missing.wall_count(),
        details,
        ..Map::new(grid, Format::GeoTiff)
    })
}

fn mark<T: Copy>(missing: &mut CellBits, start: Cell, run: &[T], is_missing: impl Fn(T) -> bool) {
    for (at, _) in run.iter().enumerate().filter(|(_, value)| is_missing(**value)) {
        missing.set_if(Cell::new(start.row, start.col + at), true);
    }
}

impl Layers {
    fn details(&self) -> Vec<(&'static str, String)> {
        let image = &self.image;
        let mut details = vec![
            ("stored as", format!("{} in {}", image.encoding, image.layout())),
            ("compression", image.codec.name().into()),
        ];
        if image.bands > 1 {
            details.push(("band", format!("{} of {}", self.band + 1, image.bands)));
        }
        if self.mask.is_some() || self.alpha_band.is_some() {
            details
                .push(("mask", if self.mask.is_some() { "internal" } else { "alpha band" }.into()));
        }
        details
    }
}

fn unsupported(feature: impl Display) -> Error {
    refusal(format!("{feature} is not supported"), conversion("-co COMPRESS=DEFLATE"))
}

fn unsupported_type(name: impl Display) -> Error {
    refusal(format!("{name} samples are not supported"), conversion("-ot Float64"))
}

fn conversion(options: &str) -> String {
    format!("convert the file with: gdal_translate {options} INPUT.tif OUTPUT.tif")
}
