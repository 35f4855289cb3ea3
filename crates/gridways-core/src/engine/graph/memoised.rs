//! The best cost alone, where no loop can be reached: one memoised search, which keeps no moves.

use super::Watch;
use super::prices::Price;
use crate::plan::{Node, NodeTable, Plan, Region};
use crate::{Cell, Result};

pub(super) enum Finding<C> {
    Loop,
    /// With the cell where such a route starts; `None` without a route.
    Best(Option<(C, Cell)>),
}

#[derive(Clone, Default)]
enum Mark<C> {
    #[default]
    Unseen,
    OnStack,
    /// The best cost from here to an end.
    Settled(Option<C>),
}

struct Frame<C> {
    node: Node,
    best: Option<C>,
    first_pending: usize,
}

struct Search<'a, P: Price> {
    plan: &'a Plan,
    price: &'a P,
    region: Region,
    watch: Watch<'a>,
    marks: NodeTable<Mark<P::Cost>>,
    stack: Vec<Frame<P::Cost>>,
    /// Successors whose costs are not yet taken into account.
    pending: Vec<Node>,
    entered: usize,
}

/// A cost must hold nothing on the heap, since only its own size is charged to the memory limit.
pub(super) fn search<P: Price<Cost: Copy>>(plan: &Plan, price: &P) -> Result<Finding<P::Cost>> {
    let region = Region::of_routes(plan);
    let watch = Watch::within(region, plan, plan.bytes(), size_of::<Mark<P::Cost>>())?;
    let (marks, stack, pending) = (plan.node_table(), Vec::new(), Vec::new());
    let mut search = Search { plan, price, region, watch, marks, stack, pending, entered: 0 };
    let mut best = None;
    for cell in plan.starts.cells(&plan.grid) {
        let Some((start, _)) = plan.start_at(cell)? else { continue };
        let Mark::Settled(onward) = search.settle(start)? else { return Ok(Finding::Loop) };
        if let Some(onward) = onward {
            let cost = price.plus(&price.of_start(start)?, &onward, cell)?;
            best = best.into_iter().chain([(cost, cell)]).min();
        }
    }
    Ok(Finding::Best(best))
}

impl<P: Price<Cost: Copy>> Search<'_, P> {
    /// It stays unsettled if it leads to a loop.
    fn settle(&mut self, start: Node) -> Result<Mark<P::Cost>> {
        if matches!(self.marks.get(start), Mark::Unseen) {
            self.enter(start)?;
        }
        while let Some(frame) = self.stack.last_mut() {
            let Some(&next) = self.pending[frame.first_pending..].last() else {
                *self.marks.entry(frame.node) = Mark::Settled(frame.best);
                self.stack.pop();
                continue;
            };
            match self.marks.get(next) {
                Mark::Unseen => self.enter(next)?,
                Mark::OnStack => break,
                Mark::Settled(onward) => {
                    if let Some(onward) = onward {
                        let step = self.price.of_move(frame.node, next)?;
                        let cost = self.price.plus(&step, onward, next.cell)?;
                        frame.best = Some(frame.best.map_or(cost, |best| best.min(cost)));
                    }
                    self.pending.pop();
                }
            }
        }
        Ok(self.marks.get(start).clone())
    }

    fn enter(&mut self, node: Node) -> Result<()> {
        *self.marks.entry(node) = Mark::OnStack;
        let best = self.plan.may_end(node)?.then(|| self.price.of_end(node)).transpose()?;
        self.stack.push(Frame { node, best, first_pending: self.pending.len() });
        self.plan.for_each_move(node, |edge| {
            self.pending.extend(self.region.contains(edge.to.cell).then_some(edge.to));
            Ok(())
        })?;
        self.entered += 1;
        let stacks = || size_of_val(&self.stack[..]) + size_of_val(&self.pending[..]);
        self.watch.check(self.entered, || self.marks.bytes(0) + stacks() as u128)
    }
}

#[cfg(test)]
mod tests {
    use super::super::prices::Scoring;
    use super::*;
    use crate::plan::{Objective, Slides};
    use crate::{Grid, Limits, Place, Rules};

    #[test]
    fn it_agrees_with_the_search_that_takes_loops() {
        let grid = Grid::from_values(5, 6, (0..30).map(|n| n * n % 11 - 4).collect()).unwrap();
        let moving = |moves: &str| Rules::new().piece(moves.parse().unwrap());
        let cases = [
            (moving("left right down").allow("dc * prev.dc >= 0").most("sum(value)"), false),
            (moving("right* down").start(Place::All).least("sum(value) - 2 * turns + 1"), false),
            (moving("king").steps(6..=7).goal(Place::Edge).most("sum(value) % 7"), false),
            (moving("right").least("moves"), false),
            (moving("four").least("sum(value + 5)"), true),
        ];
        for (rules, has_loop) in cases {
            let plan = &Plan::with_slides(&grid, &rules, Slides::Gliding, Limits::new()).unwrap();
            let Some(Objective::Scores(scores)) = &plan.objective else { unreachable!() };
            let price = Scoring { plan, scores, zero: [0] };
            let wanted = super::super::values::best(plan, &price).unwrap().map(|best| best.0);
            match search(plan, &price).unwrap() {
                Finding::Best(best) => assert_eq!((best.map(|it| it.0), has_loop), (wanted, false)),
                Finding::Loop => assert!(has_loop, "{rules:?}"),
            }
        }
    }
}
