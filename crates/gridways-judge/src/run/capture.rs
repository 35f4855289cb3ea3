//! Reading a program's output as it comes, in bounded memory.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// Far more than the longest answer, which is 51 numbers.
const OUTPUT_BYTES: usize = 1 << 16;
const ERROR_BYTES: usize = 1 << 11;
/// A pipe outlives the run only if a process that could not be stopped holds it.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// A pipe that a thread of its own is emptying.
pub struct Capture {
    kept: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the thread is done.
    reading: Receiver<()>,
}

impl Capture {
    /// Keeps what comes first, and stops reading a flood.
    pub fn beginning(pipe: impl Read + Send + 'static) -> io::Result<Self> {
        Self::start(pipe.take(OUTPUT_BYTES as u64 + 1), usize::MAX)
    }

    /// Keeps what comes last.
    pub fn end(pipe: impl Read + Send + 'static) -> io::Result<Self> {
        Self::start(pipe, ERROR_BYTES)
    }

    fn start(mut pipe: impl Read + Send + 'static, most: usize) -> io::Result<Self> {
        let kept = Arc::new(Mutex::new(Vec::new()));
        let (alive, reading) = mpsc::channel();
        let shared = Arc::clone(&kept);
        thread::Builder::new().spawn(move || {
            let _alive = alive;
            let mut chunk = [0; 1 << 14];
            loop {
                match pipe.read(&mut chunk) {
                    Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                    Ok(0) | Err(_) => return,
                    Ok(length) => {
                        let mut kept = lock(&shared);
                        kept.extend_from_slice(&chunk[..length]);
                        let surplus = kept.len().saturating_sub(most);
                        kept.drain(..surplus);
                    }
                }
            }
        })?;
        Ok(Self { kept, reading })
    }

    pub fn flooded(&self) -> bool {
        lock(&self.kept).len() > OUTPUT_BYTES
    }

    pub fn wait_for_the_end(&self) {
        let _ = self.reading.recv_timeout(LONGEST_WAIT);
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&lock(&self.kept)).into_owned()
    }
}

fn lock(kept: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}
