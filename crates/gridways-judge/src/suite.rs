//! The inputs that a solution must pass.

use std::ops::ControlFlow;

use gridways_core::{Limits, Result};
use gridways_question::Problem;

use crate::Test;
use crate::draft::{Drafted, Drafter};
use crate::founding::{Founding, Recipes, known_mistakes};
use crate::layout::Layout;
use crate::mistakes::{self, Mistake};

type Tests<'a> = Box<dyn Iterator<Item = Result<Test>> + 'a>;

/// A mistaken rule can make far more work than the right one, and is then not worth following.
const MEMORY_FOR_A_MISTAKE: u64 = 256 << 20;
/// Small inputs of a problem file on which to compare a solution with a mistake.
const EVIDENCE: usize = 40;

/// Legal inputs from small to largest. The large ones are made only when they are reached.
pub struct Suite {
    pub(crate) layout: Layout,
    /// What solutions are likely to get wrong.
    pub(crate) mistakes: Vec<Mistake>,
    /// For counting as a mistaken solution would.
    pub(crate) limits: Limits,
    source: Source,
}

enum Source {
    Released(Recipes, Limits),
    Drafted(Box<Drafted>),
}

impl Suite {
    /// The most inputs that a suite holds.
    pub const MAX_TESTS: usize = 1_000_000;

    /// A suite of `tests` inputs. Too few for all that are wanted keeps the smallest and largest first.
    ///
    /// # Errors
    /// No legal input was found, or a limit was met.
    pub fn new(problem: &Problem, seed: u64, tests: usize, limits: &Limits) -> Result<Self> {
        let (layout, tests) = (Layout::of(problem), tests.min(Self::MAX_TESTS));
        let unwatched = limits.clone().watch(|_| ControlFlow::Continue(()));
        let limits = unwatched.clone().max_memory(limits.memory_limit().min(MEMORY_FOR_A_MISTAKE));
        let (source, mistakes) = if let Some(founding) = Founding::of(problem) {
            let mut mistakes = known_mistakes(founding);
            mistakes.extend(mistakes::too_little_room(&layout));
            (Source::Released(Recipes::new(founding, seed, tests), unwatched), mistakes)
        } else {
            let mut drafted = Drafted::new(Drafter::new(problem, &unwatched), seed)?;
            let mistakes =
                mistakes::derive(&layout, &drafted.smallest, &drafted.typical()?, &limits);
            drafted.choose(tests, &mistakes, &limits)?;
            (Source::Drafted(Box::new(drafted)), mistakes)
        };
        Ok(Self { layout, mistakes, limits, source })
    }

    /// This suite, followed by any inputs that a founding problem gained after its release.
    #[must_use]
    pub fn extended(mut self) -> Self {
        if let Source::Released(recipes, _) = &mut self.source {
            recipes.extend();
        }
        self
    }

    /// How many inputs it holds.
    pub fn count(&self) -> usize {
        match &self.source {
            Source::Released(recipes, _) => recipes.count(),
            Source::Drafted(drafted) => drafted.count(),
        }
    }

    /// Whether, so far, an input was made smaller than the problem allows, to be solved at all.
    pub fn fell_short(&self) -> bool {
        matches!(&self.source, Source::Drafted(drafted) if drafted.drafter.fell_short())
    }

    /// Its inputs, with their answers.
    pub fn tests(&self) -> Tests<'_> {
        match &self.source {
            Source::Released(recipes, limits) => Box::new(recipes.clone().tests(limits)),
            Source::Drafted(drafted) => Box::new(drafted.tests()),
        }
    }

    /// Up to `count` further inputs that can be traced by hand, the smallest first.
    pub(crate) fn small_ones(&self, count: usize) -> Tests<'_> {
        match &self.source {
            Source::Released(recipes, limits) => Box::new(recipes.small_ones(count).tests(limits)),
            Source::Drafted(drafted) => Box::new(drafted.further(count, Drafter::small_plan)),
        }
    }

    /// Inputs that tell the likely mistakes apart, the smallest first.
    pub(crate) fn evidence(&self) -> Tests<'_> {
        match &self.source {
            Source::Released(recipes, limits) => Box::new(recipes.fixed().tests(limits)),
            Source::Drafted(drafted) => {
                let small = drafted.further(EVIDENCE, Drafter::small_plan);
                let medium = drafted.further(EVIDENCE / 2, Drafter::medium_plan);
                Box::new(drafted.chosen().cloned().map(Ok).chain(small).chain(medium))
            }
        }
    }
}
