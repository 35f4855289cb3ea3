//! A grid's numbers as whole costs.

use crate::wording::Setting;
use crate::{Error, Grid, Limits, Number, Result, message};

const MAX_COST: u64 = i64::MAX as u64;

/// One for each cell; walls cost 0.
pub(super) fn whole_costs(grid: &Grid, scale: Option<Number>, limits: &Limits) -> Result<Vec<u64>> {
    limits.require_memory(grid.bytes() + u128::from(grid.area()) * 8, "the table of costs")?;
    let mut costs = Vec::with_capacity(grid.area() as usize);
    for cell in grid.cells() {
        let Some(value) = grid.value(cell).filter(|_| grid.is_open(cell)) else {
            costs.push(0);
            continue;
        };
        if value.to_f64().is_infinite() {
            let error = Error::invalid(message!["the cost at ", cell, " is infinite"]);
            return Err(error
                .remedy(message!["make the cell a wall with ", Setting::WallValue.with("inf")])
                .at([cell]));
        }
        let whole = scale.map_or_else(|| value.to_i128(), |scale| scaled(value, scale));
        let cost =
            whole.and_then(|whole| u64::try_from(whole).ok()).filter(|&cost| cost <= MAX_COST);
        costs.push(cost.ok_or_else(|| {
            let when = if scale.is_some() { " before scaling" } else { "" };
            let rule = message![", but costs must be whole numbers from 0 to ", MAX_COST];
            Error::invalid(message!["the cost at ", cell, " is ", value, when, rule])
                .remedy(message!["multiply and round them with ", Setting::CostScale])
                .remedy(message!["make a value a wall with ", Setting::WallValue])
                .at([cell])
        })?);
    }
    Ok(costs)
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
