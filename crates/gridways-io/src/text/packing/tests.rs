//! Each packer against a naive reader, at every instruction level of this processor.

use super::*;

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lower = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lower = [None];
    [Level::fallback(), best].into_iter().chain(lower.into_iter().flatten()).collect()
}

const WALL_AMONG_DIGITS: u32 = 100;

/// The cells of a line of `form`, where a wall is 1.
fn naive(form: Form, line: &[u8]) -> Option<Vec<Value>> {
    let line = str::from_utf8(line).ok()?.trim_end_matches(' ');
    let flag = |is_wall: bool| Value::Whole(is_wall.into());
    match form {
        Form::Symbols { open, walls } => {
            let cell = |byte| (byte == open || walls.contains(&byte)).then(|| flag(byte != open));
            line.bytes().map(cell).collect()
        }
        Form::Digits => {
            let cell = |c: char| c.to_digit(10).or(".#".contains(c).then_some(WALL_AMONG_DIGITS));
            line.chars().map(|c| Some(Value::Whole(cell(c)?.into()))).collect()
        }
        Form::Flags { separator } => {
            let cell = |field| ["0", "1"].contains(&field).then(|| flag(field == "1"));
            line.split(char::from(separator)).map(cell).collect()
        }
        Form::Numbers { separator } => {
            let fields = line.split(char::from(separator));
            fields.filter(|field| separator != b' ' || !field.is_empty()).map(short).collect()
        }
    }
}

/// As the general reader has it, if it is plain and short.
fn short(field: &str) -> Option<Value> {
    let field = field.trim_start_matches(' ');
    let unsigned = field.strip_prefix('-').unwrap_or(field);
    let digits = unsigned.replacen('.', "", 1);
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit()) && !unsigned.starts_with('.');
    (is_plain && (1..=15).contains(&digits.len())).then(|| Value::parse(field).unwrap())
}

fn varied(count: u32) -> Vec<u32> {
    (1..=count).map(|at| at.wrapping_mul(0x9e37_79b9)).collect()
}

fn written(form: Form, seeds: &[u32]) -> Vec<u8> {
    let joined = |separator: u8, text: fn(&u32) -> String| {
        seeds
            .iter()
            .map(text)
            .collect::<Vec<_>>()
            .join(&char::from(separator).to_string())
            .into_bytes()
    };
    match form {
        Form::Symbols { .. } => seeds.iter().map(|seed| b".#@"[*seed as usize % 3]).collect(),
        Form::Digits => seeds.iter().map(|seed| b"0123456789.#"[*seed as usize % 12]).collect(),
        Form::Flags { separator } => joined(separator, |seed| (seed % 2).to_string()),
        Form::Numbers { separator } => {
            joined(separator, |seed| (seed / 7 % 10u32.pow(1 + seed % 7)).to_string())
        }
    }
}

fn assert_matches_naive(form: Form, cols: usize, line: &[u8]) {
    let expected = naive(form, line).filter(|cells| cells.len() == cols);
    for level in levels() {
        let mut packed = Packed::default();
        let fits = Packer { form, cols, level }.pack(line, &mut packed);
        let bits =
            packed.walls.iter().flat_map(|word| (0..64).map(move |at| (word >> at & 1) as u32));
        let cell = |(col, wall): (usize, u32)| match packed.digits.get(col) {
            Some(&digit) => Value::Whole((wall * WALL_AMONG_DIGITS + u32::from(digit)).into()),
            None => Value::Whole(wall.into()),
        };
        let cells: Vec<_> = bits.take(cols).enumerate().map(cell).chain(packed.values()).collect();
        assert_eq!(fits, expected.is_some(), "{form:?} {level:?} {}", line.escape_ascii());
        assert_eq!(cells, expected.clone().unwrap_or_default());
        let numbers = packed.digits.iter().map(|&digit| digit.into()).chain(packed.wholes);
        assert_eq!(packed.greatest, numbers.max().unwrap_or(0));
    }
}

const FORMS: [Form; 6] = [
    Form::Digits,
    Form::Symbols { open: b'.', walls: *b"#@" },
    Form::Flags { separator: b' ' },
    Form::Flags { separator: b',' },
    Form::Numbers { separator: b' ' },
    Form::Numbers { separator: b';' },
];

#[test]
fn decimals_are_those_of_the_general_reader() {
    for seed in varied(4000) {
        let wide = u64::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let digits = format!("{:01$}", wide % 10u64.pow(1 + seed % 16), seed as usize % 5);
        let (whole, fraction) = digits.split_at((wide >> 40) as usize % (digits.len() + 1));
        let line = format!("-0.00, {whole}.{fraction},-{digits},-{whole}.{fraction}0");
        assert_matches_naive(Form::Numbers { separator: b',' }, 4, line.as_bytes());
    }
}

#[test]
fn rows_of_wholes_and_of_decimals_stay_in_order() {
    let (packer, mut packed) =
        (Packer::new(Form::Numbers { separator: b' ' }, 2), Packed::default());
    let fits = ["1 2", "9.5 x", "3 4", "5.5 -6", "9.5", "7 8"]
        .map(|line| packer.pack(line.as_bytes(), &mut packed));
    assert_eq!(fits, [true, false, true, true, false, true]);
    assert!(packed.wholes.is_empty());
    assert_eq!(packed.decimals, [1.0, 2.0, 3.0, 4.0, 5.5, -6.0, 7.0, 8.0]);
}

#[test]
fn every_length() {
    let varied = varied(1100);
    // Seeds of 7 make numbers of one digit, which fill a span with the most windows.
    for (form, seeds) in
        FORMS.into_iter().flat_map(|form| [(form, &varied[..]), (form, &[7; 1100])])
    {
        (1..seeds.len())
            .for_each(|cols| assert_matches_naive(form, cols, &written(form, &seeds[..cols])));
    }
}

#[test]
fn a_stray_byte_at_every_offset() {
    let strays = b" ,;019/:.#\t\r-\x00\xb0";
    for form in FORMS {
        let clean = written(form, &varied(260));
        for at in 0..clean.len() {
            for (turn, &stray) in strays.iter().enumerate() {
                let mut line = clean.clone();
                line.splice(at..at + (at + turn) % 2, [stray]);
                let cols = naive(form, &line).map_or(260, |cells| cells.len());
                assert_matches_naive(form, cols, &line);
            }
        }
    }
}
