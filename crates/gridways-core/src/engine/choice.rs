//! Which engine counts a plan's routes.

use fearless_simd::Level;

use super::descent::Descent;
use super::layers::Layers;
use super::open_board::OpenBoard;
use super::stencil::Vectors;
use super::sweep::Sweep;
use super::wavefront::Wavefront;
use crate::Split;
use crate::plan::{Declined, Places, Plan, require};

/// What changes an engine's speed and never its answer. Tests set it, to reach every path on small maps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub level: Level,
    /// Below this, starting a thread costs more than it saves.
    pub least_area_for_threads: u64,
    /// Below this, joining two halves of a count costs more than they save.
    pub least_rows_for_halves: usize,
    /// Below this, laying formulas out for vectors costs more than it saves.
    pub least_cells_for_vectors: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            level: Level::new(),
            least_area_for_threads: 1 << 19,
            least_rows_for_halves: 512,
            least_cells_for_vectors: 1 << 10,
        }
    }
}

impl Tuning {
    pub fn threads_for(self, plan: &Plan) -> usize {
        if plan.grid.area() < self.least_area_for_threads { 1 } else { plan.limits.thread_count() }
    }
}

pub(crate) enum Engine<'a> {
    /// No start or no goal is open.
    Blocked,
    OpenBoard(OpenBoard<'a>),
    Wavefront(Box<Wavefront<'a>>),
    Vectors(Box<Vectors<'a>>),
    Descent(Descent<'a>),
    General(General<'a>),
}

/// The engines that learn the rules from the moves out of each node, and carry any measure.
pub(crate) enum General<'a> {
    Layers(Layers<'a>),
    Sweep(Sweep<'a>),
    Graph,
}

/// The engines that may decline a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    OpenBoard,
    Wavefront,
    Walk,
    Bands,
    Layers,
    Sweep,
    Descent,
}

impl Method {
    const QUICKEST_FIRST: [Self; 7] = [
        Self::OpenBoard,
        Self::Wavefront,
        Self::Walk,
        Self::Bands,
        Self::Layers,
        Self::Descent,
        Self::Sweep,
    ];

    /// Its name, and what it takes.
    fn described(self) -> (&'static str, &'static str) {
        match self {
            Self::OpenBoard => ("open board", "binomials count routes among so few walls"),
            Self::Wavefront => ("wavefront", "the piece always advances, among walls alone"),
            Self::Walk => ("walk", "the moves are limited, and nothing else is totalled"),
            Self::Bands => ("bands", "the piece always advances, and adds up one number at most"),
            Self::Layers => ("layers", "the moves are limited"),
            Self::Sweep => ("sweep", "the piece always advances"),
            Self::Descent => ("descent", "a rule on each move leaves no loop"),
        }
    }

    pub fn engine(
        self,
        plan: &Plan,
        tuning: Tuning,
        split: Option<Split>,
    ) -> Result<Engine<'_>, Declined> {
        Ok(match self {
            Self::OpenBoard => Engine::OpenBoard(OpenBoard::new(plan.lattice()?, split)?),
            Self::Wavefront => Engine::Wavefront(
                Wavefront::new(plan.lattice_to_dead_ends()?, tuning, split)?.into(),
            ),
            Self::Walk | Self::Bands => {
                let (stencil, make) = (
                    plan.stencil()?,
                    if self == Self::Walk { Vectors::walk } else { Vectors::bands },
                );
                require(split.is_none(), "the count is split")?;
                Engine::Vectors(make(stencil, tuning)?.into())
            }
            Self::Layers => Engine::General(General::Layers(Layers::new(plan)?)),
            Self::Sweep => Engine::General(General::Sweep(Sweep::new(plan)?)),
            Self::Descent => {
                let (terrain, objective) = plan.terrain()?;
                require(objective.is_none(), "there is a best-route rule")?;
                require(split.is_none(), "the count is split")?;
                Engine::Descent(Descent::new(terrain, tuning.level)?)
            }
        })
    }
}

/// The quickest engine that applies.
pub(super) fn choose(plan: &Plan, tuning: Tuning, split: Option<Split>) -> Engine<'_> {
    let say = |line: std::fmt::Arguments| plan.limits.narrate(line);
    let is_walled = |places: &Places| places.open_cells(&plan.grid).next().is_none();
    if is_walled(&plan.starts) || (is_walled(&plan.goals) && !plan.ends_at_dead_ends) {
        say(format_args!("engine: none, since no start or no goal is open"));
        return Engine::Blocked;
    }
    for method in Method::QUICKEST_FIRST {
        let (name, merit) = method.described();
        match method.engine(plan, tuning, split) {
            Ok(Engine::OpenBoard(board)) if !board.beats_sweeping() => {
                say(format_args!("not the {name}: a pass over the map is quicker"));
            }
            Ok(engine) => {
                say(format_args!("engine: {name}, since {merit}"));
                return engine;
            }
            Err(reason) => say(format_args!("not the {name}: {reason}")),
        }
    }
    say(format_args!("engine: graph, which takes any rules"));
    Engine::General(General::Graph)
}

/// As [`choose`], among the engines that carry any measure.
pub(super) fn choose_general(plan: &Plan) -> General<'_> {
    let (engine, (name, merit)) = match (Layers::new(plan), Sweep::new(plan)) {
        (Ok(layers), _) => (General::Layers(layers), Method::Layers.described()),
        (_, Ok(sweep)) => (General::Sweep(sweep), Method::Sweep.described()),
        (Err(_), Err(reason)) => (General::Graph, ("graph", reason)),
    };
    plan.limits.narrate(format_args!("engine: {name}, since {merit}"));
    engine
}
