//! Reading a contest input: a few parameters, then numbers that may wrap over lines.

use std::collections::HashMap;

use gridways_core::{Cell, Error, ErrorKind, Grid, Limits, Result};

use super::problem::Parameter;
use super::promise::Promise;
use super::{Contest, Problem, past_limit};
use crate::errors::{counted, on_line, quoted, refusal, shape};
use crate::text::{Body, Cells, EmptyFields, Line, Lines, Packed, Packer, Value, read_body, words};
use crate::{Meaning, ReadOptions, Source};

const GREATEST_HEIGHT: i128 = super::MAX_HEIGHT as i128;
/// Its cell in the list, and its entry in a hash table.
const BYTES_PER_ARCADE: u128 = 64;

/// Reads an input of `problem`. With `strict`, one past the contest's limits is an error.
pub fn read_contest(
    problem: Problem,
    source: Source,
    strict: bool,
    limits: &Limits,
) -> Result<Contest> {
    let meaning = if problem == Problem::Downhill { Meaning::Numbers } else { Meaning::Walls };
    let options = ReadOptions { meaning, limits: limits.clone(), ..ReadOptions::default() };
    source.read(|opened| {
        let mut lines = Lines::new(opened, limits)?;
        let header = Header::read(&mut lines, problem, strict)?;
        let at_header = on_line(header.line);
        let mut input = Input::new(problem, strict, &header, &options).map_err(&at_header)?;
        if let Some((stored, offset)) = lines.stored() {
            let bytes = stored.len() - offset + header.rest.len() as u64;
            input.promise.require_room_in(bytes).map_err(&at_header)?;
        }
        input.reserve(&header, limits).map_err(&at_header)?;
        let mut line_ended = header.ends;
        let rest = Line { number: header.line, bytes: header.rest.as_bytes(), ends: line_ended };
        input.line(rest).map_err(&at_header)?;
        input.empty_fields = header.empty_fields;
        if input.promise.has_begun() {
            input.promise.expect_no_shape();
        }
        // The first line of numbers may hold them all, so it is never held whole.
        while !(line_ended && input.promise.has_begun())
            && let Some(part) = lines.next_part()?
        {
            input.line(part).map_err(on_line(part.number))?;
            line_ended = part.ends;
        }
        if let Content::Cells(cells) = &mut input.content {
            cells.expect(&lines, 2);
        }
        read_body(lines, input.packer(), &mut input)?;
        input.finish()
    })
}

struct Header {
    numbers: Vec<usize>,
    line: u64,
    /// What followed the last parameter in its part of the line, and whether the line ended there.
    rest: String,
    ends: bool,
    empty_fields: EmptyFields,
}

impl Header {
    fn read(lines: &mut Lines, problem: Problem, strict: bool) -> Result<Self> {
        let parameters = problem.parameters();
        let (mut numbers, mut last_line) = (Vec::new(), 0);
        let mut empty_fields = EmptyFields::default();
        while let Some(line) = lines.next_part()? {
            let text = line.text();
            empty_fields.refuse(&text, line.ends).map_err(on_line(line.number))?;
            let mut words = words(&text);
            for (parameter, word) in parameters[numbers.len()..].iter().zip(&mut words) {
                let number = parse_parameter(problem, parameter, word, strict);
                numbers.push(number.map_err(on_line(line.number))?);
                last_line = line.number;
            }
            if numbers.len() == parameters.len() {
                let (rest, ends) = (words.collect::<Vec<_>>().join(" "), line.ends);
                return Ok(Self { numbers, line: last_line, rest, ends, empty_fields });
            }
        }
        let cause = format!("the input ends before {}", parameters[numbers.len()].name);
        Err(match numbers.len() {
            0 => refusal("the input is empty", beginning(problem)),
            _ => on_line(last_line)(refusal(cause, beginning(problem))),
        })
    }
}

fn whole(word: &str) -> Option<usize> {
    match Value::parse_number(word) {
        Ok(Value::Whole(whole)) => whole.try_into().ok(),
        _ => None,
    }
}

fn beginning(problem: Problem) -> String {
    let names: Vec<_> = problem.parameters().iter().map(|parameter| parameter.name).collect();
    format!("an input for {problem} begins with {}", names.join(" "))
}

fn parse_parameter(problem: Problem, of: &Parameter, word: &str, strict: bool) -> Result<usize> {
    let Parameter { name, possible, in_contest } = of;
    let number = whole(word).filter(|number| possible.contains(number)).ok_or_else(|| {
        let (least, most, word) = (possible.start(), possible.end(), quoted(word));
        let cause = format!("{name} must be a whole number from {least} to {most}, not {word}");
        refusal(cause, beginning(problem))
    })?;
    if !strict || in_contest.contains(&number) {
        return Ok(number);
    }
    let allowed = format!("{} to {}", in_contest.start(), in_contest.end());
    Err(past_limit(problem, &format!("{name} is {number}"), &allowed))
}

struct Input<'a> {
    problem: Problem,
    strict: bool,
    promise: Promise,
    empty_fields: EmptyFields,
    content: Content<'a>,
}

enum Content<'a> {
    Arcades(Arcades),
    Cells(Cells<'a>),
}

