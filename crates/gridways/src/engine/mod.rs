//! The engines, and the choice among them.

pub(crate) mod graph;

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use num_bigint::BigUint;

use crate::arith::{Approximate, Arith, Circuit, Exact, Modulus, Tally, Total};
use crate::message::Setting;
use crate::plan::Plan;
use crate::{Approx, Result, Split, message};
use graph::{Graph, Keep};

/// Counts a plan's routes. Each answer is indexed by the property that splits it, or is at index 0;
/// entries past its end are 0.
#[derive(Debug)]
pub(crate) struct Solver {
    pub plan: Plan,
    pub level: Level,
    graph: OnceLock<Arc<Graph>>,
}

impl Solver {
    pub fn new(plan: Plan) -> Self {
        Self { plan, level: Level::new(), graph: OnceLock::new() }
    }

    /// The nodes that lie on routes, built on first use.
    pub fn graph(&self) -> Result<&Arc<Graph>> {
        if let Some(graph) = self.graph.get() {
            return Ok(graph);
        }
        let graph = Graph::build(&self.plan, Keep::OnRoutes)?;
        Ok(self.graph.get_or_init(|| Arc::new(graph)))
    }

    pub fn exact(&self, split: Option<Split>) -> Result<Vec<BigUint>> {
        let plan = &self.plan;
        if split.is_some() {
            return self.measure(&Exact, split);
        }
        let graph = self.graph()?;
        let circuit = Circuit::new(graph.additions(), plan.bytes() + graph.bytes(), &plan.limits)?;
        let output = self.measure(&circuit, None)?.pop().unwrap_or_default();
        Ok(vec![circuit.evaluate(output, self.level, &plan.limits)?])
    }

    pub fn modular(&self, split: Option<Split>, modulus: Modulus) -> Result<Vec<u64>> {
        self.measure(&modulus, split)
    }

    pub fn approximate(&self, split: Option<Split>) -> Result<Vec<Approx>> {
        self.measure(&Approximate, split)
    }

    fn measure<A: Arith>(&self, arith: &A, split: Option<Split>) -> Result<Vec<A::Value>> {
        match split {
            None => self.graph()?.measure(&self.plan, &Total(arith)),
            Some(split) => self.graph()?.measure(&self.plan, &Tally(arith, split)),
        }
    }
}

fn check_sums_fit(plan: &Plan, bytes: u128) -> Result<()> {
    let remedy =
        || message!["keep counts small with ", Setting("mod"), " or ", Setting("approx"), ", or "];
    plan.limits.reserve_or(bytes, "counting these routes", remedy)
}
