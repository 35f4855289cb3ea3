use gridways_formula::{Cause, Constant, Fault, Kind, Scalar, names_in};
use num_bigint::BigInt;

use crate::{parsed, result, scope, variable};

fn assert_wholes(cases: &[(&str, i64)]) {
    for &(text, whole) in cases {
        assert_eq!(result(text), Ok(Scalar::Whole(whole)), "{text}");
    }
}

#[test]
fn whole_arithmetic_is_pythons() {
    assert_wholes(&[
        ("-7 // y", -4),
        ("-7 % y", 1),
        ("7 % -y", -1),
        ("-y ** 2", -4),
        ("y ** 3 ** 2", 512),
        ("1 + y * 3 << 1 | 1", 15),
        ("x & y != 2", 1),
        ("round(r) + round(r + 1) + floor(-r) + ceil(r)", 6),
        ("min(x, y, 0) + max(x, y)", 2),
        ("2**63 - 1 - x", i64::MAX - 1),
        ("(-2**63 * x) % -1", 0),
        ("(-x) ** (2**62 + 1)", -1),
        ("-x >> 1000", -1),
        ("0x1F + 0b11 + 0o7 + 1_000 + True", 1042),
        ("x < 10**30 and x > -10**30", 1),
        ("-2**63 * x > -2**63 - 1", 1),
        ("2**53 + x > 2.0**53", 1),
        ("10**30 % 7", 1),
    ]);
}

#[test]
fn a_result_that_can_come_from_a_fraction_is_real() {
    for (text, real) in [
        ("x / y", 0.5),
        ("r // -1", -3.0),
        ("-r % 2", 1.5),
        ("1 if True else 0.5", 1.0),
        ("x or r", 1.0),
        ("min(x, r)", 1.0),
        ("y ** -1.0", 0.5),
        ("log(8, y)", 3.0),
        ("rates[x][0]", 0.25),
        ("[1, 0.5][x - 1]", 1.0),
        ("10**40 / 10**38", 100.0),
        ("x / 2**70", 0.5f64.powi(70)),
        ("(2**53 + x) / 3", 3002399751580331.0),
    ] {
        assert_eq!((result(text), parsed(text).kind()), (Ok(real.into()), Kind::Real), "{text}");
    }
    assert_wholes(&[("x if r else y", 1), ("not r", 0), ("r > 1", 1), ("rates[x][1]", 9)]);
}

#[test]
fn only_what_python_would_run_can_fail() {
    assert_wholes(&[
        ("x or 1 // 0", 1),
        ("prev.value and 1 // prev.value", 0),
        ("y < x < 1 // 0", 0),
        ("7 if x else word[9]", 7),
        ("7 if x else 2**70", 7),
        ("len(nothing) and nothing[0][1]", 0),
        ("1 if True else 9**9**9", 1),
    ]);
    let only_x = |it| if it == variable("x") { Ok(1.into()) } else { Err(Cause::Missing.into()) };
    assert_eq!(parsed("x or y").evaluate(only_x), Ok(1.into()));
    let formula = parsed("x and 1 + y");
    assert_eq!(formula.blame(formula.evaluate(only_x).unwrap_err()).span(), 10..11);
    assert_eq!(formula.blame(Fault::new(Cause::Overflow)).span(), 0..11);
}

#[test]
fn a_failure_names_its_cause() {
    for (text, cause) in [
        ("1 // 0", Cause::DivisionByZero),
        ("(1 // prev.value, 2)[1]", Cause::DivisionByZero),
        ("0 * (r / prev.value)", Cause::DivisionByZero),
        ("2**62 * y", Cause::Overflow),
        ("2**63", Cause::Overflow),
        ("x << 63", Cause::Overflow),
        ("-2**63 * x // -1", Cause::Overflow),
        ("floor(r * 1e30)", Cause::Overflow),
        ("y ** -1", Cause::NegativePower),
        ("y << -1", Cause::NegativeShift),
        ("grid[y][x]", Cause::BadIndex),
        ("word[-4]", Cause::BadIndex),
        ("sqrt(-r)", Cause::NotANumber),
        ("(-r) ** 0.5", Cause::NotANumber),
        ("exp(1000 * r)", Cause::Infinite),
        ("(x, y)", Cause::List),
    ] {
        assert_eq!(result(text), Err(cause), "{text}");
    }
    assert_eq!(
        parsed("r > 0").evaluate(|_| Ok(f64::NAN.into())).unwrap_err().cause(),
        Cause::NotANumber
    );
}

#[test]
fn lists_and_text() {
    assert_wholes(&[
        ("word[x] - 'a'", 1),
        ("word[-x] == 'c' and len('a') == 1", 1),
        ("x + 'a' in word and x + 'a' in ['b', 'cd'] and 97 in 'a'", 1),
        ("['a', 'b', 'c'] == word != 'a'", 1),
        ("rows[x] == 'c' and rows[y] == 'def' and rows[x - 1] != 'abc'", 1),
        ("len(grid[x]) * grid[y][-1]", -1200),
        ("5 in grid[x] and 3 not in grid[x] and 0 not in grid[y]", 1),
        ("(x, y) in cells and (y, x) not in cells and (x, y) not in nothing", 1),
        ("(x, y) in ((y, x), (x, y)) and (x, y) != (x, y, 0)", 1),
        ("cells[x] == (3, y + 2) and cells[x] in cells", 1),
        ("[(x, 5), (y, 6, 7)][x][-1]", 7),
        ("len((x,) if y else (x, y))", 1),
        ("x in (1.0, 2.5) and r in (1, 2.5) and y not in (2.5, 2**70)", 1),
        (r"'\n' + '\x41' + '\\' + '\u00e9' + '\101'", 10 + 65 + 92 + 233 + 65),
    ]);
}

#[test]
fn constants_are_exact() {
    let mut scope = scope();
    scope.define("count", BigInt::from(10).pow(5000).into()).unwrap();
    let mut shown =
        |text| scope.parse(text).and_then(|it| it.require_constant()).map(|it| it.to_string());
    assert_eq!(shown("2**100 // 3").unwrap(), "422550200076076467165567735125");
    assert_eq!(shown("(count > 2**999, count % 7, count > 1e300)").unwrap(), "[1, 2, 1]");
    assert_eq!(shown("[[1, 2]] if 3 else []").unwrap(), "[[1, 2]]");
    assert_eq!(shown(r"rows, 'it\'s', 1e-3").unwrap(), r"[['ab', 'c', 'def'], 'it\'s', 0.001]");
    assert_eq!(shown("count + 1").unwrap_err().cause(), "this constant has over 1000 bits");
    assert_eq!(shown("[1 // 0]").unwrap_err().cause(), "division by zero");
    assert_eq!(shown("0 * x").unwrap_err().cause(), "`x` is not a constant");
    assert_eq!(Constant::from(vec![Constant::from(1), 2.into()]), vec![1, 2].into());
}

#[test]
fn names_are_found_without_a_scope() {
    assert_eq!(
        names_in("abs(prev.value - v) if 'value' else v $ 1e5 + é"),
        ["prev.value", "v", "é"]
    );
}