impl<'a> Input<'a> {
    fn new(
        problem: Problem,
        strict: bool,
        header: &Header,
        options: &'a ReadOptions,
    ) -> Result<Self> {
        let (promise, content) = match header.numbers[..] {
            [rows, cols, count] => {
                let promise = Promise::new(count, 2, counted(count, "arcade"), header.line);
                (promise, Content::Arcades(Arcades::new(Grid::open(rows, cols)?)))
            }
            ref sides => {
                let (rows, cols) = (sides[0], sides[sides.len() - 1]);
                let promise = Promise::new(rows, cols, shape((rows, cols)), header.line);
                (promise, Content::Cells(Cells::new(cols, options)))
            }
        };
        Ok(Self { problem, strict, promise, empty_fields: EmptyFields::default(), content })
    }

    fn reserve(&self, header: &Header, limits: &Limits) -> Result<()> {
        match &self.content {
            Content::Arcades(_) => {
                let count = header.numbers[2];
                let bytes = count as u128 * BYTES_PER_ARCADE;
                limits.require_memory(bytes, &format!("reading {count} arcades"))
            }
            Content::Cells(cells) => cells.reserve(header.numbers[0]),
        }
    }

    /// None where each number must be checked against the contest's limits.
    fn packer(&self) -> Option<Packer> {
        match &self.content {
            Content::Cells(cells) if !self.strict => cells.packer(b' '),
            _ => None,
        }
    }

    fn finish(self) -> Result<Contest> {
        self.promise.finish()?;
        let (grid, arcades) = match self.content {
            Content::Arcades(arcades) => (arcades.city, arcades.cells),
            Content::Cells(cells) => (cells.into_grid()?, Vec::new()),
        };
        Ok(Contest { problem: self.problem, grid, arcades })
    }
}

impl Body for Input<'_> {
    fn line(&mut self, line: Line) -> Result<()> {
        let text = line.text();
        self.empty_fields.refuse(&text, line.ends)?;
        for word in words(&text) {
            self.promise.add_word(word)?;
            match &mut self.content {
                Content::Arcades(arcades) => arcades.push(word)?,
                Content::Cells(cells) => {
                    let value = match self.problem {
                        Problem::Downhill => height(word, self.strict)?,
                        problem => floor(problem, word, cells.next, self.strict)?,
                    };
                    cells.push(value, word)?;
                }
            }
        }
        if line.ends {
            self.promise.end_line(line.number);
        }
        Ok(())
    }

    fn rows(&mut self, first_line: u64, packed: &Packed) -> Result<()> {
        self.promise.add_rows(first_line, packed.rows as u64)?;
        match &mut self.content {
            Content::Cells(cells) => cells.extend(packed),
            Content::Arcades(_) => unreachable!("arcades have no packer"),
        }
    }
}

#[inline]
fn height(word: &str, strict: bool) -> Result<Value> {
    match Value::parse_number(word).map_err(|fault| fault.error(word))? {
        value @ Value::Whole(1..=GREATEST_HEIGHT) => Ok(value),
        _ if strict => {
            let allowed = format!("whole heights from 1 to {GREATEST_HEIGHT}");
            Err(past_limit(Problem::Downhill, &format!("a height is {}", quoted(word)), &allowed))
        }
        value => Ok(value),
    }
}

#[inline]
fn floor(problem: Problem, word: &str, cell: Cell, strict: bool) -> Result<Value> {
    match Value::parse_number(word) {
        Ok(Value::Whole(1)) if strict && cell < Cell::new(0, 2) => {
            Err(past_limit(problem, "the pipe starts on a wall", "none on the first two cells"))
        }
        Ok(value @ Value::Whole(0 | 1)) => Ok(value),
        _ => Err(refusal(
            quoted(word) + " is neither 0 (open) nor 1 (a wall)",
            "give one of them for each cell, with spaces between",
        )),
    }
}

struct Arcades {
    city: Grid,
    cells: Vec<Cell>,
    numbers: HashMap<Cell, usize>,
    /// The row of an arcade whose column is still to come.
    row: Option<usize>,
}

impl Arcades {
    fn new(city: Grid) -> Self {
        Self { city, cells: Vec::new(), numbers: HashMap::new(), row: None }
    }

    fn push(&mut self, word: &str) -> Result<()> {
        let number = self.cells.len() + 1;
        let (axis, side) = match self.row {
            None => ("row", self.city.rows()),
            Some(_) => ("column", self.city.cols()),
        };
        Value::parse_number(word).map_err(|fault| fault.error(word))?;
        let index = whole(word).filter(|index| (1..=side).contains(index)).ok_or_else(|| {
            let word = quoted(word);
            let cause = format!(
                "arcade {number} is off the map: its {axis} is {word}, and must be from 1 to {side}"
            );
            Error::new(ErrorKind::OffMap, cause)
        })?;
        let Some(row) = self.row.take() else {
            self.row = Some(index);
            return Ok(());
        };
        let cell = Cell::new(row - 1, index - 1);
        self.cells.push(cell);
        let Some(earlier) = self.numbers.insert(cell, number) else { return Ok(()) };
        let cause = format!("arcades {earlier} and {number} are both at \"{row} {index}\"");
        Err(refusal(cause, "each needs a cell of its own"))
    }
}
