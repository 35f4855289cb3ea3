//! Evaluates a formula for each line of input, so that it can be compared with Python.
//!
//! A line holds the whole numbers `x` and `y`, the double `r` and then the formula, with spaces
//! between. The answer is a number, `fault` and its cause, or `mistake` and its cause.

use std::error::Error;

use gridways_formula::{Kind, Scalar, Scope};

fn main() -> Result<(), Box<dyn Error>> {
    let mut scope = Scope::new();
    for (name, kind) in [("x", Kind::Whole), ("y", Kind::Whole), ("r", Kind::Real)] {
        scope.declare(name, kind)?;
    }
    for line in std::io::stdin().lines() {
        let line = line?;
        let [x, y, r, text] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            return Err("a line needs three numbers and a formula".into());
        };
        let values =
            [Scalar::Whole(x.parse()?), Scalar::Whole(y.parse()?), Scalar::Real(r.parse()?)];
        match scope.parse(text).map(|formula| formula.evaluate(|it| Ok(values[it.index()]))) {
            Ok(Ok(number)) => println!("{number}"),
            Ok(Err(fault)) => println!("fault {:?}", fault.cause()),
            Err(mistake) => println!("mistake {}", mistake.cause()),
        }
    }
    Ok(())
}
