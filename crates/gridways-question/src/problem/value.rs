//! Inputs as plain values, to build, change, test and print.

use std::fmt::Write;

use gridways_core::{Error, Limits, Result};
use gridways_formula::Constant;
use gridways_io::{Datum, Source, Table};

use super::case::{Case, constant, items};
use super::expression::{Constants, Expression};
use super::reading::Reading;
use super::{Bounds, Breach, Field, Filled, Problem};

/// What one field holds. A letter is its code. A case is one of these for each field, in order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A number.
    Number(i64),
    /// A list or a word.
    List(Vec<i64>),
    /// A table's rows.
    Table(Vec<Vec<i64>>),
}

impl Value {
    fn datum(&self, field: &Field, limits: &Limits) -> Result<Datum> {
        match (self, field.depth()) {
            (Self::Number(number), 0) => Ok(Datum::Number(*number, None)),
            (Self::List(list), 1) => Table::of(&[list], limits).map(Datum::Table),
            (Self::Table(rows), 2) => Table::of(rows, limits).map(Datum::Table),
            _ => Err(Error::invalid(format!("{} is given another kind of value", field.name))),
        }
    }

    fn of(datum: &Datum, field: &Field) -> Result<Self> {
        let table = match datum {
            Datum::Number(number, _) => return Ok(Self::Number(*number)),
            Datum::Table(table) => table,
        };
        let row = |row| {
            let wholes = items(table, row).map(|(_, number)| number.to_i128()?.try_into().ok());
            let cause = || format!("{} holds what is not a whole number of 64 bits", field.name);
            wholes.collect::<Option<Vec<i64>>>().ok_or_else(|| Error::invalid(cause()))
        };
        match field.depth() {
            1 => row(0).map(Self::List),
            _ => (0..table.rows()).map(row).collect::<Result<_>>().map(Self::Table),
        }
    }

    fn write(&self, field: &Field, text: &mut String) {
        let rows = match self {
            Self::Number(number) => &[vec![*number]],
            Self::List(list) => std::slice::from_ref(list),
            Self::Table(rows) => rows.as_slice(),
        };
        for (index, row) in rows.iter().enumerate() {
            text.extend((index > 0).then_some('\n'));
            for (col, &item) in row.iter().enumerate() {
                if field.letters.is_some() {
                    let letter = u32::try_from(item).ok().and_then(char::from_u32);
                    text.push(letter.unwrap_or(char::REPLACEMENT_CHARACTER));
                } else {
                    text.extend((col > 0 && !field.is_digits).then_some(' '));
                    write!(text, "{item}").expect("a String takes any text");
                }
            }
        }
    }
}

impl Problem {
    /// What the field after the `earlier` ones may be.
    pub fn bounds(&self, earlier: &[Value]) -> Result<Bounds> {
        let field = &self.fields()[earlier.len()];
        field.bounds(&self.constants(earlier, field.names())?)
    }

    /// The lengths of the first `rows` rows of the field after the `earlier` ones, unless its `cols`
    /// is a range.
    pub fn widths(&self, earlier: &[Value], rows: usize) -> Result<Option<Vec<usize>>> {
        let field = &self.fields()[earlier.len()];
        let widths = field.widths(&self.constants(earlier, field.names())?)?;
        widths.map(|width| (0..rows).map(width).collect()).transpose()
    }

    /// The value of any formula over the fields that are `given`, which may be only the first few.
    pub fn evaluate(&self, formula: &str, given: &[Value]) -> Result<Constant> {
        let fields = &self.fields()[..given.len()];
        let known: Vec<&str> = fields.iter().map(|field| &*field.name).collect();
        let formula = Expression::new(formula, &self.fields()[0].origin, &known)?;
        formula.constant(&self.constants(given, formula.names())?)
    }

    fn constants<'n>(
        &self,
        given: &[Value],
        names: impl Iterator<Item = &'n str>,
    ) -> Result<Constants> {
        let (names, limits) = (names.collect::<Vec<_>>(), &Limits::new());
        let named = self.fields().iter().zip(given).filter(|it| names.contains(&&*it.0.name));
        named
            .map(|(field, value)| {
                Ok((field.name.clone(), constant(field, &value.datum(field, limits)?, limits)?))
            })
            .collect()
    }

    /// The cases as an input in the file's layout, with their number first if it has `cases`.
    pub fn print(&self, cases: &[impl AsRef<[Value]>]) -> String {
        let mut text =
            self.0.cases.as_ref().map_or(String::new(), |_| format!("{}\n", cases.len()));
        for case in cases {
            let values: Vec<_> = self.fields().iter().zip(case.as_ref()).collect();
            for line in values.chunk_by(|a, b| a.0.line == b.0.line) {
                let has_rows =
                    |it: &&(&Field, &Value)| !matches!(it.1, Value::Table(rows) if rows.is_empty());
                for (index, (field, value)) in line.iter().filter(has_rows).enumerate() {
                    text.extend((index > 0).then_some(' '));
                    value.write(field, &mut text);
                }
                text.extend(line.iter().any(|it| has_rows(&it)).then_some('\n'));
            }
        }
        text
    }

    /// The cases of an input in either form. With `strict`, they meet every limit but those on the
    /// count.
    pub fn values(&self, source: Source, strict: bool, limits: &Limits) -> Result<Vec<Vec<Value>>> {
        // Naming `value` keeps the map's numbers.
        let reading = Reading::new(self, strict, ["value".to_owned()], limits);
        let values = |case: Case| {
            case.data.iter().zip(self.fields()).map(|it| Value::of(it.0, it.1)).collect()
        };
        reading.read(source)?.into_iter().map(values).collect()
    }

    /// The first way in which a case is not legal. It counts only if all else is right, and a
    /// condition names the count.
    pub fn breach(&self, case: &[Value], limits: &Limits) -> Result<Option<Breach>> {
        match self.admit(case, limits)? {
            Ok(filled) if self.limits_the_count() => filled.breach_by(&filled.exact_count(limits)?),
            admitted => Ok(admitted.err()),
        }
    }

    /// The rules for a case that meets every limit but those on the count, or else what it breaks.
    pub fn admit(
        &self,
        case: &[Value],
        limits: &Limits,
    ) -> Result<std::result::Result<Filled, Breach>> {
        let reading = Reading::new(self, true, [], limits);
        let mut taken = reading.case();
        if let Some(breach) = taken.push_all(case)? {
            return Ok(Err(breach));
        }
        match self.false_condition(&taken.constants, false)? {
            Some(breach) => Ok(Err(breach)),
            None => Filled::new(taken).map(Ok),
        }
    }

    /// The rules for a case, which need not be legal but must have the right shape.
    pub fn fill(&self, case: &[Value], limits: &Limits) -> Result<Filled> {
        let counted = self.0.valid.iter().filter(|it| it.has("count")).flat_map(Expression::names);
        let reading = Reading::new(self, false, counted.map(String::from), limits);
        let mut taken = reading.case();
        taken.push_all(case)?.map_or_else(|| Filled::new(taken), |breach| Err(breach.error))
    }
}

impl Case<'_> {
    fn push_all(&mut self, case: &[Value]) -> Result<Option<Breach>> {
        let fields = self.problem.fields();
        assert_eq!(case.len(), fields.len(), "a case has a value for each field");
        for (field, value) in fields.iter().zip(case) {
            if let Some(breach) = self.push(value.datum(field, self.limits)?)? {
                return Ok(Some(breach));
            }
        }
        Ok(None)
    }
}
