//! FROZEN: an exact random choice by whole-number weights of any size.
//!
//! The items divide the range from 0 to 1 in proportion to their weights, and a random fraction
//! picks one. Its bits are drawn only as far as they matter. The first 12 name a *slot*, which
//! usually lies within one item. The first 64 nearly always settle the rest.

use num_bigint::BigUint;

use crate::random::Rng;
use crate::space::{Placed, Space};

/// The leading bits of a fraction that name its slot.
pub(super) const SLOT_BITS: u32 = 12;

pub(super) const SLOTS: usize = 1 << SLOT_BITS;

#[inline(always)]
fn slot_of(word: u64) -> usize {
    (word >> (64 - SLOT_BITS)) as usize
}

#[derive(Clone)]
pub(super) struct WeightedChoice {
    /// The running total of the weights.
    ends: Vec<BigUint>,
    /// For each item, the first 64 bits of the fractions just below its end.
    last_words: Vec<u64>,
    /// For each slot, the first item that reaches into it.
    first_items: Box<[u16; SLOTS]>,
}

impl WeightedChoice {
    /// Every weight must be positive. There may be up to 2^16 of them, which is more than the most
    /// placements or covers. With none, nothing may be drawn.
    pub fn new(weights: impl IntoIterator<Item = BigUint>) -> Self {
        let mut total = BigUint::ZERO;
        let mut ends = Vec::new();
        for weight in weights {
            total += weight;
            ends.push(total.clone());
        }
        let last_word = |end: &BigUint| {
            u64::try_from(((end << 64u8) - 1u8) / &total).expect("no end is past the total")
        };
        let last_words: Vec<u64> = ends.iter().map(last_word).collect();
        let first_item = |slot| last_words.partition_point(|&last| slot_of(last) < slot) as u16;
        let first_items = Box::new(std::array::from_fn(first_item));
        Self { ends, last_words, first_items }
    }

    /// The choice among the free placements of a kind.
    pub fn of_placements(space: &Space, kind: usize) -> Self {
        Self::new(
            space.free[kind].iter().map(|&placement| space.weight(Placed { kind, placement })),
        )
    }

    pub fn total(&self) -> BigUint {
        self.ends.last().cloned().unwrap_or_default()
    }

    /// The item that fills a slot, unless the slot may be shared.
    pub fn sole_item(&self, slot: usize) -> Option<usize> {
        let item = usize::from(self.first_items[slot]);
        let is_last = item + 1 == self.ends.len();
        (is_last || slot_of(self.last_words[item]) > slot).then_some(item)
    }

    /// The index of a random item.
    #[inline(always)]
    pub fn draw(&self, rng: &mut Rng) -> usize {
        self.item_at(rng.word(), rng)
    }

    /// The index of a random item, given the slot of the fraction.
    #[inline(always)]
    pub fn draw_in_slot(&self, slot: usize, rng: &mut Rng) -> usize {
        self.item_at((slot as u64) << (64 - SLOT_BITS) | rng.word() >> SLOT_BITS, rng)
    }

    /// The item of a fraction whose first 64 bits are `word`.
    #[inline(always)]
    fn item_at(&self, word: u64, rng: &mut Rng) -> usize {
        let mut item = usize::from(self.first_items[slot_of(word)]);
        // Few slots have more than two items, so the first step is taken without a branch.
        item += usize::from(self.last_words[item] < word);
        while self.last_words[item] < word {
            item += 1;
        }
        if self.last_words[item] == word { self.break_tie(word, rng) } else { item }
    }

    /// Draws more bits, until all the fractions that start with those bits are in one item.
    #[cold]
    fn break_tie(&self, word: u64, rng: &mut Rng) -> usize {
        let total = self.total();
        let item = |ticket: BigUint| self.ends.partition_point(|end| *end <= ticket);
        let mut numerator = BigUint::from(word);
        let mut bits = 64u64;
        loop {
            let low = &numerator * &total;
            let first = item(&low >> bits);
            if first == item((low + &total - 1u8) >> bits) {
                return first;
            }
            numerator = (numerator << 64u8) + rng.word();
            bits += 64;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;
    use crate::random::Purpose;

    /// The fractions that start with 64 zeros are the first of 2^64 parts. The first two items take
    /// an eighth and three eighths of that part.
    #[test]
    fn items_too_light_for_one_word_get_their_shares() {
        let choice = WeightedChoice::new([1u128, 3, (1 << 67) - 4].map(BigUint::from));
        let mut rng = Rng::new(Seed(1), Purpose::Trials, 0);
        let mut seen = [0.0f64; 3];
        for _ in 0..8000 {
            seen[choice.item_at(0, &mut rng)] += 1.0;
        }
        for (seen, expected) in seen.into_iter().zip([1000.0f64, 3000.0, 4000.0]) {
            assert!((seen - expected).abs() < 4.0 * expected.sqrt(), "{seen} for {expected}");
        }
        assert_eq!(choice.sole_item(0), None);
        assert_eq!(choice.sole_item(1), Some(2));
    }
}
