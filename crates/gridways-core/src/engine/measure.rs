//! What the general engines carry along routes: a plain count, or counts split by a formula.

use std::collections::BTreeMap;

use crate::arith::{Factor, Weighing};
use crate::plan::{Hop, Memory, Splitter};
use crate::{Cell, Offset, Result};

/// Sums up a set of partial routes that end on one node. The default sum is of none.
pub(crate) trait Measure {
    type Sum: Default;

    /// Adds the route that has made no move yet.
    fn add_start(&self, sum: &mut Self::Sum, cell: Cell, factor: Factor) -> Result<()>;

    /// Adds the routes of `before`, each followed by the move between two cells.
    fn add_moved(
        &self,
        sum: &mut Self::Sum,
        before: &Self::Sum,
        cells: (Cell, Cell),
        factor: Factor,
    ) -> Result<()>;

    fn add_all(&self, sum: &mut Self::Sum, more: &Self::Sum);

    fn heap_bytes(sum: &Self::Sum) -> usize;
}

/// Takes the sum of the routes that end on a node, with its cell.
pub(crate) type Finish<'a, M> = &'a mut dyn FnMut(Cell, &<M as Measure>::Sum) -> Result<()>;

/// All routes together.
pub(crate) struct Together<'a, A>(pub &'a A);

impl<A: Weighing> Measure for Together<'_, A> {
    type Sum = A::Value;

    fn add_start(&self, sum: &mut A::Value, _: Cell, factor: Factor) -> Result<()> {
        self.0.add_weighed(sum, &self.0.one(), factor);
        Ok(())
    }

    #[inline]
    fn add_moved(
        &self,
        sum: &mut A::Value,
        before: &A::Value,
        _: (Cell, Cell),
        factor: Factor,
    ) -> Result<()> {
        self.0.add_weighed(sum, before, factor);
        Ok(())
    }

    fn add_all(&self, sum: &mut A::Value, more: &A::Value) {
        self.0.add(sum, more);
    }

    fn heap_bytes(sum: &A::Value) -> usize {
        A::heap_bytes(sum)
    }
}

/// Routes kept apart by the totals of a [`Splitter`].
pub(crate) struct Apart<'a, A>(pub &'a A, pub &'a Splitter);

/// The routes whose last move is recalled as `previous`, in the order of their totals.
pub(crate) struct Group<V> {
    previous: Option<Offset>,
    counts: Vec<(Memory, V)>,
}

impl<A: Weighing> Apart<'_, A> {
    /// Adds the routes of `sum`, which end on `cell`, to their parts.
    pub fn sort_out(
        &self,
        parts: &mut BTreeMap<i64, A::Value>,
        cell: Cell,
        sum: &[Group<A::Value>],
    ) -> Result<()> {
        for (memory, count) in sum.iter().flat_map(|group| &group.counts) {
            self.0.add(parts.entry(self.1.key(*memory, cell)?).or_default(), count);
        }
        Ok(())
    }

    /// Quickest where `terms` come in order, as they do under a sum.
    fn merge<'v>(
        &self,
        sum: &mut Vec<Group<A::Value>>,
        (previous, factor): (Option<Offset>, Factor),
        terms: impl Iterator<Item = (Memory, &'v A::Value)>,
    ) where
        A::Value: 'v,
    {
        let position =
            sum.iter().position(|group| group.previous == previous).unwrap_or_else(|| {
                sum.reserve_exact(1);
                sum.push(Group { previous, counts: Vec::new() });
                sum.len() - 1
            });
        let counts = &mut sum[position].counts;
        let (known, mut next) = (counts.len(), 0);
        for (memory, term) in terms {
            if next >= known || counts[next].0 != memory {
                next = counts[..known]
                    .binary_search_by_key(&memory, |count| count.0)
                    .unwrap_or_else(|_| {
                        counts.push((memory, A::Value::default()));
                        counts.len() - 1
                    });
            }
            self.0.add_weighed(&mut counts[next].1, term, factor);
            next += 1;
        }
        if counts.len() > known {
            counts.sort_by_key(|count| count.0);
            counts.dedup_by(|later, first| {
                (later.0 == first.0).then(|| self.0.add(&mut first.1, &later.1)).is_some()
            });
        }
    }
}

impl<A: Weighing> Measure for Apart<'_, A> {
    type Sum = Vec<Group<A::Value>>;

    fn add_start(&self, sum: &mut Self::Sum, cell: Cell, factor: Factor) -> Result<()> {
        self.merge(
            sum,
            (None, factor),
            [(self.1.totals.at_start(cell)?, &self.0.one())].into_iter(),
        );
        Ok(())
    }

    fn add_moved(
        &self,
        sum: &mut Self::Sum,
        before: &Self::Sum,
        (from, to): (Cell, Cell),
        factor: Factor,
    ) -> Result<()> {
        let Splitter { totals, recall, .. } = self.1;
        for Group { previous, counts } in before {
            let hop = Hop { from, to, previous: *previous };
            let memories = totals.all_advanced(hop, counts.iter().map(|count| count.0))?;
            self.merge(
                sum,
                (recall.of(hop.by()), factor),
                memories.into_iter().zip(counts.iter().map(|count| &count.1)),
            );
        }
        Ok(())
    }

    fn add_all(&self, sum: &mut Self::Sum, more: &Self::Sum) {
        for Group { previous, counts } in more {
            self.merge(
                sum,
                (*previous, Factor::One),
                counts.iter().map(|(memory, count)| (*memory, count)),
            );
        }
    }

    /// An estimate: the middle count stands for them all.
    fn heap_bytes(sum: &Self::Sum) -> usize {
        let bytes = |group: &Group<A::Value>| {
            let typical = &group.counts[group.counts.len() / 2];
            size_of_val(group)
                + group.counts.capacity() * size_of_val(typical)
                + group.counts.len() * A::heap_bytes(&typical.1)
        };
        sum.iter().map(bytes).sum()
    }
}
