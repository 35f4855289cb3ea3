//! A problem under a question's own options, which replace its like ones and add to the others.

use std::collections::BTreeSet;

use gridways_core::wording::Setting;
use gridways_core::{Error, ErrorKind, Limits, Result, message};
use gridways_formula::names_in;
use gridways_io::Source;
use serde_json::Value as Json;

use super::expression::find_unquoted;
use super::reading::Reading;
use super::{Filled, Problem};
use crate::{Board, Note, Options, Question};

/// An option that is given takes the place of the problem's options in each of its groups.
const ALIKE: [&[&str]; 5] = [
    &["moves", "piece"],
    &["downhill", "uphill", "cheapest"],
    &["checkpoint", "checkpoints", "via"],
    &["shortest", "fewest-moves", "cheapest", "least", "most"],
    &["weight", "odds"],
];
/// These are added to the problem's own.
const ADDED: [&str; 4] = ["wall", "wall-value", "wall-char", "let"];
/// These repeat, so a user may have meant to add one.
const CONDITIONS: [&str; 4] = ["where", "allow", "require", "fence"];

/// The keys of a problem's rules that give way.
pub(super) struct Replaced(BTreeSet<String>);

impl Replaced {
    pub fn by(asked: &Question) -> Self {
        let given: Vec<String> = asked.given().into_iter().map(|(key, _)| key).collect();
        let groups = ALIKE.iter().filter(|group| given.iter().any(|key| group.contains(&&**key)));
        let alike: Vec<String> =
            groups.flat_map(|group| group.iter().map(|&key| key.into())).collect();
        Self(given.into_iter().chain(alike).filter(|key| !ADDED.contains(&&**key)).collect())
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains(key)
    }
}

impl Filled {
    /// The options that are kept, as a question without a map.
    pub(super) fn own_options(
        &self,
        asked: &Question,
        replaced: &Replaced,
        tell: &mut dyn FnMut(Note),
    ) -> Result<Question> {
        let mut own = Question::default();
        for (key, value) in self.options.iter().filter(|(key, _)| *key != "by") {
            if !replaced.has(key) {
                let is_shifted = asked.from_zero && key != "wall-char";
                let value = if is_shifted { counting_from_one(value) } else { value.clone() };
                own.set(key, value).map_err(|error| self.problem.0.preset.blame(key, error))?;
            } else if CONDITIONS.contains(&&**key) {
                let remark = format!("the problem's own {key} = {value} is replaced, not added to");
                tell(Note::Remark(remark.into()));
            } else if key == "downhill" && asked.cheapest {
                let remark = " reads the heights as costs, so moves need not go downhill";
                tell(Note::Remark(message![Setting::Cheapest, remark].into()));
            }
        }
        own.check().map_err(|error| self.problem.locate(error, asked))?;
        Ok(own)
    }
}

/// A file's formulas, to stand beside those in which `row` and `col` count from 0.
fn counting_from_one(option: &Json) -> Json {
    let text = match option {
        Json::String(text) => text,
        Json::Array(items) => return items.iter().map(counting_from_one).collect(),
        other => return other.clone(),
    };
    let in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut text = text.clone();
    for name in ["row", "col"] {
        let mut from = 0;
        while let Some(at) = find_unquoted(&text[from..], name).map(|at| from + at) {
            from = at + name.len();
            let owner = text[..at].trim_end().strip_suffix('.').map(str::trim_end);
            let start = owner.and_then(|it| it.strip_suffix("prev")).map_or(at, str::len);
            let after = text[from..].trim_start();
            // `row=3` is a place, which keeps its own count.
            let is_place = after.starts_with('=') && !after.starts_with("==");
            if !(is_place || text[..start].ends_with(in_name) || text[from..].starts_with(in_name))
            {
                let shifted = format!("({} + 1)", &text[start..from]);
                text.replace_range(start..from, &shifted);
                from = start + shifted.len();
            }
        }
    }
    text.into()
}

impl Problem {
    /// The board of an input, for a question that takes this problem's rules.
    pub(crate) fn board(
        &self,
        source: Source,
        asked: &Question,
        limits: &Limits,
        tell: &mut dyn FnMut(Note),
    ) -> Result<Board> {
        if !asked.wall_value.is_empty()
            && (self.0.preset.has_wall_marks() || self.map_field().is_none())
        {
            let cause = message![Setting::Problem.with(self), " fixes what its numbers mean"];
            return Err(Error::new(ErrorKind::Conflict, cause)
                .remedy(message!["drop ", Setting::WallValue])
                .remedy(message!["add walls with ", Setting::Wall]));
        }
        let reading = Reading::new(self, false, asked.names(), limits);
        let cases = reading.read(source)?;
        if cases.len() > 1 {
            tell(Note::Warning(
                format!("the input has {} cases, and this is the first", cases.len()).into(),
            ));
        }
        let first =
            cases.into_iter().next().ok_or_else(|| Error::invalid("the input has no case"))?;
        Filled::new(first)?.board(asked, limits, tell)
    }

    /// Gives an error in one of the file's rules its place there.
    pub(crate) fn locate(&self, error: Error, asked: &Question) -> Error {
        let given = asked.given();
        self.0.preset.locate(error, |key| given.iter().all(|(by, _)| by != key))
    }
}

impl Question {
    /// Every name in the options' texts, which may be a field's.
    pub(super) fn names(&self) -> BTreeSet<String> {
        let given =
            self.given().into_iter().filter(|(key, _)| !matches!(&**key, "problem" | "wall-char"));
        given.flat_map(|(_, texts)| texts).flat_map(names_in).collect()
    }
}
