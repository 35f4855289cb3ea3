//! A grid's numbers as costs.

use crate::wording::Setting;
use crate::{Cell, Error, Grid, Limits, Number, Result, message};

const MAX_COST: u64 = i64::MAX as u64;

/// The costs of the cells, row by row.
#[derive(Debug)]
pub(super) enum Costs {
    /// Each below 2⁶³, so that two can be added. Walls cost 0.
    Whole(Vec<u64>),
    /// The map's own numbers, which serve where no tie is decided; and why they serve nowhere else.
    Fractional(Error),
}

impl Costs {
    pub fn new(grid: &Grid, scale: Option<Number>, limits: &Limits) -> Result<Self> {
        limits.require_memory(grid.bytes() + u128::from(grid.area()) * 8, "the table of costs")?;
        let (mut costs, mut first_fraction) = (Vec::with_capacity(grid.area() as usize), None);
        for cell in grid.cells() {
            let value = grid.value(cell).filter(|_| grid.is_open(cell)).unwrap_or(0.into());
            if value.to_f64().is_infinite() {
                let error =
                    Error::invalid(message!["the cost at ", cell, " is infinite"]).at([cell]);
                return Err(error.remedy(message![
                    "make the cell a wall with ",
                    Setting::WallValue.with("inf")
                ]));
            }
            let whole = scale.map_or_else(|| value.to_i128(), |scale| scaled(value, scale));
            match whole.and_then(|whole| u64::try_from(whole).ok()).filter(|&cost| cost <= MAX_COST)
            {
                Some(cost) => costs.push(cost),
                None if whole.is_none()
                    && scale.is_none()
                    && (0.0..MAX_COST as f64).contains(&value.to_f64()) =>
                {
                    first_fraction.get_or_insert((cell, value));
                }
                None => return Err(unusable(cell, value, scale)),
            }
        }
        Ok(first_fraction.map_or(Self::Whole(costs), |(cell, value)| {
            Self::Fractional(unusable(cell, value, scale))
        }))
    }
}

fn unusable(cell: Cell, value: Number, scale: Option<Number>) -> Error {
    let when = if scale.is_some() { " before scaling" } else { "" };
    let rule = message![", but costs must be whole numbers from 0 to ", MAX_COST];
    Error::invalid(message!["the cost at ", cell, " is ", value, when, rule])
        .remedy(message!["multiply and round them with ", Setting::CostScale])
        .remedy(message!["make a value a wall with ", Setting::WallValue])
        .at([cell])
}

/// `value × scale` to the nearest whole number, halves up, reading each as the decimal that it prints as.
fn scaled(value: Number, scale: Number) -> Option<i128> {
    let product = value.to_f64() * scale.to_f64();
    // Wider than the error of a product of two floats, even of `f32`s.
    let doubt = product.abs() * 1e-6 + 1e-6;
    if (product - product.floor() - 0.5).abs() > doubt {
        return Some(product.round() as i128);
    }
    value.decimal()?.times(&scale.decimal()?).rounded().try_into().ok()
}
