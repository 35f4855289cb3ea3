//! The engines, and the choice among them.

mod choice;
pub(crate) mod corridor;
mod counting;
mod descent;
mod exits;
mod flow;
pub(crate) mod graph;
mod layers;
mod legs;
mod measure;
mod open_board;
mod search;
mod stencil;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;
mod wavefront;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use choice::{Engine, General, Method, Tuning, choose, choose_general};
pub(crate) use counting::Counting;
use flow::Flow;
use graph::{Graph, Keep};
use measure::{Apart, Finish, Measure, Together};
pub(crate) use search::BOTH_WAYS;
use search::Search;
use wavefront::Fields;

use crate::arith::{Modulus, Weighing};
use crate::plan::{Board, Plan, Score, Slides, Splitter};
use crate::{Direction, Grid, Limits, Result, Rules, Split};

/// Counts a plan's routes, and keeps what later queries can reuse.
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

/// Unlikely to divide a count.
pub(crate) const PROBE: Modulus = Modulus((1 << 31) - 1);

impl Solver {
    pub fn new(plan: Plan) -> Self {
        Self { plan, tuning: Tuning::default(), graph: OnceLock::new(), straight: OnceLock::new() }
    }

    pub fn compile(grid: &Grid, rules: &Rules, slides: Slides, limits: &Limits) -> Result<Self> {
        Plan::with_slides(grid, rules, slides, limits.clone()).map(Self::new)
    }

    /// Tried only where that takes a small part of the time of a search.
    pub fn straight(&self) -> Result<Option<&Straight>> {
        if self.straight.get().is_none()
            && let Some((plan, length)) = self.plan.straightened()
        {
            self.plan.limits.narrate(format_args!("trying only the moves that head for the goal"));
            let solver = Self { tuning: self.tuning, ..Self::new(plan) };
            let has_route = match solver.choose(None) {
                engine @ (Engine::OpenBoard(_) | Engine::Wavefront(_)) => {
                    PROBE.count_on(&solver, engine, None)?.iter().any(|&residue| residue != 0)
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

    /// The moves of every route, if they are plainly as many.
    pub fn common_moves(&self) -> Result<Option<usize>> {
        let plan = &self.quickest()?.plan;
        Ok(plan.common_moves().filter(|_| !plan.ends_at_dead_ends))
    }

    /// The nodes that lie on routes, built on first use.
    pub fn graph(&self) -> Result<&Arc<Graph>> {
        if let Some(graph) = self.graph.get() {
            return Ok(graph);
        }
        let plan = &self.quickest()?.plan;
        plan.limits.narrate(format_args!("laying out the graph of the nodes on routes"));
        let graph = self.blaming(Graph::build(plan, Keep::OnRoutes, Some(self.tuning)))?;
        Ok(self.graph.get_or_init(|| Arc::new(graph)))
    }

    /// The counts by the property that splits them, or the whole count at index 0. Those past the end are 0.
    pub fn count<A: Counting>(&self, arith: &A, split: Option<Split>) -> Result<Vec<A::Value>> {
        let solver = self.quickest()?;
        self.blaming(arith.count_on(solver, solver.choose(split), split))
    }

    pub fn split<A: Weighing>(
        &self,
        arith: &A,
        splitter: Splitter,
    ) -> Result<BTreeMap<i64, A::Value>> {
        let solver = self.quickest()?;
        self.blaming(solver.split_on(&choose_general(&solver.plan), arith, splitter))
    }

    /// The vector engine for a number on every cell, if it applies.
    fn fields(&self) -> Option<Fields<'_>> {
        let fields =
            self.plan.lattice_to_dead_ends().and_then(|lattice| Fields::new(lattice, self.tuning));
        fields
            .inspect_err(|reason| {
                self.plan.limits.narrate(format_args!("not the wavefront: {reason}"))
            })
            .ok()
    }

    /// The heat map without the graph, if it can be had so. It is `None` within if there are no routes.
    pub fn shares(&self) -> Result<Option<Option<Vec<f64>>>> {
        self.quickest()?.fields().map(|fields| fields.shares()).transpose()
    }

    /// The routes that end on each cell or, backward, start on it. Each cell's own are best.
    pub fn table<A: Counting>(&self, arith: &A, direction: Direction) -> Result<Vec<A::Value>> {
        if let Some(table) = self.fields().and_then(|fields| arith.table_on(&fields, direction)) {
            return table;
        }
        let (plan, grid) = (&self.plan, &self.plan.grid);
        let mut held = plan.bytes() + u128::from(grid.area()) * size_of::<A::Value>() as u128;
        check_sums_fit(plan, held)?;
        let mut table = vec![A::Value::default(); grid.area() as usize];
        let finish: Finish<Together<A>> = &mut |cell, count| {
            let sum = &mut table[grid.index(cell)];
            held -= A::heap_bytes(sum) as u128;
            arith.add(sum, count);
            held += A::heap_bytes(sum) as u128;
            check_sums_fit(plan, held)
        };
        let graph = || Graph::build(plan, Keep::ForEachCell(direction), None);
        self.blaming(match (direction, choose_general(plan)) {
            (Direction::Forward, General::Graph) => graph()?.carry(plan, &Together(arith), finish),
            (Direction::Forward, engine) => self.carry(&engine, &Together(arith), finish),
            (Direction::Backward, _) => graph().and_then(|graph| {
                let onward = graph.onward(plan, arith)?;
                graph.weighted_starts().try_for_each(|(start, factor)| {
                    finish(graph.cell(start), &arith.weighed(&onward[start as usize], factor))
                })
            }),
        })?;
        Ok(table)
    }

    /// As [`table`](Self::table) going forward, if the flow takes the plan and floats hold its totals.
    pub fn flow(&self) -> Result<Option<Vec<f64>>> {
        Flow::new(&self.plan, self.tuning).map_or(Ok(None), |flow| flow.totals())
    }

    /// The search by cell, if it takes the plan.
    pub fn search(&self, directions: &[Direction]) -> Option<Search<'_>> {
        Search::new(&self.plan, self.tuning, directions)
    }

    pub fn best_scores(&self, scores: &[Score]) -> Result<Option<Vec<i64>>> {
        if let Ok(Engine::Vectors(vectors)) = Method::Bands.engine(&self.plan, self.tuning, None)
            && let Some(best) = vectors.best_score()?
        {
            return Ok(best.map(|score| vec![score]));
        }
        match self.search(&BOTH_WAYS) {
            Some(search) => Ok(search.best()?.map(|score| vec![score as i64])),
            None => self.blaming(graph::values::best_scores(&self.plan, scores)),
        }
    }

    /// Names the widest total in an error for want of memory.
    pub fn blaming<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| self.plan.totals.blamed(error, &self.plan.limits))
    }

