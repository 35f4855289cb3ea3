//! The engines, and the choice among them.

mod choice;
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

use num_bigint::BigUint;

use crate::arith::{
    Approximate, Arith, Capped, Circuit, Exact, Measure, Modulus, Parts, SmallModulus, Total,
};
use crate::plan::{Board, Plan};
use crate::{Approx, Result, Split};
use choice::{Engine, Method, Tuning, choose};
use graph::{Graph, Keep};

use sweep::Sweep;

/// Counts a plan's routes. Each answer is indexed by the property that splits it, or is at index 0;
/// entries past its end are 0.
#[derive(Debug)]
pub(crate) struct Solver {
    pub plan: Plan,
    tuning: Tuning,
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

/// An answer split into no more parts is too small to weigh.
const SHORT_ANSWER: usize = 1024;

/// Unlikely to divide a count.
pub(crate) const PROBE: Modulus = Modulus((1 << 31) - 1);

impl Solver {
    pub fn new(plan: Plan) -> Self {
        Self { plan, tuning: Tuning::default(), graph: OnceLock::new(), straight: OnceLock::new() }
    }

    /// Tried only where that takes a small part of the time of a search.
    pub fn straight(&self) -> Result<Option<&Straight>> {
        if self.straight.get().is_none()
            && let Some((plan, length)) = self.plan.straightened()
        {
            let solver = Self { tuning: self.tuning, ..Self::new(plan) };
            self.plan.limits.narrate(format_args!("trying only the moves that head for the goal"));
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
        self.plan.limits.narrate(format_args!("laying out the graph of the nodes on routes"));
        let graph = Graph::build(&self.quickest()?.plan, Keep::OnRoutes, Some(self.tuning.level))?;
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

    fn choose(&self, split: Option<Split>) -> Engine<'_> {
        choose(&self.plan, self.tuning, split)
    }

    fn exact_on(&self, engine: Engine, split: Option<Split>) -> Result<Vec<BigUint>> {
        let (plan, limits) = (&self.plan, &self.plan.limits);
        match engine {
            Engine::Blocked => Ok(Vec::new()),
            Engine::OpenBoard(board) => board.exact(),
            Engine::Wavefront(wavefront) => wavefront
                .exact()
                .unwrap_or_else(|| self.measure(Sweep::new(&self.plan).ok(), &Exact, split)),
            Engine::Descent(descent) => {
                if plan.grid.area() <= SMALL_AREA {
                    let count = descent.prepared()?.count(&Capped)?;
                    if count < Capped::CAP {
                        return Ok(vec![count.into()]);
                    }
                }
                let descent = descent.prepared()?;
                let held = plan.bytes() + descent.bytes();
                // The graph holds only what is in reach, which may fit where the whole map does not.
                let Ok(circuit) = Circuit::new(descent.additions(), held, limits) else {
                    drop(descent);
                    return self.exact_on(Engine::Graph, split);
                };
                let output = descent.count(&circuit)?;
                Ok(vec![circuit.evaluate(output, self.tuning.level, limits)?])
            }
            Engine::Graph if split.is_none() => {
                let graph = self.graph()?;
                let circuit =
                    Circuit::new(graph.additions(), plan.bytes() + graph.bytes(), limits)?;
                let output = self.measure(None, &circuit, None)?.pop().unwrap_or_default();
                Ok(vec![circuit.evaluate(output, self.tuning.level, limits)?])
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
            Engine::Descent(descent) => {
                let descent = descent.prepared()?;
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
        let generally = || self.measure(Sweep::new(&self.plan).ok(), &Approximate, split);
        match engine {
            Engine::Blocked => Ok(Vec::new()),
            Engine::OpenBoard(board) => board.approximate().unwrap_or_else(|| {
                let wavefront = Method::Wavefront.engine(&self.plan, self.tuning, split);
                wavefront.map_or_else(|_| generally(), |engine| self.approximate_on(engine, split))
            }),
            Engine::Wavefront(wavefront) => wavefront.approximate().unwrap_or_else(generally),
            Engine::Descent(descent) => Ok(vec![descent.prepared()?.count(&Approximate)?]),
            Engine::Sweep(sweep) => self.measure(Some(sweep), &Approximate, split),
            Engine::Graph => self.measure(None, &Approximate, split),
        }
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
            (Some(sweep), Some(split)) => sweep.measure(&Parts(arith, split)),
            (None, None) => self.graph()?.measure(&self.plan, &Total(arith)),
            (None, Some(split)) => self.graph()?.measure(&self.plan, &Parts(arith, split)),
        }
    }
}

fn check_answer_fits<M: Measure>(board: &Board, held: u128, sum: &M::Sum) -> Result<()> {
    match M::answer_length(sum) {
        ..=SHORT_ANSWER => Ok(()),
        length => check_sums_fit(board, held + (length * size_of::<M::Value>()) as u128),
    }
}

fn check_sums_fit(board: &Board, bytes: u128) -> Result<()> {
    board.limits.require_memory_for_counts(bytes, "counting these routes")
}
