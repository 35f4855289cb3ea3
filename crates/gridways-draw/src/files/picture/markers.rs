//! Starts, goals and checkpoints.

use gridways_core::Cell;

use super::figure::{Align, Figure, Point};
use super::frame::Frame;
use super::legend::{Legend, Marker, Symbol};
use super::patches::Outline;
use crate::Scene;
use crate::colour::{Colour, GOAL, INK, START};

/// Of more starts or goals than this, only those that the result uses are marked.
const FEW: usize = 64;
/// No picture has room for this many, so there is no need to gather more.
const TOO_MANY: usize = 20_000;
/// The share of the map that one kind of marker may hide.
const MOST_COVER: f32 = 0.02;
/// Radii are in pixels.
const SMALLEST_RADIUS: f32 = 2.5;
/// So few markers of one kind keep their full size, whatever they hide.
const NEVER_SHRUNK: usize = 12;
const SMALLEST_NUMBERED: f32 = 7.0;

pub struct Markers<'a> {
    pub scene: &'a Scene<'a>,
    pub frame: &'a Frame,
    /// Whether to mark the starts, and the goals.
    pub ends: [bool; 2],
    /// Whether each kind keeps to its own corner of a cell, to leave the middle for a number.
    pub in_corners: bool,
}

impl Markers<'_> {
    pub fn draw(
        &self,
        figure: &mut Figure,
        legend: &mut Legend,
        uses_start: impl Fn(Cell) -> bool,
        uses_goal: impl Fn(Cell) -> bool,
    ) {
        let routes = self.scene.routes;
        let has_starts =
            self.ends[0] && !self.outline(figure, legend, ("starts", START), routes.starts());
        let has_goals =
            self.ends[1] && !self.outline(figure, legend, ("goals", GOAL), routes.goals());
        let starts = has_starts.then(|| worth_marking(|| routes.starts(), uses_start));
        let goals = has_goals.then(|| worth_marking(|| routes.goals(), uses_goal));
        let (starts, goals) = (starts.unwrap_or_default(), goals.unwrap_or_default());
        let kinds = [
            (Marker::Start, "start", &starts[..]),
            (Marker::Goal, "goal", &goals),
            (Marker::Checkpoint, "checkpoint", routes.checkpoints()),
        ];
        for (marker, name, cells) in kinds.iter().filter(|(_, _, cells)| !cells.is_empty()) {
            legend.push(match self.radius(cells.len()) {
                Some(_) => (Symbol::Marker(*marker), name.to_string()),
                None => (Symbol::None, format!("too many {name}s to mark")),
            });
        }
        // Where kinds share a cell, each shows as a rim around the one on top of it.
        for (index, &(marker, _, cells)) in kinds.iter().enumerate() {
            let Some(radius) = self.radius(cells.len()) else { continue };
            for (cell, number) in cells.iter().zip(1usize..) {
                let is_goal = index == 0 && goals.binary_search(cell).is_ok();
                let above = usize::from(is_goal)
                    + usize::from(index < 2 && routes.checkpoints().contains(cell));
                let growth = if self.in_corners { 1.0 } else { 1.0 + 0.55 * above as f32 };
                let centre = self.position(marker, *cell);
                marker.draw(figure, centre, radius * growth);
                if matches!(marker, Marker::Checkpoint) && radius >= SMALLEST_NUMBERED {
                    let size = radius * 1.25f32.min(2.3 / (number.ilog10() + 1) as f32);
                    figure.text(&number.to_string(), centre, Align::Centre, size, INK);
                }
            }
        }
    }

    /// Whether `cells` lie in patches, which are then drawn.
    fn outline(
        &self,
        figure: &mut Figure,
        legend: &mut Legend,
        (name, colour): (&str, Colour),
        cells: impl Iterator<Item = Cell>,
    ) -> bool {
        let Some(outline) = Outline::of(self.frame, cells) else { return false };
        outline.draw(figure, self.frame, colour);
        legend.push((Symbol::Line(colour), format!("edge of the {name}")));
        true
    }

    /// The size for `count` markers of one kind, or `None` if so many would hide the result.
    fn radius(&self, count: usize) -> Option<f32> {
        let cell = self.frame.cell_size();
        if self.in_corners {
            return Some(cell * 0.16);
        }
        let usual = (cell * 0.22).max(self.frame.em * 0.6);
        let affordable = (self.frame.area() * MOST_COVER / count as f32).sqrt() / 2.0;
        let radius =
            if count <= NEVER_SHRUNK { usual } else { usual.min(affordable.max(cell * 0.2)) };
        (radius >= SMALLEST_RADIUS).then_some(radius)
    }

    fn position(&self, marker: Marker, cell: Cell) -> Point {
        let (x, y) = self.frame.centre(cell);
        let shift = if self.in_corners { self.frame.cell_size() * 0.3 } else { 0.0 };
        match marker {
            Marker::Start => (x - shift, y - shift),
            Marker::Goal => (x + shift, y + shift),
            Marker::Checkpoint => (x + shift, y - shift),
        }
    }
}

fn worth_marking<I: Iterator<Item = Cell>>(
    cells: impl Fn() -> I,
    is_used: impl Fn(Cell) -> bool,
) -> Vec<Cell> {
    let are_few = cells().nth(FEW).is_none();
    cells().filter(|&cell| are_few || is_used(cell)).take(TOO_MANY).collect()
}
