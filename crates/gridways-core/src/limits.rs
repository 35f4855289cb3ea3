//! Bounds on threads and memory, and a way to watch or stop long work.

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, OnceLock};

use crate::wording::{Message, Setting};
use crate::{Error, ErrorKind, Result, message, system};

type Watcher = dyn Fn(f64) -> ControlFlow<()> + Send + Sync;
type Listener = dyn Fn(&str) + Send + Sync;

/// Work below this size never asks the system how much memory there is.
const ALWAYS_AVAILABLE: u128 = 32 << 20;
/// What a thread maps: its stack, and an arena of glibc's allocator.
const THREAD_ADDRESSES: u64 = (2 + 64) << 20;
/// Where `ulimit` caps the addresses, these fifths of those left go to threads and to tables. The
/// tables get twice their share, since a growing list may map twice what it holds.
const FIFTHS_FOR_THREADS: u64 = 1;
const FIFTHS_FOR_TABLES: u64 = 2;

/// What a computation may use. No limit changes an answer.
///
/// By default: every processor, and three quarters of the memory of the machine or of the
/// process's cgroup (of 16 GiB, on systems other than Linux). Under `ulimit -v` or `ulimit -d` on
/// Linux, at most two fifths of what that leaves when the work begins, and only the threads that fit.
#[derive(Clone, Default)]
pub struct Limits {
    threads: Option<usize>,
    max_memory: Option<u64>,
    watcher: Option<Arc<Watcher>>,
    listener: Option<Arc<Listener>>,
    /// The shares of the whole between which this work lies, if it is only a part.
    part: Option<Range<f64>>,
    /// Found on first use, so that what the work then maps is not counted twice.
    addresses_left: OnceLock<Option<u64>>,
}

impl Limits {
    /// The default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads; 0 counts as 1.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.max(1));
        self
    }

    /// Refuses, with [`ErrorKind::TooLarge`], work whose tables would take more than `bytes`.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = Some(bytes);
        self
    }

    /// Calls `watcher` many times a second, from any thread, with the share of the work that is
    /// done, from 0 to 1. A count's share is weighed by the time that its parts take, so it gives
    /// an estimate of the time left. It starts again from 0 where a query has several stages, such as a
    /// search and then a count. Returning `Break` ends the query with [`ErrorKind::Interrupted`].
    #[must_use]
    pub fn watch(
        mut self,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.watcher = Some(Arc::new(watcher));
        self
    }

    /// Tells `listener`, a line at a time, which engine runs and why.
    #[doc(hidden)]
    #[must_use]
    pub fn listen(mut self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    pub(crate) fn narrate(&self, line: fmt::Arguments) {
        if let Some(listener) = &self.listener {
            listener(&line.to_string());
        }
    }

    #[doc(hidden)]
    pub fn thread_count(&self) -> usize {
        static PROCESSORS: OnceLock<usize> = OnceLock::new();
        let processors =
            *PROCESSORS.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        // Tests of thread counts need more threads than processors; thousands help nobody.
        let wanted = self.threads.map_or(processors, |asked| asked.min(processors * 4));
        let helpers = self.fifths_left(FIFTHS_FOR_THREADS) / THREAD_ADDRESSES;
        (wanted as u64).min(1 + helpers) as usize
    }

    /// So many fifths of the addresses that `ulimit` leaves.
    fn fifths_left(&self, fifths: u64) -> u64 {
        self.addresses_left
            .get_or_init(system::addresses_left)
            .map_or(u64::MAX, |left| left / 5 * fifths)
    }

    /// A limit that the user chose may use the slack for growing lists.
    fn memory_under_ulimit(&self) -> u64 {
        self.fifths_left(FIFTHS_FOR_TABLES * if self.max_memory.is_some() { 2 } else { 1 })
    }

    #[doc(hidden)]
    pub fn memory_limit(&self) -> u64 {
        static MACHINE: OnceLock<u64> = OnceLock::new();
        let usual = || *MACHINE.get_or_init(system::machine_memory) / 4 * 3;
        self.max_memory.unwrap_or_else(usual).min(self.memory_under_ulimit())
    }

    #[doc(hidden)]
    pub fn fits(&self, bytes: u128) -> bool {
        let is_small = self.max_memory.is_none() && bytes <= ALWAYS_AVAILABLE;
        bytes <= u128::from(if is_small { self.memory_under_ulimit() } else { self.memory_limit() })
    }

    /// The most threads that fit beside `held` bytes when each takes `each`; at least 1.
    pub(crate) fn threads_within(&self, held: u128, each: u128) -> usize {
        (1..=self.thread_count()).rev().find(|&n| self.fits(held + n as u128 * each)).unwrap_or(1)
    }

    /// Refuses `work` if it needs more than the memory limit.
    #[doc(hidden)]
    pub fn require_memory(&self, bytes: u128, work: &str) -> Result<()> {
        if self.fits(bytes) {
            return Ok(());
        }
        let (needed, limit) = (in_units(bytes), in_units(self.memory_limit().into()));
        let bound = if needed == limit { "more than" } else { "at least" };
        let cause = format!("{work} needs {bound} {needed} of memory, and the limit is {limit}");
        let remedy = match self.memory_limit() == self.memory_under_ulimit() {
            true => message!["raise the process's own limit (ulimit -v or -d)"],
            false => message!["raise ", Setting::MaxMemory],
        };
        Err(Error::new(ErrorKind::TooLarge, cause).remedy(remedy))
    }

    /// As `require_memory`, for work whose counts are what takes the room.
    pub(crate) fn require_memory_for_counts(&self, bytes: u128, work: &str) -> Result<()> {
        self.require_memory(bytes, work).map_err(|error| error.remedy(smaller_counts()))
    }

    /// These limits, for a part of the work that takes it from one share of the whole to another.
    pub(crate) fn part(&self, shares: Range<f64>) -> Self {
        Self { part: Some(self.of_whole(shares.start)..self.of_whole(shares.end)), ..self.clone() }
    }

    fn of_whole(&self, share: f64) -> f64 {
        self.part.as_ref().map_or(share, |part| part.start + share * (part.end - part.start))
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.watcher.is_some()
    }

    /// Tells the watcher how far the work is, and stops if it says so.
    #[doc(hidden)]
    pub fn report(&self, done: u64, total: u64) -> Result<()> {
        self.report_share(done as f64 / total.max(1) as f64)
    }

    pub(crate) fn report_share(&self, share: f64) -> Result<()> {
        match &self.watcher {
            Some(watcher) if watcher(self.of_whole(share.min(1.0)).min(1.0)).is_break() => {
                Err(Error::new(ErrorKind::Interrupted, "interrupted"))
            }
            _ => Ok(()),
        }
    }

    /// As `report`, for a loop of short steps: most calls do nothing.
    #[inline]
    pub(crate) fn tick(&self, done: usize, total: usize) -> Result<()> {
        if done.is_multiple_of(4096) { self.report(done as u64, total as u64) } else { Ok(()) }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("threads", &self.threads)
            .field("max_memory", &self.max_memory)
            .finish_non_exhaustive()
    }
}

pub(crate) fn smaller_counts() -> Message {
    message!["keep counts small with ", Setting::Mod, " or ", Setting::Approx]
}

fn in_units(bytes: u128) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let step = (bytes.max(1).ilog2() as usize / 10).min(units.len() - 1);
    let amount = format!("{:.1}", bytes as f64 / (1u64 << (10 * step)) as f64);
    format!("{} {}", amount.trim_end_matches(".0"), units[step])
}
