//! The playground's engine: a command and a question as JSON in, an answer as JSON out. Internal to
//! gridways: no stability is promised.

mod board;
mod commands;
mod exports;
mod fault;
mod problems;

use std::collections::HashMap;

use gridways_core::Limits;
use gridways_question::{Note, Options};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use fault::{Fault, Labels};

/// A quarter of what web/build lets the module address, since the limit counts only large tables.
const MAX_MEMORY: u64 = 512 << 20;

#[derive(Deserialize)]
struct Request {
    command: commands::Command,
    /// The map and the rules, by their names on the command line.
    question: Map<String, Value>,
    /// The command's own options, likewise.
    options: Map<String, Value>,
    /// What the page calls each option.
    #[serde(default)]
    labels: HashMap<String, String>,
}

/// Gives `{"answer": …, "notes": […]}`, where the answer is what the command prints under `--json`,
/// or `{"fault": …, "notes": […]}`.
fn reply(request: &[u8]) -> Value {
    let Request { command, question, options, labels } = match serde_json::from_slice(request) {
        Ok(request) => request,
        Err(error) => return fault::internal(&error),
    };
    let (labels, mut notes) = (Labels(labels), Vec::new());
    let mut tell = |(Note::Warning(note) | Note::Remark(note))| notes.push(note.worded(&labels));
    let limits = Limits::new().threads(1).max_memory(MAX_MEMORY);
    let answer = filled(question)
        .and_then(|question| command.run(&question, options, &limits, &labels, &mut tell));
    match answer {
        Ok(answer) => json!({"answer": answer, "notes": notes}),
        Err(fault) => json!({"fault": fault.describe(&labels), "notes": notes}),
    }
}

/// Sets the options one by one, so that a fault knows its field.
fn filled<T: Options>(given: Map<String, Value>) -> Result<T, Fault> {
    let mut options = T::default();
    for (key, value) in given {
        options.set(&key, value).map_err(|error| Fault { error, key: Some(key) })?;
    }
    Ok(options)
}
