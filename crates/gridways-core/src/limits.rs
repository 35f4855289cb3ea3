//! Bounds on threads and memory, and a way to watch or stop long work.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use crate::wording::{Message, Setting};
use crate::{Error, ErrorKind, Result, message};

type Watcher = dyn Fn(f64) -> ControlFlow<()> + Send + Sync;
type Listener = dyn Fn(&str) + Send + Sync;

/// Work below this size never asks the system how much memory there is.
const ALWAYS_AVAILABLE: u128 = 32 << 20;
const ASSUMED_MACHINE_MEMORY: u64 = 16 << 30;

/// What a computation may use. No limit changes an answer.
///
/// By default: every processor, and three quarters of the memory of the machine or of the
/// process's cgroup (of 16 GiB, on systems other than Linux).
#[derive(Clone, Default)]
pub struct Limits {
    threads: Option<usize>,
    max_memory: Option<u64>,
    watcher: Option<Arc<Watcher>>,
    listener: Option<Arc<Listener>>,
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

    /// Calls `watcher` many times a second, from any thread, with the share of the current pass
    /// that is done, from 0 to 1. A query may make several passes. Returning `Break` ends the
    /// query with [`ErrorKind::Interrupted`].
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
        self.threads.map_or(processors, |asked| asked.min(processors * 4))
    }

    #[doc(hidden)]
    pub fn memory_limit(&self) -> u64 {
        static MACHINE: OnceLock<u64> = OnceLock::new();
        self.max_memory.unwrap_or_else(|| *MACHINE.get_or_init(machine_memory) / 4 * 3)
    }

    #[doc(hidden)]
    pub fn fits(&self, bytes: u128) -> bool {
        (self.max_memory.is_none() && bytes <= ALWAYS_AVAILABLE)
            || bytes <= u128::from(self.memory_limit())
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
        Err(Error::new(ErrorKind::TooLarge, cause).remedy(message!["raise ", Setting::MaxMemory]))
    }

    /// As `require_memory`, for work whose counts are what takes the room.
    pub(crate) fn require_memory_for_counts(&self, bytes: u128, work: &str) -> Result<()> {
        self.require_memory(bytes, work).map_err(|error| error.remedy(smaller_counts()))
    }

    /// Tells the watcher how far the current pass is, and stops if it says so.
    #[doc(hidden)]
    pub fn report(&self, done: u64, total: u64) -> Result<()> {
        match &self.watcher {
            Some(watcher) if watcher((done as f64 / total.max(1) as f64).min(1.0)).is_break() => {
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

#[cfg(not(target_os = "linux"))]
fn machine_memory() -> u64 {
    ASSUMED_MACHINE_MEMORY
}

#[cfg(target_os = "linux")]
fn machine_memory() -> u64 {
    let read = |path: &std::path::Path| std::fs::read_to_string(path).unwrap_or_default();
    let mut least = read("/proc/meminfo".as_ref())
        .lines()
        .find_map(|line| {
            line.strip_prefix("MemTotal:")?.split_whitespace().next()?.parse::<u64>().ok()
        })
        .map_or(ASSUMED_MACHINE_MEMORY, |kib| kib.saturating_mul(1024));
    // A limit on any enclosing cgroup binds too.
    for line in read("/proc/self/cgroup".as_ref()).lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for folder in std::path::Path::new(group.trim_start_matches('/')).ancestors() {
            let limit = read(&std::path::Path::new(root).join(folder).join(file));
            least = least.min(limit.trim().parse().unwrap_or(u64::MAX));
        }
    }
    least
}
