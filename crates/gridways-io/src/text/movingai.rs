//! The MovingAI benchmarks' maps: `type`, `height`, `width` and `map`, then a character a cell.

use gridways_core::Result;

use super::symbols;
use super::{Cells, Lines, spaced};
use crate::errors::{on_line, quoted, refusal, shape};
use crate::{Format, Map, ReadOptions};

const HEADER: &str = "the header is \"type octile\", \"height ROWS\", \"width COLS\" and \"map\"";

pub(super) fn opens(opening: &str) -> bool {
    let words: Vec<_> = spaced(opening).take(3).map(str::to_ascii_lowercase).collect();
    matches!(&words[..], [first, _, third] if first == "type" && (third == "height" || third == "width"))
}

pub(super) fn read(mut lines: Lines, options: &ReadOptions) -> Result<Map> {
    let (rows, cols) = header(&mut lines)?;
    Cells::without_numbers(cols, options).reserve(rows)?;
    let map = symbols::read_rows(lines, Format::MovingAi, options)?;
    let found = (map.grid.rows(), map.grid.cols());
    if found == (rows, cols) {
        return Ok(map);
    }
    let found = shape(found);
    let cause = format!("the header gives height {rows} and width {cols}, but the map has {found}");
    Err(refusal(cause, "correct the header").remedy("copy the file again"))
}

fn header(lines: &mut Lines) -> Result<(usize, usize)> {
    let (mut height, mut width) = (None, None);
    while let Some(line) = lines.next()? {
        let text = line.text().to_ascii_lowercase();
        let words: Vec<_> = spaced(&text).take(3).collect();
        let side = words.get(1).and_then(|side| side.parse::<usize>().ok());
        match (&words[..], height, width) {
            ([] | ["type", _], ..) => {}
            (["height", _], None, _) if side.is_some() => height = side,
            (["width", _], _, None) if side.is_some() => width = side,
            (["map"], Some(rows), Some(cols)) => return Ok((rows, cols)),
            _ => {
                let cause = format!("{} is out of place", quoted(&line.text()));
                return Err(on_line(line.number)(refusal(cause, HEADER)));
            }
        }
    }
    Err(refusal("the file ends within its header", HEADER))
}
