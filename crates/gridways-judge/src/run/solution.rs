//! The user's solution: a command, or a source file that is built first.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use gridways_core::wording::Setting;
use gridways_core::{Error, ErrorKind, Result, message};
use os_display::Quotable;
use tempfile::TempDir;

use super::{Ending, Run, excerpt, execute, failed, processes};
use crate::Test;
use crate::language::{JAVA, Language, java};

const LONGEST_COMPILE: Duration = Duration::from_secs(120);
/// A compiler's later complaints mostly follow from its first.
const COMPLAINT_LINES: usize = 20;

/// A program and its arguments, run with no shell.
///
/// A process may have only one: from its making on, a signal to end first stops the running
/// solution, and any new child of this process counts as the solution's.
#[derive(Debug)]
pub struct Solution {
    words: Vec<OsString>,
    /// The most bytes that may be resident.
    memory: Option<u64>,
    built: Option<Built>,
}

#[derive(Debug)]
struct Built {
    language: &'static Language,
    compiled_by: Vec<OsString>,
    folder: TempDir,
}

impl Solution {
    /// The solution that `command` runs, in at most `memory` bytes if that is given.
    ///
    /// # Errors
    /// An empty command, or a system that will not report signals or memory.
    pub fn new(command: &[OsString], memory: Option<u64>) -> Result<Self> {
        if command.is_empty() {
            return Err(Error::invalid("give the command that runs your solution"));
        }
        supervise(memory, None)?;
        Ok(Self { words: command.to_vec(), memory, built: None })
    }

    /// Compiles `source` in a temporary folder, where it will also run.
    ///
    /// # Errors
    /// As [`new`](Self::new); an unknown language, a missing compiler or a compile error.
    pub fn build(source: &Path, memory: Option<u64>) -> Result<Self> {
        Self::compiled(source, memory).map_err(|error| error.within(source.display().to_string()))
    }

    fn compiled(source: &Path, mut memory: Option<u64>) -> Result<Self> {
        let language = Language::of(source)?;
        let unreadable = |cause| failed("read it", &cause).remedy("check its name and path");
        let bytes = fs::read(source).map_err(unreadable)?;
        let mut source = path::absolute(source).map_err(unreadable)?;
        let folder = TempDir::with_prefix("gridways-");
        let folder = folder.map_err(|cause| failed("make a temporary folder", &cause))?;
        supervise(memory, Some(folder.path()))?;
        let (mut class, mut heap) = (String::new(), None);
        if *language == JAVA {
            // The compiler refuses a byte order mark, and comments in other encodings.
            let code = String::from_utf8_lossy(&bytes);
            let (file, main) = java::names(&code);
            (source, class) = (folder.path().join(file), main);
            let copied = fs::write(&source, code.trim_start_matches('\u{feff}'));
            copied.map_err(|cause| failed("write a temporary file", &cause))?;
            heap = memory.map(java::heap_mib);
            memory =
                heap.map(|mib| mib.saturating_mul(1 << 20).saturating_add(java::OVERHEAD_BYTES));
        }
        let program = folder.path().join("solution").with_extension(env::consts::EXE_EXTENSION);
        let filled = |words: &[&str], standard: &str| -> Vec<OsString> {
            let fill = |word: &&str| match *word {
                "{source}" => source.clone().into(),
                "{program}" => program.clone().into(),
                "{folder}" => folder.path().into(),
                "{class}" => class.clone().into(),
                "{standard}" => standard.into(),
                word => word.into(),
            };
            words.iter().map(fill).collect()
        };
        let attempts = language.standards.iter().map(|standard| filled(language.compile, standard));
        let compiled_by = compile(attempts, folder.path())?;
        let mut words = filled(language.run, "");
        words.splice(1..1, heap.map(|mib| format!("-Xmx{mib}m").into()));
        #[cfg(unix)]
        super::resources::enlarge_stack();
        Ok(Self { words, memory, built: Some(Built { language, compiled_by, folder }) })
    }

    /// For a source file, the commands that compiled it and that run it, as a shell would take them.
    pub fn commands(&self) -> Option<[String; 2]> {
        self.built.as_ref().map(|built| [quoted(&built.compiled_by), quoted(&self.words)])
    }

