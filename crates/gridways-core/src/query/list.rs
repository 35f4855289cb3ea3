//! Routes in order, and the position of one.

use std::iter::FusedIterator;
use std::sync::Arc;

use crate::engine::graph::Graph;

use crate::plan::{Obstacle, Plan};
use crate::wording::Message;
use crate::{Cell, Count, Error, ErrorKind, Result, Routes, message};

impl Routes {
    /// The routes, lazily, ordered by comparing their cells with a prefix first. Each costs time
    /// linear in its length, and nothing is counted.
    ///
    /// ```
    /// use gridways::{Cell, Grid, Routes, Rules};
    ///
    /// let routes = Routes::new(&Grid::open(2, 2)?, &Rules::new())?;
    /// let corners: Vec<Cell> = routes.iter()?.map(|route| route[1]).collect();
    /// assert_eq!(corners, [Cell::new(0, 1), Cell::new(1, 0)]);
    /// # Ok::<(), gridways::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [every query](Routes#errors).
    pub fn iter(&self) -> Result<RouteIter> {
        let graph = self.walker()?.graph()?;
        let mut routes = RouteIter {
            graph: Arc::clone(graph),
            path: graph.starts.first().into_iter().copied().collect(),
        };
        routes.go_on_to_an_end();
        Ok(routes)
    }

    /// As [`iter`](Self::iter), from the route at `position`, counted from 0; empty past the last.
    /// Whatever the position, the jump costs at most two exact additions for each move between nodes.
    ///
    /// # Errors
    /// Those of [every query](Routes#errors).
    pub fn iter_from(&self, position: &Count) -> Result<RouteIter> {
        let mut routes = self.iter()?;
        // Passing a few routes one by one is quicker than counting them all.
        let few = (routes.graph.len() / routes.path.len().max(1)) as u64;
        if let Some(skipped) = position.to_u64().filter(|&skipped| skipped <= few) {
            (0..skipped).for_each(|_| routes.step());
            return Ok(routes);
        }
        let (graph, positions) = (self.walker()?.graph()?, self.positions()?);
        let wanted = Some(position.0.clone()).filter(|position| position < positions.total());
        let path = positions.paths(graph, wanted.into_iter().collect(), &self.plan().limits)?.pop();
        Ok(RouteIter { graph: Arc::clone(graph), path: path.unwrap_or_default() })
    }

    /// The route at `position`, or `None` past the last. Costs as [`iter_from`](Self::iter_from).
    ///
    /// # Errors
    /// Those of [every query](Routes#errors).
    pub fn get(&self, position: &Count) -> Result<Option<Vec<Cell>>> {
        Ok(self.iter_from(position)?.next())
    }

    /// The position of `route`: the inverse of [`get`](Self::get), at the same cost.
    ///
    /// # Errors
    /// [`NotARoute`](ErrorKind::NotARoute), whose text names the first rule that is broken.
    pub fn rank(&self, route: &[Cell]) -> Result<Count> {
        let refuse =
            |reason: Message| Error::new(ErrorKind::NotARoute, reason).within("not a route");
        if let Some(reason) = broken_rule(&self.walker()?.plan, route)? {
            return Err(refuse(reason));
        }
        let graph = self.walker()?.graph()?;
        let (start, path) = trace(graph, route)
            .ok_or_else(|| refuse("it is legal, but not among the best".into()))?;
        Ok(Count(self.positions()?.position(graph, start, &path, &self.plan().limits)?))
    }
}

/// The position among the starts, and the nodes, of `route`.
fn trace(graph: &Graph, route: &[Cell]) -> Option<(usize, Vec<u32>)> {
    let start =
        graph.starts.binary_search_by_key(route.first()?, |&start| graph.cell(start)).ok()?;
    let mut path = vec![graph.starts[start]];
    for &cell in &route[1..] {
        path.push(*graph.successors(*path.last()?).iter().find(|&&next| graph.cell(next) == cell)?);
    }
    graph.ends(*path.last()?).then_some((start, path))
}

