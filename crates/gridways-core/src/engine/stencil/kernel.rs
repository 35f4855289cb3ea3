//! The vector loops that have a cell in each lane: a sum of slices, and the best of them with its count.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::scheme::{Amount, Gate};
use crate::arith::Lanes;

/// So many vectors go through the inflows together, to share the cost of finding each. A count with
/// a merit needs more registers.
const GROUP_OF_SUMS: usize = 8;
const GROUP_OF_RIVALS: usize = 4;
/// Holds a whole number of groups, of any lanes and vectors.
pub(super) const BLOCK: usize = 128;

/// Lets through the lanes whose byte, counting from `at`, has `bit`.
#[derive(Clone, Copy)]
pub(super) struct Mask {
    pub at: usize,
    pub bit: u8,
}

impl Gate {
    /// Where planes lie `stride` apart from `first` on.
    pub fn mask(self, first: usize, stride: usize) -> Mask {
        Mask { at: first + self.plane * stride, bit: self.bit }
    }
}

/// An [`Amount`] in a lane's own width, with the place of each plane.
#[derive(Clone, Default)]
pub(super) struct Gain<V> {
    constant: V,
    multiples: Vec<(usize, V)>,
}

impl<V: TryFrom<u64> + Default> Gain<V> {
    pub fn new(amount: &Amount, stride: usize) -> Self {
        let multiples =
            amount.multiples.iter().map(|&(plane, times)| (plane * stride, wrapped(times)));
        Self { constant: wrapped(amount.constant), multiples: multiples.collect() }
    }
}

/// The low bits of `number`.
pub(super) fn wrapped<V: TryFrom<u64> + Default>(number: i64) -> V {
    V::try_from(number as u64 & u64::MAX >> (64 - 8 * size_of::<V>())).unwrap_or_default()
}

/// A slice of values, and what is done to it.
#[derive(Clone)]
pub(super) struct Flow<V> {
    pub at: usize,
    pub mask: Option<Mask>,
    pub gain: Gain<V>,
}

impl<V: Default> Flow<V> {
    pub fn new(at: usize, mask: Option<Mask>) -> Self {
        Self { at, mask, gain: Gain::default() }
    }
}

/// Slices that meet in another.
pub(super) struct Junction<V> {
    pub inflows: Vec<Flow<V>>,
    pub outflow: Flow<V>,
}

/// Zeros that begin on a cache line.
pub(super) fn aligned_zeros<V: Copy + Default>(store: &mut Vec<V>, length: usize) -> Range<usize> {
    *store = vec![V::default(); length + BLOCK];
    let start = store.as_ptr().addr().wrapping_neg() % 64 / size_of::<V>();
    start..start + length
}

type Group<S, A, const N: usize> = [<A as Lanes>::Vector<S>; N];

pub(super) struct Kernel<'a, S: Simd, A: Lanes> {
    pub simd: S,
    pub arith: A,
    pub values: &'a mut [A::Value],
    pub bytes: &'a [u8],
}

