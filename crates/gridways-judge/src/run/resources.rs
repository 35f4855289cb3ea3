//! The stack that a solution gets, and the memory that it takes.

use std::fs;

/// Gives later children the stack of a contest judge, or as much of it as the system allows.
#[cfg(unix)]
pub fn enlarge_stack() {
    use rustix::process::{Resource, getrlimit, setrlimit};
    const STACK_BYTES: u64 = 512 << 20;
    let mut limit = getrlimit(Resource::Stack);
    limit.current = Some(STACK_BYTES.min(limit.maximum.unwrap_or(u64::MAX)));
    // A refusal leaves the usual stack, which serves most solutions.
    let _ = setrlimit(Resource::Stack, limit);
}

/// The most memory that has been resident in a running process, summed with its descendants'. Judges
/// count this and not address space, of which a runtime or an unused array can take any amount.
pub fn peak_bytes(process: u32) -> u64 {
    let (mut unseen, mut kib) = (vec![process.to_string()], 0);
    while let Some(id) = unseen.pop() {
        let peak = status(&id, "VmHWM:");
        kib += peak.and_then(|text| text.parse::<u64>().ok()).unwrap_or(0);
        let children = fs::read_to_string(format!("/proc/{id}/task/{id}/children"));
        unseen.extend(children.unwrap_or_default().split_whitespace().map(String::from));
    }
    kib << 10
}

/// The word after `key` in what Linux says of a process.
pub fn status(process: &str, key: &str) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix(key)?.split_whitespace().next().map(String::from))
}
