//! Lists of cells and the like, whose columns each have their own range.

use std::collections::HashSet;

use super::alphabet::Alphabet;
use super::plan::{Family, Sketch};
use crate::random::Random;

const CHANCES: usize = 16;

pub fn records(
    sketch: &Sketch,
    columns: &[Alphabet],
    rows: usize,
    random: &mut Random,
) -> Vec<Vec<i64>> {
    let crowd = 2 + 2 * rows.isqrt() as i64;
    let column = |(col, alphabet): (usize, &Alphabet)| {
        let (first, last) = match sketch.family {
            Family::Crowded => alphabet.window(alphabet.any(random), crowd),
            Family::Low => alphabet.window(alphabet.low, 2 * crowd),
            Family::High => alphabet.window(alphabet.high, 2 * crowd),
            _ => (alphabet.low, alphabet.high),
        };
        let item = |_| match sketch.family {
            Family::Extremes if random.chance(40) => random.pick(&[first, last]),
            _ => random.between(first, last),
        };
        let mut items: Vec<i64> = (0..rows).map(item).collect();
        // Sorted columns make cells that one route can meet; opposed ones make a dam.
        match sketch.family {
            Family::Dam if col == 1 => items.sort_unstable_by(|a, b| b.cmp(a)),
            Family::Slope | Family::Coil | Family::Snake | Family::Maze | Family::Dam => {
                items.sort_unstable()
            }
            _ => {}
        }
        items
    };
    let columns: Vec<Vec<i64>> = columns.iter().enumerate().map(column).collect();
    let mut records: Vec<Vec<i64>> =
        (0..rows).map(|row| columns.iter().map(|column| column[row]).collect()).collect();
    match sketch.family {
        Family::Stripes if rows > 1 => records[rows - 1] = records[0].clone(),
        Family::Coil => records.reverse(),
        Family::Maze | Family::Dam => random.shuffle(&mut records),
        _ => {}
    }
    records
}

/// Replaces each row that repeats an earlier one. Says whether there were enough others. The last
/// of `columns` serves for any that follow it.
pub fn make_distinct(rows: &mut [Vec<i64>], columns: &[Alphabet], random: &mut Random) -> bool {
    let alphabet = |col: usize| &columns[col.min(columns.len() - 1)];
    let mut seen = HashSet::new();
    for row in rows {
        // Chance soon finds a free row unless few are left; then counting upwards does.
        for attempt in 0.. {
            if seen.insert(row.clone()) {
                break;
            } else if attempt > seen.len() + CHANCES {
                return false;
            }
            for (col, item) in row.iter_mut().enumerate() {
                let Alphabet { low, high, .. } = *alphabet(col);
                if attempt < CHANCES {
                    *item = random.between(low, high);
                } else if *item < high {
                    *item += 1;
                    break;
                } else {
                    *item = low;
                }
            }
        }
    }
    true
}
