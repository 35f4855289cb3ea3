//! The colour scale and its labels. A level runs from 0 at its low end to 1 at its high end.

/// A logarithmic scale spans at most this many powers of ten, unless that would leave more than
/// `RARE` of the coloured cells below it.
const USUAL_DECADES: f64 = 9.0;
const RARE: f64 = 0.1;
/// Flow thins out without end at its edges, and a longer scale would blur the channels.
const DECADES_OF_FLOW: f64 = 6.0;
/// The share of coloured cells that a linear scale must reach. Without such a cut, the few cells
/// beside a start, which nearly every route passes, would leave all others in the palest colours.
const LINEAR_REACH: f64 = 0.995;
/// A cut leaves at least this share of the span.
const SHORTEST_CUT: f64 = 0.02;
/// The share of the scale that the label at either end keeps clear of others.
const LABEL_ROOM: f64 = 0.12;
const MOST_STEPS: u8 = 7;
const LABEL_DIGITS: usize = 3;
/// Enough for any round value, and too few to show the error of multiplying floats.
const TICK_DIGITS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Curve {
    Linear,
    /// Spreads the colours over small values.
    Root,
    /// Positions are powers of ten.
    Log,
}

pub struct Scale {
    curve: Curve,
    low: f64,
    high: f64,
    /// Whether some coloured cells lie below a logarithmic scale, or above another.
    clipped: bool,
    reversed: bool,
}

impl Scale {
    /// From `low` up. Here and below, positions that are not finite are left out.
    pub fn linear(positions: &[f64], low: f64) -> Self {
        let [_, busy, most] =
            quantiles(positions.iter(), LINEAR_REACH).map(|position| position - low);
        let busy = busy.max(most * SHORTEST_CUT);
        let (step, clipped) = (round_step(busy / 5.0), busy < most / 2.0);
        let span = if clipped { (busy / step).ceil() * step } else { most };
        Self::new(Curve::Linear, low, low + span, clipped)
    }

    /// From 0 up. Where most of the map is far from any good route, it stops at the middle value.
    pub fn root(positions: &[f64]) -> Self {
        let [_, middle, most] = quantiles(positions.iter().filter(|&&at| at > 0.0), 0.5);
        let (step, clipped) = (round_step(middle / 5.0), middle < most / 3.0);
        let high = if clipped { (middle / step).ceil() * step } else { most };
        Self::new(Curve::Root, 0.0, high, clipped)
    }

    pub fn log(powers: &[f64], is_flow: bool) -> Self {
        let [least, rare, high] = quantiles(powers.iter(), RARE);
        // Flow from a vast map is shown down to the single walker.
        let cut = if is_flow && high < DECADES_OF_FLOW {
            high - DECADES_OF_FLOW
        } else {
            rare.min(high - USUAL_DECADES)
        };
        let low = least.max(cut).min(high - 0.5).floor();
        Self::new(Curve::Log, low, high, least < low)
    }

    fn new(curve: Curve, low: f64, high: f64, clipped: bool) -> Self {
        let high = if high > low { high } else { low + low.abs().max(1.0) };
        Self { curve, low, high, clipped, reversed: false }
    }

    /// Makes the low end the strong one.
    pub fn reversed(self, reversed: bool) -> Self {
        Self { reversed, ..self }
    }

