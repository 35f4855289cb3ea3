//! The suite of a problem file: its limits, its samples, an input for each likely mistake, and chance.

use std::collections::HashSet;

use gridways_core::{Limits, Result};
use gridways_io::Source;

use super::Drafter;
use super::attempt::is_fatal;
use super::plan::{Plan, Scale};
use crate::Test;
use crate::mistakes::Mistake;
use crate::random::Random;

/// The search for inputs that show mistakes ends after so many in a row show no new one.
const PATIENCE: usize = 300;
/// It also ends after so many cells in a row, for a problem whose smallest board is large.
const PATIENCE_IN_CELLS: usize = 50_000;
/// How often to draw again for an input that repeats another, or that its plan cannot give.
const REDRAWS: usize = 4;

/// The streams of a seed.
enum Stream {
    Smallest,
    Typical,
    Search,
    Plans,
    Further,
}

pub struct Drafted {
    pub drafter: Drafter,
    pub smallest: Test,
    seed: u64,
    entries: Vec<Entry>,
}

enum Entry {
    Made(Test),
    Planned(Plan, u64),
}

impl Drafted {
    pub fn new(drafter: Drafter, seed: u64) -> Result<Self> {
        let random = &mut Random::new(seed, Stream::Smallest as u64);
        let smallest = drafter.any_test(drafter.smallest_plan(), random)?;
        Ok(Self { drafter, smallest, seed, entries: Vec::new() })
    }

    fn random(&self, stream: Stream) -> Random {
        Random::new(self.seed, stream as u64)
    }

    /// A small input with many routes, if there is one.
    pub fn typical(&self) -> Result<Test> {
        let random = &mut self.random(Stream::Typical);
        let made = self.made(&self.drafter.usual_plan(random), random.seed())?;
        Ok(made.unwrap_or_else(|| self.smallest.clone()))
    }

    /// `None` if the plan gives no legal input.
    fn made(&self, plan: &Plan, seed: u64) -> Result<Option<Test>> {
        match self.drafter.test(plan, seed) {
            Err(error) if is_fatal(&error) => Err(error),
            made => Ok(made.ok()),
        }
    }

    pub fn choose(&mut self, count: usize, mistakes: &[Mistake], limits: &Limits) -> Result<()> {
        let (problem, random) = (&self.drafter.layout.problem, &mut self.random(Stream::Plans));
        let mut made = vec![self.smallest.clone()];
        if count > 2 {
            // A sample need not be legal.
            made.extend(problem.samples().iter().filter_map(|sample| {
                let source = Source::Bytes { name: "sample", bytes: sample.input.as_bytes() };
                Test::read(problem, source, limits).ok()
            }));
            made.splice(1..1, self.witnesses(mistakes, limits)?);
        }
        let mut seen = HashSet::new();
        made.retain(|test| seen.insert(test.input.fingerprint()));
        let mut made = made.into_iter().map(Entry::Made);
        let mut extremes = self.drafter.extreme_plans().into_iter();
        let mut entries = Vec::new();
        while entries.len() < count {
            // The two kinds take turns, so that a short suite has both.
            let wants_made = entries.len().is_multiple_of(2) || extremes.len() == 0;
            entries.push(wants_made.then(|| made.next()).flatten().unwrap_or_else(|| {
                let plan = extremes.next();
                let plan = plan.unwrap_or_else(|| self.drafter.random_plan(entries.len(), random));
                Entry::Planned(plan, random.seed())
            }));
        }
        let least = self.smallest.input.area() as i64 - self.drafter.smallest_plan().area();
        entries[1..].sort_by_cached_key(|entry| match entry {
            Entry::Made(test) => (false, test.input.area() as i64 - least),
            Entry::Planned(plan, _) => (plan.scale == Scale::Large, plan.area()),
        });
        self.entries = entries;
        Ok(())
    }

    /// Small inputs that between them show as many of the mistakes as can be.
    fn witnesses(&self, mistakes: &[Mistake], limits: &Limits) -> Result<Vec<Test>> {
        let random = &mut self.random(Stream::Search);
        let mut unseen: Vec<&Mistake> = mistakes.iter().collect();
        unseen.retain(|mistake| !mistake.shows_on(&self.smallest, limits));
        let (mut found, mut seen, mut in_vain, mut cells) = (Vec::new(), HashSet::new(), 0, 0usize);
        while in_vain < PATIENCE && cells < PATIENCE_IN_CELLS && !unseen.is_empty() {
            in_vain += 1;
            let is_roomy = in_vain > PATIENCE / 4 && in_vain % 2 == 1;
            let plan = match is_roomy {
                true => self.drafter.roomy_plan(random),
                false => {
                    Plan { wants_routes: random.chance(60), ..self.drafter.small_plan(random) }
                }
            };
            let Some(test) = self.made(&plan, random.seed())? else {
                in_vain += PATIENCE / 50;
                continue;
            };
            cells = cells.saturating_add(test.input.area());
            let before = unseen.len();
            if seen.insert(test.input.fingerprint()) {
                unseen.retain(|mistake| !mistake.shows_on(&test, limits));
            }
            if unseen.len() < before {
                (in_vain, cells) = (0, 0);
                found.push(test);
            }
        }
        Ok(found)
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// The inputs that were not left to chance.
    pub fn chosen(&self) -> impl Iterator<Item = &Test> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Made(test) => Some(test),
            Entry::Planned(..) => None,
        })
    }

    pub fn tests(&self) -> impl Iterator<Item = Result<Test>> {
        let mut seen: HashSet<u64> = self.chosen().map(|test| test.input.fingerprint()).collect();
        self.entries.iter().map(move |entry| {
            let (mut plan, random) = match entry {
                Entry::Made(test) => return Ok(test.clone()),
                Entry::Planned(plan, seed) => (*plan, &mut Random::new(*seed, 0)),
            };
            let mut last = None;
            for redraw in 0..=REDRAWS {
                last = self.made(&plan, random.seed())?.or(last);
                if last.as_ref().is_some_and(|test| seen.insert(test.input.fingerprint())) {
                    break;
                }
                plan = self.drafter.plan_near(&plan, redraw, random);
            }
            Ok(last.unwrap_or_else(|| self.smallest.clone()))
        })
    }

    /// Up to `count` inputs besides the suite's, the smallest first.
    pub fn further(
        &self,
        count: usize,
        plan: fn(&Drafter, &mut Random) -> Plan,
    ) -> impl Iterator<Item = Result<Test>> {
        let mut random = self.random(Stream::Further);
        let mut plans: Vec<Plan> = (0..count).map(|_| plan(&self.drafter, &mut random)).collect();
        plans.sort_by_key(Plan::area);
        plans.into_iter().filter_map(move |plan| self.made(&plan, random.seed()).transpose())
    }
}
