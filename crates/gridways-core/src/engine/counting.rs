//! How each kind of number runs on each engine.

use num_bigint::BigUint;

use super::{Engine, Fields, General, Method, SMALL_AREA, Solver, choose_general};
use crate::arith::{Approximate, Capped, Circuit, Exact, Modulus, SmallModulus, Weighing};
use crate::{Approx, Direction, Result, Split};

/// A kind of number that answers are given in.
pub(crate) trait Counting: Weighing {
    /// See [`Solver::count`].
    fn count_on(
        &self,
        solver: &Solver,
        engine: Engine,
        split: Option<Split>,
    ) -> Result<Vec<Self::Value>>;

    /// [`Solver::table`], if these numbers fit in vectors.
    fn table_on(&self, _: &Fields, _: Direction) -> Option<Result<Vec<Self::Value>>> {
        None
    }
}

impl Counting for Exact {
    fn count_on(
        &self,
        solver: &Solver,
        engine: Engine,
        split: Option<Split>,
    ) -> Result<Vec<BigUint>> {
        let (plan, limits, level) = (&solver.plan, &solver.plan.limits, solver.tuning.level);
        match engine {
            Engine::Blocked => Ok(Vec::new()),
            Engine::OpenBoard(board) => board.exact(),
            Engine::Wavefront(wavefront) => wavefront
                .exact()
                .unwrap_or_else(|| solver.count_generally(&choose_general(plan), self, split)),
            Engine::Vectors(vectors) => solver.or_generally(vectors.exact()?, self),
            Engine::Descent(descent) => {
                if plan.grid.area() <= SMALL_AREA {
                    let count = descent.prepared()?.count(&Capped)?;
                    if count < Capped::CAP {
                        return Ok(vec![count.into()]);
                    }
                }
                let descent = descent.prepared()?;
                // The general engines hold only what is in reach, which may fit where the whole map does not.
                let Ok(circuit) =
                    Circuit::new(descent.additions(), plan.bytes() + descent.bytes(), limits)
                else {
                    drop(descent);
                    return self.count_on(solver, Engine::General(choose_general(plan)), split);
                };
                let output = descent.count(&circuit)?;
                Ok(vec![circuit.evaluate(output, level, limits)?])
            }
            Engine::General(General::Graph) if split.is_none() && plan.weight.is_none() => {
                let graph = solver.graph()?;
                let circuit =
                    Circuit::new(graph.additions(), plan.bytes() + graph.bytes(), limits)?;
                let output = graph.count_unweighted(plan, &circuit)?;
                Ok(vec![circuit.evaluate(output, level, limits)?])
            }
            Engine::General(engine) => solver.count_generally(&engine, self, split),
        }
    }
}

impl Counting for Modulus {
    fn table_on(&self, fields: &Fields, direction: Direction) -> Option<Result<Vec<u64>>> {
        Some(fields.table(*self, direction))
    }

    fn count_on(&self, solver: &Solver, engine: Engine, split: Option<Split>) -> Result<Vec<u64>> {
        match engine {
            Engine::Blocked => Ok(Vec::new()),
            Engine::OpenBoard(board) => board.modular(*self),
            Engine::Wavefront(wavefront) => wavefront.modular(*self),
            Engine::Vectors(vectors) => solver.or_generally(vectors.modular(*self)?, self),
            Engine::Descent(descent) => Ok(vec![match SmallModulus::new(self.0) {
                Some(small) => descent.prepared()?.count(&small)?.into(),
                None => descent.prepared()?.count(self)?,
            }]),
            Engine::General(engine) => solver.count_generally(&engine, self, split),
        }
    }
}

impl Counting for Approximate {
    fn table_on(&self, fields: &Fields, direction: Direction) -> Option<Result<Vec<Approx>>> {
        Some(fields.approximate_table(direction))
    }

    fn count_on(
        &self,
        solver: &Solver,
        engine: Engine,
        split: Option<Split>,
    ) -> Result<Vec<Approx>> {
        let generally = || solver.count_generally(&choose_general(&solver.plan), self, split);
        match engine {
            Engine::Blocked => Ok(Vec::new()),
            Engine::OpenBoard(board) => board.approximate().unwrap_or_else(|| {
                let wavefront = Method::Wavefront.engine(&solver.plan, solver.tuning, split);
                wavefront
                    .map_or_else(|_| generally(), |engine| self.count_on(solver, engine, split))
            }),
            Engine::Wavefront(wavefront) => wavefront.approximate().unwrap_or_else(generally),
            Engine::Vectors(vectors) => solver.or_generally(vectors.approximate()?, self),
            Engine::Descent(descent) => Ok(vec![descent.prepared()?.count(self)?]),
            Engine::General(engine) => solver.count_generally(&engine, self, split),
        }
    }
}