    /// What to add to a title.
    pub fn remark(&self) -> &'static str {
        if self.curve == Curve::Log { " (log scale)" } else { "" }
    }

    pub fn level(&self, position: f64) -> f64 {
        let share = ((position - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        if self.curve == Curve::Root { share.sqrt() } else { share }
    }

    /// How strong the colour at `level` is.
    pub fn strength(&self, level: f64) -> f64 {
        if self.reversed { 1.0 - level } else { level }
    }

    /// Both ends and about five round values between, as (level, label), from the low end up.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let (span, log) = (self.high - self.low, self.curve == Curve::Log);
        let step = if log {
            round_step(span / f64::from(MOST_STEPS)).max(1.0)
        } else {
            round_step(span / 5.5)
        };
        let multiples = (0..=MOST_STEPS).map(|n| (self.low / step).ceil() + f64::from(n));
        // The root leaves a wide gap before the first round value.
        let early = (self.curve == Curve::Root).then_some(step / 5.0);
        let between = early
            .into_iter()
            .chain(multiples.map(|n| n * step))
            .map(|at| (self.level(at), if log { of_log(at, 1) } else { short(at, TICK_DIGITS) }));
        let between = between.filter(|(level, _)| (LABEL_ROOM..1.0 - LABEL_ROOM).contains(level));
        let end = |level| (level, self.label(level));
        [end(0.0)].into_iter().chain(between).chain([end(1.0)]).collect()
    }

    /// The value at `level`, round or not.
    pub fn label(&self, level: f64) -> String {
        let span = self.high - self.low;
        let position =
            self.low + span * if self.curve == Curve::Root { level * level } else { level };
        // A narrow span far from 0 needs more digits to tell its ends apart.
        let digits = LABEL_DIGITS + (position.abs() / span).log10().ceil() as usize;
        match (self.curve, self.clipped) {
            (Curve::Log, true) if level == 0.0 => format!("< {}", of_log(position, LABEL_DIGITS)),
            (Curve::Log, _) => of_log(position, LABEL_DIGITS),
            (_, true) if level == 1.0 => format!("> {}", short(position, digits)),
            _ => short(position, digits),
        }
    }
}

/// The least position, about the one that `share` of them lie at or below, and the greatest.
fn quantiles<'a>(positions: impl Iterator<Item = &'a f64> + Clone, share: f64) -> [f64; 3] {
    const SAMPLED: usize = 20_000;
    let finite = positions.copied().filter(|position| position.is_finite());
    let mut sample: Vec<f64> =
        finite.clone().step_by(finite.clone().count() / SAMPLED + 1).collect();
    sample.sort_by(f64::total_cmp);
    let between = sample.get((sample.len() as f64 * share) as usize).copied();
    [finite.clone().reduce(f64::min), between, finite.reduce(f64::max)]
        .map(Option::unwrap_or_default)
}

/// The least of 1, 2, 5, 10, 20… (or a tenth of those, and so on) that is at least `rough`.
pub fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough).unwrap_or(10.0)
}

/// `value` to so many significant digits, in few characters.
pub fn short(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    let rounded = if rounded.is_finite() { rounded } else { value };
    let plain = rounded == 0.0 || (1e-3..1e6).contains(&rounded.abs());
    if plain { rounded.to_string() } else { format!("{rounded:e}") }
}

/// As [`short`], for 10 to any `power`.
pub fn of_log(power: f64, digits: usize) -> String {
    match 10f64.powf(power) {
        value if value.is_normal() => short(value, digits),
        _ => match short(10f64.powf(power - power.floor()), digits).as_str() {
            "10" => format!("1e{}", power.ceil()),
            mantissa => format!("{mantissa}e{}", power.floor()),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale) -> String {
        scale.ticks().into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn the_legend_says_where_a_scale_is_cut() {
        assert_eq!(labels(Scale::linear(&[f64::NAN, 0.3, 1.0], 0.0)), "0, 0.2, 0.4, 0.6, 0.8, 1");
        assert_eq!(labels(Scale::log(&[-2.7, 0.0], false)), "0.001, 0.01, 0.1, 1");
        let outliers = [&[0.13; 1000][..], &[1e-200, 1.0]].concat();
        assert_eq!(labels(Scale::linear(&outliers, 0.0)), "0, 0.05, 0.1, > 0.15");
        let powers: Vec<f64> = outliers.iter().map(|value| value.log10()).collect();
        assert_eq!(labels(Scale::log(&powers, false)), "< 1e-9, 1e-6, 1e-4, 0.01, 1");
    }

    #[test]
    fn labels_suit_any_span() {
        assert_eq!(labels(Scale::log(&[0.0, 900.5], false)), "1, 1e200, 1e400, 1e600, 3.16e900");
        let narrow = Scale::linear(&[-100_004.0, -100_001.0], -100_004.0);
        assert_eq!(labels(narrow), "-100004, -100003, -100002, -100001");
        assert_eq!(labels(Scale::root(&[0.0, 30.0, 50.0])), "0, 2, 10, 20, 30, 50");
        assert!(labels(Scale::root(&[40.0, 49.0, 900.0])).ends_with(", 30, > 50"));
        assert_eq!(labels(Scale::root(&[0.0])), "0, 0.04, 0.2, 0.4, 0.6, 1");
    }
}
