//! Moves as people type them: names, directions, offsets, ranges and slides.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Move, Offset, Piece, State};
use crate::{Error, Result};

type Constructor = fn() -> Piece;

/// These have clearances or states, or read as two words, so they stand alone.
const WHOLE_PIECES: [(&str, Constructor); 4] = [
    ("right-down", Piece::right_down),
    ("right-down-diagonal", Piece::right_down_diagonal),
    ("eight", Piece::eight),
    ("pipe", Piece::pipe),
];

const MOVE_SETS: [(&str, Constructor); 6] = [
    ("four", Piece::four),
    ("king", Piece::king),
    ("knight", Piece::knight),
    ("rook", Piece::rook),
    ("bishop", Piece::bishop),
    ("queen", Piece::queen),
];

const DIRECTIONS: [(&str, Offset); 12] = [
    ("up", (-1, 0)),
    ("down", (1, 0)),
    ("left", (0, -1)),
    ("right", (0, 1)),
    ("N", (-1, 0)),
    ("S", (1, 0)),
    ("W", (0, -1)),
    ("E", (0, 1)),
    ("NW", (-1, -1)),
    ("NE", (-1, 1)),
    ("SW", (1, -1)),
    ("SE", (1, 1)),
];

fn find<T: Copy>(names: &[(&str, T)], word: &str) -> Option<T> {
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, meaning)| meaning)
}

impl FromStr for Piece {
    type Err = Error;

    /// Reads a name, such as `right-down` or `pipe`, or any mix of directions (`up`, `NE`, `stay`),
    /// offsets (`-1,2`), ranges of them (`1..3,-2..2`), slides (`right*`, `1,1*`) and the names
    /// `four`, `king`, `knight`, `rook`, `bishop` and `queen`.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for any other text, or one that gives an offset twice;
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for over a million moves.
    fn from_str(text: &str) -> Result<Self> {
        if let Some(piece) = find(&WHOLE_PIECES, text.trim()) {
            return Ok(piece());
        }
        let mut words = text
            .split_whitespace()
            .flat_map(|word| {
                let has_names = !word.contains(char::is_numeric);
                word.split(move |letter| has_names && letter == ',').filter(|word| !word.is_empty())
            })
            .peekable();
        words.peek().ok_or_else(|| unknown(text))?;
        let mut moves = Vec::new();
        for word in words {
            moves.extend(item(word)?);
            Piece::require_few_moves(moves.len() as u64)?;
        }
        Self::new(Self::ONLY_STATE, [State::new(Self::ONLY_STATE, moves)])
    }
}

fn item(word: &str) -> Result<Vec<Move>> {
    if let Some(piece) = find(&MOVE_SETS, word) {
        return Ok(piece().states()[0].moves().to_vec());
    }
    if word.eq_ignore_ascii_case("stay") {
        return Ok(vec![Move::stay()]);
    }
    let (stem, slides) = word.strip_suffix('*').map_or((word, false), |stem| (stem, true));
    let made = |by| if slides { Move::by(by).sliding() } else { Move::by(by) };
    if let Some(by) = find(&DIRECTIONS, stem) {
        return Ok(vec![made(by)]);
    }
    let ranges = stem.split_once(',').and_then(|(downs, rights)| range(downs).zip(range(rights)));
    let (downs, rights) = ranges.ok_or_else(|| unknown(word))?;
    let length = |range: &RangeInclusive<i32>| {
        (i64::from(*range.end()) - i64::from(*range.start()) + 1).max(0) as u64
    };
    Piece::require_few_moves(length(&downs).saturating_mul(length(&rights)))?;
    let offsets = downs
        .take_while(|_| !rights.is_empty())
        .flat_map(|down| rights.clone().map(move |right| (down, right)));
    Ok(offsets.filter(|&by| by != (0, 0) || !stem.contains("..")).map(made).collect())
}

fn range(text: &str) -> Option<RangeInclusive<i32>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Some(first.parse().ok()?..=last.parse().ok()?)
}

fn unknown(word: &str) -> Error {
    if find(&WHOLE_PIECES, word).is_some() {
        let cause = format!("{word:?} is a whole piece, and cannot be mixed with other moves");
        return Error::invalid(cause).remedy("name each move, as in \"right down SE\"");
    }
    if let Some((first, second)) = word.trim_end_matches('*').split_once('-')
        && let Some((a, b)) = find(&DIRECTIONS, first).zip(find(&DIRECTIONS, second))
    {
        let error = Error::invalid(format!("{word:?} could mean one move or two"));
        let error = error.remedy(format!("write \"{first} {second}\" for two"));
        let both = DIRECTIONS.iter().rev().find(|(_, by)| *by == (a.0 + b.0, a.1 + b.1));
        return both
            .into_iter()
            .fold(error, |error, (name, _)| error.remedy(format!("{name} for one")));
    }
    let names: Vec<&str> = WHOLE_PIECES.iter().chain(&MOVE_SETS).map(|(name, _)| *name).collect();
    Error::invalid(format!("{word:?} is not a move"))
        .remedy("give offsets such as \"0,1 1,0\" or \"1..3,0\"")
        .remedy("directions such as \"up right NE stay\", with * to slide")
        .remedy(format!("one of {}", names.join(", ")))
}
