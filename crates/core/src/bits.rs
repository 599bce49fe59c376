//! Sets of small numbers in a fixed number of words.

use std::hint::select_unpredictable as select;
use std::ops::{BitAnd, BitOr, Sub};

use crate::bitboard::ones;

/// Where a search through a set starts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Least,
    Greatest,
}

/// A set of numbers below `64 * W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    /// The set of no numbers.
    pub const EMPTY: Self = Self([0; W]);

    /// The set of some numbers.
    pub fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set.insert(member);
        }
        set
    }

    /// Removes a member.
    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    /// The numbers below `end`.
    #[inline(always)]
    pub fn below(end: usize) -> Self {
        let partial = (1 << (end % 64)) - 1;
        Self(std::array::from_fn(|word| {
            select(word < end / 64, u64::MAX, select(word == end / 64, partial, 0))
        }))
    }

    #[inline(always)]
    pub(crate) fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    /// The number of members.
    #[inline(always)]
    pub fn len(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Whether there are no members.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// How many members are smaller than `member`.
    #[inline(always)]
    pub(crate) fn index_of(self, member: usize) -> usize {
        (self & Self::below(member)).len() as usize
    }

    /// The members in ascending order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(word, &bits)| ones(bits).map(move |bit| 64 * word + bit))
    }

    /// Visits the members in ascending order. Inner loops use this, since it is faster than
    /// an iterator, and is sure to be inlined into [`cpu::tuned`](crate::cpu::tuned).
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize)) {
        for (word, &bits) in self.0.iter().enumerate() {
            for bit in ones(bits) {
                // The remainder changes nothing, and shows the compiler that the member is in
                // range.
                visit(64 * word + bit % 64);
            }
        }
    }

    /// The first member from one end that passes a test. The choice of end causes no branch.
    #[inline(always)]
    pub(crate) fn find(&self, from: End, mut test: impl FnMut(usize) -> bool) -> Option<usize> {
        let is_reversed = from == End::Greatest;
        let mirror = select(is_reversed, 63, 0);
        for step in 0..W {
            let word = select(is_reversed, W - 1 - step, step);
            let bits = select(is_reversed, self.0[word].reverse_bits(), self.0[word]);
            for member in ones(bits).map(|bit| 64 * word + (bit ^ mirror)) {
                if test(member) {
                    return Some(member);
                }
            }
        }
        None
    }

    /// The member that has `skipped` smaller ones. Only the last test branches on the set.
    #[inline(always)]
    pub(crate) fn nth(&self, skipped: usize) -> Option<usize> {
        let mut word = 0;
        let mut in_earlier_words = 0;
        let mut members = 0;
        for bits in &self.0 {
            members += bits.count_ones() as usize;
            word += usize::from(members <= skipped);
            in_earlier_words = select(members <= skipped, members, in_earlier_words);
        }
        Some(64 * word + nth_one(*self.0.get(word)?, (skipped - in_earlier_words) as u32))
    }

    /// Every member less `step`, without those that would be negative.
    #[inline(always)]
    pub(crate) fn lowered(self, step: usize) -> Self {
        let word = |at: usize| u128::from(self.0.get(at + step / 64).copied().unwrap_or(0));
        Self(std::array::from_fn(|at| ((word(at + 1) << 64 | word(at)) >> (step % 64)) as u64))
    }

    /// Every member plus `step`, without those that would not fit.
    #[inline(always)]
    pub(crate) fn raised(self, step: usize) -> Self {
        let word =
            |at: usize| u128::from(self.0.get(at.wrapping_sub(step / 64)).copied().unwrap_or(0));
        Self(std::array::from_fn(|at| {
            ((word(at) << 64 | word(at.wrapping_sub(1))) << (step % 64) >> 64) as u64
        }))
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// The set bit of a word that has `skipped` lower ones, by binary search.
#[inline(always)]
fn nth_one(word: u64, skipped: u32) -> usize {
    let mut bit = 0;
    for step in [32, 16, 8, 4, 2, 1] {
        let below = (word << (64 - bit - step)).count_ones();
        bit += select(below <= skipped, step, 0);
    }
    bit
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