    /// The contest's time limit, with the extra time that judges give this language.
    pub fn time_allowed(&self, contest_limit: Duration) -> Duration {
        let language = self.built.as_ref().map(|built| built.language);
        language.map_or(contest_limit, |language| language.time_allowed(contest_limit))
    }

    pub(crate) fn run(&self, test: &Test, time_limit: Duration) -> Result<Run> {
        let command = command(&self.words, self.built.as_ref().map(|built| built.folder.path()));
        let texts = (&*test.input.to_string(), &*test.expected);
        let mut run = execute(command, texts, time_limit, self.memory, |cause| match self.built {
            Some(_) => not_installed(&self.words[0], cause),
            None => cannot_start(&self.words[0], cause).remedy(advice(&self.words[0], cause)),
        })?;
        run.errors = excerpt::ending(&run.errors);
        if self.memory.is_some() && run.errors.contains(java::OUT_OF_MEMORY) {
            run.ending = Ending::OutOfMemory;
        }
        Ok(run)
    }
}

fn supervise(memory: Option<u64>, folder: Option<&Path>) -> Result<()> {
    if memory.is_some() && !cfg!(target_os = "linux") {
        let refusal = Error::invalid("a solution's memory can be measured only on Linux");
        return Err(refusal.remedy(message!["leave out ", Setting::MemoryLimit]));
    }
    processes::supervise(folder.map(Path::to_owned))
        .map_err(|cause| failed("watch for Ctrl-C", &cause))
}

/// The first of `attempts` that succeeds, or the complaint of the last.
fn compile(attempts: impl Iterator<Item = Vec<OsString>>, folder: &Path) -> Result<Vec<OsString>> {
    let mut complaint = String::new();
    for words in attempts {
        let missing = |cause: &io::Error| not_installed(&words[0], cause);
        let run = execute(command(&words, Some(folder)), ("", ""), LONGEST_COMPILE, None, missing)?;
        let Ending::Exited(status) = run.ending else {
            let cause = format!("{} was stopped after {} s", quoted(&words), run.elapsed.as_secs());
            return Err(
                Error::invalid(cause).remedy("compile it yourself, and put -- before the program")
            );
        };
        if status.success() {
            return Ok(words);
        }
        let said: Vec<&str> = run.errors.lines().take(COMPLAINT_LINES).collect();
        complaint = format!("compile error from {}\n{}", quoted(&words), said.join("\n"));
    }
    Err(Error::invalid(complaint.replace('\t', "    ")))
}

/// With a `folder`, whatever files the command makes go there and are removed with it.
fn command(words: &[OsString], folder: Option<&Path>) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    if let Some(folder) = folder {
        command.current_dir(folder).env("TMPDIR", folder);
    }
    command
}

fn quoted(words: &[OsString]) -> String {
    words.iter().map(|word| word.maybe_quote().to_string()).collect::<Vec<_>>().join(" ")
}

fn cannot_start(program: &OsStr, cause: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot start {}: {cause}", program.quote()))
}

fn not_installed(program: &OsStr, cause: &io::Error) -> Error {
    cannot_start(program, cause).remedy("install it").remedy("put -- before a command of your own")
}

fn advice(program: &OsStr, cause: &io::Error) -> String {
    let path = Path::new(program);
    let has_extension =
        |ends: &[&str]| ends.iter().any(|end| path.extension() == Some(end.as_ref()));
    if program.as_encoded_bytes().contains(&b' ') && !path.exists() {
        "no shell reads the command, so give each word apart, with no quotes around the whole"
            .into()
    } else if Language::of(path).is_ok() {
        "leave out the --, and gridways will compile and run it".into()
    } else if has_extension(&["go", "kt"]) {
        "compile it, and give the program that the compiler makes".into()
    } else if has_extension(&["js", "rb", "sh"]) {
        "put its interpreter first, as in: -- node solution.js".into()
    } else if cause.kind() != io::ErrorKind::NotFound {
        "give a program that can be run, or put its interpreter first".into()
    } else if path.is_file() && path.parent() == Some(Path::new("")) {
        format!("for the file in this folder, write {}", Path::new(".").join(path).maybe_quote())
    } else {
        "check its name and path".into()
    }
}
