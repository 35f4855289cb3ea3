//! Errors in Python's terms: keywords, and cells from 0.

use gridways_core::wording::{Dialect, Setting};
use gridways_core::{Cell, Error, ErrorKind};
use pyo3::PyErr;
use pyo3::exceptions::{PyOSError, PyValueError};

pub struct Keywords;

impl Dialect for Keywords {
    fn first_index(&self) -> usize {
        0
    }

    fn cell(&self, cell: Cell) -> String {
        cell.to_string()
    }

    fn setting(&self, setting: Setting, value: Option<&str>) -> String {
        let flag = setting.flag();
        let keyword = match flag {
            "shortest" | "fewest-moves" | "cheapest" => return format!("best={flag:?}"),
            "downhill" | "uphill" => return format!("heights={flag:?}"),
            "no-size-line" => return "size_line=False".to_owned(),
            "approx" | "backward" | "exact" | "size-line" | "stop-at-goal" | "strict" => {
                return format!("{}=True", flag.replace('-', "_"));
            }
            "from" => "start",
            "to" => "goal",
            "checkpoint" => "checkpoints",
            "wall" => "walls",
            "wall-char" => "wall_chars",
            "wall-value" => "wall_values",
            other => other,
        };
        let keyword = keyword.replace('-', "_");
        match value {
            Some(word) if word.starts_with(char::is_lowercase) => format!("{keyword}={word:?}"),
            Some(number) => format!("{keyword}={number}"),
            None => keyword,
        }
    }
}

pub fn worded(error: &Error) -> String {
    error.notice().worded(&Keywords)
}

pub fn raised(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io => PyOSError::new_err(worded(&error)),
        _ => PyValueError::new_err(worded(&error)),
    }
}
