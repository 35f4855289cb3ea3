//! Seeded formulas over the whole variables `x`, `y` and `z` and the real `r`, and ranges for them.

use gridways_formula::{Cause, Fault, Formula, Interval, Kind, Scalar, Scope, Variable};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub type Point = [Scalar; 4];

const WHOLE: &str = "W + W; W - W; W * W; W // W; W % W; W // K; W % K; W % K; W ** K; K ** W; \
    W & W; W | W; W ^ x; W << K; W >> K; W << W; W >> W; -W; abs(W); abs(W - W); min(W, W); max(W, W, W); \
    W and W; W or W; not N; W if N else W; N < N; N <= N; N == N; N != N; N >= N; N > N; \
    K <= W < K; W < K and W; N < N <= N; round(R); floor(R); ceil(R); W in (K, K, K); \
    N not in (K, 2.5); W in (W, W); (W, W) != (W, W); (W, N) in [(0, 1), (1, 1), (K, K)]; \
    W in long; long[W]; word[W]; word[W % 3]; grid[W][W]; len(grid[W % 3]); W in grid[W % 3]; \
    [W, W, W][W]; ([W] if N else [K, W])[W]; grid[W % 3] == [4, W]; rates[W % 2][1] if N else W";
const REAL: &str = "R + N; N - R; N * R; N / N; W / K; R // N; N % R; R ** K; N ** R; -R; abs(N - R); abs(R); \
    sqrt(N); exp(N); log(N); min(R, N); max(N, R); R and N; N or R; N if N else R; rates[W][0]";
/// The shapes that the analyses of totals look for.
const PLAIN: &str = "P + P; P - P; K * P; P * K; -P; x % 3; x % K; x < K; K <= x < K; x == K; \
    x > 2.5; x <= 4.0; P and P; P or P; x in (K, K); P if x else P";

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    fn one_of<'a>(&mut self, choices: &'a str) -> &'a str {
        let choices: Vec<_> = choices.split("; ").collect();
        choices[self.below(choices.len())]
    }

    /// Mostly small, and otherwise near where some lane ends.
    fn whole(&mut self) -> i64 {
        let near = self.below(9) as i64 - 3;
        let end = 1i64 << [7, 7, 8, 8, 15, 16, 31, 32, 53, 62, 63][self.below(11)];
        [near, near, near, near, near.wrapping_add(end), near.wrapping_sub(end)][self.below(6)]
    }

    /// Capitals stand for parts: whole, real, any number, a constant, and plain.
    fn expand(&mut self, template: &str, depth: usize) -> String {
        let mut expand = |letter: char| {
            let is_leaf = depth == 0 || self.below(4) == 0;
            let template = match (letter, is_leaf) {
                ('K', _) => return format!("({})", self.whole()),
                ('N', _) => {
                    let kind = self.one_of("W; W; R");
                    return self.expand(kind, depth);
                }
                ('W' | 'P', true) => self.one_of("x; x; y; y; z; K"),
                ('R', true) => self.one_of("r; r; r; 0.5; 3.0; 0.1; 1e300"),
                ('W', _) => self.one_of(WHOLE),
                ('R', _) => self.one_of(REAL),
                ('P', _) => self.one_of(PLAIN),
                _ => return letter.to_string(),
            };
            format!("({})", self.expand(template, depth.saturating_sub(1)))
        };
        template.chars().map(&mut expand).collect()
    }

    /// `count` formulas from a template, but for those with a constant that is too large.
    pub fn formulas(&mut self, template: &str, count: usize) -> Vec<Formula> {
        let mut scope = scope();
        let mut formula = |index: usize| match scope.parse(&self.expand(template, 1 + index % 3)) {
            Err(mistake) if mistake.cause().contains("1000 bits") => None,
            parsed => Some(parsed.unwrap_or_else(|mistake| panic!("{mistake}"))),
        };
        (0..).filter_map(&mut formula).take(count).collect()
    }

    pub fn ranges(&mut self) -> [Interval; 4] {
        std::array::from_fn(|index| {
            let (a, b) = (self.whole(), self.whole());
            match (index, self.below(6)) {
                (3, _) => Interval::real(a.min(b) as f64 / 4.0, a.max(b) as f64 / 4.0),
                (_, 0) => Interval::whole(0, 255),
                (_, 1) => Interval::whole(a, a.saturating_add(5)),
                _ => Interval::whole(a.min(b), a.max(b)),
            }
        })
    }

    /// Often at an end of its range, or near 0.
    pub fn point(&mut self, ranges: [Interval; 4]) -> Point {
        ranges.map(|range| match (self.below(4), range.low(), range.high()) {
            (0, low, high) => [low, high][self.below(2)],
            (1, Scalar::Whole(low), Scalar::Whole(high)) => {
                low.wrapping_add_unsigned(self.0.next_u64() % high.abs_diff(low).max(1)).into()
            }
            (_, Scalar::Whole(low), Scalar::Whole(high)) => self.whole().clamp(low, high).into(),
            (choice, low, high) => {
                let real = self.whole() as f64 / if choice == 1 { 7.0 } else { 2.0 };
                real.clamp(low.to_f64(), high.to_f64()).into()
            }
        })
    }
}

pub fn scope() -> Scope {
    let mut scope = Scope::new();
    for (name, kind) in
        [("x", Kind::Whole), ("y", Kind::Whole), ("z", Kind::Whole), ("r", Kind::Real)]
    {
        scope.declare(name, kind).unwrap();
    }
    scope
        .define("long", (0..300).map(|it| it * it % 301 - 9).collect::<Vec<i64>>().into())
        .unwrap();
    for (name, text) in [
        ("word", "'abc'"),
        ("grid", "[[1, 2, 3], [4, 5], [-600]]"),
        ("rates", "[(0.5, 7), (0.25, 9)]"),
    ] {
        let constant = scope.parse(text).unwrap().require_constant().unwrap();
        scope.define(name, constant).unwrap();
    }
    scope
}

pub fn at(formula: &Formula, point: Point) -> Result<Scalar, Cause> {
    formula.evaluate(|variable: Variable| Ok(point[variable.index()])).map_err(Fault::cause)
}
