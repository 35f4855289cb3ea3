//! The released suites.

use gridways_core::{Limits, Result};

use super::board::Board;
use super::generate::{self, Painter, any_family_disturbed};
use super::{Founding, fixed};
use crate::Test;
use crate::random::Random;

/// Legal inputs from small to largest, each made when it is reached.
///
/// Some of them are the same for every seed, and they alone catch every known mistake. The rest come
/// from the seed, for the mistakes that nobody foresaw.
#[derive(Clone)]
pub struct Recipes {
    problem: Founding,
    seed: u64,
    recipes: Vec<Recipe>,
}

#[derive(Clone)]
struct Recipe {
    rows: usize,
    cols: usize,
    painter: Painter,
    seed: u64,
}

impl Recipes {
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
        Self::sorted(problem, seed, fixed.chain(seeded).take(tests))
    }

    /// Adds the fixed inputs that came after release 1.0. They stand last so that
    /// the others keep their numbers.
    pub fn extend(&mut self) {
        let recipe = |&(rows, cols, painter)| Recipe { rows, cols, painter, seed: 0 };
        self.recipes.extend(fixed::later_inputs(self.problem).iter().map(recipe));
    }

    pub fn count(&self) -> usize {
        self.recipes.len()
    }

    /// Further inputs of at most 5×5, from the same seed.
    pub fn small_ones(&self, tests: usize) -> Self {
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

    pub fn tests(self, limits: &Limits) -> impl Iterator<Item = Result<Test>> {
        self.recipes.into_iter().map(move |recipe| {
            let blank = Board::blank(self.problem, recipe.rows, recipe.cols);
            let random = &mut Random::new(recipe.seed, 0);
            generate::paint(blank, recipe.painter, random, limits)?.input().solved(limits)
        })
    }

    /// Only the inputs that are the same for every seed.
    pub fn fixed(&self) -> Self {
        Self::new(self.problem, 0, fixed::inputs(self.problem).len())
    }
}

impl Recipe {
    fn seeded((rows, cols): (usize, usize), random: &mut Random) -> Self {
        Self { rows, cols, painter: any_family_disturbed, seed: random.seed() }
    }
}
