use fearless_simd::Level;
use gridways_formula::{Batch, Column, Formula, Interval, Kind, Number, Scalar, Variable};

use crate::cases;
use crate::random::{Point, Random, at, scope};

/// Every instruction level that this machine has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[allow(unused_mut)]
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)].iter().flatten(),
    );
    levels
}

/// Checks all three outputs of a batch, whose `columns` hold the `points`.
fn check<'a>(
    formula: &Formula,
    ranges: [Interval; 4],
    points: &[Point],
    columns: [Column<'a>; 4],
    level: Level,
) {
    let (columns, lanes) = (|it: Variable| columns[it.index()], points.len());
    let expected: Vec<_> = points.iter().map(|&point| at(formula, point)).collect();
    let failing: Vec<_> = (0..lanes).filter(|&lane| expected[lane].is_err()).collect();
    let failures = if failing.is_empty() { Ok(()) } else { Err(&failing[..]) };
    let mut batch = formula.batch(|it| ranges[it.index()]).at_level(level).clone();
    let (mut wholes, mut reals) = (vec![0i64; lanes], vec![0f64; lanes]);
    let (mut truths, mut bits) = (vec![9; lanes], vec![u64::MAX; lanes.div_ceil(64)]);
    let case = format!("{formula} in {ranges:?}");
    assert_eq!(batch.numbers(columns, &mut wholes), failures, "{case}");
    assert_eq!(batch.numbers(columns, &mut reals), failures, "{case}");
    assert_eq!(batch.sift(columns, 1, &mut truths), failures, "{case}");
    assert_eq!(batch.sift(columns, 2, &mut truths), Ok(()), "{case}");
    assert_eq!(batch.bits(columns, lanes, &mut bits), failures, "{case}");
    assert!(lanes % 64 == 0 || bits[lanes / 64] >> (lanes % 64) == 0);
    for (lane, expected) in expected.into_iter().enumerate() {
        let Ok(expected) = expected else { continue };
        let number =
            if formula.kind() == Kind::Whole { wholes[lane].into() } else { reals[lane].into() };
        let truth = expected.is_true();
        assert_eq!(
            (number, reals[lane], truths[lane], bits[lane / 64] >> (lane % 64) & 1),
            (expected, expected.to_f64(), 8 | u8::from(truth), truth.into()),
            "{case} at {:?}",
            points[lane]
        );
    }
}

#[test]
fn a_batch_gives_each_lanes_result_or_failure() {
    let (mut random, levels) = (Random::new(5), levels());
    for (index, formula) in random.formulas("N", cases(5000)).iter().enumerate() {
        let ranges = random.ranges();
        let lanes = if index % 200 == 0 { 3000 } else { random.below(80) };
        let mut points: Vec<_> = (0..lanes).map(|_| random.point(ranges)).collect();
        if let Some(point) = points.get_mut(random.below(200)) {
            point[3] = f64::NAN.into();
        }
        let [x, y, z] = [0, 1, 2]
            .map(|it| points.iter().map(|point| point[it].to_i64().unwrap()).collect::<Vec<_>>());
        let r: Vec<_> = points.iter().map(|point| point[3].to_f64()).collect();
        let columns = [x[..].into(), y[..].into(), z[..].into(), r[..].into()];
        check(formula, ranges, &points, columns, levels[index % levels.len()]);
    }
}

#[test]
fn ramps_cover_a_rectangle() {
    let (blocks, width) = (3, 3 * Batch::BLOCK as i64);
    let point = |lane: i64| {
        [(5 + lane / width).into(), (900 - 3 * (lane % width)).into(), 7.into(), 7.0.into()]
    };
    let points: Vec<Point> = (0..20 * width).map(point).collect();
    let ranges = [(5, 25), (-300, 900), (0, 9), (0, 9)].map(|it| Interval::whole(it.0, it.1));
    let columns = [
        Column::Ramps { start: 5, step: 0, shift: 1, blocks },
        Column::Ramps { start: 900, step: -3, shift: 0, blocks },
        Column::Constant(7.into()),
        Column::Constant(7.0.into()),
    ];
    for level in levels() {
        check(&scope().parse("x * y - z").unwrap(), ranges, &points, columns, level);
    }
}

#[test]
fn every_sort_of_column_is_read() {
    fn with_slice<T: Number>(level: Level)
    where
        for<'a> &'a [T]: Into<Column<'a>>,
    {
        let x: Vec<_> = (0..5000).map(|lane| T::from_i64(lane * 37 % 256)).collect();
        let point = |(lane, x): (i64, &T)| {
            [x.to_i64().into(), (900 - 3 * lane).into(), 7.into(), x.to_f64().into()]
        };
        let points: Vec<Point> = (0..).zip(&x).map(point).collect();
        let ranges =
            [(-128, 255), (-15000, 900), (0, 9), (-128, 255)].map(|it| Interval::whole(it.0, it.1));
        let ramp = Column::Ramp { start: 900, step: -3 };
        let columns = [x[..].into(), ramp, Column::Constant(Scalar::Whole(7)), x[..].into()];
        for text in ["(x + y) & z", "x * y - z", "r / 2 + y + z"] {
            check(&scope().parse(text).unwrap(), ranges, &points, columns, level);
        }
    }
    let sorts = [
        with_slice::<u8>,
        with_slice::<i8>,
        with_slice::<u16>,
        with_slice::<i16>,
        with_slice::<u32>,
        with_slice::<i32>,
        with_slice::<u64>,
        with_slice::<i64>,
        with_slice::<f32>,
        with_slice::<f64>,
    ];
    sorts.iter().zip(levels().into_iter().cycle()).for_each(|(sort, level)| sort(level));
}

#[test]
fn division_by_a_constant_is_exact_to_the_ends_of_each_lane() {
    for top in [i8::MAX.into(), i16::MAX.into(), i32::MAX.into(), i64::MAX] {
        for divisor in [2, 3, 7, 10, 64, 65, top / 3, top / 2 + 2, top - 1, top] {
            let near = |it: i64| (-2..=2).map(move |by| it.saturating_add(by).clamp(0, top));
            let x: Vec<_> =
                [0, divisor, top / divisor * divisor, top].into_iter().flat_map(near).collect();
            let points: Vec<Point> = x.iter().map(|&x| [x.into(); 4]).collect();
            for text in ["x // K", "x % K", "-x // K", "-x % K", "x // -K", "x % -K"] {
                let formula = scope().parse(&text.replace('K', &divisor.to_string())).unwrap();
                check(
                    &formula,
                    [Interval::whole(0, top); 4],
                    &points,
                    [x[..].into(); 4],
                    Level::new(),
                );
            }
        }
    }
}
