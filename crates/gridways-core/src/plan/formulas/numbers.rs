//! The numbers of a map or a layer, as formulas read them.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};
use gridways_formula::{Cause, Fault, Interval, Kind, Scalar};

use crate::model::Values;
use crate::{Cell, Grid, Number};

/// The first double that is past every `i64`.
const PAST_WHOLES: f64 = (1u64 << 63) as f64;

#[derive(Debug)]
pub(super) struct Numbers {
    pub grid: Grid,
    pub kind: Kind,
    range: OnceLock<Option<Interval>>,
}

impl Numbers {
    /// A grid of walls and open cells alone holds 1 and 0.
    pub fn new(grid: &Grid) -> crate::Result<Self> {
        if grid.values().is_none() {
            let flags = grid.cells().map(|cell| u8::from(!grid.is_open(cell))).collect();
            return Self::new(&Grid::from_values(grid.rows(), grid.cols(), flags)?);
        }
        let is_fraction = |(index, number): (usize, f64)| {
            number.fract().abs() > 0.0 && !grid.lacks_data(grid.cell_at(index))
        };
        let holds_fraction = match grid.values() {
            Some(Values::F32(floats)) => {
                floats.iter().map(|&float| float.into()).enumerate().any(is_fraction)
            }
            Some(Values::F64(floats)) => floats.iter().copied().enumerate().any(is_fraction),
            _ => false,
        };
        let kind = if holds_fraction { Kind::Real } else { Kind::Whole };
        Ok(Self { grid: grid.clone(), kind, range: OnceLock::new() })
    }

    #[inline]
    pub fn values(&self) -> &Values {
        self.grid.values().expect("a grid without numbers was given some")
    }

    #[inline]
    pub fn read(&self, cell: Cell) -> Result<Scalar, Fault> {
        let index = self.grid.index(cell);
        Ok(Scalar::Whole(match self.values() {
            Values::U8(all) => all[index].into(),
            Values::I8(all) => all[index].into(),
            Values::U16(all) => all[index].into(),
            Values::I16(all) => all[index].into(),
            Values::U32(all) => all[index].into(),
            Values::I32(all) => all[index].into(),
            Values::I64(all) => all[index],
            other => return self.scalar(other.get(index)),
        }))
    }

    #[inline]
    fn scalar(&self, number: Number) -> Result<Scalar, Fault> {
        match (self.kind, number.to_f64()) {
            (_, float) if float.is_infinite() => Err(Cause::Infinite.into()),
            (Kind::Real, float) => Ok(Scalar::Real(float)),
            (Kind::Whole, float) if float.abs() > PAST_WHOLES => Err(Cause::Overflow.into()),
            (Kind::Whole, _) => {
                let whole = number.to_i128().ok_or(Cause::Missing)?;
                Ok(Scalar::Whole(whole.try_into().map_err(|_| Cause::Overflow)?))
            }
        }
    }

    /// Holds the number of each open cell; `None` if reading one may fail.
    pub fn range(&self) -> Option<Interval> {
        #[inline(always)]
        fn ends(all: &[u8]) -> (Number, Number) {
            let (low, high) = all
                .iter()
                .fold((all[0], all[0]), |(low, high), &one| (low.min(one), high.max(one)));
            (low.into(), high.into())
        }
        *self.range.get_or_init(|| {
            let (low, high) = match (self.values(), self.grid.greatest_byte()) {
                (Values::U8(_), Some(greatest)) => (0.into(), greatest.into()),
                // Far quicker than asking which cells are open, and bytes leave little to gain by that.
                (Values::U8(bytes), None) => dispatch!(Level::new(), _ => ends(bytes)),
                _ => self.grid.value_range().unwrap_or((0.into(), 0.into())),
            };
            Some(
                Interval::point(self.scalar(low).ok()?)
                    .hull(Interval::point(self.scalar(high).ok()?)),
            )
        })
    }
}
