//! Fast paths, each for rows of one plain form.
//!
//! A packer only ever accepts or declines a line. What it declines goes to the format's general
//! reader, which alone words errors, so the two cannot disagree on what is valid.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u16x32, u32x16, u64x8};

use super::decimal_marks::Use;
use super::decimals;
use super::value::Value;

/// Consecutive rows, in one of the lists; digits come with their walls. Among `walls`, each row starts a word.
#[derive(Default)]
pub(crate) struct Packed {
    pub rows: usize,
    pub walls: Vec<u64>,
    pub wholes: Vec<u32>,
    /// Of the `wholes` or `digits`.
    pub greatest: u32,
    /// Of up to 15 digits, so each is whole if and only if its text is.
    pub decimals: Vec<f64>,
    pub(super) points: Use,
    pub digits: Vec<u8>,
}

impl Packed {
    pub fn clear(&mut self) {
        (self.rows, self.greatest, self.points) = (0, 0, Use::Never);
        self.walls.clear();
        self.wholes.clear();
        self.digits.clear();
        self.decimals.clear();
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        let wholes = self.wholes.iter().map(|&whole| Value::Whole(whole.into()));
        wholes.chain(self.decimals.iter().map(|&float| Value::of_short(float)))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    /// A byte a cell: one means open, and either of two a wall.
    Symbols { open: u8, walls: [u8; 2] },
    /// A byte a cell: a digit, or `.` or `#` for a wall, whose digit is then 0.
    Digits,
    /// 0 or 1, with one separator between cells.
    Flags { separator: u8 },
    /// Short numbers, with one separator or any number of spaces between them.
    Numbers { separator: u8 },
}

#[derive(Clone, Copy)]
pub(crate) struct Packer {
    form: Form,
    cols: usize,
    level: Level,
}

impl Packer {
    pub fn new(form: Form, cols: usize) -> Self {
        Self { form, cols, level: Level::new() }
    }

    /// The greatest number that a packed row could hold, other than among its decimals.
    pub fn greatest(&self) -> u32 {
        match self.form {
            Form::Numbers { .. } => TOO_LONG - 1,
            Form::Digits => 9,
            Form::Symbols { .. } | Form::Flags { .. } => 1,
        }
    }

    /// Adds `line` to `packed` if it is exactly one row of this form.
    pub fn pack(&self, line: &[u8], packed: &mut Packed) -> bool {
        let spaces = line.iter().rev().take_while(|&&byte| byte == b' ').count();
        let line = &line[..line.len() - spaces];
        let (words, cells) = (packed.walls.len(), packed.digits.len());
        let fits = match self.form {
            Form::Symbols { open, walls } => {
                line.len() == self.cols
                    && dispatch!(self.level, simd => symbols(simd, line, open, walls, &mut packed.walls))
            }
            Form::Digits => {
                line.len() == self.cols && dispatch!(self.level, simd => digits(simd, line, packed))
            }
            Form::Flags { separator } => {
                line.len() + 1 == 2 * self.cols
                    && dispatch!(self.level, simd => flags(simd, line, separator, &mut packed.walls))
            }
            Form::Numbers { separator } => {
                (packed.decimals.is_empty() && self.pack_wholes(line, separator, packed))
                    || self.pack_decimals(line, separator, packed)
            }
        };
        if fits {
            packed.rows += 1;
        } else {
            packed.digits.truncate(cells);
            packed.walls.truncate(words);
        }
        fits
    }

    /// Up to 7 digits each.
    fn pack_wholes(&self, line: &[u8], separator: u8, packed: &mut Packed) -> bool {
        let len = packed.wholes.len();
        let greatest =
            dispatch!(self.level, simd => wholes(simd, line, separator, &mut packed.wholes));
        let greatest = greatest.filter(|_| packed.wholes.len() - len == self.cols);
        match greatest {
            Some(greatest) => packed.greatest = packed.greatest.max(greatest),
            None => packed.wholes.truncate(len),
        }
        greatest.is_some()
    }

