//! C's `%.9g`, several times faster than the standard formatter.

use std::sync::LazyLock;

const DIGITS: usize = 9;

/// Parsed, since that rounds correctly and repeated multiplication does not.
static POWERS_OF_TEN: LazyLock<Vec<f64>> =
    LazyLock::new(|| (0..=308).flat_map(|power| format!("1e{power}").parse()).collect());

/// Appends `value`, which is finite and not negative.
#[inline]
pub fn push(text: &mut Vec<u8>, value: f64) {
    if value == 0.0 {
        text.push(b'0');
    } else {
        let (digits, exponent) = quick_digits(value).unwrap_or_else(|| exact_digits(value));
        push_digits(text, digits, exponent);
    }
}

/// The rounded digits and the power of ten of the first, unless float error could sway them.
fn quick_digits(value: f64) -> Option<(u32, i32)> {
    let binary_exponent = (value.to_bits() >> 52) as i32 - 1023;
    // 78913 / 2^18 is log10(2), so this is the exponent or one less.
    let estimate = (binary_exponent * 78913) >> 18;
    let scaled = value * POWERS_OF_TEN.get(usize::try_from(8 - estimate).ok()?)?;
    let (scaled, exponent) =
        if scaled >= 1e9 { (scaled * 0.1, estimate + 1) } else { (scaled, estimate) };
    // Four roundings have moved `scaled` by less than 1e-6.
    let (low, high) = ((scaled + 0.499_99) as u32, (scaled + 0.500_01) as u32);
    (low == high && (100_000_000..1_000_000_000).contains(&low)).then_some((low, exponent))
}

#[cold]
fn exact_digits(value: f64) -> (u32, i32) {
    let text = format!("{value:.*e}", DIGITS - 1);
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    (mantissa.replace('.', "").parse().unwrap_or(0), exponent.parse().unwrap_or(0))
}

fn push_digits(text: &mut Vec<u8>, number: u32, exponent: i32) {
    let triple = |n: u32| [n / 100, n / 10 % 10, n % 10].map(|digit| b'0' + digit as u8);
    let triples = [number / 1_000_000, number / 1000 % 1000, number % 1000].map(triple);
    let digits = triples.as_flattened();
    let scientific = !(-4..DIGITS as i32).contains(&exponent);
    if scientific {
        text.extend_from_slice(&[digits[0], b'.']);
        text.extend_from_slice(&digits[1..]);
    } else if exponent < 0 {
        text.extend_from_slice(&b"0.000"[..(1 - exponent) as usize]);
        text.extend_from_slice(digits);
    } else {
        let (whole, fraction) = digits.split_at(exponent as usize + 1);
        text.extend(whole.iter().chain(b".").chain(fraction));
    }
    while text.pop_if(|last| *last == b'0').is_some() {}
    text.pop_if(|last| *last == b'.');
    if scientific {
        let sign = if exponent < 0 { b'-' } else { b'+' };
        match triple(exponent.unsigned_abs()) {
            [b'0', tens, ones] => text.extend_from_slice(&[b'e', sign, tens, ones]),
            [hundreds, tens, ones] => text.extend_from_slice(&[b'e', sign, hundreds, tens, ones]),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn written(value: f64) -> String {
        let mut text = Vec::new();
        push(&mut text, value);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn known_values_look_as_in_c() {
        for (value, text) in [
            (0.0, "0"),
            (1.0, "1"),
            (100.0, "100"),
            (12.5, "12.5"),
            (2.0 / 3.0, "0.666666667"),
            (0.999_999_999_9, "1"),
            (0.000_1, "0.0001"),
            (0.000_012_5, "1.25e-05"),
            (1e-100, "1e-100"),
            (5e-324, "4.94065646e-324"),
            (1e9, "1e+09"),
        ] {
            assert_eq!(written(value), text);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None,
        ..ProptestConfig::default()
        })]

        #[test]
        fn agrees_with_the_standard_formatter(
            bits in 0..1e12f64.to_bits(), digits in 100_000_000..1_000_000_000u32, power in -320..0,
        ) {
            let nearly_a_tie: f64 = format!("{digits}.5e{power}").parse().unwrap();
            for value in [f64::from_bits(bits), nearly_a_tie] {
                let expected: f64 = format!("{value:.8e}").parse().unwrap();
                prop_assert_eq!(written(value).parse::<f64>().unwrap(), expected);
            }
        }
    }
}
