//! The engines, and the choice among them.

mod descent;
mod exits;
pub(crate) mod graph;
mod legs;
mod open_board;
mod sweep;
#[cfg(test)]
mod tests;
mod wavefront;

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use num_bigint::BigUint;

use crate::arith::{
    Approximate, Arith, Capped, Circuit, Exact, Measure, Modulus, SmallModulus, Tally, Total,
};
use crate::plan::{Places, Plan, Step};
use crate::{Approx, Result, Split};
use descent::Descent;
use graph::{Graph, Keep};
use open_board::OpenBoard;
use sweep::Sweep;
use wavefront::Wavefront;

/// Counts a plan's routes. Each answer is indexed by the property that splits it, or is at index 0;
/// entries past its end are 0.
#[derive(Debug)]
pub(crate) struct Solver {
    pub plan: Plan,
    level: Level,
    graph: OnceLock<Arc<Graph>>,
    straight: OnceLock<Option<Box<Straight>>>,
}

/// Stands in for a solver whose best routes need no detour.
#[derive(Debug)]
pub(crate) struct Straight {
    solver: Solver,
    pub length: f64,
}

/// Up to here a first try that fails costs little.
pub(crate) const SMALL_AREA: u64 = 1 << 19;

/// Unlikely to divide a count.
pub(crate) const PROBE: Modulus = Modulus((1 << 31) - 1);

