//! Where a map, a list of cells or a piece comes from.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use gridways_core::{Error, Grid, Result};
use gridways_io::{Georeference, ReadOptions, Source};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::options::Field;
use crate::{Position, Typed};

/// A file, or what takes its place. Serde writes a path, `"-"`, or the like of `{"text": "…"}`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    /// Standard input.
    #[serde(rename = "-")]
    Stdin,
    /// The content of a text file.
    Text(String),
    /// The content of any file.
    Bytes(Vec<u8>),
    /// In place of a list of cells.
    Cells(Vec<Typed<Position>>),
    /// In place of a map, with its place on the ground. It has no written form.
    #[serde(skip)]
    Array(Array, Option<Georeference>),
    /// A file.
    #[serde(untagged)]
    Path(PathBuf),
}

/// Numbers in memory, which become a grid once the rules have said what they stand for.
pub type Array = Arc<dyn Fn(&ReadOptions) -> Result<Grid> + Send + Sync>;

impl Input {
    /// What the readers take.
    pub fn source(&self) -> Result<Source<'_>> {
        let name = "the input";
        match self {
            Self::Stdin => Ok(Source::Stdin),
            Self::Text(text) => Ok(Source::Bytes { name, bytes: text.as_bytes() }),
            Self::Bytes(bytes) => Ok(Source::Bytes { name, bytes }),
            Self::Path(path) => Ok(Source::Path(path)),
            Self::Cells(_) | Self::Array(..) => {
                Err(Error::invalid("this input must be a file or a file's contents"))
            }
        }
    }
}

/// A name on a command line.
impl From<OsString> for Input {
    fn from(name: OsString) -> Self {
        if name == "-" { Self::Stdin } else { Self::Path(name.into()) }
    }
}

impl Field for Input {
    fn of(value: Value) -> Result<Self> {
        serde_json::from_value(value).map_err(|_| {
            Error::invalid("this is not an input")
                .remedy(r#"give a file's name, or a table with "text", "bytes" or "cells""#)
        })
    }
}
