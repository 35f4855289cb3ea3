//! One run of the binary.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// `line` is split at spaces. Within an argument, `~` stands for a space.
pub fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridways"));
    command.args(line.split_whitespace().map(|word| word.replace('~', " ")));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run_in(folder: &Path, line: &str, input: &str) -> Outcome {
    let mut child = command(line).current_dir(folder).spawn().unwrap();
    // A refusal may come before the input is read.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap().into()
}

pub fn run(line: &str, input: &str) -> Outcome {
    run_in(&std::env::temp_dir(), line, input)
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Outcome {
    /// Standard output without its last line break, after a success.
    #[track_caller]
    pub fn answer(&self) -> &str {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out.strip_suffix('\n').unwrap_or(&self.out)
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &[&str]) {
        assert_eq!((self.status, self.out.as_str()), (Some(2), ""), "{words:?}: {}", self.err);
        for word in words {
            assert!(self.err.contains(word), "no {word:?} in: {}", self.err);
        }
    }
}
