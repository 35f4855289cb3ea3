//! `value × scale` to the nearest whole number, halves up, reading each as the decimal that it prints as.

use crate::Number;

/// Times 10 to any more places, an `f32` and the decimals near it could be confused in an `f64`.
const MOST_PLACES: u32 = 11;
/// Below this, one decimal at most of a given length denotes an `f64`, and rounding finds it.
const MOST_DIGITS: f64 = (1u64 << 50) as f64;

pub(super) struct Scale {
    exact: Number,
    short: Option<Short>,
    /// Whether the values are `f32`s.
    is_single: bool,
    pub factor: f64,
    /// More than the part of a product of floats by which it can differ from that of their decimals.
    pub doubt: f64,
}

/// `digits / 10^places`.
#[derive(Clone, Copy)]
struct Short {
    digits: u64,
    places: u32,
}

impl Scale {
    pub fn new(scale: Number, is_single: bool) -> Self {
        // A scale that is itself an `f32` prints as another decimal than its `f64` does.
        let factor = scale.to_string().parse().unwrap_or(scale.to_f64());
        let doubt = if is_single { f32::EPSILON.into() } else { 4.0 * f64::EPSILON };
        // Subnormal floats have too few digits for any such bound, but a modest scale makes them all 0.
        let doubt = if factor < MOST_DIGITS * MOST_DIGITS { doubt } else { f64::INFINITY };
        Self { exact: scale, short: Short::of(factor, false), is_single, factor, doubt }
    }

    pub fn times(&self, value: Number) -> Option<i128> {
        let Some((a, b)) = self.short.zip(Short::of(value.to_f64(), self.is_single)) else {
            return value.decimal()?.times(&self.exact.decimal()?).rounded().try_into().ok();
        };
        let unit = 10u128.pow(a.places + b.places);
        Some(((u128::from(a.digits) * u128::from(b.digits) + unit / 2) / unit) as i128)
    }
}

impl Short {
    /// The shortest decimal that denotes `float`, if that is plain without printing it.
    fn of(float: f64, is_single: bool) -> Option<Self> {
        let mut power = 1.0;
        for places in 0..=MOST_PLACES {
            let shifted = Some(float * power).filter(|it| (0.0..MOST_DIGITS).contains(it))?;
            let digits = (shifted + 0.5) as i64 as f64;
            let decimal = digits / power;
            if if is_single { decimal as f32 == float as f32 } else { decimal == float } {
                let is_nearest = digits - shifted != 0.5;
                return is_nearest.then_some(Self { digits: digits as u64, places });
            }
            power *= 10.0;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::costs::Costs;
    use crate::{Grid, Limits};

    fn assert_scales_as_decimals_do<T: crate::Scalar>(values: Vec<T>) {
        let grid = Grid::from_values(1, values.len(), values.clone()).unwrap();
        let scales = [Number::from(10), 1000.into(), 0.35.into(), 0.1f32.into(), 1e11.into()];
        for scale in scales {
            let costs = Costs::new(&grid, Some(scale), &Limits::new()).unwrap();
            for (index, value) in values.iter().map(|&value| value.into()).enumerate() {
                let exact = Number::decimal(value).unwrap().times(&scale.decimal().unwrap());
                let got = costs.values().get(index).to_i128().unwrap();
                assert_eq!(exact.rounded(), got.into(), "{value} × {scale}");
            }
        }
    }

    #[test]
    fn costs_are_the_rounded_products_of_decimals() {
        let seeds = (1..4000u32).map(|seed| seed.wrapping_mul(0x9e37_79b9));
        let any = seeds.clone().map(|seed| f64::from(seed) / 10f64.powi(2 + (seed % 14) as i32));
        let short =
            seeds.clone().map(|seed| f64::from(seed % 100_000) / 10f64.powi((seed % 5) as i32));
        let dyadic = seeds.map(|seed| f64::from(seed >> 8) / f64::from(1u32 << (seed % 12)));
        let powers = (-60..25).map(|exponent| 2f64.powi(exponent));
        let floats: Vec<f64> = any.chain(short).chain(dyadic).chain(powers).collect();
        assert_scales_as_decimals_do(floats.iter().map(|&float| float as f32).collect());
        assert_scales_as_decimals_do(floats.iter().map(|&float| float as u32).collect());
        assert_scales_as_decimals_do(floats);
    }
}
