//! Inputs in both forms, as people paste them.

use gridways_core::Limits;
use gridways_question::Solving;

use crate::{assert_refused, built_in, file, said, source};

#[test]
fn every_form_gives_one_answer() {
    let numbers = [
        "3 3 3\n5 2 4\n3 0 5\n0 7 2\n",
        "3\n3\n3\n5 2 4 3 0 5 0 7 2",
        "Input: grid = [[5,2,4],[3,0,5],[0,7,2]], k = 3\n",
        "\u{feff}k=3;\r\nm = 3\r\ngrid = {\r\n {5, 2, 4},\r\n {3, 0, 5},\r\n {0, 7, 2},\r\n};\r\n",
    ];
    let letters = [
        "3\nE12\n1X1\n21S",
        "3 E12 1X1 21S",
        "3\r\n\r\n E 1 2 \r\n1,X,1\r\n\"21S\"\r\n",
        "board = [\"E12\",'1X1',\u{201c}21S\u{201d}]",
        "board = [[\"E\",\"1\",\"2\"],[\"1\",\"X\",\"1\"],[\"2\",\"1\",\"S\"]]",
        "[\"E12\",\"1X1\",\"21S\"]",
    ];
    let between =
        ["4 5 6\n...*.\n...*.\n.....\n.....\n1 3 1 5", "4 5 6 ...*. ...*. ..... ..... 1 3\n1 5"];
    let by_lines = ["3\n7 4\n\n2 4 6\n8 5 9 3\n\n", "triangle = [[3],[7,4],[2,4,6],[8,5,9,3]]"];
    for (name, inputs, output) in [
        ("leetcode-2435", &numbers[..], "2"),
        ("leetcode-1301", &letters, "[4,2]"),
        ("usaco-cow-travelling", &between, "1"),
        ("euler-18", &by_lines, "23"),
        ("programmers-42898", &["m = 2, n = 3, puddles = []", "2 3 0"], "3"),
    ] {
        inputs
            .iter()
            .for_each(|input| assert_eq!(said(&built_in(name), input, true), output, "{input:?}"));
    }
}

#[test]
fn a_table_may_come_before_other_fields() {
    let fields = "n = '1..9'\ngrid = { rows = 'n', cols = 3, each = '-9..9' }\nadd = { cols = 'n', each = '0..9' }";
    let keys = "input = \"n\\ngrid\\nadd\"\noutput = '{best + add[-1]}'";
    let problem = file(keys, fields, "map = 'grid'\nmost = 'sum(value)'").unwrap();
    for input in ["2\n1 2 3\n4 5 6\n0 7", "2 1 2\n3 4 5 6 0\n7", "2\n1 -2 3\n4 5 6\n0\n7\n"] {
        assert_eq!(said(&problem, input, true), "23", "{input:?}");
    }
    assert_refused(&said(&problem, "2\n1 2\n3 4\n5 6\n0 7", false), "they lie in 3 rows of 2");
    assert_refused(
        &said(&problem, "2\n1 2 3\n4 5 6\n0\n", false),
        "line 4: add must have 2 numbers",
    );
    assert_refused(&said(&problem, "2\n1 2 3\n4 5 16\n0 7", true), "line 3: grid holds 16");
}

#[test]
fn commas_and_quotes_may_be_letters() {
    let fields = "grid = { rows = '1..9', cols = '1..9', letters = \",'\u{e9}\" }";
    let problem = file("input = 'grid'", fields, "map = 'grid'\nwall-char = '\u{e9}'").unwrap();
    assert_eq!(said(&problem, ",,\u{e9}\n',,\n", true), "2");
}

