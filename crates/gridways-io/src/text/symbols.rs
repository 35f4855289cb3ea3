//! Maps with one character a cell: characters, digits, and the rows of a MovingAI map.

use gridways_core::wording::Setting;
use gridways_core::{Cell, Error, Result, message};

use super::packing::{Form, Packed, Packer};
use super::{Body, Cells, Line, Lines, Sampled, SizeLine, Value, is_space, no_cells, read_body};
use crate::errors::{counted, invalid, quoted, refusal};
use crate::{Format, Map, ReadOptions};

const DIGITS: &str = "0123456789";

#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Open,
    Wall,
    Start,
    Goal,
    Digit(u8),
    Unknown,
}

/// Reads a map of characters or of digits.
pub(super) fn read(mut lines: Lines, format: Format, options: &ReadOptions) -> Result<Map> {
    let mut sample = lines.sample()?;
    sample.retain(|line| !line.trimmed().is_empty());
    let size = size_line(&sample, format, options)?;
    if let Some(size) = &size {
        lines.skip_to(size.number + 1)?;
    }
    let mut map = read_rows(lines, format, options)?;
    if let Some(size) = size {
        size.confirm(&mut map)?;
    }
    if format == Format::Characters && !options.wall_values.is_empty() {
        let note = message!["the map has no numbers, so ", Setting::WallValue, " adds no wall"];
        map.notes.push(note.into());
    }
    Ok(map)
}

fn size_line(
    sample: &[Sampled],
    format: Format,
    options: &ReadOptions,
) -> Result<Option<SizeLine>> {
    let [first, rest @ ..] = sample else { return Ok(None) };
    let size = match options.size_line {
        Some(true) => return SizeLine::demanded(&first.text, first.number).map(Some),
        Some(false) => None,
        None => SizeLine::parse(&first.text, first.number),
    };
    let (Some(size), Some(next)) = (size, rest.first()) else { return Ok(None) };
    let could_be_row =
        first.trimmed().chars().all(|c| symbol(c, format, options) != Symbol::Unknown);
    let width = next.trimmed().chars().count();
    match (size.cols, rest.len()) {
        _ if !could_be_row => Ok(Some(size)),
        (1, 1) if width == 1 => Err(size.ambiguity()),
        (cols, _) => Ok((cols > 1 && cols == width).then_some(size)),
    }
}

/// Reads all that is left as rows.
pub(super) fn read_rows(mut lines: Lines, format: Format, options: &ReadOptions) -> Result<Map> {
    let sample = lines.sample()?;
    let first = sample
        .iter()
        .find(|line| !margins(&line.text, options).1.is_empty())
        .ok_or_else(no_cells)?;
    let (indent, row) = margins(&first.text, options);
    let cols = row.chars().count();
    let mut rows = Rows {
        format,
        options,
        ascii: std::array::from_fn(|byte| symbol(char::from(byte as u8), format, options)),
        first_line: first.number,
        indent,
        cells: match format {
            Format::Digits => Cells::new(cols, options),
            _ => Cells::without_numbers(cols, options),
        },
        starts: Vec::new(),
        goals: Vec::new(),
    };
    rows.cells.expect(&lines, 1);
    read_body(lines, rows.packer(&sample), &mut rows)?;
    let mut grid = rows.cells.into_grid()?;
    grid.set_markers(rows.starts, rows.goals);
    Ok(Map::new(grid, format))
}

fn symbol(character: char, format: Format, options: &ReadOptions) -> Symbol {
    match (format, character) {
        _ if options.wall_chars.contains(&character) => Symbol::Wall,
        (Format::Digits, '0'..='9') => Symbol::Digit(character as u8 - b'0'),
        (Format::Digits, '.' | '#')
        | (Format::MovingAi, '@' | 'O' | 'T' | 'W')
        | (Format::Characters, '#' | '*' | 'X' | '@') => Symbol::Wall,
        (Format::MovingAi, '.' | 'G' | 'S') | (Format::Characters, '.') => Symbol::Open,
        (Format::Characters, 'S') => Symbol::Start,
        (Format::Characters, 'G' | 'E') => Symbol::Goal,
        _ => Symbol::Unknown,
    }
}

/// The number of spaces before a row, and the row without the spaces around it.
fn margins<'t>(text: &'t str, options: &ReadOptions) -> (usize, &'t str) {
    let is_margin = |character| is_space(character) && !options.wall_chars.contains(&character);
    let indent = text.chars().take_while(|&character| is_margin(character)).count();
    (indent, text.trim_matches(is_margin))
}

