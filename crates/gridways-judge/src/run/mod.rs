//! Running the user's program once.

mod capture;
mod excerpt;
mod processes;
mod resources;
mod solution;
#[cfg(target_os = "linux")]
mod strays;

use std::fs::File;
use std::io::{self, Seek, Write};
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use gridways_core::{Error, ErrorKind, Result};

use capture::Capture;
pub use solution::Solution;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself.
    Exited(ExitStatus),
    /// Stopped at the time limit.
    OutOfTime,
    /// Stopped at the memory limit.
    OutOfMemory,
    /// Stopped for printing far more than any answer.
    Flooded,
}

/// What a solution did with one input.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Its standard output, up to the point of flooding.
    pub output: String,
    /// The end of its standard error.
    pub errors: String,
    /// The time on the clock, from its start.
    pub elapsed: Duration,
    /// Whether it ended by itself with other processes still running, which were then stopped.
    pub left_children: bool,
}

/// Runs `command` to its end or a limit, and then stops all that it started.
fn execute(
    mut command: Command,
    (input, answer): (&str, &str),
    time: Duration,
    memory: Option<u64>,
    cannot_start: impl FnOnce(&io::Error) -> Error,
) -> Result<Run> {
    let input = as_file(input).map_err(|cause| failed("write a temporary file", &cause))?;
    let pipes = Capture::beginning(answer).and_then(|output| Ok((output, Capture::end()?)));
    let ((output, stdout), (errors, stderr)) =
        pipes.map_err(|cause| failed("watch the solution", &cause))?;
    command.stdin(input).stdout(stdout).stderr(stderr);
    let process = processes::start(command).map_err(|cause| cannot_start(&cause))?;
    let began = Instant::now();
    let ending = watch(began, || {
        if output.flooded() {
            Some(Ending::Flooded)
        } else if memory.is_some_and(|most| resources::peak_bytes(process) > most) {
            Some(Ending::OutOfMemory)
        } else {
            (began.elapsed() >= time).then_some(Ending::OutOfTime)
        }
    });
    let elapsed = began.elapsed();
    let had_children = processes::stop(&mut processes::running());
    let ending = ending.map_err(|cause| failed("watch the solution", &cause))?;
    Ok(Run {
        output: output.text(),
        ending: if output.flooded() { Ending::Flooded } else { ending },
        errors: errors.text(),
        elapsed,
        left_children: had_children && matches!(ending, Ending::Exited(_)),
    })
}

/// A file, unlike a pipe, never blocks on a program that does not read. It is also what contest
/// judges give, so readers that map their input or ask for its size work.
fn as_file(input: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// Waits for the program itself, never for its pipes, which a child of its own may hold open.
fn watch(began: Instant, limit_met: impl Fn() -> Option<Ending>) -> io::Result<Ending> {
    loop {
        let ended = processes::running().as_mut().map(|group| group.inner_mut().try_wait());
        if let Some(ending) = ended.transpose()?.flatten().map(Ending::Exited).or_else(&limit_met) {
            return Ok(ending);
        }
        // Most runs take a millisecond, so the first looks come soonest.
        thread::sleep(
            (began.elapsed() / 8).clamp(Duration::from_micros(200), Duration::from_millis(2)),
        );
    }
}

fn failed(action: &str, cause: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot {action}: {cause}"))
}
