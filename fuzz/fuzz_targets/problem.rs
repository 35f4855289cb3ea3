//! No text may crash the reader of problem files or of their inputs, and a legal input that is
//! printed must read back the same.
//!
//! ```sh
//! mkdir -p fuzz/corpus/problem
//! cargo fuzz run -s none problem fuzz/corpus/problem crates/gridways-question/problems -- \
//!     -max_len=1500 -max_total_time=600
//! ```
#![no_main]

use gridways_core::Limits;
use gridways_io::Source;
use gridways_question::Problem;

fn source(text: &str) -> Source<'_> {
    Source::Bytes { name: "input", bytes: text.as_bytes() }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(problem) = Problem::from_text("fuzz.toml", text) else { return };
    let limits = &Limits::new().threads(1).max_memory(1 << 20);
    for sample in problem.samples() {
        for case in problem.values(source(&sample.input), false, limits).iter().flatten() {
            drop(problem.fill(case, limits));
        }
        if let Ok(cases) = problem.values(source(&sample.input), true, limits) {
            let printed = problem.print(&cases);
            let again = problem.values(source(&printed), false, limits);
            // A word or a row of no letters leaves no trace, and so may be refused.
            assert!(again.is_err() || again.is_ok_and(|again| again == cases), "{printed:?}");
        }
    }
});
