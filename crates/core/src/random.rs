//! Seeded randomness. Every line here is part of the promise that a seed keeps its boards.
//!
//! The other fleetgen crates draw from the same generator, for puzzles and for samples of files.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};

/// The number that selects one dataset among all those of the same rules.
///
/// ```
/// use fleetgen_core::Seed;
///
/// assert_eq!(" 7 ".parse(), Ok(Seed(7)));
/// assert_eq!(Seed::from(7).to_string(), "7");
/// assert!("-1".parse::<Seed>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl std::fmt::Display for Seed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl std::str::FromStr for Seed {
    type Err = SeedError;

    /// Reads a decimal number, ignoring white space around it.
    fn from_str(text: &str) -> Result<Self, SeedError> {
        text.trim().parse().map(Self).map_err(SeedError)
    }
}

/// Text that is not a [`Seed`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a seed is a whole number from 0 to {}", u64::MAX)]
pub struct SeedError(#[source] std::num::ParseIntError);

/// What a generator is for. Different purposes draw unrelated numbers from one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// The boards of a dataset.
    Boards = 1,
    /// The keys of the permutation behind `--unique`.
    Permutation = 2,
    /// Trials that choose a method or estimate a count.
    Trials = 3,
    /// The choice of a sample from files.
    Sample = 4,
    /// Solitaire puzzles.
    Puzzles = 5,
    /// The seeds of the chunks of a split.
    Split = 6,
    /// The choices of a player in one game.
    Players = 7,
    /// The board, the turn and the player's choices of one position.
    Positions = 8,
}

/// The finaliser of SplitMix64: a bijection in which each input bit affects each output bit.
#[inline(always)]
pub(crate) fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// xoshiro256++ with fixed seeding and fixed, unbiased range reduction.
///
/// ```
/// use fleetgen_core::Seed;
/// use fleetgen_core::random::{Purpose, Rng};
///
/// let roll = |part| Rng::new(Seed(7), Purpose::Sample, part).below(1_000_000);
/// assert_eq!(roll(0), roll(0));
/// assert_ne!(roll(0), roll(1));
/// ```
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The generator for one part of a seeded job.
    #[inline]
    pub fn new(seed: Seed, purpose: Purpose, part: u64) -> Self {
        /// 2^64 divided by the golden ratio.
        const STEP: u64 = 0x9e37_79b9_7f4a_7c15;
        // Feistel rounds are invertible, so distinct (seed, part) pairs give distinct states.
        let mut left = seed.0;
        let mut right = part;
        let mut key = mix(purpose as u64);
        let mut round = || {
            key = key.wrapping_add(STEP);
            left ^= mix(right.wrapping_add(key));
            std::mem::swap(&mut left, &mut right);
            right
        };
        round();
        let mut state = [0; 32];
        for word in state.chunks_exact_mut(8) {
            word.copy_from_slice(&round().to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    /// 64 random bits.
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`, each equally likely, by Lemire's method. `bound` must
    /// not be 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let (digit, rest) = leading_digit(self.word(), bound);
            if rest >= bound || rest >= bound.wrapping_neg() % bound {
                return digit;
            }
        }
    }

    /// An index into a list of `length` items, each equally likely.
    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// As [`Rng::below`], for bounds of any size.
    pub fn below_wide(&mut self, bound: u128) -> u128 {
        if let Ok(bound) = u64::try_from(bound) {
            return self.below(bound).into();
        }
        loop {
            let bits = u128::from(self.word()) << 64 | u128::from(self.word());
            let number = bits >> bound.leading_zeros();
            if number < bound {
                return number;
            }
        }
    }

    /// Puts the items in a random order, with every order equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

/// As [`leading_digit`], but it leaves the remainder in `word`.
#[inline(always)]
pub(crate) fn take_digit(word: &mut u64, radix: u64) -> u64 {
    let (digit, rest) = leading_digit(*word, radix);
    *word = rest;
    digit
}

/// Reads a word as a fraction, and returns its first digit in base `radix` and the remainder.
#[inline(always)]
pub(crate) fn leading_digit(word: u64, radix: u64) -> (u64, u64) {
    let product = u128::from(word) * u128::from(radix);
    ((product >> 64) as u64, product as u64)
}
