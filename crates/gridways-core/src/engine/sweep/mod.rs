//! The plain sweep, for any piece whose moves all advance in one direction, under any rule but a
//! best-route one. It keeps a few lines of sums.

mod slot;

use super::check_sums_fit;
use super::measure::{Finish, Measure};
use crate::model::cross;
use crate::plan::{Declined, Node, Places, Plan, require};
use crate::{Cell, Offset, Result};
use num_integer::Integer;
use slot::{Entry, Slot};

/// Past this many starts or goals, it is quicker to sweep every line than to find theirs.
const MOST_PLACES_LOCATED: u64 = 1024;
/// A slot that is used has room for four entries.
const SLOT_BYTES: u128 = 224;
/// Few, since a sum may hold many long counts.
const WORK_BETWEEN_CHECKS: u64 = 128;
/// A sum of this size counts as one more node.
const BYTES_A_WORK: u64 = 4096;

type Vector = (i128, i128);

fn widen(offset: Offset) -> Vector {
    (offset.0.into(), offset.1.into())
}

/// Each cell is `line × across + place × along`, in one way. Every move goes to a later line, or to a
/// later place on its own.
pub(crate) struct Sweep<'a> {
    plan: &'a Plan,
    along: Vector,
    across: Vector,
}

impl<'a> Sweep<'a> {
    pub fn new(plan: &'a Plan) -> std::result::Result<Self, Declined> {
        let plan = plan.without_best()?;
        require(plan.advances(), "the piece does not always advance")?;
        // Lines that follow an outermost move always work; rows or columns may need less memory.
        let outermost = |turn: i128| {
            let moves = plan.offsets.iter().map(|&by| widen(by));
            moves.reduce(|outer, next| if turn * cross(outer, next) < 0 { next } else { outer })
        };
        let axes = [(0, 1), (0, -1), (1, 0), (-1, 0)];
        let directions = axes.into_iter().chain(outermost(1)).chain(outermost(-1));
        let sweeps = directions.flat_map(|(down, right): Vector| {
            let gcd = down.extended_gcd(&right);
            let along = (down / gcd.gcd, right / gcd.gcd);
            [(-gcd.y, gcd.x), (gcd.y, -gcd.x)].map(|across| Self { plan, along, across })
        });
        let advances =
            |sweep: &Self| plan.offsets.iter().all(|&by| sweep.locate(widen(by)) > (0, 0));
        let sweep =
            sweeps.filter(advances).min_by_key(|sweep| sweep.lines_kept() * sweep.line_length());
        let sweep = sweep.ok_or("the piece does not always advance")?;
        // Long moves make a sweep keep many lines, where the graph keeps only what they reach.
        let is_beyond_a_graph = plan.grid.area() > u32::MAX.into();
        require(is_beyond_a_graph || plan.limits.fits(sweep.bytes()), "its lines would not fit")?;
        Ok(sweep)
    }

    /// As `(line, place)`.
    fn locate(&self, point: Vector) -> Vector {
        let sign = cross(self.along, self.across);
        (sign * cross(self.along, point), sign * cross(point, self.across))
    }

    fn line_of(&self, cell: Cell) -> i128 {
        self.locate((cell.row as i128, cell.col as i128)).0
    }

    /// A power of two, so that an index wraps cheaply.
    fn lines_kept(&self) -> u128 {
        let furthest = self.plan.offsets.iter().map(|&by| self.locate(widen(by)).0).max();
        (furthest.unwrap_or(0) as u128 + 1).next_power_of_two()
    }

    /// A power of two that no line passes.
    fn line_length(&self) -> u128 {
        let along = self.sides().into_iter().filter(|&(_, step, _)| step != 0);
        let cells = along.map(|(side, step, _)| (side - 1) / step.abs() + 1).min();
        (cells.unwrap_or(1) as u128).next_power_of_two()
    }

    /// For rows and for columns: how many there are, and the steps along and across.
    fn sides(&self) -> [(i128, i128, i128); 2] {
        let (rows, cols) = (self.plan.grid.rows() as i128, self.plan.grid.cols() as i128);
        [(rows, self.along.0, self.across.0), (cols, self.along.1, self.across.1)]
    }

