//! Colours, and the ones that all pictures share.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

pub const PAPER: Colour = Colour::hex(0xffffff);
pub const INK: Colour = Colour::hex(0x1f2630);
pub const FAINT_INK: Colour = Colour::hex(0x66707c);
pub const FLOOR: Colour = Colour::hex(0xf1f3f5);
pub const WALL: Colour = Colour::hex(0x7d8896);
pub const START: Colour = Colour::hex(0x12a366);
pub const GOAL: Colour = Colour::hex(0x1c7ee0);

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// From cream at 0 to deep purple at 1: Magma reversed, without its black end, which
    /// would pass for a wall.
    pub fn heat(level: f64) -> Self {
        Self(colorous::MAGMA.eval_continuous(1.0 - 0.84 * level).into_array())
    }

    /// The colour `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        let mix = |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share + 0.5) as u8;
        Self([0, 1, 2].map(|channel| mix(self.0[channel], other.0[channel])))
    }

    /// A colour for text on this one.
    pub fn contrasting(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        // Ten times the brightness, from 0 to 255, that the eye sees.
        if 3 * red + 6 * green + blue > 10 * 135 { INK } else { PAPER }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
