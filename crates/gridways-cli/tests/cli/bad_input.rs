//! Each refusal has status 2, nothing on standard output, and the cause.

use crate::run::run;

#[test]
fn contest_inputs() {
    let cases: [(&str, &str, &[&str]); 9] = [
        ("pipes", "", &["empty"]),
        ("pipes", "3\n0 0 0\n0 0 0\n", &["standard input", "line"]),
        ("pipes", "3\n0 0 0\n0 0 0\n0 0 0\n0\n", &["line 5"]),
        ("pipes", "3\n0 0 0\n0 x 0\n0 0 0\n", &["line 3", "x"]),
        ("pipes", "2000000000\n0 0\n", &["2000000000"]),
        ("arcades", "3 3 1\n4 1\n", &["line 2", "4"]),
        ("arcades", "3 3 2\n2 2\n2 2\n", &["line 3"]),
        ("downhill", "2 3\n6 5\n4 3\n2 1\n", &["line"]),
        ("downhill --strict", "1 2\n10001 1\n", &["10001"]),
    ];
    for (problem, input, words) in cases {
        run(&format!("solve {problem}"), input).assert_refused(words);
    }
}

#[test]
fn options() {
    let cases: [(&str, &[&str]); 20] = [
        ("count", &["--size"]),
        ("count no-such-map.txt", &["no-such-map.txt"]),
        ("count --size 0x3", &["0x3"]),
        ("count --size 3x3 --mod 0", &["--mod"]),
        ("count --size 3x3 --mod 18446744073709551616", &["18446744073709551615"]),
        ("count --size 3x3 --mod 7 --approx", &["--mod", "--approx"]),
        ("count --size 3x3 --to 4,1", &["--to", "4,1"]),
        ("count --size 3x3 --from 0,0", &["0,0"]),
        ("count --size 3x3 --from row=-4", &["row=-4"]),
        ("count --size 3x3 --from xy=1,1", &["coordinates"]),
        ("count --size 3x3 --moves dragon", &["dragon", "knight"]),
        ("count --size 3x3 --moves four", &["infinitely many", "--shortest"]),
        ("count --size 3x3 --downhill", &["--downhill"]),
        ("count --size 3x3 --max-change 1", &["--downhill"]),
        ("count --size 3x3 --via 1,2 --checkpoint 2,2", &["--via", "--checkpoint"]),
        ("count - --walls -", &["only once"]),
        ("list --size 3x3 --skip -1", &["-1"]),
        ("heatmap --size 9000x9000 --max-memory 1M", &["1 MiB", "--max-memory"]),
        ("sample --size 9x9 -n 999999999999999", &["--max-memory"]),
        ("solve chess", &["chess", "arcades"]),
    ];
    for (line, words) in cases {
        run(line, "").assert_refused(words);
    }
}

#[test]
fn a_slip_in_a_formula_is_not_blamed_on_the_map() {
    for option in ["--allow valeu>1", "--by sum(valeu)", "--to valeu==2", "--weight valeu"] {
        run(&format!("count - {option}"), "5,2\n3,4").assert_refused(&["`value`?", "^^^^^"]);
    }
    run("count - --let word=abc --to value==2", "5,2\n3,4").assert_refused(&["`abc`", "quotes"]);
    run("count --size 3x3 --moves 0,1..k", "").assert_refused(&["\"0,1..k\" is not a move"]);
    let waiting = run("count --size 1x2 --moves right~stay --shortest", "");
    waiting.assert_refused(&["1,2 -> 1,2 costs nothing", "leave out the move stay"]);
}

#[test]
fn no_routes_names_the_option_as_typed() {
    for (options, map, words) in [
        ("--steps 9", "", "--steps 9"),
        ("--steps 1..3", "", "--steps 1..3"),
        ("--layer h=- --allow h>0 --from 1,2", "1,,3\n4,5,6\n7,8,9", "layer h has no data"),
    ] {
        let outcome = run(&format!("count --size 3x3 {options}"), map);
        assert!(outcome.answer() == "0" && outcome.err.contains(words), "{}", outcome.err);
    }
}

#[test]
fn a_files_text_cannot_steer_the_terminal() {
    let outcome = run("count - --format table", "0 0\n0 \u{1b}[2J\n");
    outcome.assert_refused(&["line 2"]);
    assert!(!outcome.err.contains('\u{1b}'));
}
