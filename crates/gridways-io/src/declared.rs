//! What is declared about a band's numbers, in its file or in GDAL's files beside it.

use std::fmt::LowerExp;
use std::path::Path;

use gridways_core::{Cell, Error, Grid, Number, Result, Scalar};

use crate::errors::{damaged, quoted, refusal, unreadable};
use crate::no_data::{self, NoData};
use crate::raster::{self, CellBits, Sample, Scaling};
use crate::{Format, Map, ReadOptions, Source, map_from_values};

/// What a parsed XML document takes for each byte of its text, at most.
const MEMORY_PER_XML_BYTE: u128 = 20;

/// What the owner of an array says of its numbers, as a raster file would.
pub struct Band {
    /// The stored value of a cell without data.
    pub no_data: Option<String>,
    /// What a stored value is multiplied by.
    pub scale: f64,
    /// What is then added.
    pub offset: f64,
}

impl Band {
    /// The grid of the `stored` values, row by row. The walls of `missing` also lack data.
    pub fn grid<T: Scalar + bytemuck::Pod + LowerExp>(
        &self,
        size: (usize, usize),
        stored: Vec<T>,
        missing: Option<&Grid>,
        options: &ReadOptions,
    ) -> Result<Grid> {
        let declared = Declared {
            no_data: self.no_data.as_deref().map(NoData::parse).transpose()?.flatten(),
            scale: Some(self.scale),
            offset: Some(self.offset),
            mask: missing.cloned(),
            details: Vec::new(),
        };
        let bytes = stored.len() as u128 * u128::from(declared.bits::<T>()) / 8;
        options.limits.require_memory(bytes, "reading the array")?;
        Ok(declared.apply(stored, CellBits::new(size)?, Format::Npy, options)?.grid)
    }
}

#[derive(Default)]
pub(crate) struct Declared {
    pub no_data: Option<NoData>,
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    /// Its walls are cells without data.
    pub mask: Option<Grid>,
    /// For [`Map::details`].
    pub details: Vec<(&'static str, String)>,
}

impl Declared {
    /// What the `.aux.xml` and the `.msk` beside `source` say of `band`, which counts from 0.
    pub fn beside(
        source: Source,
        size: (usize, usize),
        band: usize,
        options: &ReadOptions,
    ) -> Result<Self> {
        let mut declared = Self::default();
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let advised = |error: Error| error.remedy("remove it, if it is left over");
        if let Some(path) = source.beside(".aux.xml") {
            declared = Self::from_aux_xml(&path, band, options)
                .map_err(|error| advised(error.within(name(&path))))?;
            if declared.no_data.is_some() || declared.scaling().is_some() {
                declared.details.push(("also read", name(&path)));
            }
        }
        if let Some(path) = source.beside(".msk") {
            declared.mask =
                Some(raster::read_mask(Source::Path(&path), size, band, options).map_err(advised)?);
            declared.details.push(("mask", name(&path)));
        }
        Ok(declared)
    }

    fn from_aux_xml(path: &Path, band: usize, options: &ReadOptions) -> Result<Self> {
        let len = u128::from(path.metadata().map_err(unreadable)?.len());
        options.limits.require_memory(len * MEMORY_PER_XML_BYTE, "reading it")?;
        let bytes = std::fs::read(path).map_err(unreadable)?;
        let xml = String::from_utf8_lossy(&bytes);
        // Most such files hold only statistics, and cannot change a cell however they are written.
        if !["<NoDataValue", "<Scale", "<Offset"].iter().any(|tag| xml.contains(tag)) {
            return Ok(Self::default());
        }
        let document = roxmltree::Document::parse(xml.trim()).map_err(damaged)?;
        let number = (band + 1).to_string();
        let mut bands = document.descendants().filter(|node| node.has_tag_name("PAMRasterBand"));
        let band = bands.find(|node| node.attribute("band") == Some(&number));
        let text = |tag| band?.children().find(|node| node.has_tag_name(tag))?.text();
        let no_data = NoData::parse(text("NoDataValue").unwrap_or_default())?;
        Ok(Self { no_data, ..Self::scaled(text("Scale"), text("Offset"))? })
    }

