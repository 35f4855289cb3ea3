//! The built-in contest problems.

use gridways_core::{Error, Limits, Result};
use gridways_formula::names_in;
use gridways_io::Source;
use gridways_question::{Problem, Question, Solving, Value as Given, built_in_names};
use serde_json::{Value, json};

pub fn list() -> Result<Value> {
    let describe = |problem: Problem| {
        json!({
            "name": problem.name(),
            "title": problem.title(),
            "statement": problem.statement(),
            "sample": problem.samples().first().map_or("", |sample| &sample.input),
        })
    };
    built_in_names().map(|name| Problem::built_in(name).map(describe)).collect()
}

pub fn solve(question: &Question, limits: &Limits) -> Result<Value> {
    let (problem, source) = contest(question)?;
    Ok(json!({"output": Solving::default().solve(problem, source, false, limits)?.to_string()}))
}

/// The options that ask the question's problem of its map, if options can. Its walls are the map's.
pub fn rules(question: &Question, limits: &Limits) -> Option<Value> {
    let (problem, source) = contest(question).ok()?;
    let case = problem.values(source, false, limits).ok()?.into_iter().next()?;
    let filled = problem.fill(&case, limits).ok().filter(|filled| filled.piece.is_none())?;
    let mut rules = Value::Object(filled.options);
    let named = names_in(&rules.to_string().replace('"', " "));
    let fields = problem.fields().iter().zip(&case);
    let definitions =
        fields.filter(|(field, _)| named.contains(&field.name)).map(|(field, given)| {
            let constant = match given {
                Given::Number(number) => json!(number),
                Given::List(list) => json!(list),
                Given::Table(table) => json!(table),
            };
            format!("{}={constant}", field.name)
        });
    let cells =
        |cells: &[(i64, i64)]| cells.iter().map(|(row, col)| format!("{row},{col}")).collect();
    let lists: [(_, Vec<_>); 3] = [
        ("let", definitions.collect()),
        ("checkpoint", cells(&filled.checkpoints)),
        ("via", cells(&filled.via)),
    ];
    for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        rules[key] = list.into();
    }
    Some(rules)
}

/// Whether the problem's map is made of letters.
pub fn has_letters(problem: &Problem) -> bool {
    problem.map_field().is_some_and(|map| problem.fields()[map].letters.is_some())
}

fn contest(question: &Question) -> Result<(&Problem, Source<'_>)> {
    let given = question.problem.as_deref().zip(question.map.as_ref());
    let (problem, input) = given.ok_or_else(|| Error::invalid("there is no contest input"))?;
    Ok((problem, input.source()?))
}
