//! The map under a result: walls, shaded relief for heights, and a tint for costs.

use std::f64::consts::SQRT_2;

use gridways_core::Cell;

use super::legend::{Legend, Symbol};
use crate::Scene;
use crate::colour::{Colour, FLOOR, PAPER, WALL};
use crate::field::scale::short;
use crate::pooling::Pooling;

const LOW: Colour = Colour::hex(0xecece8);
const HIGH: Colour = Colour::hex(0xbdbcb2);
/// Warm, where walls are cool.
const SHADOW: Colour = Colour::hex(0x3a3020);
/// With fewer cells along a side, shading looks like noise and only the tint is kept.
const SMALLEST_RELIEF: usize = 16;
const SAMPLED_SLOPES: usize = 20_000;
/// Heights are scaled so that this percentile of the slopes rises by this much a block.
const STEEP: (usize, f64) = (97, 0.7);

pub struct Ground<'a> {
    scene: &'a Scene<'a>,
    pooling: &'a Pooling,
    /// The least and greatest height or cost.
    range: Option<(f64, f64)>,
    /// Turns height differences into slopes that shade well, whatever their units.
    exaggeration: Option<f64>,
}

impl<'a> Ground<'a> {
    pub fn new(scene: &'a Scene, pooling: &'a Pooling) -> Self {
        let range = scene.value_name().and_then(|_| scene.grid().value_range());
        let range = range.map(|(low, high)| (low.to_f64(), high.to_f64()));
        let range = range.filter(|(low, high)| low < high && (high - low).is_finite());
        let mut ground = Self { scene, pooling, range, exaggeration: None };
        let (rows, cols) = (pooling.rows.blocks(), pooling.cols.blocks());
        if scene.routes.terms().slope.is_some() && rows.min(cols) >= SMALLEST_RELIEF {
            let sample = pooling.blocks().step_by(rows * cols / SAMPLED_SLOPES + 1);
            let slopes = sample.filter_map(|block| ground.gradient(pooling.first_cell(block)));
            let mut slopes: Vec<f64> = slopes.map(|(east, south)| east.hypot(south)).collect();
            slopes.retain(|&slope| slope > 0.0);
            slopes.sort_by(f64::total_cmp);
            ground.exaggeration =
                slopes.get(slopes.len() * STEEP.0 / 100).map(|rise| STEEP.1 / rise);
        }
        ground
    }

    /// The colour of a block, under `cover` if it has one.
    pub fn colour(&self, block: (usize, usize), cover: Option<Colour>) -> Colour {
        let cell = self.pooling.first_cell(block);
        let light = self.light(cell).unwrap_or(0.0);
        let lit = |colour: Colour, strength: f64| match light < 0.0 {
            true => colour.towards(SHADOW, -light * strength),
            false => colour.towards(PAPER, light * strength),
        };
        if let Some(cover) = cover {
            return lit(cover, 0.2);
        }
        let tint = match (self.range, self.value(cell)) {
            (Some((low, high)), Some(value)) => LOW.towards(HIGH, (value - low) / (high - low)),
            _ => FLOOR,
        };
        lit(tint, 0.6).towards(WALL, self.pooling.wall_share(self.scene.grid(), block))
    }

    pub fn describe(&self, legend: &mut Legend) {
        if self.scene.grid().wall_count() > 0 {
            legend.push((Symbol::Patch(WALL, WALL), "wall".into()));
        }
        if let (Some(name), Some((low, high))) = (self.scene.value_name(), self.range) {
            let span = format!("{name} {} to {}", short(low, 5), short(high, 5));
            legend.push((Symbol::Patch(LOW, HIGH), span));
        }
    }

    fn value(&self, cell: Cell) -> Option<f64> {
        self.range?;
        self.scene.value(cell).map(|value| value.to_f64())
    }

    /// The rise over one block, to the east and to the south.
    fn gradient(&self, cell: Cell) -> Option<(f64, f64)> {
        let here = self.value(cell)?;
        let near = |offset| self.scene.shifted(cell, offset).and_then(|cell| self.value(cell));
        let rise = |down: i32, right: i32| match (near((-down, -right)), near((down, right))) {
            (Some(before), Some(after)) => (after - before) / 2.0,
            (before, after) => after.unwrap_or(here) - before.unwrap_or(here),
        };
        Some((rise(0, self.pooling.cols.block as i32), rise(self.pooling.rows.block as i32, 0)))
    }

    /// How much more light falls on `cell` than on level ground, from -1 to 1, under a sun that
    /// stands 45° high in the north-west.
    fn light(&self, cell: Cell) -> Option<f64> {
        let (exaggeration, (east, south)) = (self.exaggeration?, self.gradient(cell)?);
        let (east, south) = (east * exaggeration, south * exaggeration);
        let facing = 1.0 + (east + south) / SQRT_2;
        let gain = facing / (1.0 + east * east + south * south).sqrt() - 1.0;
        // A slope that faces the sun gains only √2 − 1.
        Some(if gain > 0.0 { gain / (SQRT_2 - 1.0) } else { gain }.clamp(-1.0, 1.0))
    }
}