    fn choose(&self, split: Option<Split>) -> Engine<'_> {
        choose(&self.plan, self.tuning, split)
    }

    /// The count that a fast engine found or, if it gave up, that a general one finds.
    fn or_generally<A: Weighing>(
        &self,
        found: Option<A::Value>,
        arith: &A,
    ) -> Result<Vec<A::Value>> {
        found.map_or_else(
            || self.count_generally(&choose_general(&self.plan), arith, None),
            |count| Ok(vec![count]),
        )
    }

    /// As [`count`](Self::count), on an engine that takes any arithmetic.
    fn count_generally<A: Weighing>(
        &self,
        engine: &General,
        arith: &A,
        split: Option<Split>,
    ) -> Result<Vec<A::Value>> {
        let mut counts = vec![A::Value::default()];
        let Some(split) = split else {
            self.carry(engine, &Together(arith), &mut |_, count| {
                arith.add(&mut counts[0], count);
                Ok(())
            })?;
            return Ok(counts);
        };
        for (key, count) in self.split_on(engine, arith, Splitter::of(split, &self.plan)?)? {
            check_sums_fit(&self.plan, key as u128 * size_of::<A::Value>() as u128)?;
            counts.resize(key as usize + 1, A::Value::default());
            counts[key as usize] = count;
        }
        Ok(counts)
    }

    fn split_on<A: Weighing>(
        &self,
        engine: &General,
        arith: &A,
        mut splitter: Splitter,
    ) -> Result<BTreeMap<i64, A::Value>> {
        let longest = match (self.plan.longest_route(), engine) {
            (Some(longest), _) => longest,
            (None, General::Graph) => self.graph()?.len() as u64,
            (None, General::Sweep(_) | General::Layers(_)) => self.plan.longest_simple_route(),
        };
        splitter.settle(&self.plan, longest)?;
        let (measure, mut parts) = (Apart(arith, &splitter), BTreeMap::new());
        let finish: Finish<Apart<A>> = &mut |cell, sum| measure.sort_out(&mut parts, cell, sum);
        let outcome = match self.plan.on_trial(&splitter.totals).map(Self::new) {
            Some(trial) => trial.carry(&choose_general(&trial.plan), &measure, finish),
            None => self.carry(engine, &measure, finish),
        };
        outcome.map(|()| parts).map_err(|error| splitter.totals.blamed(error, &self.plan.limits))
    }

    fn carry<M: Measure>(&self, engine: &General, measure: &M, finish: Finish<M>) -> Result<()> {
        match engine {
            General::Layers(layers) => layers.carry(measure, finish),
            General::Sweep(sweep) => sweep.carry(measure, finish),
            General::Graph => self.graph()?.carry(&self.plan, measure, finish),
        }
    }
}

fn check_sums_fit(board: &Board, bytes: u128) -> Result<()> {
    board.limits.require_memory_for_counts(bytes, "counting these routes")
}
