//! Errors in the page's terms.

use std::collections::HashMap;
use std::fmt::Display;

use gridways_core::wording::{Dialect, Excerpt, Flags, Notice, Setting};
use gridways_core::{Cell, Error};
use serde_json::{Value, json};

use crate::board::pair;

/// The command line's terms, but for the options that have a label on the page.
pub struct Labels(pub HashMap<String, String>);

impl Dialect for Labels {
    fn first_index(&self) -> usize {
        Flags.first_index()
    }

    fn cell(&self, cell: Cell) -> String {
        Flags.cell(cell)
    }

    fn setting(&self, setting: Setting, value: Option<&str>) -> String {
        match (self.0.get(setting.flag()), value) {
            (Some(label), Some(value)) => format!("“{label}” {value}"),
            (Some(label), None) => format!("“{label}”"),
            (None, _) => Flags.setting(setting, value),
        }
    }
}

pub struct Fault {
    pub error: Error,
    /// The option that could not be set.
    pub key: Option<String>,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { error, key: None }
    }
}

impl Fault {
    pub fn describe(self, labels: &Labels) -> Value {
        let mut notice = self.error.notice().clone();
        for remedy in &mut notice.remedies {
            if remedy.settings().any(|setting| setting == Setting::MaxMemory) {
                *remedy = "copy the command line, which can use more memory than this page".into();
            }
        }
        let excerpt = notice.excerpt.take();
        let named = notice.context.iter().find_map(|part| part.settings().next());
        let setting = excerpt.as_ref().map(|excerpt| excerpt.setting).or(named);
        json!({
            "message": notice.worded(labels),
            "reason": Notice { context: Vec::new(), ..notice }.worded(labels),
            "excerpt": excerpt.as_ref().and_then(cut),
            "key": self.key.as_deref().or(setting.map(Setting::flag)),
            "cells": self.error.cells().iter().copied().map(pair).collect::<Vec<_>>(),
        })
    }
}

/// The formula before, at and after the mistake, since JavaScript does not count in bytes.
fn cut(Excerpt { source, span, .. }: &Excerpt) -> Option<[&str; 3]> {
    Some([source.get(..span.start)?, source.get(span.clone())?, source.get(span.end..)?])
}

/// The reply when the fault is not the user's.
pub fn internal(cause: &dyn Display) -> Value {
    let message = format!("gridways has a bug: {cause}");
    json!({"fault": {"message": message, "cells": []}, "notes": []})
}
