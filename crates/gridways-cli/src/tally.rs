//! What `count` and `solve` report.

use std::io::{self, Write};

use serde_json::Value;

/// Counts as they are printed, whichever arithmetic made them.
#[derive(Default)]
pub struct Tally {
    pub count: String,
    /// The parts that are not 0, ascending, if the count is split.
    pub by: Option<Vec<(usize, String)>>,
    /// Under a best-route rule: the best length or cost, if there is a route.
    pub best: Option<Option<f64>>,
}

impl Tally {
    pub fn write_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.by {
            Some(parts) => {
                parts.iter().try_for_each(|(key, count)| writeln!(out, "{key}\t{count}"))
            }
            None => writeln!(out, "{}", self.count),
        }
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"count": "{}""#, self.count)?;
        if let Some(parts) = &self.by {
            let entries: Vec<_> =
                parts.iter().map(|(key, count)| format!(r#""{key}": "{count}""#)).collect();
            write!(out, r#", "by": {{{}}}"#, entries.join(", "))?;
        }
        if let Some(best) = self.best {
            write!(out, r#", "best": {}"#, Value::from(best))?;
        }
        writeln!(out, "}}")
    }
}
