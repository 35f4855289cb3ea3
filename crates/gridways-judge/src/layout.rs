//! What each field of a problem is to its board.

use gridways_core::Limits;
use gridways_question::{Field, Parse, Problem, Size, Value};

use crate::tokens::{code, has, literals, tokens};

/// Axes, as indices of a pair.
pub const ROWS: usize = 0;
pub const COLS: usize = 1;

/// What a number is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It gives the board's size along this axis.
    Side(usize),
    /// It is a row, or a column.
    Place(usize),
    /// It gives the size of a list.
    Length,
    Other,
}

#[derive(Clone)]
pub struct Layout {
    pub problem: Problem,
    /// For each axis, the one field that gives the board's size, if there is just one.
    pub sides: [Option<usize>; 2],
    /// One for each field.
    pub roles: Vec<Role>,
    /// The map's values that are walls.
    pub walls: Vec<i64>,
    /// The numbers and letters in the rules that read the map, which may mean something there.
    pub landmarks: Vec<i64>,
}

impl Layout {
    pub fn of(problem: &Problem) -> Self {
        let rules = problem.rules();
        let is_digits = problem.map_field().is_some_and(|map| problem.fields()[map].is_digits);
        let wall = |&(key, text): &(&str, &str)| match key {
            "wall-char" if !is_digits => text.chars().next().map(code),
            "wall-char" | "wall-value" => text.trim().parse().ok(),
            _ => None,
        };
        let reads_map = |text: &&str| text.contains("value");
        let mut layout = Self {
            problem: problem.clone(),
            sides: sides(problem),
            roles: Vec::new(),
            walls: rules.iter().filter_map(wall).collect(),
            landmarks: rules.iter().map(|it| it.1).filter(reads_map).flat_map(literals).collect(),
        };
        for index in 0..problem.fields().len() {
            layout.roles.push(layout.role(index));
        }
        layout
    }

    pub fn fields(&self) -> &[Field] {
        self.problem.fields()
    }

    fn role(&self, index: usize) -> Role {
        let field = &self.fields()[index];
        let is_sized_by = |other: &Field| {
            other.names_in_rows().chain(other.names_in_cols()).any(|name| name == field.name)
        };
        // On a square board, rows and columns take turns.
        let places = self.roles.iter().filter(|role| matches!(role, Role::Place(_))).count();
        if let Some(axis) = self.sides.iter().position(|&side| side == Some(index)) {
            Role::Side(axis)
        } else if self.fields().iter().any(is_sized_by) {
            Role::Length
        } else {
            let axis = self.axis_in(field.names_in_range(0), places % 2);
            axis.filter(|_| field.depth() == 0).map_or(Role::Other, Role::Place)
        }
    }

    /// The axis whose side is among `names`, which on a square board is `if_square`.
    pub fn axis_in<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
        if_square: usize,
    ) -> Option<usize> {
        let names: Vec<&str> = names.collect();
        let is_named = |side: usize| names.contains(&&*self.fields()[side].name);
        match self.sides.map(|side| side.is_some_and(is_named)) {
            [true, true] if self.is_square() => Some(if_square),
            [true, false] => Some(ROWS),
            [false, true] => Some(COLS),
            _ => None,
        }
    }

    pub fn is_square(&self) -> bool {
        self.sides[ROWS].is_some() && self.sides[ROWS] == self.sides[COLS]
    }

    pub fn is_map(&self, index: usize) -> bool {
        self.problem.map_field() == Some(index)
    }

    /// Whether the field is a list of cells or the like, and not a picture of the board.
    pub fn holds_records(&self, index: usize) -> bool {
        let field = &self.fields()[index];
        let is_wide = self.axis_in(field.names_in_cols(), COLS).is_some() || field.is_ragged();
        field.depth() == 2 && field.letters.is_none() && !self.is_map(index) && !is_wide
    }

    /// Whether changing this number leaves the other fields as legal as they were.
    pub fn is_free(&self, index: usize) -> bool {
        let field = &self.fields()[index];
        let is_named = self.fields().iter().flat_map(Field::names).any(|name| name == field.name);
        field.depth() == 0 && !is_named && !self.sides.contains(&Some(index))
    }

    /// The keys and texts of the rules that name this field.
    pub fn rules_naming(&self, index: usize) -> Vec<(&str, &str)> {
        let name = &self.fields()[index].name;
        let is_named = |(key, text): &(&str, &str)| *key != "wall-char" && has(text, name);
        self.problem.rules().into_iter().filter(is_named).collect()
    }

    pub fn has_heights(&self) -> bool {
        self.has_rule("downhill") || self.has_rule("uphill")
    }

    pub fn has_rule(&self, key: &str) -> bool {
        self.problem.rules().iter().any(|rule| rule.0 == key)
    }
}

fn sides(problem: &Problem) -> [Option<usize>; 2] {
    let only = |names: Vec<&str>| {
        let fields = problem.fields().iter().enumerate();
        let mut named = fields.filter(|(_, it)| it.depth() == 0 && names.contains(&&*it.name));
        named.next().filter(|_| named.next().is_none()).map(|(index, _)| index)
    };
    if let Some(map) = problem.map_field().map(|map| &problem.fields()[map]) {
        return [only(map.names_in_rows().collect()), only(map.names_in_cols().collect())];
    }
    let size = problem.rules().into_iter().find(|rule| rule.0 == "size").unwrap_or_default().1;
    let words = tokens(size);
    let cross = words.iter().position(|it| it.depth == 0 && it.text.contains(['x', 'X']));
    let halves = words.split_at(cross.unwrap_or(0));
    [halves.0, halves.1]
        .map(|half| only(half.iter().filter(|it| it.depth > 0).map(|it| it.text).collect()))
}

/// The rows and columns of a case's board, or 0 and 0 if it has none.
pub fn board_size(problem: &Problem, case: &[Value]) -> (usize, usize) {
    if let Some(map) = problem.map_field() {
        let rows = rows_of(&case[map]);
        return (rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0));
    }
    let filled = problem.fill(case, &Limits::new()).ok();
    let size = |text: &serde_json::Value| Size::parse(text.as_str()?).ok();
    filled.and_then(|filled| size(filled.options.get("size")?)).unwrap_or_default()
}

/// A list is one row, and a number none.
pub fn rows_of(value: &Value) -> &[Vec<i64>] {
    match value {
        Value::Number(_) => &[],
        Value::List(list) => std::slice::from_ref(list),
        Value::Table(rows) => rows,
    }
}

pub fn rows_mut(value: &mut Value) -> &mut [Vec<i64>] {
    match value {
        Value::Number(_) => &mut [],
        Value::List(list) => std::slice::from_mut(list),
        Value::Table(rows) => rows,
    }
}

pub fn number_in(value: &Value) -> Option<i64> {
    if let Value::Number(number) = value { Some(*number) } else { None }
}
