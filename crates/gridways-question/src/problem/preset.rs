//! The table `[rules]`: a question's options, with holes for the fields.

use std::collections::BTreeSet;

use gridways_core::wording::{Flags, Message, Notice};
use gridways_core::{Error, Piece, Result};
use gridways_formula::names_in;
use gridways_io::PieceTable;
use serde_json::{Map, Value as Json};

use super::Field;
use super::document::{Entry, Keys, Origin};
use super::expression::{Constants, Expression};
use super::template::Template;
use crate::{Counting, Options, Question};

/// The options that name a file, or say how to read one.
const OF_FILES: [&str; 9] = [
    "mask",
    "layer",
    "problem",
    "format",
    "size-line",
    "no-size-line",
    "skip-rows",
    "skip-cols",
    "band",
];
/// The options that only front ends set.
const HIDDEN: [&str; 2] = ["from-zero", "query-formula"];
/// A formula or a place that names one of these reads the map's numbers.
const BY_VALUE: [&str; 4] = ["value", "prev.value", "highest", "lowest"];

pub struct Preset {
    /// The index of the field that is the map.
    pub map: Option<usize>,
    pub walls: Option<Expression>,
    pub checkpoints: Option<Expression>,
    pub via: Option<Expression>,
    pub piece: Option<Piece>,
    options: Vec<Rule>,
    /// Every name in the rules, which may be a field's.
    pub names: BTreeSet<String>,
}

struct Rule {
    key: String,
    origin: Origin,
    given: Given,
}

enum Given {
    Flag(bool),
    One(Template),
    Many(Vec<Template>),
}

pub fn names_values<'a>(mut names: impl Iterator<Item = &'a String>) -> bool {
    names.any(|name| BY_VALUE.iter().any(|word| word.eq_ignore_ascii_case(name)))
}

impl Preset {
    pub fn new(mut keys: Keys, fields: &[Field]) -> Result<Self> {
        if let Some((_, entry)) = keys.entries.iter().find(|(key, _)| OF_FILES.contains(&&**key)) {
            let error = entry.origin.refuse("a problem file reads no other file");
            return Err(error.remedy("name a field in map, walls or a formula"));
        }
        let all = Question::keys();
        let usable = all
            .iter()
            .map(String::as_str)
            .filter(|key| !OF_FILES.contains(key) && !HIDDEN.contains(key));
        keys.allow(&usable.chain(["by"]).collect::<Vec<_>>())?;

        let known: Vec<&str> = fields.iter().map(|field| &*field.name).collect();
        super::spelling::check(&keys, &known)?;
        let mut cells = |key| keys.read(key, |entry| Expression::of(&entry, &known));
        let (walls, checkpoints, via) = (cells("walls")?, cells("checkpoints")?, cells("via")?);
        let lists = [&walls, &checkpoints, &via].into_iter().flatten();
        let mut names: BTreeSet<_> = lists.flat_map(Expression::names).map(String::from).collect();
        let (map, piece) = (keys.take("map"), keys.read("piece", piece)?);
        let mut options = Vec::new();
        for (key, entry) in keys.entries {
            options.push(Rule::new(key, entry, &known, &mut names)?);
        }
        let mut preset = Self { map: None, walls, checkpoints, via, piece, options, names };
        if let Some(moves) = preset.rule("moves").filter(|_| preset.piece.is_some()) {
            return Err(moves
                .origin
                .refuse("moves and piece cannot be combined")
                .remedy("choose one"));
        }
        if map.is_some() == preset.has("size") {
            let cause = if map.is_some() { "there are two maps" } else { "there is no map" };
            let remedy = "give either map = \"FIELD\" or the like of size = \"{n}x{m}\"";
            return Err(keys.origin.refuse(cause).remedy(remedy));
        }
        preset.map = map.map(|map| preset.map_field(&map, fields)).transpose()?;
        let letters = preset.map.map(|index| fields[index].letters.is_some());
        for (key, of_letters, what) in
            [("wall-char", true, "letters"), ("wall-value", false, "numbers or digits")]
        {
            let is_digits = of_letters && preset.map.is_some_and(|index| fields[index].is_digits);
            if let Some(rule) =
                preset.rule(key).filter(|_| letters != Some(of_letters) && !is_digits)
            {
                return Err(rule.origin.refuse(format!("this needs a map of {what}")));
            }
        }
        Ok(preset)
    }

    fn map_field(&self, map: &Entry, fields: &[Field]) -> Result<usize> {
        let name = map.text()?.trim();
        let index = fields.iter().position(|field| field.name == name && field.depth() > 0);
        let index = index
            .ok_or_else(|| map.origin.refuse(format!("{name:?} is not a field that is a grid")))?;
        if self.reads_values() || self.has_wall_marks() || self.names.contains(name) {
            return Ok(index);
        }
        Err(map
            .origin
            .refuse(format!("no rule reads {name}"))
            .remedy("name its walls with wall-value or wall-char")
            .remedy("use `value` in a formula"))
    }

    fn rule(&self, key: &str) -> Option<&Rule> {
        let is_on = |rule: &&Rule| !matches!(rule.given, Given::Flag(false));
        self.options.iter().find(|rule| rule.key == key).filter(is_on)
    }

