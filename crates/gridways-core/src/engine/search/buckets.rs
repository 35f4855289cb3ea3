//! The cells that a search has yet to leave, in buckets of like distance.
//!
//! A bucket is about as wide as the least move, so its cells need no order. Where a move is shorter
//! than that, a cell may be left more than once, which costs time and changes no result.

use std::collections::BTreeMap;

use super::tariff::Key;

/// Bounds the time that it takes to pass empty buckets.
const MOST_IN_RING: usize = 1024;
/// Added to a float, it leaves bits that count whole numbers, and still rise where those run out.
const ROUNDER: f64 = (1u64 << 52) as f64;

/// A cell, and the distance at which it was reached.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry<K> {
    pub key: K,
    pub cell: u32,
}

pub(super) struct Buckets<K> {
    per_unit: f64,
    /// The number of the nearest bucket.
    now: u64,
    /// The buckets from `now` on. Their number is a power of two.
    ring: Vec<Vec<Entry<K>>>,
    in_ring: usize,
    /// Those that were past the ring when their cells were reached.
    far: BTreeMap<u64, Vec<Entry<K>>>,
}

impl<K: Key> Buckets<K> {
    /// For moves that mostly add between `least` and `most`.
    pub fn new((least, most): (f64, f64)) -> Self {
        let spanned = ((most / least) as usize).saturating_add(2).min(MOST_IN_RING);
        let ring = vec![Vec::new(); spanned.next_power_of_two()];
        Self {
            per_unit: least.recip().min(f64::MAX),
            now: ROUNDER.to_bits(),
            ring,
            in_ring: 0,
            far: BTreeMap::new(),
        }
    }

    /// None may be nearer than the bucket that was last taken.
    #[inline(always)]
    pub fn extend(&mut self, entries: impl Iterator<Item = Entry<K>>) {
        let (per_unit, now, ring) = (self.per_unit, self.now, &mut self.ring[..]);
        let mut in_ring = self.in_ring;
        for entry in entries {
            let number = (entry.key.into() * per_unit + ROUNDER).to_bits();
            if number - now < ring.len() as u64 {
                ring[number as usize & (ring.len() - 1)].push(entry);
                in_ring += 1;
            } else {
                self.far.entry(number).or_default().push(entry);
            }
        }
        self.in_ring = in_ring;
    }

    /// Replaces `taken` by the nearest bucket, unless there is none.
    pub fn take_nearest(&mut self, taken: &mut Vec<Entry<K>>) -> bool {
        let first_far = self.far.first_key_value().map(|(&number, _)| number);
        let last = self.ring.len() - 1;
        let is_filled = |&number: &u64| !self.ring[number as usize & last].is_empty();
        let in_ring = (self.in_ring > 0).then(|| (self.now..).find(is_filled)).flatten();
        let Some(nearest) = in_ring.into_iter().chain(first_far).min() else { return false };
        self.now = nearest;
        taken.clear();
        std::mem::swap(taken, &mut self.ring[nearest as usize & last]);
        self.in_ring -= taken.len();
        if first_far == Some(nearest) {
            taken.extend(self.far.remove(&nearest).unwrap_or_default());
        }
        true
    }

    pub fn iter(&self) -> impl Iterator<Item = Entry<K>> {
        self.ring.iter().chain(self.far.values()).flatten().copied()
    }
}
