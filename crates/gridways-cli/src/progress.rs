//! One line of progress on standard error: only on a terminal, and only after a second of work.

use std::fmt;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use gridways_core::Limits;
use gridways_core::wording::{Dialect, Flags, Setting};
use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_secs(1);
const REDRAW_EVERY: Duration = Duration::from_millis(100);
/// Work that has longer to go than this is worth starting again by a faster way.
const LONG: Duration = Duration::from_secs(20);

static WORK: Mutex<Option<Work>> = Mutex::new(None);
static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

struct Work {
    stage: &'static str,
    began: Instant,
    /// What is done of the whole stage; 0 where that is unknown.
    share: f64,
    /// The options that would do the work faster.
    faster: &'static [Setting],
}

impl Work {
    /// How it stands once it has `taken` this long.
    fn described(&self, taken: Duration) -> String {
        let mut text = format!("{}: {} s", self.stage, taken.as_secs());
        let left = taken.as_secs_f64() * (1.0 - self.share) / self.share;
        if let Ok(left) = Duration::try_from_secs_f64(left)
            && taken >= QUIET_FOR
        {
            text +=
                &format!(", {}%, about {} left", (self.share * 100.0) as u8, HumanDuration(left));
            if left > LONG && !self.faster.is_empty() {
                let flags: Vec<_> =
                    self.faster.iter().map(|&way| Flags.setting(way, None)).collect();
                text += &format!("; {} is faster", flags.join(" or "));
            }
        }
        text
    }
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
        lock(&WORK).iter_mut().for_each(|work| work.share = share);
        ControlFlow::Continue(())
    })
}

/// Names the work that begins now.
pub fn stage(stage: &'static str) {
    if io::stderr().is_terminal() {
        *lock(&WORK) = Some(Work { stage, began: Instant::now(), share: 0.0, faster: &[] });
        lock(&LINE).get_or_insert_with(new_line);
    }
}

/// Offers these options if the current stage turns out long.
pub fn offer(faster: &'static [Setting]) {
    lock(&WORK).iter_mut().for_each(|work| work.faster = faster);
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
    if let Some(work) = lock(&WORK).as_ref().filter(|_| line.elapsed() >= QUIET_FOR) {
        let _ = out.write_str(&work.described(work.began.elapsed()));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_estimates_the_rest_and_offers_a_faster_way_if_that_is_long() {
        let after_ten_seconds = |share, faster| {
            let work = Work { stage: "counting", began: Instant::now(), share, faster };
            work.described(Duration::from_secs(10))
        };
        let both = &[Setting::Mod, Setting::Approx][..];
        assert_eq!(after_ten_seconds(0.0, both), "counting: 10 s");
        assert_eq!(after_ten_seconds(0.5, both), "counting: 10 s, 50%, about 10 seconds left");
        assert_eq!(after_ten_seconds(0.001, &[]), "counting: 10 s, 0%, about 3 hours left");
        assert!(after_ten_seconds(0.001, both).ends_with("left; --mod or --approx is faster"));
        assert!(after_ten_seconds(1e-18, both).contains("years left"));
    }
}
