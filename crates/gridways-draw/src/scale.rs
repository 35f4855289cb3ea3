//! Where a cell's heat falls on the colour scale, and the scale's labels.

/// A logarithmic scale spans at most this many powers of ten, unless that would leave most of the
/// visited cells below it.
const USUAL_DECADES: f64 = 9.0;

pub struct Scale {
    log: bool,
    /// The ends, as powers of ten on a logarithmic scale.
    low: f64,
    high: f64,
    /// Whether some visited cells lie below the low end.
    clipped: bool,
}

impl Scale {
    pub fn new(heat: &[f64], log: bool) -> Self {
        let most = heat.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        if !log {
            return Self { log, low: 0.0, high: most, clipped: false };
        }
        let visited = || heat.iter().copied().filter(|&value| value > 0.0);
        let (high, least) = (most.log10(), visited().fold(most, f64::min).log10());
        let mut sample: Vec<f64> = visited().step_by(visited().count() / 10_000 + 1).collect();
        sample.sort_by(f64::total_cmp);
        let median = sample.get(sample.len() / 2).map_or(high, |value| value.log10());
        let low = least.max(median.min(high - USUAL_DECADES)).min(high - 0.5).floor();
        Self { log, low, high, clipped: least < low }
    }

    /// From 0 to 1.
    pub fn level(&self, heat: f64) -> f64 {
        let position = if self.log { heat.log10() } else { heat };
        ((position - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Round values as (level, label), from the low end up.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let span = self.high - self.low;
        let step = if self.log { round_step(span / 6.0).max(1.0) } else { round_step(span / 5.5) };
        let (first, last) = ((self.low / step).ceil() as i32, (self.high / step + 1e-6).floor());
        let tick = |position: f64| {
            let label = if self.log { power_of_ten(position as i32) } else { short(position, 3) };
            (((position - self.low) / span).min(1.0), label)
        };
        let mut ticks: Vec<_> = (first..=last as i32).map(|n| tick(f64::from(n) * step)).collect();
        if self.clipped {
            ticks.retain(|&(level, _)| level > 0.12);
            ticks.insert(0, (0.0, format!("< {}", power_of_ten(self.low as i32))));
        }
        if ticks.last().is_none_or(|&(level, _)| level < 0.88) {
            ticks.push((1.0, short(if self.log { 10f64.powf(self.high) } else { self.high }, 2)));
        }
        ticks
    }
}

/// The least of 1, 2, 5, 10, 20… (or a tenth of those, and so on) that is at least `rough`.
pub fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough).unwrap_or(10.0)
}

/// `value` to so many significant digits, in few characters.
pub fn short(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    let plain = rounded == 0.0 || (1e-3..1e6).contains(&rounded.abs());
    if plain { rounded.to_string() } else { format!("{rounded:e}") }
}

fn power_of_ten(power: i32) -> String {
    if power >= -3 { short(10f64.powi(power), 1) } else { format!("1e{power}") }
}
