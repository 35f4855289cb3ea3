//! Dijkstra's search where a node is just a cell, in flat tables. It keeps only the moves that lie on
//! best routes, so the graph is built from no more than it will hold.

use fearless_simd::Level;

use super::filter::Filter;
use super::lengths::Distance;
use super::queue::Queue;
use crate::engine::exits::{self, set_bits};
use crate::plan::{Metric, Node, Step, Terrain};
use crate::{Result, huge_pages};

/// On a larger map, tables for every cell would cost too much where a search stays near its start.
const MAX_AREA: u64 = 1 << 26;

pub(super) struct BestExits<'a> {
    terrain: Terrain<'a>,

    exits: Vec<u8>,
    /// The cells where best routes end, in order.
    ends: Vec<u32>,
}

impl<'a> BestExits<'a> {
    /// Whether tables for every cell are affordable.
    pub fn fit(terrain: Terrain, metric: &Metric, distance_bytes: usize) -> bool {
        let (area, starts) = (terrain.grid.area(), terrain.starts.len(&terrain.grid));
        let bytes = u128::from(area + 2 * starts) * (distance_bytes as u128 + 3);
        area <= MAX_AREA && terrain.limits.fits(terrain.grid.bytes() + metric.bytes() + bytes)
    }

    pub fn search<D: Distance>(
        terrain: Terrain<'a>,
        metric: &Metric,
        weights: &[D],
        level: Level,
    ) -> Result<Self> {
        let (mut exits, strides) = (exits::find(terrain, level)?, exits::strides(terrain));
        // One more than the distance from the starts, so that 0 means not reached.
        let mut distances = huge_pages::filled(D::default(), exits.len());
        // For each cell, the moves that reach it at that distance.
        let mut entries = huge_pages::filled(0u8, exits.len());
        let mut queue = Queue::new(weights, metric.has_costs());
        for start in terrain.start_cells().map(|cell| terrain.grid.index(cell)) {
            distances[start] = D::of(1);
            queue.push(0, D::of(1), start as u32);
        }
        let (mut ends, mut done) = (Vec::<u32>::new(), 0);
        while let Some((distance, popped)) = queue.pop() {
            let cell = popped as usize;
            if ends.first().is_some_and(|&end| distance > distances[end as usize]) {
                break;
            }
            if distance != distances[cell] {
                continue;
            }
            terrain.limits.tick(done, exits.len())?;
            done += 1;
            if terrain.goals.contains(terrain.grid.cell_at(cell))
                || (terrain.ends_at_dead_ends && exits[cell] == 0)
            {
                ends.push(popped);
            }
            for bit in set_bits(exits[cell]) {
                let next = cell.wrapping_add(strides[bit]);
                let reach = distance.clone() + weights[bit].with_costs(metric, cell, next);
                if distances[next] == D::default() || reach < distances[next] {
                    (distances[next], entries[next]) = (reach.clone(), 1 << bit);
                    queue.push(bit, reach, next as u32);
                } else {
                    entries[next] |= u8::from(reach == distances[next]) << bit;
                }
            }
        }
        drop((distances, queue));

        exits.fill(0);
        let mut stack = ends.clone();
        while let Some(cell) = stack.pop() {
            for bit in set_bits(std::mem::take(&mut entries[cell as usize])) {
                let previous = (cell as usize).wrapping_sub(strides[bit]);
                exits[previous] |= 1 << bit;
                stack.extend((entries[previous] != 0).then_some(previous as u32));
            }
        }
        ends.sort_unstable();
        Ok(Self { terrain, exits, ends })
    }
}

impl Filter for BestExits<'_> {
    fn keeps(&self, from: Node, step: &Step, _: Node) -> bool {
        self.exits[self.terrain.grid.index(from.cell)] >> step.offset_index & 1 == 1
    }

    fn may_end(&self, node: Node) -> bool {
        self.ends.binary_search(&(self.terrain.grid.index(node.cell) as u32)).is_ok()
    }

    fn bytes(&self) -> u128 {
        self.exits.len() as u128 + 4 * self.ends.len() as u128
    }
}
