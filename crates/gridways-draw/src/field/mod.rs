//! A number for each cell: what a heat map, a table and a corridor have in common.

pub(crate) mod decimal;
mod numbers;
pub(crate) mod scale;
pub(crate) mod shading;
pub(crate) mod text;

pub use numbers::Numbers;
pub(crate) use numbers::Value;

use gridways_core::Terms;

use crate::Scene;
use crate::words::printable;

/// What a field's numbers mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// Visits to the cell per route: the share of routes through it, unless they can repeat a cell.
    Share,
    /// How often all routes together visit the cell.
    Visits,
    /// How many routes arrive at the cell.
    Routes {
        /// They leave from it instead.
        backward: bool,
    },
    /// The best length, cost or score from a start to the cell.
    Best {
        /// From the cell to a goal instead.
        backward: bool,
    },
    /// By how much the best route through the cell is worse than the best of all.
    Extra,
}

/// A number for each cell of a scene's map, to be written as text, a raster or a picture.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub(crate) scene: Scene<'a>,
    pub(crate) numbers: Numbers<'a>,
    pub(crate) quantity: Quantity,
    pub(crate) weighted: bool,
    pub(crate) log: bool,
}

impl<'a> Field<'a> {
    /// # Panics
    /// Unless there is one number for each cell.
    pub fn new(scene: Scene<'a>, numbers: Numbers<'a>, quantity: Quantity) -> Self {
        assert_eq!(numbers.len(), scene.grid().rows() * scene.grid().cols());
        Self { scene, numbers, quantity, weighted: scene.routes.terms().is_weighted, log: false }
    }

    /// Asks for a logarithmic colour scale, which counts that span orders of magnitude get anyway.
    /// It changes no number.
    #[must_use]
    pub fn log(self, log: bool) -> Self {
        Self { log, ..self }
    }

    pub(crate) fn cols(&self) -> usize {
        self.scene.grid().cols()
    }

    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = Value<'a>> + Clone + use<'a> {
        let (numbers, cols) = (self.numbers, self.cols());
        (row * cols..(row + 1) * cols).map(move |index| numbers.at(index))
    }

    /// Whether it holds counts or total weights, of which there is no telling the size.
    pub(crate) fn is_of_counts(&self) -> bool {
        matches!(self.quantity, Quantity::Visits | Quantity::Routes { .. })
    }

    /// Whether it holds what walkers bring to each cell, or take from it.
    pub(crate) fn is_of_flow(&self) -> bool {
        let is_measure = matches!(self.quantity, Quantity::Best { .. } | Quantity::Extra);
        self.scene.routes.terms().has_odds && !is_measure
    }

    /// Whether the starts, and the goals, have a bearing on the numbers.
    pub(crate) fn ends(&self) -> [bool; 2] {
        match self.quantity {
            Quantity::Routes { backward } | Quantity::Best { backward } => [!backward, backward],
            Quantity::Share | Quantity::Visits | Quantity::Extra => [true, true],
        }
    }

    /// What one number is: `extra cost`.
    pub(crate) fn unit(&self) -> String {
        let Terms { best, has_scores, has_odds, .. } = self.scene.routes.terms();
        let unit = match self.quantity {
            Quantity::Best { .. } => {
                best.map_or("best value".into(), |best| printable(&best.optimum))
            }
            Quantity::Extra if has_scores => "gap in score".into(),
            Quantity::Extra => format!("extra {}", best.map_or("value", |best| best.measure)),
            Quantity::Share if self.scene.can_repeat_a_cell() => "visits per route".into(),
            Quantity::Share if self.weighted => "share of weight".into(),
            Quantity::Share => "share of routes".into(),
            Quantity::Routes { backward: true } if has_odds => "expected arrivals at a goal".into(),
            _ if has_odds => "expected visits, with one walker from each start".into(),
            _ if self.weighted => "total weight".into(),
            Quantity::Visits => "visits".into(),
            Quantity::Routes { .. } => "routes".into(),
        };
        unit + &self.modulo()
    }

    pub(crate) fn title(&self) -> String {
        let weighted = if self.weighted { "weighted " } else { "" };
        let (route, unit) = (self.scene.route_noun(), self.unit());
        let amount = if self.weighted { "Total weight" } else { "Number" };
        let mut title = match self.quantity {
            Quantity::Share if self.scene.can_repeat_a_cell() => {
                format!("Visits to each cell per {weighted}{route}")
            }
            Quantity::Share => format!("Share of {weighted}{route}s through each cell"),
            Quantity::Routes { backward: false } if self.scene.routes.terms().has_odds => {
                format!("Flow along {route}s into each cell")
            }
            Quantity::Visits => format!("Visits to each cell by {weighted}{route}s"),
            Quantity::Routes { backward: false } => format!("{amount} of {route}s to each cell"),
            Quantity::Routes { backward: true } => format!("{amount} of {route}s from each cell"),
            Quantity::Best { backward: false } => format!("{unit} from a start to each cell"),
            Quantity::Best { backward: true } => format!("{unit} from each cell to a goal"),
            Quantity::Extra => format!("{unit} of the best route through each cell"),
        };
        title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        title + &self.modulo()
    }

    /// What a picture's key calls the open cells that have no colour.
    pub(crate) fn blank(&self) -> &'static str {
        /// Beside a share this small, others are surely too small for a float and still not 0.
        const NEARLY_LOST: f64 = 1e-300;
        match (self.quantity, self.numbers) {
            (Quantity::Extra, _) => "no route in reach",
            (_, Numbers::Residues(..)) => "0",
            (_, Numbers::Floats(all)) if all.iter().any(|&one| one > 0.0 && one < NEARLY_LOST) => {
                "under 1e-323"
            }
            _ => "no route",
        }
    }

    fn modulo(&self) -> String {
        match self.numbers {
            Numbers::Residues(_, modulus) => format!(", modulo {modulus}"),
            _ => String::new(),
        }
    }
}
