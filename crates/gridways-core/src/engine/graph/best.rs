//! Dijkstra's search, to tell which moves lie on best routes.

use fearless_simd::Level;
use num_bigint::BigUint;

use super::NodeTable;
use super::best_by_cell::BestExits;
use super::lengths::{Distance, Lengths};
use super::queue::Queue;
use crate::plan::{Node, Plan, Step};
use crate::{Best, Result};

/// Narrows the moves and endings that the plan allows.
pub(super) trait Filter {
    fn keeps(&self, from: Node, step: &Step, to: Node) -> bool;
    fn may_end(&self, node: Node) -> bool;
    fn bytes(&self) -> u128;
}

pub(super) struct Unfiltered;

impl Filter for Unfiltered {
    fn keeps(&self, _: Node, _: &Step, _: Node) -> bool {
        true
    }

    fn may_end(&self, _: Node) -> bool {
        true
    }

    fn bytes(&self) -> u128 {
        0
    }
}

/// Searches in the narrowest type that cannot overflow; with a `level`, cell by cell where it can.
pub(super) fn find(plan: &Plan, best: Best, level: Option<Level>) -> Result<Box<dyn Filter + '_>> {
    fn search<'a, D: Distance + 'a>(
        plan: &'a Plan,
        lengths: Lengths,
        level: Option<Level>,
    ) -> Result<Box<dyn Filter + 'a>> {
        let entry_bytes =
            size_of::<D>() + if lengths.bits > 128 { 24 + lengths.bits as usize / 8 } else { 0 };
        let weights: Vec<D> = lengths.weights.into_iter().map(D::of).collect();
        Ok(match level.zip(BestExits::steps(plan, entry_bytes)) {
            Some((level, steps)) => Box::new(BestExits::search(plan, steps, &weights, level)?),
            None => Box::new(Distances::search(plan, weights, entry_bytes)?),
        })
    }
    let lengths = Lengths::new(plan, best)?;
    match lengths.bits {
        ..=32 => search::<u32>(plan, lengths, level),
        33..=64 => search::<u64>(plan, lengths, level),
        65..=128 => search::<u128>(plan, lengths, level),
        _ => search::<BigUint>(plan, lengths, level),
    }
}

struct Distances<'a, D> {
    plan: &'a Plan,
    weights: Vec<D>,
    /// One more than the distance from the starts, so that 0 means not reached.
    table: NodeTable<'a, D>,
    to_goal: Option<D>,
}

impl<'a, D: Distance> Distances<'a, D> {
    fn search(plan: &'a Plan, weights: Vec<D>, entry_bytes: usize) -> Result<Self> {
        let mut queue = Queue::new(&weights, plan.costs.is_some());
        let table = NodeTable::new(plan, entry_bytes, plan.bytes())?;
        let mut found = Self { plan, weights, table, to_goal: None };
        let mut work = 0;
        let queue_bytes =
            |queue: &Queue<D, Node>| (queue.len() * (entry_bytes + size_of::<Node>())) as u128;
        for start in plan.start_nodes() {
            found.table.set(start, D::of(1));
            queue.push(0, D::of(1), start);
            work += 1;
            found.table.check(work, || queue_bytes(&queue))?;
        }
        while let Some((distance, node)) = queue.pop() {
            if found.is_too_far(&distance) {
                break;
            }
            if distance != *found.table.get(node) {
                continue;
            }
            if plan.may_end(node) {
                found.to_goal = Some(distance.clone());
            }
            plan.for_each_move(node, |step, next| {
                let (reach, known) =
                    (distance.clone() + found.weight(node, step, next), found.table.get(next));
                if *known == D::default() || reach < *known {
                    found.table.set(next, reach.clone());
                    queue.push(step.offset_index, reach, next);
                }
            });
            work += 1;
            found.table.check(work, || queue_bytes(&queue))?;
        }
        Ok(found)
    }

    #[inline]
    fn is_too_far(&self, distance: &D) -> bool {
        self.to_goal.as_ref().is_some_and(|best| distance > best)
    }

    #[inline]
    fn weight(&self, from: Node, step: &Step, to: Node) -> D {
        let grid = &self.plan.grid;
        self.weights[step.offset_index].with_costs(
            self.plan,
            grid.index(from.cell),
            grid.index(to.cell),
        )
    }
}

impl<D: Distance> Filter for Distances<'_, D> {
    fn keeps(&self, from: Node, step: &Step, to: Node) -> bool {
        let reach = self.table.get(from).clone() + self.weight(from, step, to);
        reach == *self.table.get(to) && !self.is_too_far(&reach)
    }

    fn may_end(&self, node: Node) -> bool {
        self.to_goal.as_ref() == Some(self.table.get(node))
    }

    fn bytes(&self) -> u128 {
        self.table.bytes()
    }
}
