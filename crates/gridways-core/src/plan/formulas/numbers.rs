//! The numbers of a map or a layer, as formulas read them.

use std::sync::OnceLock;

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
    pub fn new(grid: &Grid) -> Self {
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
        Self { grid: grid.clone(), kind, range: OnceLock::new() }
    }

    /// A layer of walls and open cells alone holds 1 and 0.
    #[inline]
    pub fn read(&self, cell: Cell) -> Result<Scalar, Fault> {
        match self.grid.values() {
            Some(values) => self.scalar(values.get(self.grid.index(cell))),
            None => Ok(Scalar::Whole((!self.grid.is_open(cell)).into())),
        }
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
        fn ends<T: crate::Scalar + Ord>(all: &[T]) -> (Number, Number) {
            let (low, high) = all
                .iter()
                .fold((all[0], all[0]), |(low, high), &one| (low.min(one), high.max(one)));
            (low.into(), high.into())
        }
        *self.range.get_or_init(|| {
            let (low, high) = match self.grid.values() {
                None => return Some(Interval::whole(0, 1)),
                // Far quicker than asking which cells are open, and bytes leave little to gain by that.
                Some(Values::U8(bytes)) => ends(bytes),
                Some(_) => self.grid.value_range()?,
            };
            Some(
                Interval::point(self.scalar(low).ok()?)
                    .hull(Interval::point(self.scalar(high).ok()?)),
            )
        })
    }
}
