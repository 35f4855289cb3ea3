//! Constant lists as a program uses them: read by index, or searched.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::operator::finite;
use crate::{Cause, Constant, Interval, Kind, Scalar};

/// Past this many numbers in one list, bounds take the ends of the whole list and scan nothing.
const SCANNED: usize = 256;

/// Nested lists, read by one position for each level.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    pub root: Constant,
    pub gives: Gives,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Gives {
    Number(Kind),
    Length,
}

impl Table {
    #[inline]
    pub fn kind(&self) -> Kind {
        if let Gives::Number(kind) = self.gives { kind } else { Kind::Whole }
    }

    /// Gives 0 for a path that leads nowhere: a step before this one checks each index.
    #[inline]
    pub fn read(&self, path: impl Iterator<Item = Scalar>) -> Result<Scalar, Cause> {
        let mut here = &self.root;
        for position in path {
            let position = usize::try_from(position.floor()).unwrap_or(usize::MAX);
            let Some(item) = here.mixed_items().and_then(|items| items.get(position)) else {
                return Ok(
                    Scalar::Whole(here.bare_item(position).unwrap_or(0)).widened(self.kind())
                );
            };
            here = item;
        }
        self.result(here)
    }

    #[inline]
    fn result(&self, item: &Constant) -> Result<Scalar, Cause> {
        match self.gives {
            Gives::Length => Ok(Scalar::Whole(item.length().unwrap_or(0) as i64)),
            // Only a path through skipped steps can lead to another kind.
            Gives::Number(Kind::Whole) if item.kind() != Some(Kind::Whole) => Ok(Scalar::Whole(0)),
            Gives::Number(Kind::Whole) => item.to_i64().map(Scalar::Whole).ok_or(Cause::Overflow),
            Gives::Number(Kind::Real) => finite(item.to_f64().unwrap_or(0.0)),
        }
    }

    /// What the paths within these intervals lead to, if anything, and whether reading may fail.
    pub fn bounds(&self, path: &[Interval]) -> (Option<Interval>, bool) {
        let (mut range, mut may_fail) = (None, false);
        let mut include =
            |more: Interval| range = Some(range.map_or(more, |range| more.hull(range)));
        let mut pending = vec![(self.root.clone(), path)];
        while let Some((here, path)) = pending.pop() {
            let Some((positions, rest)) = path.split_first() else {
                match self.result(&here) {
                    Ok(number) => include(Interval::point(number)),
                    Err(_) => may_fail = true,
                }
                continue;
            };
            let (low, high) = positions.whole_ends();
            let within =
                |position: i64| position.clamp(0, here.length().unwrap_or(0) as i64) as usize;
            let positions = within(low)..within(high.saturating_add(1));
            match here.whole_ends().filter(|_| positions.len() > SCANNED) {
                Some((low, high)) => include(Interval::whole(low, high).of_kind(self.kind())),
                None => pending.extend(positions.filter_map(|at| Some((here.get(at)?, rest)))),
            }
        }
        (range, may_fail)
    }
}

impl Hash for Table {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.root.size(), self.gives).hash(state);
    }
}

/// Distinct rows of numbers, all as long as each other, in order.
#[derive(Debug, PartialEq, Hash)]
pub(crate) struct Set {
    rows: Vec<Box<[Scalar]>>,
}

#[inline]
fn order(row: &[Scalar], key: impl Iterator<Item = Scalar>) -> Ordering {
    let mut orders = row.iter().zip(key).map(|(number, key)| number.compare(key));
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

impl Set {
    pub fn new(mut rows: Vec<Box<[Scalar]>>) -> Self {
        rows.sort_by(|a, b| order(a, b.iter().copied()));
        rows.dedup_by(|a, b| order(a, b.iter().copied()).is_eq());
        Self { rows }
    }

    pub fn rows(&self) -> &[Box<[Scalar]>] {
        &self.rows
    }

    pub fn contains(&self, key: impl Iterator<Item = Scalar> + Clone) -> bool {
        self.rows.binary_search_by(|row| order(row, key.clone())).is_ok()
    }

    /// Whether it holds every key within these intervals, or none.
    pub fn truth(&self, key: &[Interval]) -> Option<bool> {
        let is_within = |row: &[Scalar]| row.iter().zip(key).all(|(&it, key)| key.contains(it));
        let found =
            self.rows[self.starting_within(key[0])].iter().filter(|row| is_within(row)).count();
        let keys = key.iter().try_fold(1, |keys: usize, key| keys.checked_mul(key.count()?));
        if found == 0 { Some(false) } else { (keys == Some(found)).then_some(true) }
    }

    fn starting_within(&self, first: Interval) -> Range<usize> {
        let start = self.rows.partition_point(|row| row[0].compare(first.low()).is_lt());
        start
            ..start + self.rows[start..].partition_point(|row| row[0].compare(first.high()).is_le())
    }
}
