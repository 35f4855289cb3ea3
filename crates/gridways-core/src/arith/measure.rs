//! What is carried along routes: a plain count, or counts split by some property.

use super::Arith;
use crate::Offset;

/// A property by which [`Routes::count_by`](crate::Routes::count_by) splits a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Split {
    /// The number of checkpoints met.
    Checkpoints,
    /// The number of moves.
    Moves,
    /// The number of moves whose offset differs from the one before.
    Turns,
}

/// Sums up a set of partial routes that end on one node. The default sum is of none.
pub(crate) trait Measure {
    type Sum: Default;
    type Value;

    /// Adds the route that has made no move yet.
    fn add_start(&self, sum: &mut Self::Sum, on_checkpoint: bool);

    /// Adds the routes of `before`, each followed by the move `by`.
    fn add_moved(&self, sum: &mut Self::Sum, before: &Self::Sum, by: Offset, on_checkpoint: bool);

    /// Adds routes that end here to the answer, which is indexed by the property that splits it.
    fn add_finished(&self, answer: &mut Vec<Self::Value>, sum: &Self::Sum);

    /// How long an answer must be to take `sum`.
    fn answer_length(_sum: &Self::Sum) -> usize {
        1
    }

    fn heap_bytes(sum: &Self::Sum) -> usize;
}

/// All routes together; the answer is at index 0.
pub(crate) struct Total<'a, A>(pub &'a A);

impl<A: Arith> Measure for Total<'_, A> {
    type Sum = A::Value;
    type Value = A::Value;

    fn add_start(&self, sum: &mut A::Value, _: bool) {
        self.0.add(sum, &self.0.one());
    }

    #[inline]
    fn add_moved(&self, sum: &mut A::Value, before: &A::Value, _: Offset, _: bool) {
        self.0.add(sum, before);
    }

    fn add_finished(&self, answer: &mut Vec<A::Value>, sum: &A::Value) {
        answer.resize(1, A::Value::default());
        self.0.add(&mut answer[0], sum);
    }

    fn heap_bytes(sum: &A::Value) -> usize {
        A::heap_bytes(sum)
    }
}

pub(crate) struct Parts<'a, A>(pub &'a A, pub Split);

/// The counts for a run of values of the property, from `least` up.
pub(crate) struct Run<V> {
    /// Only where turns are counted.
    last_move: Option<Offset>,
    least: usize,
    counts: Vec<V>,
}

impl<A: Arith> Parts<'_, A> {
    fn add_run(
        &self,
        runs: &mut Vec<Run<A::Value>>,
        last_move: Option<Offset>,
        least: usize,
        counts: &[A::Value],
    ) {
        let Some(run) = runs.iter_mut().find(|run| run.last_move == last_move) else {
            runs.reserve_exact(1);
            return runs.push(Run { last_move, least, counts: counts.to_vec() });
        };
        if least < run.least {
            run.counts.splice(..0, std::iter::repeat_n(A::Value::default(), run.least - least));
            run.least = least;
        }
        self.add_at(&mut run.counts, least - run.least, counts);
    }

    fn add_at(&self, sums: &mut Vec<A::Value>, first: usize, terms: &[A::Value]) {
        sums.resize(sums.len().max(first + terms.len()), A::Value::default());
        sums[first..].iter_mut().zip(terms).for_each(|(sum, term)| self.0.add(sum, term));
    }
}

impl<A: Arith> Measure for Parts<'_, A> {
    type Sum = Vec<Run<A::Value>>;
    type Value = A::Value;

    fn add_start(&self, sum: &mut Self::Sum, on_checkpoint: bool) {
        self.add_run(
            sum,
            None,
            usize::from(on_checkpoint && self.1 == Split::Checkpoints),
            &[self.0.one()],
        );
    }

    fn add_moved(&self, sum: &mut Self::Sum, before: &Self::Sum, by: Offset, on_checkpoint: bool) {
        for run in before {
            let (last_move, one_more) = match self.1 {
                Split::Checkpoints => (None, on_checkpoint),
                Split::Moves => (None, true),
                Split::Turns => (Some(by), run.last_move.is_some_and(|last| last != by)),
            };
            self.add_run(sum, last_move, run.least + usize::from(one_more), &run.counts);
        }
    }

    fn add_finished(&self, answer: &mut Vec<A::Value>, sum: &Self::Sum) {
        sum.iter().for_each(|run| self.add_at(answer, run.least, &run.counts));
    }

    fn answer_length(sum: &Self::Sum) -> usize {
        sum.iter().map(|run| run.least + run.counts.len()).max().unwrap_or(0)
    }

    /// An estimate: the middle count stands for them all.
    fn heap_bytes(sum: &Self::Sum) -> usize {
        let run_bytes = |run: &Run<A::Value>| {
            let typical = A::heap_bytes(&run.counts[run.counts.len() / 2]);
            size_of_val(run) + run.counts.len() * (size_of::<A::Value>() + typical)
        };
        sum.iter().map(run_bytes).sum()
    }
}
