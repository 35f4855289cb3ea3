//! From a failing input to a small one that fails the same way.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter;
use std::ops::Range;
use std::time::{Duration, Instant};

use gridways_core::{ErrorKind, Result};

use crate::Founding;
use crate::trial::Judge;
use crate::{Case, Suite, Trial, Verdict, contest};

const BUDGET: Duration = Duration::from_secs(10);
/// Few enough cells to trace by hand.
const SMALL: usize = 25;
const FRESH_INPUTS: usize = 400;

pub fn shrink(judge: &Judge, suite: &Suite, failure: Trial) -> Result<Trial> {
    let began = Instant::now();
    let budget = match failure.verdict() {
        // Each step that succeeds waits out the limit, and a few of them show the pattern.
        Verdict::TimeLimit => BUDGET.min(judge.time_limit.saturating_mul(8)),
        _ => BUDGET,
    };
    let mut search =
        Search { judge, best: failure, tried: HashSet::new(), deadline: began + budget / 3 };
    // Cutting a map tends to cut its routes, so a new small one often does what no cut can.
    if search.best.case.area() > SMALL {
        let fresh =
            suite.small_ones(FRESH_INPUTS).cases(judge.limits).collect::<Result<Vec<_>>>()?;
        search.take_first_failing(fresh.into_iter())?;
    }
    search.deadline = began + budget;
    loop {
        let case = search.best.case.clone();
        if !search.take_first_failing(smaller(&case).chain(plainer(&case)))? {
            return Ok(search.best);
        }
    }
}

struct Search<'a> {
    judge: &'a Judge<'a>,
    best: Trial,
    /// Hashes, since the inputs themselves can be large.
    tried: HashSet<u64>,
    deadline: Instant,
}

impl Search<'_> {
    /// Says whether one of `candidates` fails like the best so far, and so replaced it.
    fn take_first_failing(&mut self, candidates: impl Iterator<Item = Case>) -> Result<bool> {
        for case in candidates {
            let Some(time_limit) = self.time_for_a_run() else { break };
            let mut hasher = DefaultHasher::new();
            (case.cols, &case.values).hash(&mut hasher);
            if !self.tried.insert(hasher.finish()) {
                continue;
            }
            match self.judge.try_on(case, time_limit) {
                Ok(trial) if trial.fails_like(&self.best) => {
                    self.best = trial;
                    return Ok(true);
                }
                // A cut can make an input illegal, and then the solution never sees it.
                Err(error) if error.kind() != ErrorKind::Invalid => return Err(error),
                _ => {}
            }
        }
        Ok(false)
    }

    fn time_for_a_run(&self) -> Option<Duration> {
        let left = self.deadline.checked_duration_since(Instant::now())?;
        match self.best.verdict() {
            // An input that is only just too slow might pass when the user tries it.
            Verdict::TimeLimit => {
                Some(self.judge.time_limit.saturating_mul(2)).filter(|&needed| needed <= left)
            }
            _ => Some(self.judge.time_limit.min(left)),
        }
    }
}

/// Runs of positions below `length`: the halves, then the quarters, down to each one alone.
fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let widths =
        iter::successors(Some(length.div_ceil(2)), |&width| (width > 1).then(|| width.div_ceil(2)));
    widths.filter(|&width| width > 0).flat_map(move |width| {
        (0..length).step_by(width).map(move |first| first..length.min(first + width))
    })
}

/// `case` with some rows and columns cut out, the widest cuts first.
fn smaller(case: &Case) -> impl Iterator<Item = Case> {
    let (rows, cols) = (stretches(case.rows), stretches(case.cols));
    let mut cuts: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    if !contest::is_square(case.problem) {
        cuts.extend(
            rows.clone().map(|rows| (rows, 0..0)).chain(cols.clone().map(|cols| (0..0, cols))),
        );
    }
    // Both at once keep a board square, and a diagonal route whole.
    let beside = |rows: &Range<usize>, cols: &Range<usize>| {
        rows.len() == cols.len() && (rows == cols || case.area() <= 4 * SMALL)
    };
    cuts.extend(
        rows.flat_map(|rows| cols.clone().map(move |cols| (rows.clone(), cols)))
            .filter(|(rows, cols)| beside(rows, cols)),
    );
    let left = |(rows, cols): &(Range<usize>, Range<usize>)| {
        (case.rows - rows.len(), case.cols - cols.len())
    };
    let least = *case.problem.sides().start();
    cuts.retain(|cut| left(cut).0.min(left(cut).1) >= least);
    cuts.sort_by_key(|cut| left(cut).0 * left(cut).1);
    cuts.into_iter().map(move |cut| {
        let kept = case.cells().filter(|at| !cut.0.contains(&at.row) && !cut.1.contains(&at.col));
        let (rows, cols) = left(&cut);
        Case { problem: case.problem, rows, cols, values: kept.map(|cell| case[cell]).collect() }
    })
}

/// `case` at the same size, with lower heights or fewer walls or arcades.
fn plainer(case: &Case) -> Box<dyn Iterator<Item = Case> + '_> {
    if case.problem == Founding::Downhill {
        let mut heights = case.values.clone();
        heights.sort_unstable();
        heights.dedup();
        let rank = |height: &u16| heights.partition_point(|other| other <= height) as u16;
        let ranked = Case { values: case.values.iter().map(rank).collect(), ..*case };
        return Box::new(iter::once(ranked).filter(move |ranked| ranked != case));
    }
    let marked: Vec<usize> = (0..case.area()).filter(|&at| case.values[at] != 0).collect();
    Box::new(stretches(marked.len()).map(move |cleared| {
        let mut plain = case.clone();
        marked[cleared].iter().for_each(|&at| plain.values[at] = 0);
        plain
    }))
}
