//! Builds the graph by a depth-first search with its own stack.

use super::filter::Filter;
use super::{Graph, Network, Watch, loops};
use crate::arith::Factor;
use crate::plan::{Node, NodeTable, Plan, Region};
use crate::{Direction, Result};

/// Which of the nodes that can be reached a graph holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    OnRoutes,
    /// Also those that lead nowhere, so any loop at all is an error. Those outside the region may be left out.
    AllReached(Region),
    /// Those on routes, where each cell has best routes of its own: to it, or from it.
    ForEachCell(Direction),
}

const UNSEEN: u32 = 0;
const ON_STACK: u32 = 1;
/// On the stack, and an edge leads back to it.
const LOOP_HEAD: u32 = 2;
const LEADS_NOWHERE: u32 = 3;
/// Marks from here up are node numbers.
const NUMBERED: u32 = 4;

struct Frame {
    node: Node,
    /// Of the move or start that led here.
    factor: Factor,
    ends: bool,
    first_pending: usize,
    first_found: usize,
}

struct Search<'a, F: ?Sized> {
    plan: &'a Plan,
    filter: &'a F,
    keep: Keep,
    marks: NodeTable<u32>,
    watch: Watch<'a>,
    stack: Vec<Frame>,
    /// Successors not yet tried. Taking the last first fills a right/down map row by row.
    pending: Vec<(Node, Factor)>,
    /// The numbers of the successors kept so far.
    found: Vec<(u32, Factor)>,
    loop_heads: usize,
    entered: usize,
    network: Network,
}

pub(super) fn build_filtered<F: Filter + ?Sized>(
    plan: &Plan,
    filter: &F,
    keep: Keep,
) -> Result<Graph> {
    let mut search = Search {
        plan,
        filter,
        keep,
        watch: Watch::within(
            filter.region(),
            plan,
            plan.bytes() + filter.bytes(),
            size_of::<u32>(),
        )?,
        marks: if filter.is_sparse() {
            NodeTable::sparse(plan.phases())
        } else {
            plan.node_table()
        },
        stack: Vec::new(),
        pending: Vec::new(),
        found: Vec::new(),
        loop_heads: 0,
        entered: 0,
        network: Network::new(plan),
    };
    plan.for_each_start(|start, factor| {
        if filter.may_start(start) {
            search.try_node(start, factor)?;
        }
        while let Some(frame) = search.stack.last() {
            if search.pending.len() > frame.first_pending
                && let Some((next, factor)) = search.pending.pop()
            {
                search.try_node(next, factor)?;
            } else {
                search.finish()?;
            }
        }
        search
            .found
            .pop()
            .into_iter()
            .for_each(|(start, factor)| search.network.add_start(start, factor));
        Ok(())
    })?;
    Ok(Graph(search.network))
}

impl<F: Filter + ?Sized> Search<'_, F> {
    #[inline]
    fn try_node(&mut self, node: Node, factor: Factor) -> Result<()> {
        let mark = self.marks.entry(node);
        match *mark {
            UNSEEN => {
                *mark = ON_STACK;
                return self.enter(node, factor);
            }
            ON_STACK => {
                *mark = LOOP_HEAD;
                self.loop_heads += 1;
            }
            LOOP_HEAD | LEADS_NOWHERE => {}
            number => self.found.push((number - NUMBERED, factor)),
        }
        Ok(())
    }

    fn enter(&mut self, node: Node, factor: Factor) -> Result<()> {
        let ends = self.plan.may_end(node)? && self.filter.may_end(node);
        self.stack.push(Frame {
            node,
            factor,
            ends,
            first_pending: self.pending.len(),
            first_found: self.found.len(),
        });
        self.filter.add_moves(self.plan, node, &mut self.pending)?;
        self.entered += 1;
        let stacks = || size_of_val(&self.stack[..]) + size_of_val(&self.pending[..]);
        self.watch.check(self.entered, || {
            self.marks.bytes(0) + self.network.bytes() + stacks() as u128
        })?;
        if ends { self.refuse_loops() } else { Ok(()) }
    }

    fn finish(&mut self) -> Result<()> {
        let Some(&Frame { node, factor, ends, first_found, .. }) = self.stack.last() else {
            return Ok(());
        };
        let mut verdict = LEADS_NOWHERE;
        if ends || self.found.len() > first_found || matches!(self.keep, Keep::AllReached(_)) {
            self.refuse_loops()?;
            let number = self.network.add_node(node)?;
            self.found
                .drain(first_found..)
                .rev()
                .for_each(|(to, factor)| self.network.add_move(to, factor));
            self.network.close_node(ends)?;
            self.found.push((number, factor));
            verdict = number + NUMBERED;
        }
        self.loop_heads -=
            usize::from(std::mem::replace(self.marks.entry(node), verdict) == LOOP_HEAD);
        self.stack.pop();
        Ok(())
    }

    /// Called when the top of the stack is known to reach a goal, and so everything below it does.
    /// No loop on a route is missed: the first node entered on it finishes last, as a loop head.
    #[inline]
    fn refuse_loops(&self) -> Result<()> {
        if self.loop_heads == 0 {
            return Ok(());
        }
        let head = self.stack.iter().find(|frame| *self.marks.get(frame.node) == LOOP_HEAD);
        head.map_or(Ok(()), |head| Err(loops::describe(self.plan, self.filter, head.node)))
    }
}
