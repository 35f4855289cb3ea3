//! Inputs as plain values.

use gridways_core::{Cell, Limits};
use gridways_question::Value::{Number, Table};
use gridways_question::{Bounds, Broken};

use crate::built_in;

#[test]
fn bounds_follow_the_earlier_fields() {
    let bounds = built_in("atcoder-dp-y").bounds(&[Number(4), Number(5), Number(2)]).unwrap();
    assert_eq!(bounds, Bounds { rows: Some(2..=2), cols: Some(2..=2), each: vec![1..=4, 1..=5] });
    assert_eq!(built_in("euler-18").widths(&[], 3).unwrap(), Some(vec![1, 2, 3]));
    assert_eq!(built_in("euler-81").widths(&[], 3).unwrap(), None);
}

#[test]
fn a_breach_says_what_is_broken() {
    let problem = built_in("atcoder-dp-y");
    for (cells, broken) in [
        ([[2, 2], [2, 3]].as_slice(), None),
        (&[[2, 2]], Some(Broken::Shape(3))),
        (&[[2, 2], [2, 4]], Some(Broken::Range(3, Cell::new(1, 1)))),
        (&[[2, 2], [2, 2]], Some(Broken::Distinct(3, 1))),
        (&[[2, 2], [3, 3]], Some(Broken::Valid(1))),
    ] {
        let case = [Number(3), Number(3), Number(2), Table(cells.iter().map(Vec::from).collect())];
        assert_eq!(problem.breach(&case, &Limits::new()).unwrap().map(|it| it.broken), broken);
    }
    let many = built_in("leetcode-62").breach(&[Number(20), Number(20)], &Limits::new());
    assert_eq!(many.unwrap().unwrap().broken, Broken::Valid(0));
}

#[test]
fn filled_rules_may_be_changed() {
    let (problem, limits) = (built_in("arcades"), &Limits::new());
    let case = [Number(2), Number(3), Number(0), Table(vec![])];
    assert_eq!(problem.print(&[&case]), "2 3 0\n");
    let mut filled = problem.fill(&case, limits).unwrap();
    assert_eq!(filled.solve(limits).unwrap(), "3");
    filled.options["moves"] = "right-down-diagonal".into();
    filled.modulus = Some(3);
    assert_eq!(filled.solve(limits).unwrap(), "2");
    assert_eq!(filled.exact_count(limits).unwrap().to_string(), "5");
}
