//! Running the user's program once.

mod capture;
mod processes;
#[cfg(target_os = "linux")]
mod strays;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use gridways_core::{Error, ErrorKind, Result};
use os_display::Quotable;

use capture::Capture;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself.
    Exited(ExitStatus),
    /// Stopped at the time limit.
    OutOfTime,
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

/// A program and its arguments, run with no shell.
///
/// A process may have only one: from [`new`](Self::new) on, a signal to end first stops the running
/// solution, and any new child of this process counts as the solution's.
#[derive(Debug)]
pub struct Solution {
    program: OsString,
    arguments: Vec<OsString>,
}

impl Solution {
    /// The solution that `command` runs.
    ///
    /// # Errors
    /// An empty command, or a system that will not report signals.
    pub fn new(command: &[OsString]) -> Result<Self> {
        let Some((program, arguments)) = command.split_first() else {
            return Err(Error::invalid("give the command that runs your solution"));
        };
        #[cfg(unix)]
        processes::supervise().map_err(|cause| failed("watch for Ctrl-C", &cause))?;
        Ok(Self { program: program.clone(), arguments: arguments.to_vec() })
    }

    pub(crate) fn run(&self, input: &str, time_limit: Duration) -> Result<Run> {
        let input = as_file(input).map_err(|cause| failed("write a temporary file", &cause))?;
        let pipes = Capture::beginning().and_then(|output| Ok((output, Capture::end()?)));
        let ((output, stdout), (errors, stderr)) =
            pipes.map_err(|cause| failed("watch the solution", &cause))?;
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).stdin(input).stdout(stdout).stderr(stderr);
        processes::start(command).map_err(|cause| self.cannot_start(&cause))?;
        let began = Instant::now();
        let ending = watch(&output, began, time_limit);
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

    fn cannot_start(&self, cause: &io::Error) -> Error {
        let path = Path::new(&self.program);
        let is_source =
            |ends: &[&str]| ends.iter().any(|end| path.extension() == Some(end.as_ref()));
        let remedy = if self.program.as_encoded_bytes().contains(&b' ') && !path.exists() {
            "no shell reads the command, so give each word apart, with no quotes around the whole"
                .into()
        } else if is_source(&["c", "cc", "cpp", "rs", "go"]) {
            "compile it, and give the program that the compiler makes".into()
        } else if is_source(&["py", "js", "rb", "java", "sh"]) {
            "put its interpreter first, as in: -- python3 solution.py".into()
        } else if cause.kind() != io::ErrorKind::NotFound {
            "give a program that can be run, or put its interpreter first".into()
        } else if path.is_file() && path.parent() == Some(Path::new("")) {
            format!(
                "for the file in this folder, write {}",
                Path::new(".").join(path).maybe_quote()
            )
        } else {
            "check its name and path".to_owned()
        };
        Error::new(ErrorKind::Io, format!("cannot start {}: {cause}", path.quote())).remedy(remedy)
    }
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
fn watch(output: &Capture, began: Instant, limit: Duration) -> io::Result<Ending> {
    loop {
        let elapsed = began.elapsed();
        let ended = processes::running().as_mut().map(|group| group.inner_mut().try_wait());
        if let Some(status) = ended.transpose()?.flatten() {
            return Ok(Ending::Exited(status));
        } else if output.flooded() {
            return Ok(Ending::Flooded);
        } else if elapsed >= limit {
            return Ok(Ending::OutOfTime);
        }
        // Most runs take a millisecond, so the first looks come soonest.
        thread::sleep((elapsed / 8).clamp(Duration::from_micros(200), Duration::from_millis(2)));
    }
}

fn failed(action: &str, cause: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot {action}: {cause}"))
}
