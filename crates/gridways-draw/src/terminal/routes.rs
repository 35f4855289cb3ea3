//! Routes as arrows on a map of characters.

use std::ops::Range;

use gridways_core::Cell;

use super::{MOST_LINES, Terminal, pooling_note};
use crate::Scene;
use crate::colour::{Colour, GOAL, START, WALL};
use crate::pooling::Pooling;
use crate::words::{counted, elided, wrapped};

const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];
const ROUTE: Colour = Colour::hex(0xf06a20);
/// Cells shown around a route, when the whole map does not fit.
const MARGIN: usize = 2;
const MOST_DIGITS: usize = 40;

/// Each route on its own copy of the map, or of the part that it crosses if the map is too large.
pub fn terminal_routes(scene: &Scene, routes: &[Vec<Cell>], terminal: Terminal) -> String {
    let drawn = routes.iter().enumerate().map(|(index, route)| draw(scene, route, index, terminal));
    drawn.collect::<Vec<_>>().join("\n")
}

fn draw(scene: &Scene, route: &[Cell], index: usize, terminal: Terminal) -> String {
    let (Some(&first), Some(&last)) = (route.first(), route.last()) else { return String::new() };
    // An arrow cannot show where a jump lands or which way a cell was left first, but numbers can.
    let numbered = has_jump_or_repeat(route);
    let mark_width = if numbered { (route.len() - 1).to_string().len() } else { 1 };
    let pooling = view(scene, route, terminal.width / (mark_width + 1));
    let bare = |block| match pooling.wall_share(scene.grid(), block) >= 0.5 {
        true => ("#".to_string(), None),
        false => (".".to_string(), Some(WALL)),
    };
    let mut marks: Vec<(String, Option<Colour>)> = pooling.blocks().map(bare).collect();
    let mut put = |cell: Cell, mark: &str, colour| {
        if let Some(index) = pooling.index_of(cell) {
            marks[index] = (mark.into(), colour);
        }
    };
    scene.routes.checkpoints().iter().for_each(|&cell| put(cell, "c", None));
    for (moves, step) in route.windows(2).enumerate() {
        let side = |from: usize, to: usize| (to.cmp(&from) as isize + 1) as usize;
        let arrow = ARROWS[side(step[0].row, step[1].row)][side(step[0].col, step[1].col)];
        put(step[0], &if numbered { moves.to_string() } else { arrow.into() }, Some(ROUTE));
    }
    if !numbered {
        let met = scene.routes.checkpoints().iter().filter(|cell| route.contains(cell));
        met.for_each(|&cell| put(cell, "C", Some(ROUTE)));
    }
    put(last, "G", Some(GOAL));
    put(first, "S", Some(START));

    let place = |cell: Cell| format!("{},{}", cell.row + 1, cell.col + 1);
    let moves = counted(route.len() - 1, "move");
    let number = elided(&scene.route_number(index), MOST_DIGITS);
    let mut title = format!("Route {number}: {moves} from {} to {}", place(first), place(last));
    let (rows, cols) = (&pooling.rows.cells, &pooling.cols.cells);
    if (rows.len(), cols.len()) != (scene.grid().rows(), scene.grid().cols()) {
        let corners = [Cell::new(rows.start, cols.start), Cell::new(rows.end - 1, cols.end - 1)];
        title += &format!("; showing {}", corners.map(place).join(" to "));
    }
    let mut text = wrapped(&(title + &pooling_note(&pooling)), "", terminal.width);
    for row in marks.chunks(pooling.cols.blocks()) {
        let shown = row.iter().map(|(mark, colour)| {
            let mark = format!("{mark:>mark_width$}");
            colour.map_or(mark.clone(), |colour| terminal.paint(&mark, colour, None))
        });
        text += &(shown.collect::<Vec<_>>().join(" ") + "\n");
    }
    text
}

fn has_jump_or_repeat(route: &[Cell]) -> bool {
    let jumps = |step: &[Cell]| {
        step[0].row.abs_diff(step[1].row).max(step[0].col.abs_diff(step[1].col)) > 1
    };
    let mut cells = route.to_vec();
    cells.sort_unstable();
    route.windows(2).any(jumps) || cells.windows(2).any(|pair| pair[0] == pair[1])
}

fn view(scene: &Scene, route: &[Cell], most_cols: usize) -> Pooling {
    let whole = Pooling::whole(scene.grid(), MOST_LINES, most_cols);
    if whole.is_one_to_one() {
        return whole;
    }
    let crossed = |side: usize, along: fn(&Cell) -> usize| -> Range<usize> {
        let (low, high) = (route.iter().map(along).min(), route.iter().map(along).max());
        low.unwrap_or(0).saturating_sub(MARGIN)..side.min(high.unwrap_or(0) + MARGIN + 1)
    };
    let rows = crossed(scene.grid().rows(), |cell| cell.row);
    Pooling::new(rows, crossed(scene.grid().cols(), |cell| cell.col), MOST_LINES, most_cols)
}
