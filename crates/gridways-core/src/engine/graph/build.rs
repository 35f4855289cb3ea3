//! Builds the graph by a depth-first search with its own stack.

use fearless_simd::Level;

use super::filter::{Filter, Unfiltered};
use super::{Graph, NodeTable, best, loops};
use crate::plan::{Node, Plan};
use crate::{Error, ErrorKind, Result};

/// Which of the nodes that can be reached a graph holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    OnRoutes,
    /// Also those that lead nowhere, so any loop at all is an error.
    AllReached,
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
    ends: bool,
    first_pending: usize,
    first_found: usize,
}

struct Search<'a, F: ?Sized> {
    plan: &'a Plan,
    filter: &'a F,
    keep: Keep,
    marks: NodeTable<'a, u32>,
    stack: Vec<Frame>,
    /// Successors not yet tried. Taking the last first fills a right/down map row by row.
    pending: Vec<Node>,
    /// The numbers of the successors kept so far.
    found: Vec<u32>,
    loop_heads: usize,
    entered: usize,
    graph: Graph,
}

impl Graph {
    /// With a `level`, best routes are found the quick way where that applies.
    pub fn build(plan: &Plan, keep: Keep, level: Option<Level>) -> Result<Self> {
        match &plan.metric {
            None => build_filtered(plan, &Unfiltered, keep),
            Some(metric) => build_filtered(plan, best::find(plan, metric, level)?.as_ref(), keep),
        }
    }
}

fn build_filtered<F: Filter + ?Sized>(plan: &Plan, filter: &F, keep: Keep) -> Result<Graph> {
    let mut search = Search {
        plan,
        filter,
        keep,
        marks: NodeTable::new(plan, size_of::<u32>(), filter.bytes().max(plan.bytes()))?,
        stack: Vec::new(),
        pending: Vec::new(),
        found: Vec::new(),
        loop_heads: 0,
        entered: 0,
        graph: Graph { cols: plan.grid.cols() as u32, edge_bounds: vec![0], ..Graph::default() },
    };
    for start in plan.start_nodes() {
        search.try_node(start)?;
        while let Some(frame) = search.stack.last() {
            if search.pending.len() > frame.first_pending
                && let Some(next) = search.pending.pop()
            {
                search.try_node(next)?;
            } else {
                search.finish()?;
            }
        }
    }
    Ok(Graph { starts: search.found, ..search.graph })
}

impl<F: Filter + ?Sized> Search<'_, F> {
    #[inline]
    fn try_node(&mut self, node: Node) -> Result<()> {
        match *self.marks.get(node) {
            UNSEEN => return self.enter(node),
            ON_STACK => {
                self.marks.set(node, LOOP_HEAD);
                self.loop_heads += 1;
            }
            LOOP_HEAD | LEADS_NOWHERE => {}
            mark => self.found.push(mark - NUMBERED),
        }
        Ok(())
    }

    fn enter(&mut self, node: Node) -> Result<()> {
        let ends = self.plan.may_end(node) && self.filter.may_end(node);
        self.marks.set(node, ON_STACK);
        self.stack.push(Frame {
            node,
            ends,
            first_pending: self.pending.len(),
            first_found: self.found.len(),
        });
        self.plan.for_each_move(node, |step, next| {
            if self.filter.keeps(node, step, next) {
                self.pending.push(next);
            }
        });
        self.entered += 1;
        let stacks = || size_of_val(&self.stack[..]) + size_of_val(&self.pending[..]);
        self.marks.check(self.entered, || self.graph.bytes() + stacks() as u128)?;
        if ends { self.refuse_loops() } else { Ok(()) }
    }

    fn finish(&mut self) -> Result<()> {
        let Some(&Frame { node, ends, first_found, .. }) = self.stack.last() else { return Ok(()) };
        let mut mark = LEADS_NOWHERE;
        if ends || self.found.len() > first_found || self.keep == Keep::AllReached {
            self.refuse_loops()?;
            let (number, graph) = (self.graph.cells.len(), &mut self.graph);
            graph.targets.extend(self.found.drain(first_found..).rev());
            let most = (u32::MAX - NUMBERED) as usize;
            if number.max(graph.targets.len()) >= most {
                let text = format!("the routes use more than {most} different moves");
                return Err(Error::new(ErrorKind::TooLarge, text).remedy("use a smaller map"));
            }
            graph.edge_bounds.push(graph.targets.len() as u32);
            graph.cells.push(self.plan.grid.index(node.cell) as u32);
            graph.ends.push(ends);
            if self.plan.phases() > 1 {
                graph.phases.push(self.plan.phase(node) as u32);
            }
            self.found.push(number as u32);
            mark = number as u32 + NUMBERED;
        }
        self.loop_heads -= usize::from(self.loop_heads > 0 && *self.marks.get(node) == LOOP_HEAD);
        self.marks.set(node, mark);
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
