//! Finds routes by trying every move. It uses nothing of the library.

pub type Point = (i32, i32);

#[derive(Clone, Debug)]
pub struct Shape {
    pub body: Vec<Point>,
    /// The offset, the next shape and the clearance of each move.
    pub moves: Vec<(Point, usize, Vec<Point>)>,
    pub may_finish: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    All,
    Shortest,
    FewestMoves,
    Cheapest,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    /// `None` is a wall.
    pub map: Vec<Vec<Option<i32>>>,
    pub shapes: Vec<Shape>,
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
    pub dead_ends: bool,
    pub stop_at_goal: bool,
    /// The sign that a move's change of height must have, or 0.
    pub climb: i32,
    pub max_change: Option<i32>,
    pub checkpoints: Vec<Point>,
    pub visits: Option<usize>,
    pub keep: Keep,
}

pub enum Verdict {
    /// In order, with the cost that they share.
    Routes(Vec<Vec<Point>>, f64),
    InfinitelyMany,
    GaveUp,
}

#[derive(Clone, PartialEq)]
struct Situation {
    at: Point,
    shape: usize,
    met: Vec<usize>,
}

struct Trial<'a> {
    puzzle: &'a Puzzle,
    trail: Vec<(Situation, f64)>,
    found: Vec<(Vec<Situation>, f64)>,
    on_free_loops: Vec<Situation>,
    least: f64,
    tries_left: u32,
}

/// On maps this small, different lengths are much further apart.
const SAME: f64 = 1e-9;

fn plus(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

impl Puzzle {
    pub fn solve(&self) -> Verdict {
        let (trail, found, on_free_loops) = (Vec::new(), Vec::new(), Vec::new());
        let mut trial = Trial {
            puzzle: self,
            trail,
            found,
            on_free_loops,
            least: f64::MAX,
            tries_left: 20_000,
        };
        let mut starts = self.starts.clone();
        starts.sort_unstable();
        starts.dedup();
        for start in starts.into_iter().filter(|&start| self.has_room(start, &self.shapes[0].body))
        {
            trial.land(start, 0, Vec::new(), 0.0);
        }
        trial.found.retain(|(_, cost)| *cost <= trial.least + SAME);
        if trial.tries_left == 0 {
            return Verdict::GaveUp;
        }
        if trial
            .found
            .iter()
            .flat_map(|(route, _)| route)
            .any(|on| trial.on_free_loops.contains(on))
        {
            return Verdict::InfinitelyMany;
        }
        let cells = |(route, _): &(Vec<Situation>, f64)| route.iter().map(|on| on.at).collect();
        let mut routes: Vec<Vec<Point>> = trial.found.iter().map(cells).collect();
        routes.sort();
        Verdict::Routes(routes, trial.least)
    }

    pub fn number(&self, (row, col): Point) -> Option<i32> {
        *self.map.get(usize::try_from(row).ok()?)?.get(usize::try_from(col).ok()?)?
    }

    fn has_room(&self, head: Point, around: &[Point]) -> bool {
        around.iter().chain([&(0, 0)]).all(|&part| self.number(plus(head, part)).is_some())
    }

    /// The cell, shape and cost after each move that walls and heights allow.
    fn moves(&self, from: Point, shape: usize) -> Vec<(Point, usize, f64)> {
        let mut moves = Vec::new();
        for (by, next, clear) in &self.shapes[shape].moves {
            let to = plus(from, *by);
            if !self.has_room(to, &self.shapes[*next].body) || !self.has_room(from, clear) {
                continue;
            }
            let (here, there) = (self.number(from).unwrap(), self.number(to).unwrap());
            let rise = (there - here) * self.climb;
            if self.climb != 0 && (rise <= 0 || rise > self.max_change.unwrap_or(i32::MAX)) {
                continue;
            }
            let length = f64::from(by.0).hypot(by.1.into());
            let cost = match self.keep {
                Keep::All => 0.0,
                Keep::Shortest => length,
                Keep::FewestMoves => 1.0,
                Keep::Cheapest => length * f64::from(here + there) / 2.0,
            };
            moves.push((to, *next, cost));
        }
        moves
    }
}

impl Trial<'_> {
    fn land(&mut self, at: Point, shape: usize, mut met: Vec<usize>, cost: f64) {
        let puzzle = self.puzzle;
        met.extend(puzzle.checkpoints.iter().position(|&checkpoint| checkpoint == at));
        if self.tries_left == 0 || cost > self.least + SAME || !met.is_sorted_by(|a, b| a < b) {
            return;
        }
        self.tries_left -= 1;
        let now = Situation { at, shape, met };
        if let Some((_, earlier_cost)) = self.trail.iter().find(|(before, _)| *before == now) {
            if cost - earlier_cost < SAME && !self.on_free_loops.contains(&now) {
                self.on_free_loops.push(now);
            }
            return;
        }
        self.trail.push((now.clone(), cost));
        let moves = puzzle.moves(at, shape);
        let may_end = (puzzle.goals.contains(&at) || (puzzle.dead_ends && moves.is_empty()))
            && puzzle.shapes[shape].may_finish
            && puzzle.visits.is_none_or(|visits| visits == now.met.len());
        if may_end {
            self.least = self.least.min(cost);
            self.found.push((self.trail.iter().map(|(on, _)| on.clone()).collect(), cost));
        }
        if !(may_end && puzzle.stop_at_goal) {
            for (to, next, price) in moves {
                self.land(to, next, now.met.clone(), cost + price);
            }
        }
        self.trail.pop();
    }
}
