//! Sets of small numbers in a fixed number of words.

use std::ops::{BitAnd, BitOr, Sub};

use crate::bitboard::ones;

/// A set of numbers below `64 * W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set.insert(member);
        }
        set
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    /// The numbers below `end`.
    #[inline(always)]
    pub fn below(end: usize) -> Self {
        Self(std::array::from_fn(|word| {
            ((1u128 << end.saturating_sub(64 * word).min(64)) - 1) as u64
        }))
    }

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn len(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// How many members are smaller than `member`.
    #[inline(always)]
    pub fn place_of(self, member: usize) -> usize {
        (self & Self::below(member)).len() as usize
    }

    /// The members in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(word, &bits)| ones(bits).map(move |bit| 64 * word + bit))
    }

    /// Visits the members in ascending order. Inner loops use this, since it is faster than
    /// [`Bits::iter`], and is sure to be inlined into [`cpu::tuned`](crate::cpu::tuned).
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize)) {
        for (word, &bits) in self.0.iter().enumerate() {
            for bit in ones(bits) {
                visit(64 * word + bit);
            }
        }
    }

    /// The first member, in ascending order, that passes a test.
    #[inline(always)]
    pub fn find(&self, mut test: impl FnMut(usize) -> bool) -> Option<usize> {
        for (word, &bits) in self.0.iter().enumerate() {
            for bit in ones(bits) {
                if test(64 * word + bit) {
                    return Some(64 * word + bit);
                }
            }
        }
        None
    }

    /// The last member that passes a test, which is tried in descending order.
    #[inline(always)]
    pub fn rfind(&self, mut test: impl FnMut(usize) -> bool) -> Option<usize> {
        for (word, &bits) in self.0.iter().enumerate().rev() {
            for from_top in ones(bits.reverse_bits()) {
                if test(64 * word + 63 - from_top) {
                    return Some(64 * word + 63 - from_top);
                }
            }
        }
        None
    }

    /// The member that has `skipped` smaller ones.
    #[inline(always)]
    pub fn nth(&self, mut skipped: usize) -> Option<usize> {
        for (word, &bits) in self.0.iter().enumerate() {
            match skipped.checked_sub(bits.count_ones() as usize) {
                Some(rest) => skipped = rest,
                None => return ones(bits).nth(skipped).map(|bit| 64 * word + bit),
            }
        }
        None
    }

    /// Every member less `step`, without those that would be negative.
    #[inline(always)]
    pub fn lowered(self, step: usize) -> Self {
        let word = |at: usize| u128::from(self.0.get(at + step / 64).copied().unwrap_or(0));
        Self(std::array::from_fn(|at| ((word(at + 1) << 64 | word(at)) >> (step % 64)) as u64))
    }

    /// Every member plus `step`, without those that would not fit.
    #[inline(always)]
    pub fn raised(self, step: usize) -> Self {
        let word =
            |at: usize| u128::from(self.0.get(at.wrapping_sub(step / 64)).copied().unwrap_or(0));
        Self(std::array::from_fn(|at| {
            ((word(at) << 64 | word(at.wrapping_sub(1))) << (step % 64) >> 64) as u64
        }))
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $name for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for (word, $b) in self.0.iter_mut().zip(other.0) {
                    let $a = *word;
                    *word = $word;
                }
                self
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Sub, sub, |a, b| a & !b);
