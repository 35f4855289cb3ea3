//! A bound on the work of solving one input. A file may allow inputs that cannot be solved at all,
//! and smaller ones then stand in for them.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use gridways_core::{Error, ErrorKind, Limits};

use super::plan::{Scale, Sketch};

const MOST_MEMORY: u64 = 1 << 30;
const MOST_TIME: Duration = Duration::from_secs(30);
/// Until then, the share that is done says too little of the time that is left.
const TIME_TO_JUDGE: Duration = Duration::from_secs(3);
/// After each failure in turn, the most that a number may be. Each also halves the long sides.
const CEILINGS: [i64; 7] = [i64::MAX, 1_000_000, 100_000, 10_000, 1000, 100, 10];
const SHORT_SIDE: i64 = 16;

pub struct Effort {
    pub limits: Limits,
    began: Arc<Mutex<Instant>>,
    /// How often an input has been too much work.
    failures: Cell<usize>,
}

impl Effort {
    pub fn within(limits: &Limits) -> Self {
        let began = Arc::new(Mutex::new(Instant::now()));
        let shared = Arc::clone(&began);
        let watcher = move |share: f64| {
            let taken = shared.lock().unwrap_or_else(PoisonError::into_inner).elapsed();
            let is_hopeless =
                share > 0.0 && taken > TIME_TO_JUDGE && taken > MOST_TIME.mul_f64(share);
            if is_hopeless || taken > MOST_TIME {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let limits = limits.clone().max_memory(limits.memory_limit().min(MOST_MEMORY));
        Self { limits: limits.watch(watcher), began, failures: Cell::new(0) }
    }

    pub fn begin(&self) {
        *self.began.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
    }

    /// Whether `error` is from this bound, and later sketches will be smaller. A lower limit of the
    /// user's must not change the inputs, so meeting that one stays an error.
    pub fn yields_to(&self, error: &Error) -> bool {
        let is_ours = error.kind() == ErrorKind::Interrupted
            || (error.kind() == ErrorKind::TooLarge && self.limits.memory_limit() == MOST_MEMORY);
        self.failures.set(self.failures.get() + usize::from(is_ours));
        is_ours && self.failures.get() < 32
    }

    pub fn fell_short(&self) -> bool {
        self.failures.get() > 0
    }

    pub fn afford(&self, sketch: &mut Sketch) {
        let failures = self.failures.get().min(31);
        sketch.ceiling = CEILINGS[failures.min(CEILINGS.len() - 1)];
        if sketch.scale != Scale::Small {
            sketch.sides = sketch.sides.map(|side| (side >> failures).max(side.min(SHORT_SIDE)));
        }
    }
}
