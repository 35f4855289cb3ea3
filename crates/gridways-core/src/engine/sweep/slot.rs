//! The sums of the nodes reached on one cell.

use crate::Result;
use crate::engine::measure::Measure;
use crate::plan::{Memory, Node};

/// An entry is put in its place if that moves no more than this many others.
const MOST_MOVED: usize = 32;

pub(super) struct Entry<S> {
    /// The node's memory, progress and state.
    pub key: (Memory, u32, u32),
    pub sum: S,
}

#[derive(Default)]
pub(super) struct Slot<S> {
    entries: Vec<Entry<S>>,
    /// How many at the front are in order. The rest may share keys.
    sorted: usize,
}

impl<S: Default> Slot<S> {
    /// Keeps `bytes` up to date with the change.
    #[inline]
    pub fn update<M: Measure<Sum = S>>(
        &mut self,
        node: Node,
        bytes: &mut usize,
        change: impl FnOnce(&mut S) -> Result<()>,
    ) -> Result<()> {
        let (key, length) = ((node.memory, node.progress, node.state), self.entries.len());
        let index = self.entries[..self.sorted]
            .binary_search_by_key(&key, |entry| entry.key)
            .unwrap_or_else(|place| {
                let stays_sorted = self.sorted == length && length - place <= MOST_MOVED;
                let index = if stays_sorted { place } else { length };
                self.entries.insert(index, Entry { key, sum: S::default() });
                self.sorted += usize::from(stays_sorted);
                *bytes += size_of::<Entry<S>>();
                index
            });
        let sum = &mut self.entries[index].sum;
        *bytes -= M::heap_bytes(sum);
        change(sum)?;
        *bytes += M::heap_bytes(sum);
        Ok(())
    }

    /// Each node once, in order.
    #[inline]
    pub fn drain<M: Measure<Sum = S>>(
        &mut self,
        measure: &M,
        bytes: &mut usize,
    ) -> std::vec::Drain<'_, Entry<S>> {
        if std::mem::take(&mut self.sorted) < self.entries.len() {
            self.entries.sort_by_key(|entry| entry.key);
            self.entries.dedup_by(|later, first| {
                if later.key == first.key {
                    *bytes -= size_of::<Entry<S>>()
                        + M::heap_bytes(&later.sum)
                        + M::heap_bytes(&first.sum);
                    measure.add_all(&mut first.sum, &later.sum);
                    *bytes += M::heap_bytes(&first.sum);
                }
                later.key == first.key
            });
        }
        self.entries.drain(..)
    }
}
