//! One line of progress on standard error: only on a terminal, and only after a second of work.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use gridways_core::Limits;

const QUIET_FOR: Duration = Duration::from_secs(1);
const REDRAW_EVERY: Duration = Duration::from_millis(100);
const UNKNOWN: u8 = u8::MAX;

static PERCENT: AtomicU8 = AtomicU8::new(UNKNOWN);
static LINE: Mutex<Line> = Mutex::new(Line { work: None, shown: 0 });

struct Line {
    /// The current stage, and when the first stage began.
    work: Option<(&'static str, Instant)>,
    /// The characters on the screen. They are overwritten with spaces, which any terminal can do.
    shown: usize,
}

impl Line {
    fn lock() -> MutexGuard<'static, Line> {
        LINE.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn draw(&mut self) {
        let Some((stage, began)) = self.work.filter(|(_, began)| began.elapsed() >= QUIET_FOR)
        else {
            return;
        };
        let seconds = began.elapsed().as_secs();
        let text = match PERCENT.load(Ordering::Relaxed) {
            UNKNOWN => format!("{stage}: {seconds} s"),
            percent => format!("{stage}: {seconds} s, {percent}% of this pass"),
        };
        self.shown = self.shown.max(text.len());
        let _ = io::stderr().write_all(format!("\r{text:0$}", self.shown).as_bytes());
    }

    fn erase(&mut self) {
        if self.shown > 0 {
            let _ = io::stderr().write_all(format!("\r{}\r", " ".repeat(self.shown)).as_bytes());
            self.shown = 0;
        }
    }
}

/// Makes work under `limits` feed the progress line.
pub fn watch(limits: Limits) -> Limits {
    if !io::stderr().is_terminal() {
        return limits;
    }
    limits.watch(|share| {
        PERCENT.store((share * 100.0) as u8, Ordering::Relaxed);
        ControlFlow::Continue(())
    })
}

/// Names the work that begins now.
pub fn stage(name: &'static str) {
    static TICKER: Once = Once::new();
    if !io::stderr().is_terminal() {
        return;
    }
    PERCENT.store(UNKNOWN, Ordering::Relaxed);
    let mut line = Line::lock();
    line.work = Some((name, line.work.map_or_else(Instant::now, |(_, began)| began)));
    // A thread of its own keeps the line moving through steps that report nothing. Work goes on
    // without it if none can be had.
    TICKER.call_once(|| {
        let _ = thread::Builder::new().spawn(|| {
            loop {
                thread::sleep(REDRAW_EVERY);
                Line::lock().draw();
            }
        });
    });
}

/// Removes the line until the next stage.
pub fn stop() {
    let mut line = Line::lock();
    line.work = None;
    line.erase();
}

/// Keeps the line out of the way while `write` uses the terminal.
pub fn aside(write: impl FnOnce()) {
    let mut line = Line::lock();
    line.erase();
    write();
}