enum Engine<'a> {
    OpenBoard(OpenBoard<'a>),
    Wavefront(Box<Wavefront<'a>>),
    Sweep(Sweep<'a>),
    Descent(&'a [Step]),
    Graph,
    /// No start or no goal is open.
    Blocked,
}

impl Solver {
    pub fn new(plan: Plan) -> Self {
        Self { plan, level: Level::new(), graph: OnceLock::new(), straight: OnceLock::new() }
    }

    /// Tried only where that takes a small part of the time of a search.
    pub fn straight(&self) -> Result<Option<&Straight>> {
        if self.straight.get().is_none()
            && let Some((plan, length)) = self.plan.straightened()
        {
            let solver = Self { level: self.level, ..Self::new(plan) };
            let has_route = match solver.choose(None) {
                engine @ (Engine::OpenBoard(_) | Engine::Wavefront(_)) => {
                    solver.modular_on(engine, None, PROBE)?.iter().any(|&residue| residue != 0)
                }
                _ => false,
            };
            self.straight.get_or_init(|| has_route.then(|| Box::new(Straight { solver, length })));
        }
        Ok(self.straight.get().and_then(Option::as_deref))
    }

    /// This solver, or a quicker one with the same routes.
    fn quickest(&self) -> Result<&Self> {
        Ok(self.straight()?.map_or(self, |straight| &straight.solver))
    }

    /// The nodes that lie on routes, built on first use.
    pub fn graph(&self) -> Result<&Arc<Graph>> {
        if let Some(graph) = self.graph.get() {
            return Ok(graph);
        }
        let graph = Graph::build(&self.quickest()?.plan, Keep::OnRoutes, Some(self.level))?;
        Ok(self.graph.get_or_init(|| Arc::new(graph)))
    }

    pub fn exact(&self, split: Option<Split>) -> Result<Vec<BigUint>> {
        self.quickest().and_then(|solver| solver.exact_on(solver.choose(split), split))
    }

    pub fn modular(&self, split: Option<Split>, modulus: Modulus) -> Result<Vec<u64>> {
        self.quickest().and_then(|solver| solver.modular_on(solver.choose(split), split, modulus))
    }

    pub fn approximate(&self, split: Option<Split>) -> Result<Vec<Approx>> {
        self.quickest().and_then(|solver| solver.approximate_on(solver.choose(split), split))
    }

    /// The quickest engine that applies.
    fn choose(&self, split: Option<Split>) -> Engine<'_> {
        let plan = &self.plan;
        let is_walled = |places: &Places| places.open_cells(&plan.grid).next().is_none();
        if is_walled(&plan.starts) || (is_walled(&plan.goals) && !plan.ends_at_dead_ends) {
            return Engine::Blocked;
        }
        let open_board = OpenBoard::new(plan, split).filter(OpenBoard::beats_sweeping);
        let wavefront = || Wavefront::new(plan, self.level, split).map(Box::new);
        let descent = || Descent::steps(plan).filter(|_| split.is_none());
        open_board
            .map(Engine::OpenBoard)
            .or_else(|| wavefront().map(Engine::Wavefront))
            .or_else(|| self.plain().map(Engine::Sweep))
            .or_else(|| descent().map(Engine::Descent))
            .unwrap_or(Engine::Graph)
    }

    fn exact_on(&self, engine: Engine, split: Option<Split>) -> Result<Vec<BigUint>> {
        let (plan, limits) = (&self.plan, &self.plan.limits);
        match engine {
            Engine::Blocked => Ok(Vec::new()),
            Engine::OpenBoard(board) => board.exact(),
            Engine::Wavefront(wavefront) => {
                wavefront.exact().unwrap_or_else(|| self.measure(self.plain(), &Exact, split))
            }
            Engine::Descent(steps) => {
                if plan.grid.area() <= SMALL_AREA {
                    let count = Descent::new(plan, steps, self.level)?.count(&Capped)?;
                    if count < Capped::CAP {
                        return Ok(vec![count.into()]);
                    }
                }
                let descent = Descent::new(plan, steps, self.level)?;
                let held = plan.bytes() + u128::from(plan.grid.area()) * 5;
                // The graph holds only what is in reach, which may fit where the whole map does not.
                let Ok(circuit) = Circuit::new(descent.additions(), held, limits) else {
                    drop(descent);
                    return self.exact_on(Engine::Graph, split);
                };
                let output = descent.count(&circuit)?;
                Ok(vec![circuit.evaluate(output, self.level, limits)?])
            }
            Engine::Graph if split.is_none() => {
                let graph = self.graph()?;
                let circuit =
                    Circuit::new(graph.additions(), plan.bytes() + graph.bytes(), limits)?;
                let output = self.measure(None, &circuit, None)?.pop().unwrap_or_default();
                Ok(vec![circuit.evaluate(output, self.level, limits)?])
            }
            Engine::Sweep(sweep) => self.measure(Some(sweep), &Exact, split),
            Engine::Graph => self.measure(None, &Exact, split),
        }
    }

    fn modular_on(
        &self,
        engine: Engine,
        split: Option<Split>,
        modulus: Modulus,
    ) -> Result<Vec<u64>> {
        match engine {
            Engine::Blocked => Ok(Vec::new()),
            Engine::OpenBoard(board) => board.modular(modulus),
            Engine::Wavefront(wavefront) => wavefront.modular(modulus),
            Engine::Descent(steps) => {
                let descent = Descent::new(&self.plan, steps, self.level)?;
                Ok(vec![match SmallModulus::new(modulus.0) {
                    Some(small) => descent.count(&small)?.into(),
                    None => descent.count(&modulus)?,
                }])
            }
            Engine::Sweep(sweep) => self.measure(Some(sweep), &modulus, split),
            Engine::Graph => self.measure(None, &modulus, split),
        }
    }

    fn approximate_on(&self, engine: Engine, split: Option<Split>) -> Result<Vec<Approx>> {
        let plainly = || self.measure(self.plain(), &Approximate, split);
        match engine {
            Engine::Blocked => Ok(Vec::new()),
            Engine::OpenBoard(board) => board
                .approximate()
                .or_else(|| Wavefront::new(&self.plan, self.level, split)?.approximate())
                .unwrap_or_else(plainly),
            Engine::Wavefront(wavefront) => wavefront.approximate().unwrap_or_else(plainly),
            Engine::Descent(steps) => {
                Ok(vec![Descent::new(&self.plan, steps, self.level)?.count(&Approximate)?])
            }
            Engine::Sweep(sweep) => self.measure(Some(sweep), &Approximate, split),
            Engine::Graph => self.measure(None, &Approximate, split),
        }
    }

    /// Long moves make a sweep keep many lines, where the graph keeps only what they reach.
    fn plain(&self) -> Option<Sweep<'_>> {
        let is_beyond_a_graph = self.plan.grid.area() > u32::MAX.into();
        Sweep::new(&self.plan)
            .filter(|sweep| is_beyond_a_graph || self.plan.limits.fits(sweep.bytes()))
    }

    /// By `sweep`, or without one, on the graph.
    fn measure<A: Arith>(
        &self,
        sweep: Option<Sweep>,
        arith: &A,
        split: Option<Split>,
    ) -> Result<Vec<A::Value>> {
        match (sweep, split) {
            (Some(sweep), None) => sweep.measure(&Total(arith)),
            (Some(sweep), Some(split)) => sweep.measure(&Tally(arith, split)),
            (None, None) => self.graph()?.measure(&self.plan, &Total(arith)),
            (None, Some(split)) => self.graph()?.measure(&self.plan, &Tally(arith, split)),
        }
    }
}

fn check_answer_fits<M: Measure>(plan: &Plan, held: u128, sum: &M::Sum) -> Result<()> {
    match M::answer_length(sum) {
        ..=1024 => Ok(()),
        length => check_sums_fit(plan, held + (length * size_of::<M::Value>()) as u128),
    }
}

fn check_sums_fit(plan: &Plan, bytes: u128) -> Result<()> {
    plan.limits.require_memory_for_counts(bytes, "counting these routes")
}
