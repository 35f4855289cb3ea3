//! Known values, and what a release promises: JSON, route order and seeded samples.

use crate::run::run;

const CITY: &str = "3 3 2\n2 2\n3 2\n";
const HILLS: &str = "4 5\n50 45 37 32 30\n35 50 40 20 25\n30 30 25 17 28\n27 24 22 15 10\n";

#[track_caller]
fn assert_answers(cases: &[(&str, &str, &str)]) {
    for (line, input, expected) in cases {
        assert_eq!(run(line, input).answer(), *expected, "{line}");
    }
}

#[test]
fn a_built_in_problem_is_listed_and_its_file_serves_as_a_path() {
    let listed = run("problems", "");
    assert!(listed.answer().lines().any(|line| line.starts_with("cses-1638 ")));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("p.toml"), run("problems cses-1638", "").out).unwrap();
    let run = |line| crate::run::run_in(folder.path(), line, "2\n.*\n..\n");
    assert_eq!(run("solve p.toml --strict").answer(), "1");
    assert_eq!(run("list --problem p.toml").answer(), "1,1 2,1 2,2");
    run("solve q.toml").assert_refused(&["q.toml"]);
}

#[test]
fn contest_problems() {
    let empty_house = format!("22\n{}", ("0 ".repeat(22) + "\n").repeat(22));
    let from_windows = format!("\u{feff}{}\r\n", HILLS.replace('\n', " \r\n"));
    assert_answers(&[
        ("solve arcades", CITY, "1 3 2"),
        ("solve 1513 --strict -", CITY, "1 3 2"),
        ("solve arcades --mod 2", CITY, "1 1 0"),
        ("solve arcades", "2 2 2\n1 1\n2 2\n", "0 0 2"),
        ("solve arcades", "2 2 2\n2 2\n1 1\n", "0 0 0"),
        ("solve arcades", "21 21 0", "563905"),
        ("solve arcades --exact", "21 21 0", "137846528820"),
        ("solve pipes", &empty_house, "4345413252"),
        ("solve 17070", &empty_house, "4345413252"),
        ("solve downhill", HILLS, "3"),
        ("solve 1520", &from_windows, "3"),
        ("solve downhill", "1 1\n7\n", "1"),
    ]);
    run("solve 17070 --strict", &empty_house).assert_refused(&["22", "16"]);
}

#[test]
fn options_replace_parts_of_a_preset() {
    assert_answers(&[
        ("count --problem arcades", "21 21 0", "137846528820"),
        ("count --problem arcades --visits all", CITY, "2"),
        ("count --problem arcades --via 1,3", CITY, "1"),
        ("count --problem arcades --moves right-down-diagonal", CITY, "13"),
        ("count --problem arcades --shortest", CITY, "6"),
        ("count --problem downhill --uphill --from -1,-1 --to 1,1", HILLS, "3"),
        ("count --problem downhill --wall-value 45", HILLS, "1"),
    ]);
}

#[test]
fn rules() {
    let heights = "1.2 1.1 1.0\n1.1 0.5 0.9\n";
    assert_answers(&[
        ("count --size 3x3 --wall -2,-2", "", "2"),
        ("count --size 3x3 --walls -", "2 2\n1,3\n", "1"),
        ("count --size 3x3 --mask -", "...\n.#.\n...\n", "2"),
        ("count --size 2x3 --moves -1,1~1,1 --to 1,-1", "", "1"),
        ("count --size 2x2 --from row=1 --from 1,1 --to col=-1", "", "5"),
        ("count --size 2x2 --from edge --to all --stop-at-goal", "", "4"),
        ("count --size 3x3 --checkpoints - --checkpoint 1,2 --visits 2", "2,2", "0"),
        ("count --size 3x3 --checkpoint 1,2 --checkpoints - --visits 2", "2,2", "2"),
        ("count - --downhill --from highest --to dead-ends", heights, "3"),
        ("count - --downhill --max-change 0.1", heights, "1"),
        ("count - --cheapest --cost-scale 10 --to value=0.5", heights, "2"),
        ("count - --wall-char o", "S.o\n..G\n", "2"),
        ("count --size 21x21 --mod 18446744073709551615", "", "137846528820"),
        ("count --size 21x21 --approx --threads 1 --max-memory 64M", "", "1.378465288e+11"),
        ("count --size 3x3 --by turns --mod 4", "", "1\t2\n2\t2\n3\t2"),
    ]);
}

