//! A memoised search over cells and the pipe's three positions, from either end.

use std::collections::HashMap;

/// Row, column, and the move that led there: right, down or diagonal.
type Node = (isize, isize, usize);
const STEPS: [(isize, isize); 3] = [(0, 1), (1, 0), (1, 1)];

struct Search<'a> {
    mistake: &'a str,
    side: isize,
    walls: &'a [usize],
    first: Node,
    memo: HashMap<Node, i64>,
}

pub fn solve(numbers: &[usize], mistake: &str, backward: bool) -> i64 {
    let first = match mistake {
        "first-corner" => (0, 0, 0),
        "first-vertical" => (1, 0, 1),
        "first-diagonal" => (0, 1, 2),
        _ => (0, 1, 0),
    };
    let side = numbers[0] as isize;
    let mut search = Search { mistake, side, walls: &numbers[1..], first, memo: HashMap::new() };
    let routes = match backward {
        true => (0..3).map(|state| search.routes((side - 1, side - 1, state), true)).sum(),
        false => search.routes(first, false),
    };
    match mistake {
        "i32" => (routes as i32).into(),
        "u32" => (routes as u32).into(),
        _ => routes,
    }
}

impl Search<'_> {
    fn is_open(&self, row: isize, col: isize) -> bool {
        let last = self.side - 1;
        (0..=last).contains(&row)
            && (0..=last).contains(&col)
            && (self.mistake != "one-short" || col < 31)
            && (self.walls[(row * self.side + col) as usize] == 0
                || (self.mistake == "goal-wall" && (row, col) == (last, last)))
    }

    fn may_move(&self, from: usize, (row, col, to): Node) -> bool {
        let may_turn = match (self.mistake, from, to) {
            ("right-angle", ..) | ("wrong-state", 1, 0) => true,
            ("wrong-state", 2, 0) => false,
            _ => from + to != 1,
        };
        let (above, left) = (self.is_open(row - 1, col), self.is_open(row, col - 1));
        let clear = match self.mistake {
            "clear-above" => above,
            "clear-left" => left,
            "clear-either" => above || left,
            "clear-neither" => true,
            _ => above && left,
        };
        may_turn && self.is_open(row, col) && (to != 2 || clear)
    }

    fn routes(&mut self, node @ (row, col, state): Node, backward: bool) -> i64 {
        crate::step();
        let is_end = if backward { node == self.first } else { row.min(col) == self.side - 1 };
        if is_end {
            return 1;
        }
        match (self.memo.get(&node), self.mistake) {
            (None, _) | (_, "no-memo") | (Some(0), "zero-memo") => {}
            (Some(&known), _) => return known,
        }
        let mut sum = 0;
        for (other, (down, right)) in STEPS.into_iter().enumerate() {
            if backward && self.may_move(other, node) {
                sum += self.routes((row - STEPS[state].0, col - STEPS[state].1, other), true);
            } else if !backward && self.may_move(state, (row + down, col + right, other)) {
                sum += self.routes((row + down, col + right, other), false);
            }
        }
        self.memo.insert(node, sum);
        sum
    }
}
