//! A keyed permutation of `0..count`, which gives `--unique` no repeats without any memory.
//!
//! It is a Feistel network on a rectangle slightly larger than the range. A value that lands
//! outside the range goes through again. Tiny ranges, where Feistel networks are visibly uneven,
//! are shuffled outright.

use std::ops::Range;

use crate::random::{Purpose, Rng, leading_digit, mix};
use crate::{Seed, frozen};

pub(super) enum Permutation {
    Shuffled(Vec<u16>),
    Feistel(Feistel),
}

pub(super) struct Feistel {
    count: u128,
    /// A value is `high << bits | low`, with `high` at most `top`.
    bits: u32,
    top: u64,
    rounds: Vec<Keys>,
}

/// The keys of a double round, which changes each half in turn.
struct Keys {
    for_low: u64,
    for_high: u64,
}

#[derive(Clone, Copy)]
struct Halves {
    high: u64,
    low: u64,
}

impl Permutation {
    pub fn new(seed: Seed, count: u128) -> Self {
        let mut rng = Rng::new(seed, Purpose::Permutation, 0);
        if count <= frozen::MOST_SHUFFLED {
            let mut order: Vec<u16> = (0..count as u16).collect();
            rng.shuffle(&mut order);
            return Self::Shuffled(order);
        }
        let bits = count.ilog2() / 2 + 1;
        let mut rounds = Vec::new();
        for _ in 0..frozen::feistel_rounds(count) {
            rounds.push(Keys { for_low: rng.word(), for_high: rng.word() });
        }
        Self::Feistel(Feistel { count, bits, top: ((count - 1) >> bits) as u64, rounds })
    }

    /// The permuted value of each of some indices.
    pub fn apply(&self, indices: Range<u64>) -> Vec<u128> {
        let feistel = match self {
            Self::Shuffled(order) => return indices.map(|i| order[i as usize].into()).collect(),
            Self::Feistel(feistel) => feistel,
        };
        let mut values: Vec<u128> = indices.map(u128::from).collect();
        // Eight at a time, so that the multiplications of different values overlap.
        let (groups, rest) = values.as_chunks_mut::<8>();
        for group in groups {
            *group = feistel.pass(*group);
        }
        for value in rest {
            [*value] = feistel.pass([*value]);
        }
        for value in &mut values {
            while *value >= feistel.count {
                [*value] = feistel.pass([*value]);
            }
        }
        values
    }
}

impl Feistel {
    /// Sends values once through the network.
    #[inline]
    fn pass<const N: usize>(&self, values: [u128; N]) -> [u128; N] {
        let mask = u64::MAX >> (64 - self.bits);
        let mut halves = values
            .map(|value| Halves { high: (value >> self.bits) as u64, low: value as u64 & mask });
        for keys in &self.rounds {
            for Halves { high, low } in &mut halves {
                *low = low.wrapping_add(mix(*high ^ keys.for_low)) & mask;
                // Adds a step to the high half, modulo `top + 1`, with no overflow.
                let (step, _) =
                    leading_digit(mix(*low ^ keys.for_high), self.top.saturating_add(1));
                let room = self.top - *high;
                *high = if step > room { step - room - 1 } else { *high + step };
            }
        }
        halves.map(|Halves { high, low }| u128::from(high) << self.bits | u128::from(low))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_comes_once() {
        for count in [1, 2, 7, 1024, 1025, 4096, 12_798, 100_003] {
            let mut values = Permutation::new(Seed(count), count.into()).apply(0..count);
            values.sort_unstable();
            assert!(values.into_iter().eq(0..u128::from(count)), "{count}");
        }
    }

    #[test]
    fn the_largest_ranges_stay_in_range_and_use_the_top_bit() {
        for count in [u128::MAX, 1 << 127, (1 << 64) + 1] {
            let values = Permutation::new(Seed(1), count).apply(0..200);
            assert!(values.iter().all(|&value| value < count));
            assert!((70..130).contains(&values.iter().filter(|&&v| v > count / 2).count()));
        }
    }

    /// Consecutive outputs, cut to 16 classes by their high or low digits, must be independent.
    #[test]
    fn neighbours_are_unrelated() {
        for count in [3_343_568u128, 30_093_975_536, 1_855_545_978_831_780] {
            let values = Permutation::new(Seed(5), count).apply(0..102_400);
            let classes: [&dyn Fn(u128) -> u128; 2] = [&|v| v * 16 / count, &|v| v % 16];
            for class in classes {
                let mut seen = [0.0f64; 256];
                for pair in values.chunks(2) {
                    seen[(class(pair[0]) * 16 + class(pair[1])) as usize] += 1.0;
                }
                let chi: f64 = seen.iter().map(|n| (n - 200.0).powi(2) / 200.0).sum();
                assert!((170.0..350.0).contains(&chi), "{count}: {chi}");
            }
        }
    }
}
