//! Where a route may start, go and end: all that the general engines know of the rules.

use super::{Clause, Guard, Hop, Node, Plan, Step};
use crate::arith::Factor;
use crate::{Approx, Cell, Result};

/// A move out of a node.
#[derive(Clone, Copy)]
pub(crate) struct Edge<'a> {
    pub step: &'a Step,
    pub to: Node,
    pub factor: Factor,
}

/// Why a route cannot take a step.
#[derive(Clone, Copy)]
pub(crate) enum Obstacle<'a> {
    NoRoom,
    Guard(&'a dyn Guard),
    Weightless,
    Checkpoint,
    /// The total at this position would pass its limit.
    Limit(usize),
    LeadsNowhere,
}

type Outcome<'a, T> = std::result::Result<T, Obstacle<'a>>;

impl Plan {
    /// The node and weight of a route that begins on `cell`, if one may.
    #[inline]
    pub fn start_at(&self, cell: Cell) -> Result<Option<(Node, Factor)>> {
        let progress = self.may_start(cell).then(|| self.checkpoints.arrive(0, cell)).flatten();
        let node =
            progress.map(|progress| Node { cell, state: self.first_state, progress, memory: 0 });
        let Some(node) = node.filter(|&node| self.is_viable(node)) else { return Ok(None) };
        let factor =
            self.weight.as_ref().map_or(Ok(Some(Factor::One)), |weight| weight.at_start(cell));
        let Some(factor) = self.or_lenient(factor, Some(Factor::One))? else { return Ok(None) };
        Ok(Some((Node { memory: self.totals.at_start(cell)?, ..node }, factor)))
    }

    /// In `list` order.
    pub fn for_each_start(&self, mut visit: impl FnMut(Node, Factor) -> Result<()>) -> Result<()> {
        self.starts.cells(&self.grid).try_for_each(|cell| {
            self.start_at(cell)?.map_or(Ok(()), |(node, factor)| visit(node, factor))
        })
    }

    /// Whether `node` is on a goal in a state that may finish.
    #[inline]
    pub fn is_goal(&self, node: Node) -> Result<bool> {
        Ok(self.may_finish[node.state as usize]
            && (self.goals.contains(node.cell)
                || (self.ends_at_dead_ends && self.is_dead_end(node)?)))
    }

    #[inline]
    pub fn may_end(&self, node: Node) -> Result<bool> {
        Ok(self.checkpoints.satisfied(node.progress)
            && self.is_goal(node)?
            && self.unmet_requirement(node)?.is_none())
    }

    #[inline]
    pub fn unmet_requirement(&self, node: Node) -> Result<Option<&Clause>> {
        for condition in &self.requirements {
            let is_met = self
                .totals
                .running(node.memory)
                .evaluate(condition, node.cell)
                .map(|value| value.is_true());
            if !self.or_lenient(is_met, true)? {
                return Ok(Some(condition));
            }
        }
        Ok(None)
    }

    /// Whether a route that has come to `node` must end there.
    #[inline]
    pub fn stops_at(&self, node: Node) -> Result<bool> {
        Ok(self.stop_at_goal && self.may_end(node)?)
    }

    /// Calls `visit` with each move out of `node`, in `list` order. The best-route rule is not applied.
    #[inline]
    pub fn for_each_move<'a>(
        &'a self,
        node: Node,
        mut visit: impl FnMut(Edge<'a>) -> Result<()>,
    ) -> Result<()> {
        self.try_each_step(node, |_, outcome| outcome.map_or(Ok(()), &mut visit))
    }

    /// Calls `visit` with what comes of each step from `node`, unless routes stop there.
    #[inline]
    pub fn try_each_step<'a>(
        &'a self,
        node: Node,
        mut visit: impl FnMut(&'a Step, Outcome<'a, Edge<'a>>) -> Result<()>,
    ) -> Result<()> {
        if self.stops_at(node)? {
            return Ok(());
        }
        let steps = &self.steps[node.state as usize];
        if let Some(moves) = self.totals.running(node.memory).spent() {
            return steps.iter().try_for_each(|step| visit(step, Err(Obstacle::Limit(moves))));
        }
        let (reaches, mut all_odds) = (self.reaches(node), None);
        if self.weight.as_ref().is_some_and(|weight| weight.is_odds) {
            let mut sum = Approx::default();
            for step in steps {
                self.test(node, step, &reaches)?
                    .into_iter()
                    .for_each(|odds| sum = sum.plus(odds.approx()));
            }
            all_odds = Some(sum);
        }
        for step in steps {
            let outcome = match self.test(node, step, &reaches)? {
                Ok(factor) => {
                    let factor = all_odds
                        .map_or(factor, |all| Factor::Real(factor.approx().divided_by(all)));
                    self.after(node, step)?.map(|to| Edge { step, to, factor })
                }
                Err(obstacle) => Err(obstacle),
            };
            visit(step, outcome)?;
        }
        Ok(())
    }

