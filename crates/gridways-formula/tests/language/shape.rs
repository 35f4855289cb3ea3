use gridways_formula::{Fold, Interval, Kind, Linear, Usage};

use crate::{parsed, scope, variable};

#[test]
fn a_total_is_one_variable_however_it_is_spaced() {
    let mut scope = scope();
    let first = scope.parse("sum(x*y) % 3 + max(x)").unwrap().variables();
    let second =
        scope.parse("sum( (x) * y ) + min(x) + sum(x*y + 0*prev.value)").unwrap().variables();
    assert_eq!(first[0], second[0]);
    assert_eq!([first[1], second[1], second[2]].map(|it| it.index()), [5, 6, 7]);
    let total = scope.total(first[0]).unwrap();
    assert_eq!(
        (scope.name(first[0]), total.fold, total.term.text()),
        ("sum(x*y)", Fold::Sum, "x*y")
    );
}

#[test]
fn conditions_and_scores_keep_their_own_text() {
    let texts = |formulas: Vec<_>| formulas.iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(
        texts(parsed("(x and 0 < y < 2) and (x or y)").conditions()),
        ["x", "0 < y < 2", "x or y"]
    );
    assert_eq!(texts(parsed("x and y or r").conditions()), ["x and y or r"]);
    for text in ["x, -min(x, y)", "(x, -min(x, y))"] {
        assert_eq!(texts(scope().parse_list(text).unwrap()), ["x", "-min(x, y)"]);
    }
    assert!(scope().parse_list("x, (x, y)").is_err() && scope().parse_list("()").is_err());
}

#[test]
fn limits() {
    for (text, lower, upper) in [
        ("x < 5", None, Some(4)),
        ("2 + 3 >= x", None, Some(5)),
        ("x == 3", Some(3), Some(3)),
        ("1 < x <= 2.5", Some(2), Some(2)),
        ("y <= x < 7.0 and x < 9", None, Some(6)),
        ("x < 10**30", None, Some(i64::MAX)),
        ("x < 5 or y", None, None),
        ("x != 5", None, None),
        ("x < y", None, None),
    ] {
        let (formula, x) = (parsed(text), variable("x"));
        assert_eq!((formula.lower_limit(x), formula.upper_limit(x)), (lower, upper), "{text}");
    }
}

#[test]
fn usage() {
    for (text, usage) in [
        ("y", Usage::Unused),
        ("x % 3 == 0 or y < x % 3", Usage::OnlyModulo(3)),
        ("x % 3 + x % 2", Usage::Free),
        ("x % y", Usage::Free),
        ("2 <= x < 7.5 or x in (1, 4)", Usage::OnlyCompared { least: 1, greatest: 8 }),
        ("x and y", Usage::OnlyCompared { least: 0, greatest: 0 }),
        ("x or y", Usage::Free),
        ("x", Usage::Free),
    ] {
        assert_eq!(parsed(text).usage(variable("x")), usage, "{text}");
    }
}

#[test]
fn linear() {
    let terms = vec![(variable("x"), -2), (variable("y"), 3)];
    assert_eq!(
        parsed("3 * (y - x + 1) - -x + 2**3").linear(),
        Some(Linear { constant: 11, terms })
    );
    assert_eq!(parsed("x - x").linear(), Some(Linear { constant: 0, terms: vec![] }));
    for text in ["x * y", "x // 2", "abs(x)", "x * 1.0", "x + 1 // 0", "x * 2**62 * 2"] {
        assert_eq!(parsed(text).linear(), None, "{text}");
    }
}

#[test]
fn bounds_are_tight() {
    for (text, ends, may_fail) in [
        ("x % 10", (2, 5), false),
        ("x % 3", (0, 2), false),
        ("abs(x - 3)", (0, 2), false),
        ("(x - 3) ** 2", (0, 4), false),
        ("x < 6", (1, 1), false),
        ("x in (2, 3, 4, 5)", (1, 1), false),
        ("x in (1, 6)", (0, 0), false),
        ("x > 3 and 0", (0, 0), false),
        ("[0, 0, 7, 9, 8, 7, 0][x]", (7, 9), false),
        ("word[x]", (99, 99), true),
        ("12 // (x - 2)", (4, 12), true),
        ("x or 1 // 0", (2, 5), false),
        ("round(sqrt(x) * 10)", (14, 22), false),
    ] {
        let bounds = parsed(text).bounds(|_| Interval::whole(2, 5));
        assert_eq!((bounds.range.whole_ends(), bounds.may_fail), (ends, may_fail), "{text}");
    }
}

#[test]
fn fixing_a_variable_folds_again() {
    let (x, y, r) = (variable("x"), variable("y"), variable("r"));
    let with_x = |text, value: i64| parsed(text).with(|it| (it == x).then_some(value.into()));
    let fixed = with_x("y if x else r", 1);
    assert_eq!((fixed.kind(), fixed.variables(), fixed.reads()), (Kind::Real, vec![y, r], vec![y]));
    assert_eq!(with_x("y * x", 0).constant(), Some(&0.into()));
    assert_eq!(with_x("1 // x", 0).constant(), None);
}
