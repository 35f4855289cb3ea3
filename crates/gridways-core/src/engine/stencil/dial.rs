//! A counter's values as lanes, along which a term shifts the counts.

use gridways_formula::Fold;

use super::scheme::Amount;
use crate::plan::{Board, Counter, Declined, Keeping, require};

/// Up to here, a lane for each value costs little more than a node for only one of them.
const FEW_VALUES: u64 = 1 << 12;
const MOST_VALUES: u64 = 1 << 18;
/// About a second's work, which is worth the risk that few of many values turn up.
const MOST_LANES_AT_RISK: u128 = 1 << 33;

/// How a term moves the counts along the lanes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Motion {
    /// Those that pass the last lane are lost.
    Slides,
    Wraps,
    StopsAtLast,
    /// By an exclusive or.
    Swaps,
}

pub(super) struct Dial {
    /// For each lane, whether a route may end there.
    pub accepted: Vec<bool>,
    /// The lane of the value 0.
    pub zero: usize,
    pub motion: Motion,
    /// The longest shifts to higher lanes, and to lower ones.
    pub rise: usize,
    pub fall: usize,
}

impl Dial {
    pub fn new(counter: Counter, board: &Board) -> Result<Self, Declined> {
        let (total, values) = (counter.total, counter.total.span().saturating_add(1));
        let lanes = u128::from(values) * u128::from(board.grid.area());
        let is_worth_it =
            values <= FEW_VALUES || (values <= MOST_VALUES && lanes <= MOST_LANES_AT_RISK);
        require(is_worth_it, "the total has many values, of which few may turn up")?;
        let accepted = (total.range.0..=total.range.1).map(|value| counter.accepts(value));
        let accepted =
            accepted.collect::<Result<_, _>>().map_err(|_| "a condition fails on some value")?;
        let values = values as i64;
        let motion = match total.keeping {
            _ if total.fold == Fold::Xor => Motion::Swaps,
            Keeping::Modulo(modulus) if modulus == values => Motion::Wraps,
            Keeping::CappedAt(_) => Motion::StopsAtLast,
            Keeping::Whole | Keeping::Modulo(_) | Keeping::CutAt(_) => Motion::Slides,
        };
        let (least, greatest) = total.quantity.range(board);
        let (fall, rise) = match motion {
            Motion::Swaps => (0, 0),
            Motion::Wraps if least < 0 || greatest >= values => (0, values - 1),
            _ => (-least.clamp(-values, 0), greatest.clamp(0, values)),
        };
        Ok(Self {
            accepted,
            zero: total.range.0.unsigned_abs() as usize,
            motion,
            rise: rise as usize,
            fall: fall as usize,
        })
    }

    pub fn len(&self) -> usize {
        self.accepted.len()
    }

    pub fn shift_by(&self, amount: Amount) -> Shift {
        let of_byte = |times: i64, byte: usize| self.shift(amount.constant + times * byte as i64);
        match amount.multiples[..] {
            [] => Shift::Fixed(of_byte(0, 0)),
            [(plane, times)] => {
                Shift::Listed(plane, Box::new(std::array::from_fn(|byte| of_byte(times, byte))))
            }
            _ => Shift::Worked(amount),
        }
    }

    fn shift(&self, term: i64) -> u32 {
        match self.motion {
            Motion::Swaps => (term as u32 & (self.len() as u32 - 1)).wrapping_neg(),
            Motion::Wraps => term.rem_euclid(self.len() as i64) as u32,
            Motion::Slides | Motion::StopsAtLast => {
                term.clamp(-(self.fall as i64), self.rise as i64) as u32
            }
        }
    }
}

/// How many lanes a term moves the counts up, or minus the bits that it swaps; wrapped to 32 bits.
pub(super) enum Shift {
    Fixed(u32),
    /// For each byte of a plane.
    Listed(usize, Box<[u32; 256]>),
    Worked(Amount),
}

impl Shift {
    /// For each row of a layer with these `bytes`.
    #[inline(always)]
    pub fn fill(&self, dial: &Dial, bytes: &[u8], shifts: &mut [u32]) {
        let rows = shifts.len();
        match self {
            Self::Fixed(shift) => shifts.fill(*shift),
            Self::Listed(plane, listed) => {
                for (shift, &byte) in shifts.iter_mut().zip(&bytes[plane * rows..]) {
                    *shift = listed[usize::from(byte)];
                }
            }
            Self::Worked(Amount { constant, multiples }) => {
                for (row, shift) in shifts.iter_mut().enumerate() {
                    let parts = multiples
                        .iter()
                        .map(|(plane, times)| times * i64::from(bytes[plane * rows + row]));
                    *shift = dial.shift(constant + parts.sum::<i64>());
                }
            }
        }
    }
}
