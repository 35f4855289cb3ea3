//! Independent jobs on a few threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::Result;

/// The results of `job(0)` to `job(jobs − 1)`, in that order whichever thread ran them.
pub(crate) fn run_jobs<T: Send>(
    threads: usize,
    jobs: usize,
    job: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let work = || -> Result<Vec<(usize, T)>> {
        let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&index| index < jobs);
        let done: Result<_> = claimed.map(|index| Ok((index, job(index)?))).collect();
        done.inspect_err(|_| next.store(jobs, Ordering::Relaxed))
    };
    let mut done = std::thread::scope(|scope| {
        // If the system refuses a thread, the others take its share.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads.min(jobs)).filter_map(spawn).collect();
        helpers.into_iter().fold(work(), |done, helper| {
            let more = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            let mut done = done?;
            done.extend(more?);
            Ok(done)
        })
    })?;
    done.sort_unstable_by_key(|&(index, _)| index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
