//! The inputs that a solution must pass.

mod fixed;

use gridways_core::{Limits, Result};

use crate::Founding;
use crate::case::Case;
use crate::generate::{self, Painter, any_family_disturbed};
use crate::random::Random;

/// Legal inputs from small to largest, each made when it is reached.
///
/// Some of its inputs are the same for every seed, and they alone catch every known mistake. The rest
/// come from the seed, for the mistakes that nobody foresaw.
pub struct Suite {
    pub(crate) problem: Founding,
    pub(crate) seed: u64,
    recipes: Vec<Recipe>,
}

struct Recipe {
    rows: usize,
    cols: usize,
    painter: Painter,
    seed: u64,
}

impl Suite {
    /// The most inputs that a suite holds.
    pub const MAX_TESTS: usize = 1_000_000;

    /// A suite of `tests` inputs. Too few for all the fixed ones keeps the smallest and largest first.
    pub fn new(problem: Founding, seed: u64, tests: usize) -> Self {
        let fixed = fixed::inputs(problem).into_iter().zip(0..);
        let fixed = fixed.map(|((rows, cols, painter), seed)| Recipe { rows, cols, painter, seed });
        let mut random = Random::new(seed, 1);
        let seeded = (1..).map(|number: usize| {
            // Small inputs find most mistakes, and cost nothing to make.
            let sides = match number {
                _ if number.is_multiple_of(64) => 30..=500,
                _ if number.is_multiple_of(8) => 10..=50,
                _ if number.is_multiple_of(2) => 4..=9,
                _ => 2..=5,
            };
            Recipe::seeded(generate::any_size(problem, sides, &mut random), &mut random)
        });
        Self::sorted(problem, seed, fixed.chain(seeded).take(tests.min(Self::MAX_TESTS)))
    }

    /// This suite, followed by the fixed inputs that came after release 1.0. They stand last so that
    /// the others keep their numbers.
    #[must_use]
    pub fn extended(mut self) -> Self {
        let recipe = |&(rows, cols, painter)| Recipe { rows, cols, painter, seed: 0 };
        self.recipes.extend(fixed::later_inputs(self.problem).iter().map(recipe));
        self
    }

    /// How many inputs it holds.
    pub fn tests(&self) -> usize {
        self.recipes.len()
    }

    /// Further inputs of at most 5×5, from the same seed.
    pub(crate) fn small_ones(&self, tests: usize) -> Self {
        let mut random = Random::new(self.seed, 2);
        let recipe =
            |_| Recipe::seeded(generate::any_size(self.problem, 2..=5, &mut random), &mut random);
        Self::sorted(self.problem, self.seed, (0..tests).map(recipe))
    }

    fn sorted(problem: Founding, seed: u64, recipes: impl Iterator<Item = Recipe>) -> Self {
        let mut recipes: Vec<Recipe> = recipes.collect();
        recipes.sort_by_key(|recipe| recipe.rows * recipe.cols);
        Self { problem, seed, recipes }
    }

    pub(crate) fn cases(&self, limits: &Limits) -> impl ExactSizeIterator<Item = Result<Case>> {
        self.recipes.iter().map(|recipe| {
            let blank = Case::blank(self.problem, recipe.rows, recipe.cols);
            generate::paint(blank, recipe.painter, &mut Random::new(recipe.seed, 0), limits)
        })
    }

    /// Only the inputs that are the same for every seed.
    pub(crate) fn fixed(problem: Founding) -> Self {
        Self::new(problem, 0, fixed::inputs(problem).len())
    }
}

impl Recipe {
    fn seeded((rows, cols): (usize, usize), random: &mut Random) -> Self {
        Self { rows, cols, painter: any_family_disturbed, seed: random.seed() }
    }
}