struct Rows<'a> {
    format: Format,
    options: &'a ReadOptions,
    ascii: [Symbol; 128],
    first_line: u64,
    indent: usize,
    cells: Cells<'a>,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
}

impl Rows<'_> {
    /// A packer for the open symbol and the two wall symbols likeliest to fill the map.
    fn packer(&self, sample: &[Sampled]) -> Option<Packer> {
        let is_digits = self.format == Format::Digits;
        let open = if is_digits { b'0' } else { b'.' };
        let is_wall =
            |byte: &u8| matches!(self.ascii[*byte as usize], Symbol::Wall | Symbol::Digit(1));
        let is_seen = |byte: &u8| {
            sample.iter().any(|line| memchr::memchr(*byte, line.text.as_bytes()).is_some())
        };
        let known = (0..128).filter(is_wall);
        let mut likely = known.clone().filter(is_seen).chain(known.filter(|byte| !is_seen(byte)));
        let walls = [likely.next()?, likely.next()?];
        // A packer drops the spaces that end a line.
        let suits = self.indent == 0
            && !is_wall(&open)
            && !is_wall(&b' ')
            && (!is_digits || self.cells.is_binary());
        suits.then(|| Packer::new(Form::Symbols { open, walls }, self.cells.cols))
    }

    fn push(&mut self, character: char) -> Result<()> {
        let known = self.ascii.get(character as usize).copied();
        let symbol = known.unwrap_or_else(|| symbol(character, self.format, self.options));
        match symbol {
            Symbol::Open | Symbol::Wall => {}
            Symbol::Start => self.starts.push(self.cells.next),
            Symbol::Goal => self.goals.push(self.cells.next),
            Symbol::Digit(digit) => {
                let text = &DIGITS[digit as usize..][..1];
                return self.cells.push(Value::Whole(digit.into()), text);
            }
            Symbol::Unknown => return Err(self.unknown(character)),
        }
        self.cells.push_plain(symbol == Symbol::Wall)
    }

    fn unknown(&self, character: char) -> Error {
        let known = match self.format {
            Format::Digits => "a map of digits has only digits, and . or # for walls",
            Format::MovingAi => "a MovingAI map has only . G S (open) and @ O T W (walls)",
            _ => {
                "a map of characters has only . (open), # * X @ (walls), S (start) and G or E (goal)"
            }
        };
        let cell = self.cells.next;
        let found = format!(" holds {}, but {known}", quoted(&character.to_string()));
        let mut error = invalid(message!["cell ", cell, found])
            .remedy(message!["if it is a wall, add ", Setting::WallChar]);
        if is_space(character) {
            error = error.remedy("if it is open write a dot").remedy("if it only pads remove it");
        }
        if cell.row == 0 && self.format != Format::MovingAi {
            error = error.remedy(message!["if this line is a title, add ", Setting::SkipRows]);
        } else if character.is_ascii_digit() && self.format == Format::Characters {
            error =
                error.remedy(message!["for a map of digits, add ", Setting::Format.with("digits")]);
        }
        error
    }
}

impl Body for Rows<'_> {
    fn line(&mut self, line: Line) -> Result<()> {
        let text = line.text();
        let (indent, row) = margins(&text, self.options);
        if row.is_empty() {
            return Ok(());
        }
        let (cols, first_line) = (self.cells.cols, self.first_line);
        if indent != self.indent {
            let cause =
                format!("this row and line {first_line} begin with different numbers of spaces");
            return Err(refusal(
                cause,
                "a space is not a cell, so remove them or write a symbol for each",
            ));
        }
        row.chars().take(cols).try_for_each(|character| self.push(character))?;
        let width = row.chars().count();
        if width != cols {
            let found = counted(width, "cell");
            let cause = format!("this row has {found}, but line {first_line} has {cols}");
            let error = refusal(cause, "make all rows equally long");
            let as_table = message!["for one number a line add ", Setting::Format.with("table")];
            return Err(if self.format == Format::Digits { error.remedy(as_table) } else { error });
        }
        let markers = size_of::<Cell>() * (self.starts.len() + self.goals.len());
        self.options.limits.require_memory(markers as u128, "listing the starts and goals")
    }

    fn rows(&mut self, _: u64, packed: &Packed) -> Result<()> {
        self.cells.extend(packed)
    }
}
