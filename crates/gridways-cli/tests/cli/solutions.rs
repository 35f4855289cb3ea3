//! The program in `tests/solutions`, and what the judge should say of each of its mistakes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

/// Built here because Cargo tells tests only where the binaries are that it would also install.
pub static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let scratch = tempfile::tempdir_in(folder).unwrap();
    let name = format!("solutions{}", env::consts::EXE_SUFFIX);
    let built = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--edition=2024", "-Copt-level=2", "-o"])
        .arg(scratch.path().join(&name))
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions/program.rs"))
        .status();
    assert!(built.unwrap().success());
    // A rename cannot disturb another test process that is running the old file.
    fs::rename(scratch.path().join(&name), folder.join(&name)).unwrap();
    folder.join(name)
});

/// The mistake, the verdict, words of a hint, and the most cells that its shrunk input may have.
pub type Wrong = (&'static str, &'static str, &'static str, usize);

const WRONG: &str = "wrong-answer";

pub const DOWNHILL: &[Wrong] = &[
    ("no-up", WRONG, "never moves up", 6),
    ("no-down", WRONG, "never moves down", 2),
    ("no-left", WRONG, "never moves left", 6),
    ("no-right", WRONG, "never moves right", 2),
    ("up-left", WRONG, "diagonally up and left", 25),
    ("up-right", WRONG, "diagonally up and right", 4),
    ("down-left", WRONG, "diagonally down and left", 4),
    ("down-right", WRONG, "diagonally down and right", 4),
    ("diagonals", WRONG, "only four neighbours", 4),
    ("equal", WRONG, "equal heights", 2),
    ("swapped", WRONG, "swaps rows and columns", 6),
    ("one-cell", WRONG, "1×1", 1),
    ("visited", WRONG, "visited set", 9),
];

pub const LARGE_DOWNHILL: &[Wrong] = &[
    ("mod-1000007", WRONG, "modulo 1000007", 17 * 17),
    ("mod-1000000000", WRONG, "modulo 1000000000", 19 * 28),
    ("depth-10000", "crash", "recursion", 100 * 201),
];

pub const PIPES: &[Wrong] = &[
    ("clear-above", WRONG, "the cell left of", 16),
    ("clear-left", WRONG, "the cell above", 16),
    ("clear-neither", WRONG, "the cells above and left of", 16),
    // No known mistake is quite this one, and a likeness earns no hint.
    ("clear-either", WRONG, "[]", 16),
    ("goal-wall", WRONG, "goal is a wall", 9),
    ("right-angle", WRONG, "turns by 90°", 9),
    ("wrong-state", WRONG, "feeds the horizontal state from the vertical", 25),
    ("first-corner", WRONG, "horizontal with its head in row 1, column 1", 9),
    ("first-vertical", WRONG, "vertical with its head in row 2, column 1", 16),
    ("first-diagonal", WRONG, "begins diagonal", 9),
];

pub const OVERFLOWS: &[Wrong] =
    &[("i32", WRONG, "a signed 32-bit", 22 * 22), ("u32", WRONG, "an unsigned 32-bit", 22 * 22)];

pub const ARCADES: &[Wrong] = &[
    ("start", WRONG, "arcade on the start", 1),
    ("goal", WRONG, "arcade on the goal", 1),
    ("from-one", WRONG, "run 1, 2, 3", 6),
    ("consecutive", WRONG, "consecutive", 6),
    ("any-order", WRONG, "ignores the order", 2),
    ("no-arcades", WRONG, "no arcades", 1),
    ("fifty", WRONG, "50 arcades", 50),
    ("mod-1000000007", WRONG, "modulo 1000000007", 200),
    ("mod-1000009", WRONG, "modulo 1000009", 200),
    ("last-sum", WRONG, "not reduced", 300),
    ("greater-than", WRONG, "not reduced", 550),
];

/// These time out on pipes and downhill, from either end.
pub const SLOW: [&str; 2] = ["no-memo", "zero-memo"];

/// The arguments of each variant of a solution.
pub fn variants<'a>(problem: &'a str, mistake: &'a str) -> Vec<[&'a str; 3]> {
    let ends = if problem == "arcades" { &["forward"][..] } else { &["forward", "backward"] };
    ends.iter().map(|end| [problem, mistake, end]).collect()
}
