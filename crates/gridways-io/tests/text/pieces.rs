//! Piece files.

use gridways_core::{ErrorKind, Limits, Move, Piece, State};
use gridways_io::{PieceTable, read_piece};

use crate::encodings::utf16;
use crate::source;

pub const PIECE: &str = r#"start = "b"
finish = ["a"]

[states.b]   # first, though not by name
body = [[0, -1]]
moves = [{ by = [0, 1] },
         { by = [1, 1], to = "a", clear = [[1, 0]] }]

[states.a]
"#;

#[test]
fn every_key_is_read_however_the_file_is_saved() {
    let moves = [Move::by((0, 1)), Move::by((1, 1)).to("a").clear([(1, 0)])];
    let first = State::new("b", moves).covering([(0, -1)]).finishing(false);
    let expected = Piece::new("b", [first, State::new("a", [])]).unwrap();
    let pasted = PIECE.replace(' ', "\u{a0}").replace('-', "\u{2212}").replace('\n', "\r\n");
    for bytes in [PIECE.into(), utf16(&format!("\u{feff}{PIECE}")), pasted.into_bytes()] {
        assert_eq!(read_piece(source(&bytes), &Limits::new()).unwrap(), expected);
    }
}

#[test]
fn faults_name_their_line() {
    for (old, new, expected) in [
        (
            "start = \"b\"",
            "start = \"c\"",
            "line 1: there is no state \"c\"; the states are \"b\", \"a\"",
        ),
        ("start = \"b\"", "", "add start = "),
        ("[\"a\"]", "[\"z\"]", "line 2: there is no state \"z\""),
        ("[\"a\"]", "\"a\"", "line 2: \"finish = \"a\"\": invalid type"),
        ("body", "bodi", "line 5: \"bodi = [[0, -1]]\": unknown field `bodi`, expected `body` or"),
        ("[[0, -1]]", "[0, -1]", "line 5: \"body = [0, -1]\": invalid type"),
        ("[[0, -1]]", "[[0, -1, 2]]", "line 5: \"body = [[0, -1, 2]]\": an offset is [ROWS, COLS]"),
        ("[0, 1]", "[0, 0]", "line 6: the move 0,0 goes nowhere"),
        ("[0, 1]", "[0, 1.5]", "line 6: \"moves = [{ by = [0, 1.5] },\": invalid type"),
        ("[0, 1]", "[0, 9999999999]", "line 6"),
        ("[1, 1]", "[0, 1]", "line 7: the move 0,1 is given twice"),
        ("by = [1, 1], ", "", "line 7: \"{ to = "),
        ("to = \"a\"", "to = \"up\"", "line 7: there is no state \"up\""),
        ("[states.a]", "[states.a]\nfinish = []", "finish = [\"a\"] at the top"),
        ("[states.a]", "[states.a", "line 9: \"[states.a\": unclosed table"),
        (PIECE, "", "no states"),
    ] {
        let error =
            read_piece(source(&PIECE.replace(old, new)), &Limits::new()).unwrap_err().to_string();
        assert!(error.contains(expected), "{new}: {error}");
    }
}

#[test]
fn an_embedded_piece_names_its_faulty_key() {
    let piece = |text: &str| toml::from_str::<PieceTable>(text).unwrap().piece();
    assert_eq!(piece(PIECE).unwrap(), read_piece(source(PIECE), &Limits::new()).unwrap());
    let error = piece(&PIECE.replace("to = \"a\"", "to = \"up\"")).unwrap_err().to_string();
    assert!(error.starts_with("states.b.moves.1: there is no state \"up\""), "{error}");
}

#[test]
fn a_piece_file_must_fit_in_memory() {
    let long = format!("{PIECE}body = [{}]", "[0, 1], ".repeat(10_000));
    let read = |bytes| read_piece(source(&long), &Limits::new().max_memory(bytes));
    assert_eq!(read(1 << 20).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(read(1 << 25).unwrap().states()[1].body().len(), 10_000);
}

#[test]
fn a_move_may_slide() {
    let text =
        "[states.a]\nmoves = [{ by = [0, 1], slide = true }, { by = [1, 0], slide = false }]";
    let piece = read_piece(source(text), &Limits::new()).unwrap();
    assert!(piece.states()[0].moves().iter().map(Move::slides).eq([true, false]));
}
