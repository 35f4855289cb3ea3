//! The cells that a search has yet to leave, in buckets of like distance.
//!
//! A bucket is about as wide as a cheap move, so its cells need no order. Where a move is cheaper
//! than that, a cell may be left more than once, which costs time and changes no result.

use std::collections::BTreeMap;

use super::tariff::Key;

/// Bounds the time that it takes to pass empty buckets.
const MOST_IN_RING: usize = 1024;
/// Added to a float, it leaves bits that count whole numbers, and still rise where those run out.
const ROUNDER: f64 = (1u64 << 52) as f64;
/// Buckets are taken together until they hold this many cells,
const FEW_CELLS: usize = 48;
/// or this part of the ring's, which then seldom lead to each other.
const SMALL_PART: usize = 16;

/// A cell, and the distance at which it was reached.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry<K> {
    pub key: K,
    pub cell: u32,
}

/// Aligned so that no other thread's search writes to its cache line.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Bucket<K>(Vec<Entry<K>>);

pub(super) struct Buckets<K> {
    per_unit: f64,
    /// The number of the nearest bucket.
    now: u64,
    /// The buckets from `now` on. Their number is a power of two.
    ring: Vec<Bucket<K>>,
    in_ring: usize,
    /// The cells that were past the ring when they were reached, a ringful under its first number.
    far: BTreeMap<u64, Vec<Entry<K>>>,
}

impl<K: Key> Buckets<K> {
    /// For moves that mostly add between `least` and `most`.
    pub fn new((least, most): (f64, f64)) -> Self {
        let spanned = ((most / least) as usize).saturating_add(2).min(MOST_IN_RING);
        Self {
            per_unit: least.recip().min(f64::MAX),
            now: ROUNDER.to_bits(),
            ring: vec![Bucket::default(); spanned.next_power_of_two()],
            in_ring: 0,
            far: BTreeMap::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.in_ring + self.far.values().map(Vec::len).sum::<usize>()
    }

    /// None may be nearer than all that were last taken.
    #[inline(always)]
    pub fn extend(&mut self, entries: impl Iterator<Item = Entry<K>>) {
        let (per_unit, now, ring) = (self.per_unit, self.now, &mut self.ring[..]);
        let mut in_ring = self.in_ring;
        for entry in entries {
            let number = (entry.key.into() * per_unit + ROUNDER).to_bits();
            if number - now < ring.len() as u64 {
                ring[number as usize & (ring.len() - 1)].0.push(entry);
                in_ring += 1;
            } else {
                self.far.entry(number & !(ring.len() as u64 - 1)).or_default().push(entry);
            }
        }
        self.in_ring = in_ring;
    }

    /// Replaces `taken` by the nearest cells, unless there are none.
    pub fn take_nearest(&mut self, taken: &mut Vec<Entry<K>>) -> bool {
        taken.clear();
        let mut next = self.first_from(self.now);
        while let Some(far) = self.far.first_entry()
            && next.is_none_or(|nearest| *far.key() <= nearest)
        {
            let (first, entries) = far.remove_entry();
            self.now = first;
            self.extend(entries.into_iter());
            next = self.first_from(first);
        }
        self.now = next.unwrap_or(self.now);
        let enough = (self.in_ring / SMALL_PART).min(FEW_CELLS);
        while let Some(number) = next {
            let place = number as usize & (self.ring.len() - 1);
            let bucket = &mut self.ring[place].0;
            self.in_ring -= bucket.len();
            if taken.is_empty() {
                std::mem::swap(taken, bucket)
            } else {
                taken.append(bucket)
            }
            next = if taken.len() < enough { self.first_from(number) } else { None };
        }
        !taken.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Entry<K>> {
        self.ring.iter().map(|bucket| &bucket.0).chain(self.far.values()).flatten().copied()
    }

    /// The first bucket of the ring with cells, given that none lies before `start`.
    fn first_from(&self, start: u64) -> Option<u64> {
        let last = self.ring.len() - 1;
        let is_filled = |&number: &u64| !self.ring[number as usize & last].0.is_empty();
        (self.in_ring > 0).then(|| (start..).find(is_filled)).flatten()
    }
}