/// Checks every rule but the best-route one.
fn broken_rule(plan: &Plan, route: &[Cell]) -> Result<Option<Message>> {
    if let Some(&cell) = route.iter().find(|&&cell| !plan.grid.is_open(cell)) {
        return Ok(Some(message![
            cell,
            if plan.grid.contains(cell) { " is a wall" } else { " is off the map" }
        ]));
    }
    let Some(&first) = route.first() else { return Ok(Some("it has no cells".into())) };
    let Some((mut node, _)) = plan.start_at(first)? else {
        return Ok(Some(message!["no route may start on ", first]));
    };
    for &cell in &route[1..] {
        let mut found = None;
        plan.try_each_step(node, |step, outcome| {
            found = found.or((node.cell.shifted(step.by) == cell).then_some(outcome));
            Ok(())
        })?;
        let fault = match found {
            Some(Ok(edge)) => {
                node = edge.to;
                continue;
            }
            None if plan.stops_at(node)? => "goes on past a goal, where routes stop".into(),
            None => "is not one that the piece can make there".into(),
            Some(Err(Obstacle::NoRoom)) => "has no room".into(),
            Some(Err(Obstacle::Guard(guard))) => message!["breaks ", guard.name()],
            Some(Err(Obstacle::Weightless)) => "weighs 0".into(),
            Some(Err(Obstacle::Checkpoint)) => "meets a checkpoint out of turn".into(),
            Some(Err(Obstacle::Limit(total))) => {
                message!["takes ", &plan.totals.list[total].name, " past its limit"]
            }
            Some(Err(Obstacle::LeadsNowhere)) => "leads to no goal".into(),
        };
        return Ok(Some(message!["the move from ", node.cell, " to ", cell, " ", fault]));
    }
    Ok(match plan.is_goal(node)? {
        false if plan.goals.contains(node.cell) => {
            Some("it ends in a state that may not finish".into())
        }
        false => Some(message!["it ends on ", node.cell, ", which is not a goal"]),
        true if !plan.checkpoints.satisfied(node.progress) => {
            Some("it does not meet the required number of checkpoints".into())
        }
        true => plan
            .unmet_requirement(node)?
            .map(|condition| message!["it does not meet ", condition.quoted()]),
    })
}

/// Routes in order, from [`Routes::iter`]. It may outlive the [`Routes`].
#[derive(Clone, Debug)]
pub struct RouteIter {
    graph: Arc<Graph>,
    /// The nodes of the next route; empty after the last.
    path: Vec<u32>,
}

impl RouteIter {
    fn step(&mut self) {
        self.advance();
        self.go_on_to_an_end();
    }

    /// Every node lies on a route, so first moves lead to an end.
    fn go_on_to_an_end(&mut self) {
        while let Some(&node) = self.path.last().filter(|&&node| !self.graph.ends(node)) {
            self.path.push(self.graph.successors(node)[0]);
        }
    }

    /// Moves to the first path after this one, whether or not a route ends there.
    fn advance(&mut self) {
        let graph = &self.graph;
        let mut next = self.path.last().and_then(|&node| graph.successors(node).first());
        while next.is_none()
            && let Some(node) = self.path.pop()
        {
            let siblings =
                self.path.last().map_or(&graph.starts[..], |&parent| graph.successors(parent));
            next = siblings.get(
                siblings
                    .partition_point(|&other| graph.cell_index(other) <= graph.cell_index(node)),
            );
        }
        self.path.extend(next);
    }
}

impl Iterator for RouteIter {
    type Item = Vec<Cell>;

    fn next(&mut self) -> Option<Vec<Cell>> {
        let route: Vec<Cell> = self.path.iter().map(|&node| self.graph.cell(node)).collect();
        self.step();
        (!route.is_empty()).then_some(route)
    }
}

impl FusedIterator for RouteIter {}
