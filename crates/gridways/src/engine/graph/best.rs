//! Dijkstra's search, to tell which moves lie on best routes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::{Add, Mul};

use num_bigint::BigUint;

use super::NodeTable;
use super::lengths::Lengths;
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

/// Searches in the narrowest type that cannot overflow.
pub(super) fn find(plan: &Plan, best: Best) -> Result<Box<dyn Filter + '_>> {
    let lengths = Lengths::new(plan, best)?;
    Ok(match lengths.bits {
        ..=32 => Box::new(Distances::<u32>::search(plan, lengths, 4)?),
        33..=64 => Box::new(Distances::<u64>::search(plan, lengths, 8)?),
        65..=128 => Box::new(Distances::<u128>::search(plan, lengths, 16)?),
        bits => Box::new(Distances::<BigUint>::search(plan, lengths, 48 + bits as usize / 8)?),
    })
}

trait Distance:
    Clone + Default + Ord + TryFrom<u64> + TryFrom<BigUint> + Add<Output = Self> + Mul<Output = Self>
{
    /// [`Lengths::bits`] has made sure that `value` fits.
    fn of<T>(value: T) -> Self
    where
        Self: TryFrom<T>,
    {
        value.try_into().unwrap_or_default()
    }
}

impl Distance for u32 {}
impl Distance for u64 {}
impl Distance for u128 {}
impl Distance for BigUint {}

struct Distances<'a, D> {
    plan: &'a Plan,
    weights: Vec<D>,
    /// One more than the distance from the starts, so that 0 means not reached.
    table: NodeTable<'a, D>,
    to_goal: Option<D>,
}

impl<'a, D: Distance> Distances<'a, D> {
    fn search(plan: &'a Plan, lengths: Lengths, entry_bytes: usize) -> Result<Self> {
        let weights: Vec<D> = lengths.weights.into_iter().map(D::of).collect();
        let mut queue = Queue::new(&weights, plan.costs.is_some());
        let table = NodeTable::new(plan, entry_bytes, plan.bytes())?;
        let mut found = Self { plan, weights, table, to_goal: None };
        let mut work = 0;
        let queue_bytes =
            |queue: &Queue<D>| (queue.len() * (entry_bytes + size_of::<Node>())) as u128;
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

    /// With costs, twice the true weight.
    #[inline]
    fn weight(&self, from: Node, step: &Step, to: Node) -> D {
        let (length, grid) = (self.weights[step.offset_index].clone(), &self.plan.grid);
        match &self.plan.costs {
            Some(costs) => {
                length * D::of(costs[grid.index(from.cell)] + costs[grid.index(to.cell)])
            }
            None => length,
        }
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

/// Nodes by distance.
enum Queue<D> {
    Heap(BinaryHeap<Reverse<(D, Node)>>),
    /// A line for each weight. Nodes leave in order of distance, so each line stays sorted unaided.
    Lines {
        line_of_offset: Vec<usize>,
        lines: Vec<VecDeque<(D, Node)>>,
    },
}

impl<D: Ord> Queue<D> {
    fn new(weights: &[D], has_costs: bool) -> Self {
        let mut distinct: Vec<&D> = weights.iter().collect();
        distinct.sort_unstable();
        distinct.dedup();
        if has_costs || !(1..=8).contains(&distinct.len()) {
            return Self::Heap(BinaryHeap::new());
        }
        let line_of_offset = weights
            .iter()
            .map(|weight| distinct.partition_point(|&other| other < weight))
            .collect();
        Self::Lines { line_of_offset, lines: distinct.iter().map(|_| VecDeque::new()).collect() }
    }

    #[inline]
    fn push(&mut self, offset_index: usize, distance: D, node: Node) {
        match self {
            Self::Heap(heap) => heap.push(Reverse((distance, node))),
            Self::Lines { line_of_offset, lines } => {
                lines[line_of_offset[offset_index]].push_back((distance, node))
            }
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<(D, Node)> {
        match self {
            Self::Heap(heap) => heap.pop().map(|entry| entry.0),
            Self::Lines { lines, .. } => lines
                .iter_mut()
                .filter(|line| !line.is_empty())
                .min_by(|a, b| a[0].0.cmp(&b[0].0))?
                .pop_front(),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Heap(heap) => heap.len(),
            Self::Lines { lines, .. } => lines.iter().map(VecDeque::len).sum(),
        }
    }
}
