//! Every analysis and fast path against plain evaluation, on seeded random formulas.

mod batch;
mod random;

use gridways_formula::{Interval, Scalar, Usage};
use random::{Point, Random, at, scope};

/// Times `GRIDWAYS_ROUNDS`, for a longer search.
fn cases(usual: usize) -> usize {
    usual * std::env::var("GRIDWAYS_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn with_x(mut point: Point, x: i64) -> Point {
    point[0] = x.into();
    point
}

#[test]
fn bounds_hold_every_result_and_are_exact_at_points() {
    let mut random = Random::new(1);
    for formula in random.formulas("N", cases(4000)) {
        let ranges = random.ranges();
        let bounds = formula.bounds(|it| ranges[it.index()]);
        for _ in 0..12 {
            let point = random.point(ranges);
            let (result, exact) =
                (at(&formula, point), formula.bounds(|it| Interval::point(point[it.index()])));
            let holds = result.map_or(bounds.may_fail, |it| {
                it.kind() == formula.kind() && bounds.range.contains(it)
            });
            assert!(holds, "{formula} is {result:?} at {point:?}, but {bounds:?} in {ranges:?}");
            assert_eq!(
                exact.range.only().filter(|_| !exact.may_fail),
                result.ok(),
                "{formula} at {point:?}"
            );
        }
    }
}

#[test]
fn fixing_variables_changes_no_result() {
    let mut random = Random::new(2);
    for formula in random.formulas("N", cases(4000)) {
        let ranges = random.ranges();
        for _ in 0..4 {
            let (point, chosen) = (random.point(ranges), random.below(16));
            let fixed =
                formula.with(|it| (chosen >> it.index() & 1 == 1).then_some(point[it.index()]));
            assert_eq!(
                (at(&fixed, point), fixed.kind()),
                (at(&formula, point), formula.kind()),
                "{formula} at {point:?}"
            );
            assert!(
                fixed
                    .reads()
                    .iter()
                    .all(|it| chosen >> it.index() & 1 == 0 && fixed.variables().contains(it))
            );
        }
    }
}

#[test]
fn conditions_in_turn_are_the_whole() {
    let mut random = Random::new(3);
    for formula in random.formulas("(W < W) and W and (W and W)", cases(500)) {
        let ranges = random.ranges();
        let point = random.point(ranges);
        let truth = |formula| at(formula, point).map(Scalar::is_true);
        let conditions = formula.conditions();
        let in_turn = conditions.iter().map(truth).find(|truth| *truth != Ok(true));
        // A constant past 64 bits can be tested within a formula, but cannot be one's result.
        if conditions.iter().all(|it| it.constant().is_none_or(|it| it.to_i64().is_some())) {
            assert_eq!(in_turn.unwrap_or(Ok(true)), truth(&formula), "{formula} at {point:?}");
        }
    }
}

#[test]
fn what_is_said_of_a_variable_is_true() {
    let (mut random, x) = (Random::new(4), scope().variable("x").unwrap());
    let mut times_said = [0; 5];
    for formula in [random.formulas("P", cases(3000)), random.formulas("W", cases(1000))].concat() {
        let (lower, upper) = (formula.lower_limit(x), formula.upper_limit(x));
        let (linear, usage) = (formula.linear(), formula.usage(x));
        let is_modulo = matches!(usage, Usage::OnlyModulo(_));
        let said = [
            lower.is_some(),
            upper.is_some(),
            linear.is_some(),
            is_modulo,
            matches!(usage, Usage::OnlyCompared { .. }),
        ];
        times_said.iter_mut().zip(said).for_each(|(times, said)| *times += usize::from(said));
        for _ in 0..12 {
            let ranges = random.ranges();
            let point = random.point(ranges);
            let (value, result) = (point[0].to_i64().unwrap(), at(&formula, point));
            if result.is_ok_and(Scalar::is_true) {
                assert!(
                    (lower.unwrap_or(value)..=upper.unwrap_or(value)).contains(&value),
                    "{formula} at {value}"
                );
            }
            if let (Some(linear), Ok(result)) = (&linear, result) {
                let terms = linear
                    .terms
                    .iter()
                    .map(|&(it, factor)| point[it.index()].to_i64().unwrap().wrapping_mul(factor));
                assert_eq!(
                    result,
                    terms.fold(linear.constant, i64::wrapping_add).into(),
                    "{formula}"
                );
            }
            let alike = match usage {
                Usage::Unused => 0,
                Usage::OnlyModulo(divisor) => value.rem_euclid(divisor),
                Usage::OnlyCompared { least, greatest } => {
                    value.clamp(least.saturating_sub(1), greatest.saturating_add(1))
                }
                Usage::Free => value,
            };
            assert_eq!(
                at(&formula, with_x(point, alike)),
                result,
                "{formula} at {point:?}, {usage:?}"
            );
        }
    }
    assert!(times_said.iter().all(|&times| times > 50), "{times_said:?}");
}