#[test]
fn json() {
    let by_arcades = r#"{"count": "6", "by": {"0": "1", "1": "3", "2": "2"}}"#;
    assert_answers(&[
        ("solve arcades --json", CITY, by_arcades),
        ("count --problem arcades --by checkpoints --json", CITY, by_arcades),
        ("count --size 3x3 --json", "", r#"{"count": "6"}"#),
        ("count --size 3x3 --by turns --mod 5 --json", "", BY_TURNS),
        ("count --size 2x3 --moves king --shortest --json", "", SHORTEST),
        ("count --size 2x2 --wall 2,2 --shortest --json", "", r#"{"count": "0", "best": null}"#),
        ("list --size 2x2 --json", "", BOTH_ROUTES),
        ("list --size 2x2 --wall 1,1 --json", "", r#"{"routes": []}"#),
        ("central --size 1x2 --json", "", r#"{"routes": [[[1, 1], [1, 2]]]}"#),
        ("sample --size 1x1 -n 2 --json", "", r#"{"routes": [[[1, 1]], [[1, 1]]]}"#),
        ("heatmap --size 2x2 --json", "", r#"{"cells": [[1.0, 0.5], [0.5, 1.0]]}"#),
        ("heatmap --size 2x2 --counts --json", "", r#"{"cells": [["2", "1"], ["1", "2"]]}"#),
    ]);
    const BY_TURNS: &str = r#"{"count": "1", "by": {"1": "2", "2": "2", "3": "2"}}"#;
    const SHORTEST: &str = r#"{"count": "2", "best": 2.414213562373095}"#;
    const BOTH_ROUTES: &str = r#"{"routes": [[[1, 1], [1, 2], [2, 2]], [[1, 1], [2, 1], [2, 2]]]}"#;
}

#[test]
fn routes_are_ordered_by_their_cells_with_a_prefix_first() {
    let all = "1,1\n1,1 1,2\n1,1 1,2 2,2\n1,1 2,1\n1,1 2,1 2,2";
    assert_answers(&[
        ("list --size 2x2 --to all", "", all),
        ("list --size 2x2 --to all --skip 2 --limit 2", "", "1,1 1,2 2,2\n1,1 2,1"),
    ]);
    assert!(run("list --size 4x4", "").err.contains("--skip 10"));
    assert_eq!(run("list --size 4x4 --limit 20", "").err, "");
    assert!(run("list --size 4x4 --skip 20", "").err.contains("the count is 20"));
}

#[test]
fn a_seed_fixes_the_sample() {
    let listed = run("list --size 4x4 --limit all", "").out;
    let listed: Vec<_> = listed.lines().collect();
    let expected = [8, 6, 1, 10, 5, 5].map(|position| listed[position]);
    assert_answers(&[
        ("sample --size 4x4 --seed 7 -n 6", "", &expected.join("\n")),
        ("sample --size 4x4 --seed 7 -n 2 --threads 1", "", &expected[..2].join("\n")),
    ]);
    let unseeded = run("sample --size 30x30", "");
    let seed = unseeded.err.split_whitespace().last().unwrap();
    assert_eq!(run(&format!("sample --size 30x30 --seed {seed}"), "").answer(), unseeded.answer());
}

#[test]
fn no_routes_is_an_answer_with_a_reason() {
    let blocked = |command| run(&format!("{command} --size 3x3 --wall 1,1"), "");
    for (command, printed) in [("count", "0"), ("list", ""), ("count --by moves", "")] {
        let outcome = blocked(command);
        assert_eq!(outcome.answer(), printed);
        assert!(outcome.err.contains("wall"), "{command}: {}", outcome.err);
    }
    for command in ["sample", "central", "heatmap"] {
        blocked(command).assert_refused(&["wall"]);
    }
    let remainder = run("count --size 3x3 --mod 3", "");
    assert_eq!((remainder.answer(), remainder.err.as_str()), ("0", ""));
}
