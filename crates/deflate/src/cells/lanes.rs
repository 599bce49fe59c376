//! Vectors that hold one value for each board of a group.

use std::ops::{Add, BitAnd, BitOr, Mul, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, mask16x32, u8x64, u16x32};

/// The boards in a group.
pub(super) const LANES: usize = 64;

/// The boards in half a group. One SIMD vector of 16-bit values has this many lanes.
pub(super) const HALF: usize = LANES / 2;

/// A token for AVX-512, if the processor has it and AVX2 has not been disabled.
#[cfg(target_arch = "x86_64")]
pub(super) fn avx512() -> Option<fearless_simd::Avx512> {
    fleetgen_core::cpu::avx2().and(fearless_simd::Level::new().as_avx512())
}

/// Whether a register holds a byte for every lane.
#[inline(always)]
pub(super) fn is_avx512<S: Simd>() -> bool {
    S::u8s::LEN == LANES
}

/// Some SIMD vectors that act as one longer vector.
#[derive(Clone, Copy)]
pub(super) struct Joined<P, const PARTS: usize>(pub [P; PARTS]);

/// 8 bits for each board.
pub(super) type Bytes<S> = Joined<u8x64<S>, 1>;

/// 16 bits for each board, in one part for each half of the group.
pub(super) type Words<S> = Joined<u16x32<S>, 2>;

impl<P: Copy, const PARTS: usize> Joined<P, PARTS> {
    /// Joins each part with the same part of another vector.
    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(P, P) -> P) -> Self {
        for index in 0..PARTS {
            self.0[index] = join(self.0[index], other.0[index]);
        }
        self
    }
}

/// Calls `zip` with a closure that is sure to be inlined, as SIMD code must be.
macro_rules! zip {
    ($ours:expr, $theirs:expr, |$a:pat_param, $b:pat_param| $part:expr) => {
        $ours.zip(
            $theirs,
            #[inline(always)]
            |$a, $b| $part,
        )
    };
}

macro_rules! operators {
    ($($name:ident::$method:ident),*) => {$(
        impl<P: Copy + $name<Output = P>, const PARTS: usize> $name for Joined<P, PARTS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                zip!(self, other, |a, b| a.$method(b))
            }
        }
    )*};
}

operators!(Add::add, Sub::sub, Mul::mul, BitAnd::bitand, BitOr::bitor);

impl<P: Copy + Not<Output = P>, const PARTS: usize> Not for Joined<P, PARTS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        zip!(self, self, |part, _| !part)
    }
}

impl<S: Simd> Shl<u32> for Words<S> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        zip!(self, self, |part, _| part << bits)
    }
}

impl<S: Simd> Shr<u32> for Words<S> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        zip!(self, self, |part, _| part >> bits)
    }
}

/// A vector of cells or of counts, with wrapping arithmetic.
///
/// It is [`Bytes`] where the rules allow, which halves the work, and otherwise [`Words`]. A *mask*
/// is such a vector with all ones in some lanes, and zeros in the others.
pub(super) trait Lanes<S: Simd>:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
{
    /// The SIMD vector that it is made of.
    type Part: SimdInt<S>;

    fn zip(self, other: Self, join: impl Fn(Self::Part, Self::Part) -> Self::Part) -> Self;

    fn mask_of(comparison: <Self::Part as SimdBase<S>>::Mask) -> Self::Part;

    /// The same value in every lane.
    fn broadcast(simd: S, value: usize) -> Self;

    fn token(self) -> S;

    fn to_words(self) -> Words<S>;

    /// Keeps the low bits of each lane.
    fn from_words(words: Words<S>) -> Self;

    /// Keeps the low bits of each lane.
    fn to_bytes(self) -> Bytes<S>;

    fn from_bytes(bytes: Bytes<S>) -> Self;

