//! The types in which binary files store a cell's number.

use std::fmt;

use gridways_core::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    /// The whole number that up to 8 bytes spell.
    #[inline]
    pub fn unsigned(self, bytes: &[u8]) -> u64 {
        let push = |sum: u64, &byte: &u8| sum << 8 | u64::from(byte);
        match self {
            Self::Little => bytes.iter().rev().fold(0, push),
            Self::Big => bytes.iter().fold(0, push),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Unsigned,
    Signed,
    Float,
}

/// How one number is stored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Encoding {
    pub class: Class,
    pub bits: u32,
    pub order: ByteOrder,
}

impl Encoding {
    pub fn is_supported(self) -> bool {
        match self.class {
            // Writers disagree on the byte order of 24 bits.
            Class::Unsigned => matches!(self.bits, 1..=23 | 25..=32 | 64),
            Class::Signed => matches!(self.bits, 8 | 16 | 32 | 64),
            Class::Float => matches!(self.bits, 16 | 32 | 64),
        }
    }

    /// Fills `out` with the samples of `bytes` at `first`, `first + step` and so on.
    pub fn decode<T: Sample>(self, bytes: &[u8], first: usize, step: usize, out: &mut [T]) {
        let bits = self.bits as usize;
        if bits == 8 * size_of::<T>() && step == 1 {
            // Without a stride this loop runs on vectors.
            let samples = bytes[first * size_of::<T>()..].chunks_exact(size_of::<T>());
            assert!(samples.len() >= out.len());
            return out
                .iter_mut()
                .zip(samples)
                .for_each(|(out, it)| *out = T::from_bytes(it, self.order));
        }
        let positions = out.iter_mut().enumerate().map(|(at, out)| (first + at * step, out));
        if bits == 8 * size_of::<T>() {
            for (at, out) in positions {
                *out = T::from_bytes(&bytes[at * size_of::<T>()..][..size_of::<T>()], self.order);
            }
        } else if self.class == Class::Float {
            for (at, out) in positions {
                let half = half::f16::from_bits(u16::from_bytes(&bytes[at * 2..][..2], self.order));
                *out = T::from_bits(half.to_f32().to_bits().into());
            }
        } else {
            // Odd widths are packed from the high bit down, whatever the file's byte order.
            for (at, out) in positions {
                let end = (at + 1) * bits;
                let window = ByteOrder::Big.unsigned(&bytes[at * bits / 8..end.div_ceil(8)]);
                *out = T::from_bits(window >> (end.next_multiple_of(8) - end) & ((1 << bits) - 1));
            }
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let class = match self.class {
            Class::Unsigned => "uint",
            Class::Signed => "int",
            Class::Float => "float",
        };
        write!(f, "{class}{}", self.bits)
    }
}

/// A type that holds decoded samples.
pub(crate) trait Sample: Scalar + bytemuck::Pod + fmt::LowerExp {
    #[inline]
    fn from_bits(bits: u64) -> Self {
        Self::from_bytes(&bits.to_le_bytes()[..size_of::<Self>()], ByteOrder::Little)
    }

    #[inline]
    fn from_bytes(bytes: &[u8], order: ByteOrder) -> Self {
        let mut sample = bytemuck::pod_read_unaligned(bytes);
        if (order == ByteOrder::Big) != cfg!(target_endian = "big") {
            bytemuck::bytes_of_mut(&mut sample).reverse();
        }
        sample
    }

    #[inline]
    fn is_nan(self) -> bool {
        self.partial_cmp(&self).is_none()
    }
}

impl<T: Scalar + bytemuck::Pod + fmt::LowerExp> Sample for T {}

/// Calls a generic function with the narrowest [`Sample`] type that holds a supported encoding.
macro_rules! with_sample_type {
    ($encoding:expr, $function:ident $arguments:tt) => {{
        use $crate::raster::sample::Class::{Float, Signed, Unsigned};
        match ($encoding.class, $encoding.bits) {
            (Unsigned, ..=8) => $function::<u8> $arguments,
            (Unsigned, ..=16) => $function::<u16> $arguments,
            (Unsigned, ..=32) => $function::<u32> $arguments,
            (Unsigned, _) => $function::<u64> $arguments,
            (Signed, 8) => $function::<i8> $arguments,
            (Signed, 16) => $function::<i16> $arguments,
            (Signed, 32) => $function::<i32> $arguments,
            (Signed, _) => $function::<i64> $arguments,
            (Float, ..=32) => $function::<f32> $arguments,
            (Float, _) => $function::<f64> $arguments,
        }
    }};
}
pub(super) use with_sample_type;
