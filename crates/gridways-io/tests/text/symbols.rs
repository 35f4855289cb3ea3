//! Maps of characters, of digits, and from MovingAI.

use gridways_core::Cell;
use gridways_io::{Format, ReadOptions};

use crate::{assert_cells, assert_errors, heights, notes, read, walls};

#[test]
fn characters() {
    let texts = ["..#\n#..", "..* \r\n\r\nX..\r\n", "2 3\nS.@\n#.G", "  ..#\n  #..\n"];
    assert_cells(&walls(), &texts.map(|text| (text, ". . #/# . .")));
    assert_cells(&walls(), &[("2\n.#\n..", ". #/. ."), ("1\n.", "."), ("1 1\n.", ".")]);
    let map = read("S.S\nE.G", &walls()).unwrap();
    let (starts, goals) = map.grid.markers();
    assert_eq!(starts, [Cell::new(0, 0), Cell::new(0, 2)]);
    assert_eq!(goals, [Cell::new(1, 0), Cell::new(1, 2)]);
    assert_errors(
        &walls(),
        &[
            ("...\n..?", "line 2: cell (1, 2) holds \"?\""),
            ("...\n..", "line 2: this row has 2 cells, but line 1 has 3"),
            ("...\n....", "this row has 4 cells"),
            (" ..\n.. ", "different numbers of spaces"),
            ("# #\n###", "holds \" \""),
            ("Maze\n....", "skip_rows"),
            ("3 3\n...\n...", "the map below has 2 rows of 3"),
        ],
    );
}

#[test]
fn added_wall_characters() {
    let options = ReadOptions { wall_chars: vec!['\u{2588}', ' ', 'S'], ..walls() };
    assert_cells(&options, &[(".\u{2588}.\n.. \n S.", ". # ./. . #/# # .")]);
}

#[test]
fn digits() {
    assert_cells(
        &walls(),
        &[("001\n100", ". . #/# . ."), ("2 3\n001\n#00", ". . #/# . ."), ("2\n10\n10", "# ./# .")],
    );
    assert_cells(
        &heights(),
        &[("987\n65#", "9 8 7/6 5 #"), ("..0..\n.1.2.", "# # 0 # #/# 1 # 2 #")],
    );
    assert_errors(
        &walls(),
        &[("001\n020", "holds \"2\""), ("0010\n001\n0000", "has 3 cells"), ("0O1\n000", "\"O\"")],
    );
    assert_errors(&heights(), &[("9B7\n654", "\"B\""), ("1\n5", "size_line")]);
}

#[test]
fn a_column_or_digits() {
    for (text, cells, option) in [
        ("98\n76", "9 8/7 6", "format(table)"),
        (".5\n.4", "# 5/# 4", "format(table)"),
        ("100\n90\n8", "100/90/8", "format(digits)"),
        ("1.5\n2.5", "1.5/2.5", "format(digits)"),
        ("height\n50\n45", "50/45", "format(digits)"),
    ] {
        assert_cells(&heights(), &[(text, cells)]);
        assert!(notes(text, &heights()).contains(option), "{text:?}");
    }
    assert_eq!(notes("09\n76", &heights()), "");
    assert_cells(&heights(), &[("-1\n-2", "-1/-2"), ("9\n8\n7", "9/8/7")]);
    assert_cells(&ReadOptions { format: Some(Format::Table), ..heights() }, &[("98\n76", "98/76")]);
}

#[test]
fn movingai() {
    let text = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.";
    assert_cells(&walls(), &[(text, ". . . #/# # # .")]);
    assert_eq!(read(text, &walls()).unwrap().grid.markers(), (&[][..], &[][..]));
    assert_errors(
        &walls(),
        &[
            (&text.replace("height 2", "height 3"), "the map has 2 rows of 4"),
            (&text.replace("width 4", "width x"), "line 3: \"width x\" is out of place"),
            (&text.replace("height 2", "height 99999999999999"), "memory"),
            (&text.replace('O', "#"), "line 6: cell (1, 0) holds \"#\""),
            ("type octile\nheight 2", "ends within its header"),
        ],
    );
}

#[test]
fn an_option_that_would_be_ignored_is_refused() {
    assert_errors(&ReadOptions { band: Some(2), ..walls() }, &[("..", "`band` does not apply")]);
}
