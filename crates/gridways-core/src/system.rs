//! How much memory the system lets this process have. Only Linux is asked.

#[cfg(target_os = "linux")]
pub(crate) use linux::{addresses_left, is_capped, machine_memory};

const ASSUMED_MACHINE_MEMORY: u64 = 16 << 30;

#[cfg(not(target_os = "linux"))]
pub(crate) fn machine_memory() -> u64 {
    ASSUMED_MACHINE_MEMORY
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn addresses_left() -> Option<u64> {
    None
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn is_capped() -> bool {
    false
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::Path;

    use rustix::process::{Resource, getrlimit};

    /// What `ulimit -v` and `ulimit -d` cap, each with its line in the process's status.
    const CAPS: [(Resource, &str); 2] = [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")];

    fn read(path: impl AsRef<Path>) -> String {
        std::fs::read_to_string(path).unwrap_or_default()
    }

    /// The bytes on a line such as `MemTotal:  1024 kB`.
    fn amount(file: &str, label: &str) -> Option<u64> {
        let text = read(file);
        let kib = text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next());
        Some(kib?.parse::<u64>().ok()?.saturating_mul(1024))
    }

    /// The memory of the machine, or of the process's cgroup if that is less.
    pub fn machine_memory() -> u64 {
        let mut least =
            amount("/proc/meminfo", "MemTotal:").unwrap_or(super::ASSUMED_MACHINE_MEMORY);
        // A limit on any enclosing cgroup binds too.
        for line in read("/proc/self/cgroup").lines() {
            let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
                [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
                [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
                _ => continue,
            };
            for folder in Path::new(group.trim_start_matches('/')).ancestors() {
                let limit = read(Path::new(root).join(folder).join(file));
                least = least.min(limit.trim().parse().unwrap_or(u64::MAX));
            }
        }
        least
    }

    /// Whether addresses are scarce even where no memory stands behind them.
    pub fn is_capped() -> bool {
        CAPS.iter().any(|&(resource, _)| getrlimit(resource).current.is_some())
    }

    /// How many more bytes the process may map, if that is capped.
    pub fn addresses_left() -> Option<u64> {
        let left = |&(resource, label): &(Resource, &str)| {
            let cap = getrlimit(resource).current?;
            Some(cap.saturating_sub(amount("/proc/self/status", label).unwrap_or(0)))
        };
        CAPS.iter().filter_map(left).min()
    }
}
