//! `check` on a source file. The languages other than Rust are tested in `tests/judge`.

use std::fs;

use crate::run::{Outcome, command};

/// Right for the one input that it is given, after a recursion that takes 64 MiB of stack.
const DEEP: &str = r#"
fn descend(depth: u32) -> u8 {
    let frame = std::hint::black_box([1u8; 1024]);
    if depth == 0 { 1 } else { descend(depth - 1) & std::hint::black_box(&frame)[0] }
}

fn main() {
    std::fs::write("litter.txt", "").unwrap();
    println!("{}", descend(if cfg!(target_os = "linux") { 64 << 10 } else { 1 }));
}
"#;

/// Also requires that nothing is left beside the file or among the temporary ones.
fn check(name: &str, code: &str, path: Option<&str>) -> Outcome {
    let (folder, scratch) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join(name), code).unwrap();
    let mut check = command("check downhill --time-limit 60 --tests 1");
    check.arg(name).current_dir(&folder).env("TMPDIR", scratch.path());
    let outcome = check.envs(path.map(|path| ("PATH", path))).output().unwrap().into();
    assert_eq!([folder, scratch].map(|folder| fs::read_dir(&folder).unwrap().count()), [1, 0]);
    outcome
}

#[test]
fn a_source_file_is_compiled_and_gets_a_large_stack() {
    let outcome = check("1520 it's mine.v2.rs", DEEP, None);
    assert!(outcome.answer().starts_with("accepted"));
    assert!(outcome.err.contains("compiled with: rustc -O") && outcome.err.contains("running: "));
}

#[test]
fn a_wrong_source_file_fails() {
    let outcome = check("a.rs", "fn main() { println!(\"0\") }", None);
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.out.starts_with("wrong-answer on test 1 of 1"), "{}", outcome.out);
}

#[test]
fn what_cannot_be_built_is_refused() {
    check("a.rs", "fn main() { missing() }", None).assert_refused(&[
        "compile error",
        "a.rs:1:13",
        "missing",
    ]);
    check("a.cpp", "", Some("/no-such-folder")).assert_refused(&["a.cpp", "g++", "install"]);
    check("a.go", "", None).assert_refused(&["a.go", ".cpp", "-- ./solution"]);
    crate::run::run("check pipes no-such.cpp", "").assert_refused(&["no-such.cpp", "cannot read"]);
    crate::run::run("check pipes a.cpp -- ./a", "").assert_refused(&["SOLUTION", "COMMAND"]);
}