    /// The cells of `line` with their places, which wrap.
    fn cells(&self, line: i128) -> impl Iterator<Item = (Cell, usize)> + use<> {
        let (mut first, mut last) = (i128::MIN, i128::MAX);
        for (side, step, across) in self.sides().into_iter().filter(|&(_, step, _)| step != 0) {
            let (low, high) = (-line * across, side - 1 - line * across);
            let (near, far) = if step > 0 { (low, high) } else { (high, low) };
            first = first.max(Integer::div_ceil(&near, &step));
            last = last.min(Integer::div_floor(&far, &step));
        }
        let [row, col] =
            self.sides().map(|(_, step, across)| (line * across + first * step) as usize);
        let step = (self.along.0 as i32, self.along.1 as i32);
        let next =
            move |&(cell, place): &(Cell, usize)| Some((cell.shifted(step), place.wrapping_add(1)));
        std::iter::successors(Some((Cell::new(row, col), first as usize)), next)
            .take((last - first + 1).max(0) as usize)
    }

    /// The lines of `places`, or of the corners if there are many.
    fn lines_of(&self, places: Option<&Places>) -> Vec<i128> {
        let grid = &self.plan.grid;
        match places.filter(|places| places.len(grid) <= MOST_PLACES_LOCATED) {
            Some(places) => places.cells(grid).map(|cell| self.line_of(cell)).collect(),
            None => {
                let (row, col) = (grid.rows() - 1, grid.cols() - 1);
                [(0, 0), (0, col), (row, 0), (row, col)]
                    .map(|corner| self.line_of(corner.into()))
                    .to_vec()
            }
        }
    }

    /// Before any sum is made.
    pub fn bytes(&self) -> u128 {
        self.plan.bytes() + self.lines_kept() * self.line_length() * SLOT_BYTES
    }

    pub fn carry<M: Measure>(&self, measure: &M, finish: Finish<M>) -> Result<()> {
        let plan = self.plan;
        let first = self.lines_of(Some(&plan.starts)).into_iter().min();
        let last =
            self.lines_of((!plan.ends_at_dead_ends).then_some(&plan.goals)).into_iter().max();
        let Some((first, last)) = first.zip(last) else { return Ok(()) };

        let slots = self.lines_kept() * self.line_length();
        let held = self.bytes();
        check_sums_fit(plan, held)?;
        let (length, slots) = (self.line_length() as usize, slots as usize);
        let index = |line: usize, place: usize| {
            line.wrapping_mul(length) & (slots - 1) | place & (length - 1)
        };
        let wrapped = |(line, place): Vector| (line as usize, place as usize);
        let jumps: Vec<(usize, usize)> =
            plan.offsets.iter().map(|&by| wrapped(self.locate(widen(by)))).collect();
        let mut ring: Vec<Slot<M::Sum>> = (0..slots).map(|_| Slot::default()).collect();
        let (mut work, mut here) = (0, Slot::default());
        let (mut next_check, mut heap_bytes) = (0, 0);

        for line in first..=last {
            for (cell, place) in self.cells(line) {
                let slot = &mut ring[index(line as usize, place)];
                if let Some((start, factor)) = plan.start_at(cell)? {
                    slot.update::<M>(start, &mut heap_bytes, |sum| {
                        measure.add_start(sum, cell, factor)
                    })?;
                }
                std::mem::swap(&mut here, slot);
                for Entry { key: (memory, progress, state), sum } in
                    here.drain(measure, &mut heap_bytes)
                {
                    let node = Node { cell, state, progress, memory };
                    if plan.may_end(node)? {
                        finish(cell, &sum)?;
                    }
                    plan.for_each_move(node, |edge| {
                        let (lines, places) = jumps[edge.step.offset_index];
                        let target =
                            index((line as usize).wrapping_add(lines), place.wrapping_add(places));
                        let add = |onto: &mut M::Sum| {
                            measure.add_moved(onto, &sum, (cell, edge.to.cell), edge.factor)
                        };
                        ring[target].update::<M>(edge.to, &mut heap_bytes, add)
                    })?;
                    heap_bytes -= size_of::<Entry<M::Sum>>() + M::heap_bytes(&sum);
                    work += 1 + M::heap_bytes(&sum) as u64 / BYTES_A_WORK;
                }
                work += 1;
                if work >= next_check {
                    next_check = work + WORK_BETWEEN_CHECKS;
                    check_sums_fit(plan, held + heap_bytes as u128)?;
                    plan.limits.report((line - first) as u64, (last - first) as u64)?;
                }
            }
        }
        Ok(())
    }
}
