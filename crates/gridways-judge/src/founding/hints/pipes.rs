//! Known mistakes in the pipe problems.

use gridways_core::{Limits, Move, Offset, Piece, Rules, State};

use super::{Mistake, count, fails_if, prints, stray_moduli};
use crate::founding::board::Board;

const HORIZONTAL: usize = 0;
const VERTICAL: usize = 1;
const DIAGONAL: usize = 2;
const NAMES: [&str; 3] = ["horizontal", "vertical", "diagonal"];
/// The move that ends in each state.
const MOVES: [Offset; 3] = [(0, 1), (1, 0), (1, 1)];
const ABOVE: Offset = (-1, 0);
const LEFT: Offset = (0, -1);

/// The pipe's rules, in the pieces that a solution can get wrong.
#[derive(Clone)]
struct Pipe {
    /// `turns[from][to]`
    turns: [[bool; 3]; 3],
    /// Cells beside the head that must be open after a diagonal move.
    clearance: Vec<Offset>,
    first_state: usize,
    first_cell: (usize, usize),
    finishes: [bool; 3],
}

impl Pipe {
    fn mistaken(what: impl Into<String>, change: impl FnOnce(&mut Self)) -> Option<Mistake> {
        let mut pipe = Self {
            turns: [[true, false, true], [false, true, true], [true; 3]],
            clearance: vec![ABOVE, LEFT],
            first_state: HORIZONTAL,
            first_cell: (0, 1),
            finishes: [true; 3],
        };
        change(&mut pipe);
        let states = (0..3).map(|from| {
            let moves = (0..3).filter(|&to| pipe.turns[from][to]).map(|to| {
                let beside = pipe.clearance.iter().filter(|_| to == DIAGONAL);
                Move::by(MOVES[to])
                    .to(NAMES[to])
                    .clear(beside.map(|(down, right)| (down + 1, right + 1)))
            });
            State::new(NAMES[from], moves).finishing(pipe.finishes[from])
        });
        let piece = Piece::new(NAMES[pipe.first_state], states).ok()?;
        let rules = Rules::new().piece(piece).start(pipe.first_cell);
        // The right first cell is never a wall, so no solution looks at its own.
        Some(prints(what, move |board, limits| {
            let mut opened = board.clone();
            opened[pipe.first_cell.into()] = 0;
            Some(count(&opened, &rules, limits)?.to_string())
        }))
    }
}

pub fn mistakes() -> Vec<Mistake> {
    let mut mistakes: Vec<Mistake> =
        [clearances(), turns(), ends()].into_iter().flatten().flatten().collect();
    mistakes.extend([
        prints("never checks whether the goal is a wall", |board, limits| {
            let mut opened = board.clone();
            opened[board.goal()] = 0;
            Some(pipes(&opened, limits)?.to_string())
        }),
        fails_if("mishandles a wall on the goal, where the answer is 0", |board| {
            board[board.goal()] != 0
        }),
        fails_if("fills the first row with ones, even past a wall", |board| {
            board.values[..board.cols].contains(&1)
        }),
        prints("overflows a signed 32-bit integer; the answer needs 64 bits", |board, limits| {
            Some((pipes(board, limits)? as i32).to_string())
        }),
        prints(
            "overflows an unsigned 32-bit integer; the answer needs 64 bits",
            |board, limits| Some((pipes(board, limits)? as u32).to_string()),
        ),
        fails_if("keeps some count in a 32-bit integer; the answer needs 64 bits", |board| {
            pipes(board, &Limits::new()).is_some_and(|routes| i32::try_from(routes).is_err())
        }),
    ]);
    mistakes.extend(stray_moduli(Rules::pipes));
    mistakes
}

fn pipes(board: &Board, limits: &Limits) -> Option<u64> {
    count(board, &Rules::pipes(), limits)?.to_u64()
}

fn clearances() -> Vec<Option<Mistake>> {
    let unchecked = [
        ("the cell above", vec![LEFT]),
        ("the cell left of", vec![ABOVE]),
        ("the cells above and left of", vec![]),
    ];
    let mistake = |(cells, checked)| {
        let what = format!("moves diagonally without checking {cells} the new head");
        Pipe::mistaken(what, |pipe| pipe.clearance = checked)
    };
    unchecked.into_iter().map(mistake).collect()
}

fn turns() -> Vec<Option<Mistake>> {
    let mut mistakes = vec![Pipe::mistaken("turns by 90°; a move turns by at most 45°", |pipe| {
        pipe.turns = [[true; 3]; 3]
    })];
    for (to, across) in [(HORIZONTAL, VERTICAL), (VERTICAL, HORIZONTAL)] {
        let (state, wrong) = (NAMES[to], NAMES[across]);
        let what = format!("turns by 90°, from {wrong} to {state}");
        mistakes.push(Pipe::mistaken(what, |pipe| pipe.turns[across][to] = true));
        for replaced in [to, DIAGONAL] {
            let what = format!(
                "feeds the {state} state from the {wrong} one; it comes from {state} and diagonal"
            );
            mistakes.push(Pipe::mistaken(what, |pipe| {
                (pipe.turns[across][to], pipe.turns[replaced][to]) = (true, false);
            }));
        }
    }
    for (from, to) in (0..3).flat_map(|from| (0..3).map(move |to| (from, to))) {
        if from == to || from == DIAGONAL || to == DIAGONAL {
            let what = format!("lacks the move from {} to {}", NAMES[from], NAMES[to]);
            mistakes.push(Pipe::mistaken(what, |pipe| pipe.turns[from][to] = false));
        }
    }
    mistakes
}

fn ends() -> Vec<Option<Mistake>> {
    let mut mistakes = Vec::new();
    for (state, name) in NAMES.into_iter().enumerate() {
        let what = format!("leaves out the routes that end {name}");
        mistakes.push(Pipe::mistaken(what, |pipe| pipe.finishes[state] = false));
        for (row, col) in [(0, 0), (0, 1), (1, 0), (1, 1), (0, 2)] {
            if (state, row, col) != (HORIZONTAL, 0, 1) {
                let (row_1, col_1) = (row + 1, col + 1);
                let what = format!(
                    "begins {name} with its head in row {row_1}, column {col_1}; the pipe begins horizontal with its head in row 1, column 2"
                );
                mistakes.push(Pipe::mistaken(what, |pipe| {
                    (pipe.first_state, pipe.first_cell) = (state, (row, col))
                }));
            }
        }
    }
    mistakes
}
