//! Lists of cells and the like, whose columns each have their own range.

use std::collections::{BTreeMap, HashSet};
use std::iter;

use super::alphabet::Alphabet;
use super::plan::{Family, Sketch};
use crate::random::Random;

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
    let drawn: Vec<Vec<i64>> = columns.iter().enumerate().map(column).collect();
    let mut records: Vec<Vec<i64>> =
        (0..rows).map(|row| drawn.iter().map(|column| column[row]).collect()).collect();
    if let (Family::Slope | Family::Coil | Family::Snake, [down, across]) = (sketch.family, columns)
    {
        // Each repeat moves on a step, so that the cells stay distinct and on one route.
        for later in 1..rows {
            let [row, col] = [0, 1].map(|axis| records[later][axis].max(records[later - 1][axis]));
            records[later] = match records[later - 1] == [row, col] {
                true if row < down.high && (col == across.high || random.chance(50)) => {
                    vec![row + 1, col]
                }
                true if col < across.high => vec![row, col + 1],
                _ => vec![row, col],
            };
        }
    }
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
    let (mut seen, count) = (HashSet::new(), rows.len());
    let repeats: Vec<usize> = (0..count).filter(|&row| !seen.insert(rows[row].clone())).collect();
    // For each width: the rows that are still free, if chance would be slow to find them.
    let mut free = BTreeMap::new();
    for repeat in repeats {
        let width = rows[repeat].len();
        let listed = free.entry(width).or_insert_with(|| {
            let mut all = every_row((0..width).map(alphabet), 4 * count)?;
            all.retain(|row| !seen.contains(row));
            random.shuffle(&mut all);
            Some(all)
        });
        let any = || (0..width).map(|col| alphabet(col).any(random)).collect::<Vec<i64>>();
        let other = match listed {
            Some(listed) => listed.pop(),
            None => iter::repeat_with(any).find(|row| !seen.contains(row)),
        };
        let Some(other) = other else { return false };
        seen.insert(other.clone());
        rows[repeat] = other;
    }
    true
}

/// `None` if there are more than `most`.
fn every_row<'a>(
    mut columns: impl Iterator<Item = &'a Alphabet>,
    most: usize,
) -> Option<Vec<Vec<i64>>> {
    columns.try_fold(vec![Vec::new()], |rows: Vec<Vec<i64>>, &Alphabet { low, high, .. }| {
        let count = (u128::from(high.abs_diff(low)) + 1) * rows.len() as u128;
        let longer =
            rows.iter().flat_map(|row| (low..=high).map(move |item| [row, &[item][..]].concat()));
        (count <= most as u128).then(|| longer.collect())
    })
}
