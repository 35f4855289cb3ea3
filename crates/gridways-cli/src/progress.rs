//! One line of progress on standard error: only on a terminal, and only after a second of work.

use std::fmt;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use gridways_core::Limits;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_secs(1);
const REDRAW_EVERY: Duration = Duration::from_millis(100);

static WORK: Mutex<Work> = Mutex::new(Work { stage: "", share: None });
static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

struct Work {
    stage: &'static str,
    share: Option<f64>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes work under `limits` feed the progress line.
pub fn watch(limits: Limits) -> Limits {
    if !io::stderr().is_terminal() {
        return limits;
    }
    limits.watch(|share| {
        lock(&WORK).share = Some(share);
        ControlFlow::Continue(())
    })
}

/// Names the work that begins now.
pub fn stage(stage: &'static str) {
    if io::stderr().is_terminal() {
        *lock(&WORK) = Work { stage, share: None };
        lock(&LINE).get_or_insert_with(new_line);
    }
}

fn new_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{work}").expect("the template is well formed");
    let line = ProgressBar::no_length().with_style(style.with_key("work", describe));
    let ticked = line.clone();
    // Unlike the library's own ticker, this lets work go on if no thread can be had.
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(QUIET_FOR);
        while !ticked.is_finished() {
            ticked.tick();
            thread::sleep(REDRAW_EVERY);
        }
    });
    line
}

fn describe(line: &ProgressState, out: &mut dyn fmt::Write) {
    let Work { stage, share } = *lock(&WORK);
    if line.elapsed() >= QUIET_FOR {
        let share = share.map(|share| format!(", {}% of this pass", (share * 100.0) as u8));
        let _ = write!(out, "{stage}: {} s{}", line.elapsed().as_secs(), share.unwrap_or_default());
    }
}

/// Removes the line until the next stage.
pub fn stop() {
    if let Some(line) = lock(&LINE).take() {
        line.finish_and_clear();
    }
}

/// Keeps the line out of the way while `write` uses the terminal.
pub fn aside(write: impl FnOnce()) {
    match &*lock(&LINE) {
        Some(line) => line.suspend(write),
        None => write(),
    }
}