#[test]
fn malformed_input_is_always_refused() {
    for (name, input, words) in [
        ("atcoder-dp-h", "2 2\n.?\n..", "line 2: grid holds \"?\""),
        ("atcoder-dp-h", "2 3\n..\n..\n..", "line 2: row 1 of grid has 2 letters, but must have 3"),
        ("atcoder-dp-h", "3 2\n..\n..", "line 3: the input ends before row 3 of grid"),
        ("atcoder-dp-h", "1 2\n..\n..", "line 3: the input should end here"),
        ("atcoder-dp-h", "2000000000 2000000000\n..", "row 1 of grid has 2 letters"),
        ("atcoder-dp-y", "3 3 -1", "line 1: N is -1, but a size of blocked"),
        ("atcoder-dp-y", "3 3 1\n4 1", "\"4 1\", is off the map"),
        ("euler-81", "1 2\n3\n", "line 2: row 2 of grid has 1 number, but must have 2"),
        ("euler-81", "", "grid has no cells"),
        ("euler-18", "1\n2 3 4", "line 2: row 2 of triangle has 3 numbers"),
        ("euler-15", "2.5", "n must be a whole number, not \"2.5\""),
        ("leetcode-2435", "m = 5, grid = [[1]], k = 3", "grid has 1 row, but must have 5"),
        ("leetcode-2435", "grid = [[1, 2],\n[3]], k = 3", "line 2: row 2 of grid has 1 number"),
        ("leetcode-2435", "grid = [[1]]", "does not give k"),
        ("leetcode-2435", "k = 1", "does not give grid"),
        ("leetcode-2435", "grid = [[1]], K = 3", "there is no field \"K\""),
        ("leetcode-2435", "k = 1, k = 2", "k is given twice"),
        ("leetcode-2435", "grid = [[1,,2]], k = 3", "expected a number"),
        ("leetcode-2435", "grid = [[[1]]], k = 3", "expected a number"),
        ("leetcode-2435", "grid = [1], k = 3", "expected ["),
        ("leetcode-2435", "k = 3, grid = [[1]", "expected ], but the input ends"),
        ("usaco-walking-home", "2\n2 1\n..\n..\n2 1\n..", "case 2: line 6: the input ends"),
        ("usaco-walking-home", "9000000000000000000\n2 1\n..\n..", "case 2: "),
    ] {
        assert_refused(&said(&built_in(name), input, false), words);
    }
}

#[test]
fn only_a_word_that_may_be_empty_can_be_left_out() {
    let missing = said(&built_in("boj-2186"), "1 2 1\nAB\n", false);
    assert_refused(&missing, "line 2: the input ends before word");
    let word = "w = { length = '0..9', letters = 'ab' }";
    let optional = file("input = 'w'\noutput = '{len(w)}'", word, "size = '1x1'").unwrap();
    assert_eq!(said(&optional, "", false), said(&optional, "w = ''", false));
    assert_eq!(said(&optional, "", false).trim(), "0");
}

#[test]
fn limits_bind_only_when_strict() {
    for (name, input, output, words) in [
        (
            "leetcode-2435",
            "1 2 500\n200 300",
            "1",
            "line 1: k is 500, but problem leetcode-2435 allows 1 to 50",
        ),
        ("leetcode-63", "1 2\n0\n2", "1", "line 3: obstacleGrid holds 2 at row 1, column 2"),
        ("atcoder-dp-y", "3 3 2\n2 2\n2 2", "2", "line 3: rows 1 and 2 of blocked are the same"),
        ("atcoder-dp-y", "3 3 1\n3 3", "0", "requires [H, W] not in blocked"),
        ("leetcode-1301", "2\nES\n1S", "[1,1]", "board holds S 2 times"),
        ("euler-81", "1 2", "3", "requires len(grid) == len(grid[0])"),
        ("euler-81", &"1\n".repeat(81), "81", "grid has 81 rows"),
        ("leetcode-62", "20 20", "35345263800", "the count is 35345263800"),
        ("usaco-walking-home", "0", "", "the number of cases is 0"),
    ] {
        assert_eq!(said(&built_in(name), input, false), output, "{input:?}");
        assert_refused(&said(&built_in(name), input, true), words);
    }
}

#[test]
fn a_count_of_any_size_may_be_limited() {
    let keys = |valid| format!("input = 'n'\nmod = 10\nvalid = '{valid}'");
    let with =
        |valid| said(&file(&keys(valid), "n = '1..999'", "size = '{n}x{n}'").unwrap(), "999", true);
    assert_eq!(with("count > 2**900"), "0");
    assert_refused(&with("0 < count <= 10**18"), "requires 0 < count <= 10**18");
}

#[test]
fn reading_keeps_within_the_memory_limit() {
    let row = "1,".repeat(300);
    for (name, input) in [
        ("cses-1638", format!("900\n{}", (".".repeat(900) + "\n").repeat(900))),
        ("euler-81", format!("{row}\n").repeat(3000)),
        ("leetcode-64", format!("grid = [{}]", format!("[{row}],").repeat(3000))),
        ("usaco-walking-home", format!("9000\n{}", "2 1\n..\n..\n".repeat(9000))),
    ] {
        let limits = Limits::new().max_memory(500_000);
        let error = Solving::default()
            .solve(&built_in(name), source(&input), false, &limits)
            .err()
            .unwrap();
        assert!(error.to_string().contains("reading"), "{name}: {error}");
    }
}
