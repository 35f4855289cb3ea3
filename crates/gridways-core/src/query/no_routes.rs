//! Whether there is a route, and if not, why.

use crate::engine::graph::NodeTable;
use crate::engine::{PROBE, SMALL_AREA};
use crate::model::CellSet;
use crate::plan::{Places, Plan};
use crate::wording::{Message, Setting};
use crate::{Cell, Error, ErrorKind, Result, Routes, Slope, message};

/// A reason is a courtesy: past this many nodes or comparisons, a vaguer one is given.
const PATIENCE: u64 = 40_000_000;

impl Routes {
    /// Succeeds if there is a route. It tells a true 0 from a count that a modulus divides, and costs
    /// at most about two counts with a modulus.
    ///
    /// # Errors
    /// [`NoRoutes`](ErrorKind::NoRoutes), whose text says why: what blocks the start or the goal, or
    /// how far the search got.
    pub fn require_route(&self) -> Result<()> {
        // On a map too large to flood, only a count that two large primes divide could pass for none.
        const SECOND_PRIME: u64 = u64::MAX - 58;
        let leaves_residue = || match self.count_mod(PROBE.0) {
            Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
            residue => Ok(residue.is_ok_and(|residue| residue != 0)),
        };
        let counts_sooner = self.plan().metric.is_none() && self.grid().area() > SMALL_AREA;
        if self.solver.straight()?.is_some() || (counts_sooner && leaves_residue()?) {
            return Ok(());
        }
        let reason = match find_reason(self.plan())? {
            Finding::Route => return Ok(()),
            Finding::NoRoute(reason) => reason,
            Finding::Unknown if self.count_mod(SECOND_PRIME)? != 0 => return Ok(()),
            Finding::Unknown => vague_reason(),
        };
        Err(with_advice(self, reason))
    }
}

/// For a plan that is known to have no routes.
pub(super) fn error(routes: &Routes) -> Result<Error> {
    let reason = match find_reason(routes.plan())? {
        Finding::NoRoute(reason) => reason,
        Finding::Route | Finding::Unknown => vague_reason(),
    };
    Ok(with_advice(routes, reason))
}

enum Finding {
    Route,
    NoRoute(Message),
    Unknown,
}

fn vague_reason() -> Message {
    "the walls and rules leave no way from a start to a goal".into()
}

fn with_advice(routes: &Routes, reason: Message) -> Error {
    let advice = routes.rules.slope.filter(|_| !routes.plan().ends_at_dead_ends).map(|slope| {
        let from = if slope == Slope::Uphill { "lowest" } else { "highest" };
        message!["on terrain, try ", Setting::From.with(from), " ", Setting::To.with("dead-ends")]
    });
    advice
        .into_iter()
        .fold(Error::new(ErrorKind::NoRoutes, reason).within("no routes"), Error::remedy)
}

fn find_reason(plan: &Plan) -> Result<Finding> {
    if let Some(reason) = plain_reason(plan) {
        return Ok(Finding::NoRoute(reason));
    }
    match flood(plan) {
        Err(error) if error.kind() == ErrorKind::TooLarge => Ok(Finding::Unknown),
        finding => finding,
    }
}

fn plain_reason(plan: &Plan) -> Option<Message> {
    let grid = &plan.grid;
    let all_walls =
        |places: &Places, role: &str| match (places.cells(grid).next(), places.len(grid)) {
            _ if places.open_cells(grid).next().is_some() => None,
            (None, _) => Some(message![
                "no cell of this map has the value, or the room, that a ",
                role,
                " needs"
            ]),
            (Some(cell), 1) => Some(message!["the ", role, " ", cell, " is a wall"]),
            _ => Some(message!["every ", role, " is a wall"]),
        };
    let walled_goals = || all_walls(&plan.goals, "goal").filter(|_| !plan.ends_at_dead_ends);
    if let Some(reason) = all_walls(&plan.starts, "start").or_else(walled_goals) {
        return Some(reason);
    }
    let first = plan.starts.open_cells(grid).next()?;
    if plan.start_cells().next().is_none() {
        return Some(message![
            "at the start ",
            first,
            " the piece's body is on a wall or off the map"
        ]);
    }
    let (required, checkpoints) = (plan.checkpoints.required?, &plan.checkpoints.cells);
    if required > checkpoints.len() {
        return Some(message![
            Setting::Visits,
            format!(" is {required}, and the number of checkpoints is only {}", checkpoints.len())
        ]);
    }
    let walled =
        checkpoints.iter().find(|&&cell| required == checkpoints.len() && !grid.is_open(cell))?;
    Some(message!["every route must meet ", *walled, ", which is a wall"])
}

fn flood(plan: &Plan) -> Result<Finding> {
    let mut seen = NodeTable::<bool>::new(plan, 1, plan.bytes())?;
    let mut reached = CellSet::new(plan.grid.rows(), plan.grid.cols());
    let (mut stack, mut nodes, mut moved) = (Vec::new(), 0, false);
    for start in plan.start_nodes() {
        stack.push(start);
        while let Some(node) = stack.pop() {
            if plan.may_end(node) {
                return Ok(Finding::Route);
            }
            reached.insert(node.cell);
            plan.for_each_move(node, |_, next| {
                moved = true;
                if !seen.get(next) {
                    seen.set(next, true);
                    stack.push(next);
                }
            });
            nodes += 1;
            seen.check(nodes, || size_of_val(&stack[..]) as u128)?;
            if nodes as u64 > PATIENCE {
                return Ok(Finding::Unknown);
            }
        }
    }
    Ok(Finding::NoRoute(describe_reach(plan, &reached, moved)))
}

fn describe_reach(plan: &Plan, reached: &CellSet, moved: bool) -> Message {
    let Some(first) = reached.iter().next() else {
        return message!["every start is a checkpoint that a route may not begin on"];
    };
    if let Some(goal) = reached.iter().find(|&cell| plan.goals.contains(cell)) {
        let limits_finish = plan.may_finish.contains(&false);
        let lack = match (limits_finish, plan.checkpoints.required.is_some()) {
            (true, true) => "in a finishing state with the required checkpoints met",
            (true, false) => "in a state that may finish",
            (false, _) => "with the required checkpoints met in order",
        };
        return message!["the goal ", goal, " is reached, but never ", lack];
    }
    match (moved, reached.len()) {
        (false, 1) => message!["no move leaves the start ", first],
        (false, _) => message!["no move leaves any start"],
        (true, cells) => {
            let ending = match nearest_to_a_goal(plan, reached) {
                Some((cell, goal)) => {
                    message![", and the nearest to the goal ", goal, " is ", cell]
                }
                None => ", and a route may end on none of them".into(),
            };
            message![cells, " cells can be reached", ending]
        }
    }
}

fn nearest_to_a_goal(plan: &Plan, reached: &CellSet) -> Option<(Cell, Cell)> {
    let affordable = plan.goals.len(&plan.grid).saturating_mul(reached.len()) <= 4 * PATIENCE;
    let goals: Vec<Cell> = affordable.then(|| plan.goals.open_cells(&plan.grid).collect())?;
    let pairs = reached.iter().flat_map(|cell| goals.iter().map(move |&goal| (cell, goal)));
    pairs.min_by_key(|(a, b)| a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2))
}