    fn pack_decimals(&self, line: &[u8], separator: u8, packed: &mut Packed) -> bool {
        let (len, mut points) = (packed.decimals.len(), packed.points.clone());
        let fits = decimals::read(line, separator, &mut packed.decimals, &mut points)
            && packed.decimals.len() - len == self.cols;
        if fits {
            packed.decimals.splice(..0, packed.wholes.drain(..).map(f64::from));
            (packed.greatest, packed.points) = (0, points);
        } else {
            packed.decimals.truncate(len);
        }
        fits
    }
}

/// `tail`, completed by the same positions of `filler` repeated.
#[inline(always)]
fn padded<const N: usize>(tail: &[u8], filler: [u8; 2]) -> [u8; N] {
    let mut block = std::array::from_fn(|at| filler[at % 2]);
    block[..tail.len()].copy_from_slice(tail);
    block
}

#[inline(always)]
fn grown(words: &mut Vec<u64>, more: usize) -> &mut [u64] {
    let len = words.len();
    words.resize(len + more, 0);
    &mut words[len..]
}

#[inline(always)]
fn symbols<S: Simd>(simd: S, line: &[u8], open: u8, walls: [u8; 2], out: &mut Vec<u64>) -> bool {
    let (blocks, tail) = line.as_chunks::<64>();
    let last = padded(tail, [open; 2]);
    let mut known = u8x64::splat(simd, 0).simd_eq(0);
    for (word, block) in
        grown(out, line.len().div_ceil(64)).iter_mut().zip(blocks.iter().chain([&last]))
    {
        let bytes = u8x64::from_slice(simd, block);
        let is_wall = bytes.simd_eq(walls[0]) | bytes.simd_eq(walls[1]);
        known &= is_wall | bytes.simd_eq(open);
        *word = is_wall.to_bitmask();
    }
    known.all_true()
}

#[inline(always)]
fn digits<S: Simd>(simd: S, line: &[u8], packed: &mut Packed) -> bool {
    let (blocks, tail) = line.as_chunks::<64>();
    let (last, end) = (padded(tail, [b'0'; 2]), packed.digits.len() + line.len());
    let mut greatest = u8x64::splat(simd, 0);
    let words = grown(&mut packed.walls, line.len().div_ceil(64));
    for (word, block) in words.iter_mut().zip(blocks.iter().chain([&last])) {
        let bytes = u8x64::from_slice(simd, block);
        let is_wall = bytes.simd_eq(b'.') | bytes.simd_eq(b'#');
        let digits = is_wall.select(u8x64::splat(simd, 0), bytes - b'0');
        greatest = greatest.max(digits);
        *word = is_wall.to_bitmask();
        packed.digits.extend_from_slice(digits.as_slice());
    }
    packed.digits.truncate(end);
    let greatest = Some(u32::from(greatest.reduce_max())).filter(|&greatest| greatest < 10);
    packed.greatest = packed.greatest.max(greatest.unwrap_or(0));
    greatest.is_some()
}

#[inline(always)]
fn flags<S: Simd>(simd: S, line: &[u8], separator: u8, out: &mut Vec<u64>) -> bool {
    let (blocks, tail) = line.as_chunks::<128>();
    let last = padded(tail, [b'0', separator]);
    let mut known = u8x64::splat(simd, 0).simd_eq(0);
    for (word, block) in grown(out, blocks.len() + 1).iter_mut().zip(blocks.iter().chain([&last])) {
        let halves = (u8x64::from_slice(simd, &block[..64]), u8x64::from_slice(simd, &block[64..]));
        let (digits, gaps) = halves.0.deinterleave(halves.1);
        let is_wall = digits.simd_eq(b'1');
        known &= (is_wall | digits.simd_eq(b'0')) & gaps.simd_eq(separator);
        *word = is_wall.to_bitmask();
    }
    known.all_true()
}

/// Bytes of a line whose numbers are gathered before they are converted together.
const SPAN: usize = 1024;

/// Gathers the 8 bytes that end each number, then converts 16 such windows at a time. Gives the
/// greatest number.
#[inline(always)]
fn wholes<S: Simd>(simd: S, line: &[u8], separator: u8, out: &mut Vec<u32>) -> Option<u32> {
    if cfg!(target_endian = "big") || !line.last()?.is_ascii_digit() {
        return None;
    }
    // The span, after the 8 bytes before it, and with room for a window at any bit of a last block.
    let mut text = [separator; 8 + SPAN + 64];
    // A number takes two bytes or more, and the last group is padded.
    let mut windows = [0u64; SPAN / 2 + 32];
    let mut greatest = u32x16::splat(simd, 0);
    let (mut faults, mut after_digit) = (0, 0);
    // One byte past the end is a separator, which ends the last number.
    for start in (0..=line.len()).step_by(SPAN) {
        let span = &line[start..line.len().min(start + SPAN)];
        text.copy_within(SPAN..SPAN + 8, 0);
        text[8..8 + span.len()].copy_from_slice(span);
        text[8 + span.len()..8 + span.len() + 64].fill(separator);
        let mut count = 0;
        for at in (0..SPAN.min(span.len() + 1)).step_by(64) {
            let block: &[u8; 72] = text[at..].first_chunk()?;
            let bytes = u8x64::from_slice(simd, &block[8..]);
            let digits = (bytes - b'0').simd_lt(10).to_bitmask();
            let gaps = bytes.simd_eq(separator).to_bitmask();
            let mut ends = gaps & (digits << 1 | after_digit);
            after_digit = digits >> 63;
            faults |= !(digits | gaps);
            if separator != b' ' {
                let in_line = u64::MAX >> 63usize.saturating_sub(span.len() - at);
                faults |= (gaps ^ ends) & in_line;
            }
            let found = ends.count_ones() as usize;
            // Whole groups of 4 keep the branch predictable; the surplus is overwritten.
            for group in windows[count..count + found.next_multiple_of(4)].as_chunks_mut::<4>().0 {
                for window in group {
                    let end = ends.trailing_zeros() as usize;
                    *window = u64::from_le_bytes(*block[end..].first_chunk()?);
                    ends &= ends.wrapping_sub(1);
                }
            }
            count += found;
        }
        if faults != 0 {
            return None;
        }
        windows[count..count + 16].fill(0);
        let len = out.len();
        for group in windows[..count.next_multiple_of(16)].as_chunks::<16>().0 {
            let (high, low) = halves(simd, &group[..8]).deinterleave(halves(simd, &group[8..]));
            let numbers = high * 10_000 + low;
            greatest = greatest.max(numbers);
            out.extend_from_slice(numbers.as_slice());
        }
        out.truncate(len + count);
    }
    Some(greatest.reduce_max()).filter(|&greatest| greatest < TOO_LONG)
}

/// What a window of 8 digits is made to reach, since its number may have begun before it.
const TOO_LONG: u32 = 10_000_000;

/// For each window, the values of the first and the last four of the digits that end it.
#[inline(always)]
fn halves<S: Simd>(simd: S, windows: &[u64]) -> u32x16<S> {
    let bytes = u64x8::from_slice(simd, windows).bitcast::<u8x64<S>>() - b'0';
    let is_digit = bytes.simd_lt(10);
    let mut before: u64x8<S> =
        is_digit.select(u8x64::splat(simd, 0), u8x64::splat(simd, 255)).bitcast();
    before |= before >> 8;
    before |= before >> 16;
    before |= before >> 32;
    // Setting the lowest bit makes the first of 8 digits at least 1, even if it is a leading zero.
    let digits: u16x32<S> = ((bytes.bitcast::<u64x8<S>>() | 1) & !before).bitcast();
    let pairs: u32x16<S> = ((digits * (10 << 8 | 1)) >> 8).bitcast();
    (pairs * (100 << 16 | 1)) >> 16
}

#[cfg(test)]
mod tests;
