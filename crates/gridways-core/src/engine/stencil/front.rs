//! What moves across one band of rows, a layer at a time, and what it hands to the band below.

use std::cmp::Ordering;
use std::ops::Range;
use std::slice::ChunksExact;
use std::sync::mpsc::{Receiver, Sender};

use crate::arith::{Arith, Lanes, Whole};
use crate::engine::wavefront::Slant;

/// The same for each band.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub slant: Slant,
    pub rows: usize,
    /// The most rows that a move goes down, and up. If any goes up, there is just one band.
    pub above: usize,
    pub below: usize,
    /// The most layers that a move goes on.
    pub reach: usize,
}

impl Shape {
    /// A band's rows, with those that its moves come from.
    pub fn height(self) -> usize {
        self.above + self.rows + self.below
    }
}

/// Routes that have ended.
pub(super) struct Found<V> {
    pub count: V,
    /// What they gained, under a score. `None` if there are none.
    pub merit: Option<i64>,
}

impl<V: Default> Found<V> {
    pub fn none() -> Self {
        Self { count: V::default(), merit: None }
    }

    /// The better of the two, or both if they tie.
    pub fn join(mut self, other: Self, arith: &impl Arith<Value = V>) -> Self {
        match other.merit.cmp(&self.merit) {
            Ordering::Greater => self = other,
            Ordering::Equal => arith.add(&mut self.count, &other.count),
            Ordering::Less => {}
        }
        self
    }
}

pub(super) trait Front<A: Lanes> {
    /// Works out the layers from `first` on, given the bytes of each. `ends` has the bit of the gate
    /// of the starts, or of the goals, unless none lies in these layers.
    fn advance(
        &mut self,
        first: usize,
        layers: ChunksExact<u8>,
        ends: u8,
        seam: &mut Seam<A::Value>,
    ) -> Found<Whole<A>>;
}

/// Streams the last rows of each layer to the band below, and those of the band above to this one.
pub(super) struct Seam<V> {
    /// The layers that the two bands share.
    pub incoming: Range<usize>,
    pub outgoing: Range<usize>,
    receiver: Receiver<Vec<V>>,
    received: (Vec<V>, usize),
    sender: Sender<Vec<V>>,
    given: Vec<V>,
}

impl<V: Copy + Default> Seam<V> {
    pub fn new(
        (receiver, incoming): (Receiver<Vec<V>>, Range<usize>),
        (sender, outgoing): (Sender<Vec<V>>, Range<usize>),
    ) -> Self {
        Self { incoming, outgoing, receiver, received: (Vec::new(), 0), sender, given: Vec::new() }
    }

    /// Waits for what the band above gave next. If that band has failed, it gave zeros.
    #[inline(always)]
    pub fn take(&mut self, values: &mut [V]) {
        if self.received.1 + values.len() > self.received.0.len() {
            let next = self.receiver.recv().unwrap_or_else(|_| vec![V::default(); values.len()]);
            self.received = (next, 0);
        }
        match (&mut *values, &self.received.0[self.received.1..]) {
            // The usual case, in which a call to copy would take longer than the copy.
            ([value], received) => *value = received[0],
            (values, received) => values.copy_from_slice(&received[..values.len()]),
        }
        self.received.1 += values.len();
    }

    #[inline(always)]
    pub fn give(&mut self, values: &[V]) {
        match values {
            &[value] => self.given.push(value),
            values => self.given.extend_from_slice(values),
        }
    }

    pub fn flush(&mut self) {
        if !self.given.is_empty() {
            let room = Vec::with_capacity(self.given.len());
            // Nobody listens only after a failure, which is reported.
            self.sender.send(std::mem::replace(&mut self.given, room)).ok();
        }
    }
}
