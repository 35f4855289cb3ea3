//! Which cells a declared no-data value stands for: one rule for every format, that of GDAL's mask.

use gridways_core::wording::{Notice, Setting};
use gridways_core::{Grid, Number, Result, Scalar, message};

use crate::errors::{counted, notice};
use crate::raster::Scaling;
use crate::text::{Fault, Value, plain};

/// GDAL takes floats this near, relatively, for equal, so a value may have passed through float32.
const TOLERANCE: f64 = 4.0 * f32::EPSILON as f64;
/// Writers print the extreme floats to as few as two digits: `-3.4e38`.
const EXTREME_TOLERANCE: f64 = 0.01;
/// What elevation models commonly put in their holes.
const USUAL: [i16; 2] = [-9999, i16::MIN];

#[derive(Clone, Copy)]
pub(crate) struct NoData {
    pub declared: Number,
    /// The floats that stand for it lie from one of these to the other.
    least: f64,
    greatest: f64,
}

impl NoData {
    /// `None` where the text says that there is no such value.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let text = text.trim();
        if text.is_empty() || text.eq_ignore_ascii_case("none") {
            return Ok(None);
        }
        let value = parse_cell(text).map_err(|fault| fault.error(text))?;
        Ok(Some(Self::new(value.number().unwrap_or(f64::NAN.into()))))
    }

    fn new(declared: Number) -> Self {
        let float = declared.to_f64();
        let is_near = |extreme: &f64| (float.abs() / extreme - 1.0).abs() < EXTREME_TOLERANCE;
        let (middle, tolerance) = match [f32::MAX.into(), f64::MAX].into_iter().find(is_near) {
            Some(extreme) => (extreme.copysign(float), EXTREME_TOLERANCE),
            None => (float, TOLERANCE),
        };
        // An infinity is near nothing but itself.
        let bound = if float.is_finite() { f64::MAX } else { f64::INFINITY };
        let [a, b] =
            [1.0 - tolerance, 1.0 + tolerance].map(|factor| (middle * factor).clamp(-bound, bound));
        Self { declared, least: a.min(b), greatest: a.max(b) }
    }

    /// Whether a cell that holds this float has no data.
    #[inline]
    pub fn covers(self, float: f64) -> bool {
        self.least <= float && float <= self.greatest
    }

    /// The value as a band of `T` holds it. A band of integers drops its fraction.
    pub fn stored<T: Scalar>(self) -> Option<T> {
        let float = self.declared.to_f64();
        let whole = |float: f64| T::stored(float.into());
        T::stored(self.declared).or_else(|| {
            whole(float.floor())
                .and(whole(float.ceil()))
                .and(whole(float.trunc()))
                .filter(|_| float.fract() != 0.0)
        })
    }

    /// Tells the cells of a band of `T` that have no data. Integers must match exactly.
    pub fn test<T: Scalar>(self) -> impl Fn(T) -> bool {
        let (stored, holds_floats) = (self.stored::<T>(), T::stored(0.5.into()).is_some());
        move |cell| Some(cell) == stored || holds_floats && self.covers(cell.into().to_f64())
    }
}

/// As [`Value::parse`], but the extreme float64, rounded up in print, is still that float.
#[inline]
pub(crate) fn parse_cell(text: &str) -> std::result::Result<Value, Fault> {
    Value::parse(text).or_else(|fault| match plain(text).parse::<f64>() {
        Ok(float) => Ok(Value::Real(float.clamp(f64::MIN, f64::MAX))),
        Err(_) => Err(fault),
    })
}

/// For a map that declares no such value: a note on each usual one that its open cells hold.
pub(crate) fn undeclared(grid: &Grid, scaling: Option<&Scaling>) -> Vec<Notice> {
    let note = |stored: i16| {
        grid.value((0, 0))?;
        let value: Number = scaling.map_or(stored.into(), |scaling| scaling.nearest(stored).into());
        let mut walled = grid.clone();
        walled.add_walls_at_value(value);
        let cells = walled.wall_count() - grid.wall_count();
        let read_as = format!("read {value}, in {}, as a real value", counted(cells, "cell"));
        let cause = read_as + ", since the map declares none for missing cells";
        let remedy = message!["if it means no data, add ", Setting::WallValue.with(value)];
        (cells > 0).then(|| notice(cause, remedy))
    };
    USUAL.into_iter().filter_map(note).collect()
}