    pub fn has(&self, key: &str) -> bool {
        self.rule(key).is_some()
    }

    /// Each key with each of its texts, which for a flag is empty.
    pub fn written(&self) -> Vec<(&str, &str)> {
        let lists =
            [("walls", &self.walls), ("checkpoints", &self.checkpoints), ("via", &self.via)];
        let lists = lists.into_iter().filter_map(|(key, list)| Some((key, list.as_ref()?.text())));
        let options = self.options.iter().flat_map(|rule| {
            let flag = matches!(rule.given, Given::Flag(true)).then_some("");
            let texts = rule.templates().iter().map(|template| &*template.written);
            texts.chain(flag).map(|text| (&*rule.key, text))
        });
        options.chain(lists).collect()
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.has(key))
    }

    pub fn has_wall_marks(&self) -> bool {
        self.has_any(&["wall-value", "wall-char"])
    }

    pub fn reads_values(&self) -> bool {
        self.has_any(&["downhill", "uphill", "cheapest"]) || names_values(self.names.iter())
    }

    /// Whether 1 is the map's only wall, whatever the input.
    pub fn walls_are_ones(&self) -> bool {
        let only = self.rule("wall-value").and_then(|rule| match rule.templates() {
            [only] if only.holes.is_empty() => only.fill_wholes(&Constants::new()).ok(),
            _ => None,
        });
        only.is_some_and(|only| only == "1")
    }

    /// The options, which name their moves outright: a rule that is added must not change them.
    pub fn fill(&self, constants: &Constants) -> Result<Map<String, Json>> {
        let filled = self.options.iter().map(|rule| Ok((rule.key.clone(), rule.fill(constants)?)));
        let mut options: Map<_, _> = filled.collect::<Result<_>>()?;
        if self.piece.is_none() && !self.has("moves") {
            let roams =
                self.has_any(&["downhill", "uphill", "shortest", "fewest-moves", "cheapest"]);
            options.insert("moves".into(), if roams { "four" } else { "right-down" }.into());
        }
        Ok(options)
    }

    /// Puts the place of `key` before an error.
    pub fn blame(&self, key: &str, error: Error) -> Error {
        match self.rule(key) {
            Some(rule) => rule.origin.blame(error),
            None => error,
        }
    }

    /// Gives an error the place of the first option that it names, among those that are `kept`.
    pub fn locate(&self, error: Error, kept: impl Fn(&str) -> bool) -> Error {
        let notice = error.notice();
        let named = notice.context.iter().chain([&notice.cause]).flat_map(|it| it.settings());
        let key = named.map(|setting| setting.flag()).find(|key| self.has(key) && kept(key));
        let Some(key) = key else { return error };
        let is_bare = |part: &Message| part.worded(&Flags).strip_prefix("--") == Some(key);
        let without_option = |mut notice: Notice| {
            notice.context.retain(|part| !is_bare(part));
            notice
        };
        self.blame(key, error.reworded(without_option))
    }
}

impl Rule {
    fn new(
        key: String,
        entry: Entry,
        known: &[&str],
        names: &mut BTreeSet<String>,
    ) -> Result<Self> {
        let origin = entry.origin.clone();
        let given = match entry.flag() {
            Ok(flag) => Given::Flag(flag),
            Err(_) if !entry.is_list() => Given::One(Template::of(&entry, known)?),
            Err(_) => Given::Many(
                entry
                    .items()
                    .iter()
                    .map(|item| Template::of(item, known))
                    .collect::<Result<_>>()?,
            ),
        };
        let rule = Self { key, origin, given };
        for template in rule.templates() {
            if template.holes.iter().any(|hole| hole.decimals.is_some()) {
                return Err(rule
                    .origin
                    .refuse("a rule takes only whole values")
                    .remedy("write {F}"));
            }
            names.extend(template.names().map(String::from));
            // A wall's letter may look like a name.
            if rule.key != "wall-char" {
                names.extend(names_in(&template.fill(|_| Ok(" 0 ".into()))?));
            }
        }
        // What has no holes is the same for every input, and so is checked now.
        if rule.templates().iter().all(|template| template.holes.is_empty()) {
            let value = rule.fill(&Constants::new())?;
            let set = match &*rule.key {
                "by" => Counting::default().set("by", value),
                key => Question::default().set(key, value),
            };
            set.map_err(|error| rule.origin.blame(error))?;
        }
        Ok(rule)
    }

    fn templates(&self) -> &[Template] {
        match &self.given {
            Given::Flag(_) => &[],
            Given::One(one) => std::slice::from_ref(one),
            Given::Many(many) => many,
        }
    }

    fn fill(&self, constants: &Constants) -> Result<Json> {
        match &self.given {
            Given::Flag(flag) => Ok((*flag).into()),
            Given::One(one) => one.fill_wholes(constants).map(Json::from),
            Given::Many(many) => many.iter().map(|one| one.fill_wholes(constants)).collect(),
        }
    }
}

fn piece(entry: Entry) -> Result<Piece> {
    let table = serde_json::from_value::<PieceTable>(entry.json());
    let table = table.map_err(|why| entry.origin.refuse(why.to_string()))?;
    table.piece().map_err(|error| entry.origin.blame(error))
}
