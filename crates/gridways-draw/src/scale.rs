//! Where a cell's heat falls on the colour scale, and the scale's labels.

/// A logarithmic scale spans at most this many powers of ten, unless that would leave over a tenth
/// of the visited cells below it.
const USUAL_DECADES: f64 = 9.0;
/// The share of visited cells that a linear scale must reach. Without such a cut, the few cells
/// beside a start, which nearly every route passes, would leave all others in the palest colours.
const LINEAR_REACH: f64 = 0.995;

pub struct Scale {
    log: bool,
    /// The ends, as powers of ten on a logarithmic scale.
    low: f64,
    high: f64,
    /// Whether some visited cells lie below a logarithmic scale, or above a linear one.
    clipped: bool,
}

impl Scale {
    pub fn new(heat: &[f64], log: bool) -> Self {
        let most = heat.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        if log {
            let least = heat.iter().copied().filter(|&value| value > 0.0).fold(most, f64::min);
            let (high, least, rare) = (most.log10(), least.log10(), quantile(heat, 0.1).log10());
            let low = least.max(rare.min(high - USUAL_DECADES)).min(high - 0.5).floor();
            return Self { log, low, high, clipped: least < low };
        }
        let busy = quantile(heat, LINEAR_REACH).max(most / 50.0);
        let (step, clipped) = (round_step(busy / 5.0), busy < most / 2.0);
        let high = if clipped { (busy / step).ceil() * step } else { most };
        Self { log, low: 0.0, high, clipped }
    }

    /// From 0 to 1.
    pub fn level(&self, heat: f64) -> f64 {
        let position = if self.log { heat.log10() } else { heat };
        ((position - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Round values as (level, label), from the low end up.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let span = self.high - self.low;
        let step = if self.log { round_step(span / 7.0).max(1.0) } else { round_step(span / 5.5) };
        let (first, last) = ((self.low / step).ceil() as i32, (self.high / step + 1e-6).floor());
        let tick = |position: f64| {
            let label = if self.log { power_of_ten(position as i32) } else { short(position, 3) };
            (((position - self.low) / span).min(1.0), label)
        };
        let mut ticks: Vec<_> = (first..=last as i32).map(|n| tick(f64::from(n) * step)).collect();
        if self.clipped && self.log {
            ticks.retain(|&(level, _)| level > 0.12);
            ticks.insert(0, (0.0, format!("< {}", power_of_ten(self.low as i32))));
        }
        ticks.retain(|&(level, _)| level < 0.88);
        ticks.push((1.0, self.label(1.0)));
        ticks
    }

    /// The heat at `level`, round or not.
    pub fn label(&self, level: f64) -> String {
        let position = self.low + level * (self.high - self.low);
        let value = short(if self.log { 10f64.powf(position) } else { position }, 2);
        match (self.clipped, self.log) {
            (true, true) if level == 0.0 => format!("< {value}"),
            (true, false) if level == 1.0 => format!("> {value}"),
            _ => value,
        }
    }
}

/// The value, to within a sixteenth, that this `share` of the visited cells lie at or below.
fn quantile(heat: &[f64], share: f64) -> f64 {
    // Positive floats are in the order of their bits, so the leading bits make a histogram.
    const DROPPED_BITS: u32 = 48;
    let mut bins = vec![0u64; 1 << (63 - DROPPED_BITS)];
    for value in heat.iter().filter(|&&value| value > 0.0) {
        bins[(value.to_bits() >> DROPPED_BITS) as usize] += 1;
    }
    let (wanted, mut seen) = (bins.iter().sum::<u64>() as f64 * share, 0);
    let bin = bins.iter().position(|count| {
        seen += count;
        seen as f64 >= wanted
    });
    f64::from_bits((bin.unwrap_or(0) as u64) << DROPPED_BITS)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(heat: &[f64], log: bool) -> String {
        let ticks = Scale::new(heat, log).ticks();
        ticks.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn the_legend_says_where_a_scale_is_cut() {
        assert_eq!(labels(&[0.0, 0.3, 1.0], false), "0, 0.2, 0.4, 0.6, 0.8, 1");
        assert_eq!(labels(&[0.0, 0.002, 1.0], true), "0.001, 0.01, 0.1, 1");
        let outliers = [&[0.13; 1000][..], &[1e-200, 1.0]].concat();
        assert_eq!(labels(&outliers, false), "0, 0.05, 0.1, > 0.15");
        assert_eq!(labels(&outliers, true), "< 1e-9, 1e-6, 1e-4, 0.01, 1");
    }
}