    /// From the texts of a scale and an offset. Some writers use their locale's decimal comma.
    pub fn scaled(scale: Option<&str>, offset: Option<&str>) -> Result<Self> {
        let parse = |text: &str, what: &str| match text.trim().replace(',', ".").parse::<f64>() {
            Ok(float) if float.is_finite() && (what != "scale" || float != 0.0) => Ok(float),
            Ok(float) => Err(refusal(format!("the {what} is {float}"), "correct it")),
            Err(_) => {
                Err(refusal(format!("the {what} {} is not a number", quoted(text)), "correct it"))
            }
        };
        let scale = scale.map(|text| parse(text, "scale")).transpose()?;
        let offset = offset.map(|text| parse(text, "offset")).transpose()?;
        Ok(Self { scale, offset, ..Self::default() })
    }

    /// These declarations, with any gap filled from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            no_data: self.no_data.or(other.no_data),
            scale: self.scale.or(other.scale),
            offset: self.offset.or(other.offset),
            mask: self.mask.or(other.mask),
            details: [self.details, other.details].concat(),
        }
    }

    pub fn scaling(&self) -> Option<Scaling> {
        Scaling::new(self.scale.unwrap_or(1.0), self.offset.unwrap_or(0.0))
    }

    /// The bits a cell that a band of `T` takes on its way through [`apply`](Self::apply).
    pub fn bits<T>(&self) -> u32 {
        let scaled = if self.scaling().is_some() { u64::BITS } else { 0 };
        u8::BITS * size_of::<T>() as u32 + 1 + scaled
    }

    /// The map of the `stored` values, where `missing` has the cells already known to lack data.
    pub fn apply<T: Sample>(
        self,
        stored: Vec<T>,
        mut missing: CellBits,
        format: Format,
        options: &ReadOptions,
    ) -> Result<Map> {
        let (rows, cols) = missing.size();
        let is_no_data = self.no_data.map(NoData::test::<T>);
        for (row, values) in stored.chunks(cols).enumerate() {
            missing.set_where(Cell::new(row, 0), values, |value| {
                value.is_nan() || is_no_data.as_ref().is_some_and(|test| test(value))
            });
        }
        let missing = self.masked(missing)?;
        let no_data_cells = missing.wall_count();
        let grid = match self.scaling() {
            Some(scaling) => scaling.apply(stored, &missing, options)?,
            None => map_from_values(
                rows,
                cols,
                stored,
                (no_data_cells > 0).then_some(&missing),
                options,
            )?,
        };
        let as_stored = self.no_data.and_then(|no_data| T::stored(no_data.declared));
        let map = self.describe(Map { no_data_cells, ..Map::new(grid, format) });
        Ok(Map { no_data: as_stored.map(Into::into).or(map.no_data), ..map })
    }

    /// A grid whose walls are `missing` and the masked cells.
    pub fn masked(&self, missing: CellBits) -> Result<Grid> {
        let mut missing = missing.into_walls()?;
        self.mask.iter().try_for_each(|mask| missing.add_walls_of(mask))?;
        Ok(missing)
    }

    /// Records these declarations in a map that was read by them.
    pub fn describe(self, mut map: Map) -> Map {
        let scaling = self.scaling();
        map.no_data = self.no_data.map(|no_data| no_data.declared);
        map.details.extend(self.details);
        if let Some(Scaling { scale, offset, .. }) = scaling {
            let terms = [("scale", scale), ("offset", offset)];
            map.details.extend(terms.map(|(name, term)| (name, Number::from(term).to_string())));
        }
        if map.no_data.is_none() {
            map.notes.extend(no_data::undeclared(&map.grid, scaling.as_ref()));
        }
        map
    }
}
