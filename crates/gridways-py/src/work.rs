//! Work that runs without the GIL and stops for Ctrl-C.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gridways_core::{ErrorKind, Limits, Result};
use pyo3::prelude::*;

use crate::errors::raised;

const CHECK_SIGNALS_EVERY: Duration = Duration::from_millis(20);

/// The limits of one `Routes`, and the means to stop work under them.
pub struct Worker {
    pub limits: Limits,
    /// How many calls are waiting for their work to stop.
    stopping: Arc<AtomicUsize>,
}

/// From the most threads and the most bytes, either of which may be `None`.
impl FromPyObject<'_, '_> for Worker {
    type Error = PyErr;

    fn extract(bounds: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (threads, max_memory): (Option<usize>, Option<u64>) = bounds.extract()?;
        let stopping = Arc::new(AtomicUsize::new(0));
        let watched = Arc::clone(&stopping);
        let limits = Limits::new().watch(move |_| match watched.load(Ordering::Relaxed) {
            0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        let limits = threads.into_iter().fold(limits, Limits::threads);
        Ok(Self { limits: max_memory.into_iter().fold(limits, Limits::max_memory), stopping })
    }
}

impl Worker {
    /// Runs `work` on a thread of its own, since only the calling thread can hear Python's signals
    /// and the engines may keep it waiting for their helpers.
    fn run_once<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> PyResult<Result<T>> {
        py.detach(|| {
            thread::scope(|scope| {
                let (alive, ended) = mpsc::channel::<()>();
                let worker = thread::Builder::new().spawn_scoped(scope, move || {
                    let _alive = alive;
                    work()
                })?;
                while ended.recv_timeout(CHECK_SIGNALS_EVERY) == Err(RecvTimeoutError::Timeout) {
                    // There is no attaching once the interpreter has begun to exit.
                    if let Some(Err(signal)) = Python::try_attach(|py| py.check_signals()) {
                        self.stopping.fetch_add(1, Ordering::Relaxed);
                        drop(worker.join());
                        self.stopping.fetch_sub(1, Ordering::Relaxed);
                        return Err(signal);
                    }
                }
                Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }

    /// Ctrl-C stops all work under these limits. That of other Python threads begins again.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl Fn() -> Result<T> + Sync) -> PyResult<T> {
        loop {
            match self.run_once(py, &work)? {
                Err(error) if error.kind() == ErrorKind::Interrupted => {
                    py.detach(|| thread::sleep(CHECK_SIGNALS_EVERY));
                }
                outcome => return outcome.map_err(raised),
            }
        }
    }
}