    /// A bit for each lane that has a value.
    fn lanes_with(self, value: u8) -> u64;

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        zip!(self, other, |a, b| a.min(b))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        zip!(self, other, |a, b| a.max(b))
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        zip!(self, other, |a, b| a.saturating_add(b))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        zip!(self, other, |a, b| a.saturating_sub(b))
    }

    /// The mask of the lanes that are equal.
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        zip!(self, other, |a, b| Self::mask_of(a.simd_eq(b)))
    }

    /// The mask of the lanes that are greater, read as signed numbers.
    #[inline(always)]
    fn signed_gt(self, other: Self) -> Self {
        zip!(self, other, |a, b| Self::mask_of(a.cast_signed().simd_gt(b.cast_signed())))
    }

    /// Takes each lane from one of two vectors, as this mask says.
    #[inline(always)]
    fn select(self, where_ones: Self, where_zeros: Self) -> Self {
        (self & where_ones) | (!self & where_zeros)
    }

    #[inline(always)]
    fn zero(simd: S) -> Self {
        Self::broadcast(simd, 0)
    }

    #[inline(always)]
    fn one(simd: S) -> Self {
        Self::broadcast(simd, 1)
    }

    /// The greatest value, from which a search for a minimum starts.
    #[inline(always)]
    fn greatest(simd: S) -> Self {
        !Self::zero(simd)
    }

    /// The number of the board's first cell, from which the others count up in reading order.
    ///
    /// It is the least *signed* value, because SSE2 and AVX2 compare only signed lanes in one
    /// instruction. The difference of two cells is not affected.
    #[inline(always)]
    fn first_cell(simd: S) -> Self {
        let sign_bit = 1 << (8 * size_of::<Self>() / LANES - 1);
        Self::broadcast(simd, sign_bit)
    }

    /// Stands for no cell. It is the one before the first, so it is further from a mark than the
    /// mark's gap is long, and [`lower_to_nearest`](super::pairs::lower_to_nearest) ignores it.
    #[inline(always)]
    fn nowhere(simd: S) -> Self {
        Self::first_cell(simd) - Self::one(simd)
    }
}

impl<S: Simd> Lanes<S> for Bytes<S> {
    type Part = u8x64<S>;

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u8x64<S>, u8x64<S>) -> u8x64<S>) -> Self {
        Joined::zip(self, other, join)
    }

    #[inline(always)]
    fn mask_of(comparison: mask8x64<S>) -> u8x64<S> {
        comparison.to_vector().cast_unsigned()
    }

    #[inline(always)]
    fn broadcast(simd: S, value: usize) -> Self {
        Self([u8x64::splat(simd, value as u8); _])
    }

    #[inline(always)]
    fn token(self) -> S {
        self.0[0].token()
    }

    #[inline(always)]
    fn to_words(self) -> Words<S> {
        Joined(self.0[0].widen().into())
    }

    #[inline(always)]
    fn from_words(words: Words<S>) -> Self {
        words.to_bytes()
    }

    #[inline(always)]
    fn to_bytes(self) -> Bytes<S> {
        self
    }

    #[inline(always)]
    fn from_bytes(bytes: Bytes<S>) -> Self {
        bytes
    }

    #[inline(always)]
    fn lanes_with(self, value: u8) -> u64 {
        self.0[0].simd_eq(value).to_bitmask()
    }
}

impl<S: Simd> Lanes<S> for Words<S> {
    type Part = u16x32<S>;

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u16x32<S>, u16x32<S>) -> u16x32<S>) -> Self {
        Joined::zip(self, other, join)
    }

    #[inline(always)]
    fn mask_of(comparison: mask16x32<S>) -> u16x32<S> {
        comparison.to_vector().cast_unsigned()
    }

    #[inline(always)]
    fn broadcast(simd: S, value: usize) -> Self {
        Self([u16x32::splat(simd, value as u16); _])
    }

    #[inline(always)]
    fn token(self) -> S {
        self.0[0].token()
    }

    #[inline(always)]
    fn to_words(self) -> Words<S> {
        self
    }

    #[inline(always)]
    fn from_words(words: Words<S>) -> Self {
        words
    }

    #[inline(always)]
    fn to_bytes(self) -> Bytes<S> {
        Joined([self.0[0].narrow(self.0[1])])
    }

    #[inline(always)]
    fn from_bytes(bytes: Bytes<S>) -> Self {
        bytes.to_words()
    }

    #[inline(always)]
    fn lanes_with(self, value: u8) -> u64 {
        let [low, high] = self.0;
        let value = u16::from(value);
        low.simd_eq(value).to_bitmask() | high.simd_eq(value).to_bitmask() << HALF
    }
}

impl<S: Simd> Words<S> {
    #[inline(always)]
    pub fn load(simd: S, values: &[u16; LANES]) -> Self {
        let (low, high) = values.split_at(HALF);
        Self([u16x32::from_slice(simd, low), u16x32::from_slice(simd, high)])
    }
}
