//! The smallest and the largest boards that a problem allows.

use gridways_question::{Field, Value};

use super::Drafter;
use super::fields::MOST_ITEMS;
use super::plan::{Mood, Plan, Scale};
use crate::layout::{COLS, ROWS, number_in};
use crate::random::Random;

/// No board has a longer side.
const LONGEST: i64 = i32::MAX as i64;
/// A condition such as `n % 2 == 1` or `n > m` moves a side by no more than this.
const SLACK: i64 = 2;

/// Values for the fields that give the board's size.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub least: [i64; 2],
    /// The largest board whose sides are as alike as their ranges let them be.
    pub square: [i64; 2],
    /// The most rows, with as many columns as those allow.
    pub tall: [i64; 2],
    pub wide: [i64; 2],
}

impl Drafter {
    pub(super) fn measure(&self) -> Reach {
        let growing = (0..31).map(|bits| (1 << bits) - 1);
        let mut legal = growing.filter_map(|side| self.sides_for([side; 2]));
        let first = legal.next().map_or([1; 2], |it| it.0);
        // A side may be shorter beside a longer one, as under `n * m > 1`.
        let least = [ROWS, COLS].map(|axis| {
            let sides = [ROWS, COLS].map(|it| if it == axis { 0 } else { first[it] + 4 });
            self.sides_for(sides).map_or(first[axis], |it| it.0[axis].min(first[axis]))
        });
        let furthest = |from: [i64; 2], axes: &[usize], slack: i64| {
            let sides = |side: i64| {
                [ROWS, COLS]
                    .map(|it| if axes.contains(&it) { side.max(from[it]) } else { from[it] })
            };
            let (mut best, mut good, mut bad) = (from, 0, LONGEST + 1);
            while bad - good > 1 {
                let middle = good.midpoint(bad);
                match self.sides_for(sides(middle)) {
                    Some((found, short))
                        if short <= slack
                            && found[ROWS] >= from[ROWS]
                            && found[COLS] >= from[COLS] =>
                    {
                        (best, good) = (found, middle)
                    }
                    _ => bad = middle,
                }
            }
            best
        };
        let squares = [SLACK, 0].map(|slack| furthest(first, &[ROWS, COLS], slack));
        let oblong = |long, short| furthest(furthest(first, &[long], SLACK), &[short], SLACK);
        Reach {
            least,
            square: squares
                .into_iter()
                .max_by_key(|it| it[ROWS].saturating_mul(it[COLS]))
                .unwrap_or(first),
            tall: oblong(ROWS, COLS),
            wide: oblong(COLS, ROWS),
        }
    }

    /// The sides that asking for `wanted` gives, and the most by which a condition held one back.
    fn sides_for(&self, wanted: [i64; 2]) -> Option<([i64; 2], i64)> {
        let (layout, map) = (&self.layout, self.layout.problem.map_field());
        let plan = Plan { mood: Mood::Least, ..Plan::new(wanted, Scale::Small) };
        let sketch = plan.sketch(&mut Random::new(0, 0));
        let is_number = |it: &&Field| it.depth() == 0;
        let numbers = layout.fields().iter().take_while(is_number).count();
        let last_side = layout.sides.iter().flatten().map(|side| side + 1).max();
        let values = self.fields(&sketch, map.or(last_side).unwrap_or(0).max(numbers)).ok()?;
        let of_map = map.map(|map| layout.problem.bounds(&values[..map])).transpose().ok()?;
        let (mut found, mut short, mut items) = ([1; 2], 0, 1i64);
        for axis in [ROWS, COLS] {
            let wanted = wanted[if layout.is_square() || self.ties_sides() { ROWS } else { axis }];
            let range = of_map.as_ref().and_then(|it| [&it.rows, &it.cols][axis].clone());
            let side = range.map(|range| wanted.min(*range.end()).max(*range.start()));
            // A ragged map is about as wide as it is high.
            items = items.saturating_mul(side.unwrap_or(if axis == COLS { items / 2 } else { 1 }));
            found[axis] = side.unwrap_or(1);
            if let Some(field) = layout.sides[axis] {
                found[axis] = number_in(&values[field])?;
                short = short
                    .max(wanted.min(self.greatest(&values[..field])?).saturating_sub(found[axis]));
            }
        }
        (items <= MOST_ITEMS).then_some((found, short))
    }

    fn greatest(&self, earlier: &[Value]) -> Option<i64> {
        Some(*self.layout.problem.bounds(earlier).ok()?.each[0].end())
    }
}
