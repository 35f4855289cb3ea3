//! A fault in a file names its line and key.

use gridways_core::Limits;
use gridways_question::Problem;

use crate::{assert_refused, built_in, file, said};

const GOOD: &str = r#"format = 1
input = "n k\ngrid"
valid = ["n > 1"]
output = "{count}"
[fields]
n = "1..9"
k = "1..n"
grid = { rows = "n", cols = "n", each = "0..9" }
[rules]
map = "grid"
require = "sum(value) % k == 0"
[[samples]]
input = "2 2\n1 1\n2 2"
output = 1
"#;

#[test]
fn each_fault_has_its_place() {
    for (right, wrong, words) in [
        ("format = 1", "", "p.toml: the key format is missing"),
        ("format = 1", "format = 2\nnew = 1", "line 1: format: version 2 is newer"),
        ("valid", "vaild", "line 3: vaild: there is no such key; did you mean valid?"),
        ("n > 1", "m > 1", "line 3: valid: unknown name `m`"),
        ("n > 1", "n >", "line 3: valid: "),
        ("n k", "n k k", "line 2: input: \"k\" comes twice"),
        ("n k", "n", "line 7: fields.k: this field has no place"),
        ("n k", "k n", "line 7: fields.k: unknown name `n`"),
        ("1..9", "1-9", "line 6: fields.n: \"1-9\" is not a range"),
        (
            "(value)",
            "(valeu)",
            "line 11: rules.require: unknown name `valeu`; did you mean `value`?",
        ),
        ("\"sum(value) % k == 0\"", "['sum(value)',\n'k = 2']", "line 12: rules.require: expected"),
        ("map =", "steps = 'k'\nmap =", "line 10: rules.steps: this is not a formula"),
        ("map =", "from = 'n,{k}'\nmap =", "in braces: {n}"),
        ("map =", "moves = '0,1..k'\nmap =", "in braces: {k}"),
        ("n k", "n k z", "\"z\" is not in [fields]"),
        ("1..n", "1...n", "line 7: fields.k: \"1...n\" is not a range"),
        ("each", "eech", "line 8: fields.grid.eech: there is no such key"),
        ("cols = \"n\", ", "", "line 8: fields.grid: this has no width"),
        ("each = \"0..9\"", "each = 1, once = \"c\"", "once is for letters"),
        ("[rules]", "[rules]\nmod = 7", "line 10: rules.mod: this key is not for a table"),
        ("{count}", "{count", "line 4: output: a { has no partner"),
        ("{count}", "{count:5d}", "\":5d\" is not a format"),
        ("{count}", "{best}", "`best` needs a best-route rule"),
        ("{count}", "{by}", "{by} needs a split"),
        (
            "require",
            "requier",
            "line 11: rules.requier: there is no such key; did you mean require?",
        ),
        ("require", "mask", "line 11: rules.mask: a problem file reads no other file"),
        ("require = \"sum(value) % k == 0\"", "moves = \"hop\"", "line 11: rules.moves: "),
        ("sum(value)", "moves", "line 10: rules.map: no rule reads grid"),
        ("map = \"grid\"", "map = \"n\"", "\"n\" is not a field that is a grid"),
        ("map = \"grid\"", "", "line 9: rules: there is no map"),
        ("[rules]", "[rules]\nwall-char = \"#\"", "rules.wall-char: this needs a map of letters"),
        ("[rules]", "[rules", "line 9: `[rules`: "),
        ("output = 1", "", "samples: the key output is missing"),
    ] {
        let error = Problem::from_text("p.toml", &GOOD.replacen(right, wrong, 1)).unwrap_err();
        assert!(error.to_string().contains(words), "{wrong}: {error}");
    }
    for name in ["turns", "count", "abs", "if", "2n"] {
        let taken = file(&format!("input = '{name}'"), &format!("{name} = '1..9'"), "size = '2x2'");
        assert!(
            taken.unwrap_err().to_string().contains(&format!("line 4: fields.{name}: `{name}`"))
        );
    }
}

#[test]
fn a_fault_that_waits_for_an_input_has_its_place_too() {
    for (right, wrong, words) in [
        ("% k", "% (k - 2)", "p.toml: line 11: rules.require: division by zero"),
        ("map =", "from = \"{k+5},1\"\nmap =", "p.toml: line 10: rules.from: "),
        ("map =", "from = \"{k/4},1\"\nmap =", "line 10: rules.from: `k/4` is not a whole number"),
        ("valid", "mod = \"k - 2\"\nvalid", "line 3: mod: `k - 2` is not from 1"),
        ("map =", "via = \"[k]\"\nmap =", "line 10: rules.via: `[k]` is not a list of cells"),
        ("map =", "walls = \"[[-1, 1]]\"\nmap =", "\"-1 1\", is off the map"),
    ] {
        let problem = Problem::from_text("p.toml", &GOOD.replacen(right, wrong, 1)).unwrap();
        assert_refused(&said(&problem, "2 2\n1 1\n2 2", false), words);
    }
}

#[test]
fn samples_must_hold() {
    let samples = |text: &str| Problem::from_text("p.toml", text)?.require_samples(&Limits::new());
    samples(&format!("\u{feff}{}", GOOD.replace('\n', "\r\n"))).unwrap();
    let error = samples(&GOOD.replace("output = 1", "output = 7")).unwrap_err().to_string();
    assert!(error.contains("sample 1 has the output \"7\", but the rules give \"1\""), "{error}");
}

#[test]
fn outputs_are_compared_by_words_within_the_tolerance() {
    let near = file("input = 'n'\ntolerance = 1e-3", "n = '1..9'", "size = '2x2'").unwrap();
    for (right, given, is_accepted) in [
        ("0.5 x", " 0.501\r\nx\n", true),
        ("0.5", "0.5011", false),
        ("5000", "5.004e3", true),
        ("5000", "5006", false),
        ("1", "nan", false),
        ("1", "1 1", false),
        ("1 1", "1", false),
    ] {
        assert_eq!(near.accepts(right, given), is_accepted, "{given}");
    }
    assert!(!built_in("pipes").accepts("3", "3.0"));
}