impl<S: Simd, A: Lanes> Kernel<'_, S, A> {
    const LANES: usize = A::Vector::<S>::LEN;

    /// Gains are ignored. Both ends of `lanes` are multiples of `BLOCK`.
    #[inline(always)]
    pub fn sum(&mut self, junction: &Junction<A::Value>, lanes: Range<usize>) {
        let Some((first, others)) = junction.inflows.split_first() else {
            return self.values[junction.outflow.at..][lanes].fill(A::Value::default());
        };
        for lane in lanes.step_by(GROUP_OF_SUMS * Self::LANES) {
            let mut sums: Group<S, A, GROUP_OF_SUMS> =
                self.masked(self.load(first.at + lane), first.mask, lane);
            for inflow in others {
                let terms: Group<S, A, GROUP_OF_SUMS> =
                    self.masked(self.load(inflow.at + lane), inflow.mask, lane);
                for at in 0..GROUP_OF_SUMS {
                    sums[at] = self.arith.add_lanes(self.simd, sums[at], terms[at]);
                }
            }
            self.store(self.masked(sums, junction.outflow.mask, lane), junction.outflow.at + lane);
        }
    }

    /// Each count has a signed merit `merits` places on. Keeps the greatest merit after its gain, with
    /// the sum of the counts that tie for it. A mask takes away only the merit.
    #[inline(always)]
    pub fn best(&mut self, junction: &Junction<A::Value>, lanes: Range<usize>, merits: usize) {
        let (outflow, zero) = (&junction.outflow, self.splat(A::Value::default()));
        let Some((first, others)) = junction.inflows.split_first() else {
            return self.values[outflow.at + merits..][lanes].fill(A::Value::default());
        };
        for lane in lanes.step_by(GROUP_OF_RIVALS * Self::LANES) {
            let mut best =
                self.gained(self.load::<GROUP_OF_RIVALS>(first.at + merits + lane), first, lane);
            let mut counts = self.load::<GROUP_OF_RIVALS>(first.at + lane);
            for inflow in others {
                let rivals = self.gained(
                    self.load::<GROUP_OF_RIVALS>(inflow.at + merits + lane),
                    inflow,
                    lane,
                );
                let theirs = self.load::<GROUP_OF_RIVALS>(inflow.at + lane);
                for at in 0..GROUP_OF_RIVALS {
                    let (ours, rival) = (best[at].cast_signed(), rivals[at].cast_signed());
                    let (wins, loses) = (rival.simd_gt(ours), ours.simd_gt(rival));
                    let (kept, more) =
                        (wins.select(zero, counts[at]), loses.select(zero, theirs[at]));
                    counts[at] = self.arith.add_lanes(self.simd, kept, more);
                    best[at] = wins.select(rivals[at], best[at]);
                }
            }
            self.store(counts, outflow.at + lane);
            self.store(self.gained(best, outflow, lane), outflow.at + merits + lane);
        }
    }

    #[inline(always)]
    fn splat(&self, value: A::Value) -> A::Vector<S> {
        SimdBase::splat(self.simd, value)
    }

    #[inline(always)]
    fn load<const N: usize>(&self, first: usize) -> Group<S, A, N> {
        let values = &self.values[first..first + N * Self::LANES];
        let mut group = [self.splat(A::Value::default()); N];
        for (vector, values) in group.iter_mut().zip(values.chunks_exact(Self::LANES)) {
            *vector = SimdBase::from_slice(self.simd, values);
        }
        group
    }

    #[inline(always)]
    fn store<const N: usize>(&mut self, group: Group<S, A, N>, first: usize) {
        let values = &mut self.values[first..first + N * Self::LANES];
        for (vector, values) in group.iter().zip(values.chunks_exact_mut(Self::LANES)) {
            vector.store_slice(values);
        }
    }

    /// A byte in each lane.
    #[inline(always)]
    fn widened<const N: usize>(&self, first: usize) -> Group<S, A, N> {
        let bytes = &self.bytes[first..first + N * Self::LANES];
        let mut group = [self.splat(A::Value::default()); N];
        for (vector, bytes) in group.iter_mut().zip(bytes.chunks_exact(Self::LANES)) {
            *vector =
                SimdBase::from_fn(self.simd, |lane| bytes[lane].try_into().unwrap_or_default());
        }
        group
    }

    #[inline(always)]
    fn masked<const N: usize>(
        &self,
        mut group: Group<S, A, N>,
        mask: Option<Mask>,
        lane: usize,
    ) -> Group<S, A, N> {
        if let Some(Mask { at, bit }) = mask {
            let (bytes, zero) = (self.widened::<N>(at + lane), self.splat(A::Value::default()));
            // On top of its lane, a bit can select with no comparison.
            let rise = 8 * size_of::<A::Value>() as u32 - 1 - bit.trailing_zeros();
            for at in 0..N {
                group[at] = (bytes[at] << rise)
                    .cast_signed()
                    .simd_lt(zero.cast_signed())
                    .select(group[at], zero);
            }
        }
        group
    }

    /// After the gain and the mask of `flow`.
    #[inline(always)]
    fn gained<const N: usize>(
        &self,
        mut merits: Group<S, A, N>,
        flow: &Flow<A::Value>,
        lane: usize,
    ) -> Group<S, A, N> {
        for merit in &mut merits {
            *merit += self.splat(flow.gain.constant);
        }
        for &(plane, times) in &flow.gain.multiples {
            let bytes = self.widened::<N>(plane + lane);
            for at in 0..N {
                merits[at] += bytes[at] * self.splat(times);
            }
        }
        self.masked(merits, flow.mask, lane)
    }
}
