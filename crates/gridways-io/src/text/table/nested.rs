//! Nested lists, as JSON, Python, NumPy and C print them: `[[0, 1], [0, 0]]`.

use gridways_core::Result;

use super::rows::Rows;
use super::separator::Separator;
use crate::errors::{on_line, quoted, refusal};
use crate::text::lines::{Lines, reserve_line};
use crate::text::{SizeLine, Value, is_quote, is_space, no_cells, spaced};
use crate::{Map, ReadOptions};

const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];

/// Whether the text opens with a list, perhaps below a size line.
pub(in crate::text) fn opens(opening: &str) -> bool {
    let text = opening.trim_start_matches(is_space);
    let below_size =
        text.split_once(['\n', '\r']).filter(|(first, _)| SizeLine::parse(first, 0).is_some());
    let Some(inside) =
        from_bracket(below_size.map_or(text, |(_, rest)| rest)).strip_prefix(OPENING)
    else {
        return false;
    };
    // A title may be in brackets too.
    let is_gap = |c| is_space(c) || is_quote(c) || c == ',' || CLOSING.contains(&c);
    let first = inside.split(is_gap).find(|word| !word.is_empty());
    first.is_none_or(|word| word.starts_with(OPENING) || Value::parse(word).is_ok())
}

/// `text` without a leading `name =` or `np.array(`.
pub(in crate::text) fn from_bracket(text: &str) -> &str {
    let text = text.trim_start_matches(is_space);
    let assigned = text.split_once('=').filter(|(name, _)| {
        name.starts_with(char::is_alphabetic) && !name.contains(['\n', '\r', '('])
    });
    let text = assigned.map_or(text, |(_, rest)| rest.trim_start_matches(is_space));
    let called =
        ["array(", "np.array(", "numpy.array("].iter().find_map(|call| text.strip_prefix(call));
    called.unwrap_or(text).trim_start_matches(is_space)
}

pub(super) fn read(mut lines: Lines, options: &ReadOptions) -> Result<Map> {
    let mut lists = Lists {
        options,
        depth: 0,
        row_depth: None,
        in_row: false,
        text: String::new(),
        rows: None,
    };
    let (mut size, mut has_begun) = (None, false);
    while let Some(part) = lines.next_part()? {
        let whole = part.text();
        let mut text = &*whole;
        if !has_begun {
            if size.is_none() && options.size_line != Some(false) {
                size = SizeLine::parse(text, part.number);
                text = if size.is_some() { "" } else { text };
            }
            text = from_bracket(text);
            has_begun = !text.is_empty();
        }
        lists.feed(text, part.number, part.ends).map_err(on_line(part.number))?;
    }
    let mut map = lists.finish()?;
    if let Some(size) = size {
        size.confirm(&mut map)?;
    }
    Ok(map)
}

struct Lists<'a> {
    options: &'a ReadOptions,
    depth: usize,
    /// 2, or 1 where no list holds the rows.
    row_depth: Option<usize>,
    /// Whether the last bracket was an opening one.
    in_row: bool,
    /// What has come since the last bracket.
    text: String,
    rows: Option<Rows<'a>>,
}

impl Lists<'_> {
    fn feed(&mut self, mut text: &str, line: u64, ends_line: bool) -> Result<()> {
        while let Some(at) = text.bytes().position(|byte| matches!(byte, b'[' | b']' | b'{' | b'}'))
        {
            self.text.push_str(&text[..at]);
            if text[at..].starts_with(OPENING) { self.open() } else { self.close(line) }?;
            self.text.clear();
            text = &text[at + 1..];
        }
        self.text.push_str(text);
        if ends_line {
            // In some languages each line of a single list is a row, and in others it is not.
            if self.depth == 1 && self.in_row && spaced(&self.text).next().is_some() {
                return Err(refusal(
                    "this list runs over several lines",
                    "put each row in brackets of its own",
                ));
            }
            self.text.push(' ');
        }
        reserve_line(&self.options.limits, self.text.len())
    }

    fn open(&mut self) -> Result<()> {
        self.require_no_text()?;
        if self.depth == 0 && self.row_depth == Some(2) {
            return Err(refusal("a second list of rows begins", "keep one map in the file"));
        }
        if self.depth == self.row_depth.unwrap_or(2) {
            return Err(refusal("the lists nest too deep", "a map is a list of rows of numbers"));
        }
        (self.depth, self.in_row) = (self.depth + 1, true);
        Ok(())
    }

    fn close(&mut self, line: u64) -> Result<()> {
        if self.depth == 0 {
            return Err(refusal("a bracket closes that was never opened", "remove it"));
        }
        if std::mem::take(&mut self.in_row) {
            self.row_depth = Some(self.depth);
            self.push_row(line)?;
        } else {
            self.require_no_text()?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn push_row(&mut self, line: u64) -> Result<()> {
        let text = self.text.trim_matches(is_space);
        if text.is_empty() {
            return Err(refusal("a row is empty", "give each row the same number of cells"));
        }
        let separator = if text.contains(',') { Separator::Comma } else { Separator::Spaces };
        let fields = separator
            .fields(text.strip_suffix(',').unwrap_or(text))
            .skip(self.options.skip_cols.unwrap_or(0));
        let rows = match &mut self.rows {
            Some(rows) => rows,
            none => none.insert(Rows::new(fields.clone().count(), line, self.options)?),
        };
        rows.push(fields, line)
    }

    fn require_no_text(&self) -> Result<()> {
        match self.text.trim_matches(|c| is_space(c) || c == ',') {
            "" => Ok(()),
            text => Err(refusal(quoted(text) + " stands outside the rows", "remove it")),
        }
    }

    fn finish(mut self) -> Result<Map> {
        if self.depth > 0 {
            let error = refusal("the text ends inside a list", "add the closing brackets");
            return Err(error.remedy("copy it again"));
        }
        let end = self.text.split("dtype=").next().unwrap_or_default();
        self.text = end.replace([')', ';'], "");
        self.require_no_text()?;
        let mut map = self.rows.ok_or_else(no_cells)?.finish(Separator::Comma)?;
        map.details = vec![("separator", "nested lists".to_owned())];
        Ok(map)
    }
}