    /// The move from `node` to `cell`.
    #[inline]
    pub fn hop(&self, node: Node, cell: Cell) -> Hop {
        Hop { from: node.cell, to: cell, previous: self.stances[node.state as usize].previous }
    }

    fn is_dead_end(&self, node: Node) -> Result<bool> {
        let (totals, reaches) = (self.totals.running(node.memory), self.reaches(node));
        for step in self.steps[node.state as usize].iter().filter(|_| !totals.has_no_legal_move()) {
            match self.test(node, step, &reaches) {
                Ok(Err(_)) => {}
                // Past a limit on moves, a formula may fail unheard.
                Err(error) if totals.spent().is_none() => return Err(error),
                Ok(Ok(_)) | Err(_) => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The weight of `step`, if it is legal.
    #[inline]
    fn test(&self, node: Node, step: &Step, reaches: &Reaches) -> Result<Outcome<'_, Factor>> {
        if !self.has_room(node.cell, step)
            || step.slide.is_some_and(|(slide, times)| times > reaches.of(slide))
        {
            return Ok(Err(Obstacle::NoRoom));
        }
        if self.guards.is_empty() && self.weight.is_none() {
            return Ok(Ok(Factor::One));
        }
        self.or_lenient(self.judge(node, step), Ok(Factor::One))
    }

    fn judge(&self, node: Node, step: &Step) -> Result<Outcome<'_, Factor>> {
        let (hop, lands) = (self.hop(node, node.cell.shifted(step.by)), self.lands(step.to));
        for guard in &self.guards {
            if !(if lands {
                guard.allows(hop, self.totals.running(node.memory))?
            } else {
                guard.lets_pass(hop)
            }) {
                return Ok(Err(Obstacle::Guard(&**guard)));
            }
        }
        let weight = self.weight.as_ref().filter(|_| lands);
        Ok(weight
            .map_or(Ok(Some(Factor::One)), |weight| weight.on(hop))?
            .ok_or(Obstacle::Weightless))
    }

    /// The node that a legal step leads to, if a route may go there.
    #[inline]
    fn after(&self, node: Node, step: &Step) -> Result<Outcome<'_, Node>> {
        let (mut next, lands) = (
            Node { cell: node.cell.shifted(step.by), state: step.to, ..node },
            self.lands(step.to),
        );
        match self.checkpoints.arrive(node.progress, next.cell) {
            Some(progress) if lands => next.progress = progress,
            None if lands => return Ok(Err(Obstacle::Checkpoint)),
            _ => {}
        }
        if !self.is_viable(next) {
            return Ok(Err(Obstacle::LeadsNowhere));
        }
        if self.totals.list.is_empty() || !lands {
            return Ok(Ok(next));
        }
        let memory = self.totals.running(node.memory).advanced(self.hop(node, next.cell))?;
        Ok(memory.map(|memory| Node { memory, ..next }).map_err(Obstacle::Limit))
    }

    #[inline]
    fn reaches(&self, node: Node) -> Reaches {
        let firsts = self.steps[node.state as usize].iter().take_while(|_| !self.slides.is_empty());
        let reach = |slide: u32| {
            let unit = &self.slides[slide as usize];
            let onward = |&from: &Cell| {
                let hop = Hop { from, to: from.shifted(unit.by), previous: None };
                (self.has_room(from, unit) && self.guards.iter().all(|guard| guard.lets_pass(hop)))
                    .then_some(hop.to)
            };
            (slide, std::iter::successors(Some(node.cell), onward).count() as u32 - 1)
        };
        Reaches(
            firsts
                .filter_map(|step| step.slide)
                .filter(|&(_, times)| times == 1)
                .map(|(slide, _)| reach(slide))
                .collect(),
        )
    }

    #[inline]
    fn is_viable(&self, node: Node) -> bool {
        self.derived.viable.as_ref().is_none_or(|viable| *viable.get(Node { memory: 0, ..node }))
    }

    #[inline]
    fn or_lenient<T>(&self, outcome: Result<T>, otherwise: T) -> Result<T> {
        outcome.or_else(|error| if self.derived.is_lenient { Ok(otherwise) } else { Err(error) })
    }
}

/// For each whole slide from a node, how many units it has room for.
struct Reaches(Vec<(u32, u32)>);

impl Reaches {
    fn of(&self, slide: u32) -> u32 {
        self.0.iter().find(|(other, _)| *other == slide).map_or(0, |(_, reach)| *reach)
    }
}
