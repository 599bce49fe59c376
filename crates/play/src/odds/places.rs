//! Sets of the places of one kind of ship.

use std::ops::{BitAnd, Sub};

use fleetgen_core::bitboard::ones;

const WORDS: usize = 4;

/// A ship on a board of up to 128 cells has fewer places than this.
pub(super) const MOST_PLACES: usize = 64 * WORDS;

/// A number for each place of a ship.
pub(super) type ByPlace<T> = [T; MOST_PLACES];

/// A set of places, each given by its number in [`Size::positions`](fleetgen_core::Size::positions).
#[derive(Clone, Copy, Default)]
pub(super) struct Places([u64; WORDS]);

impl Places {
    #[inline(always)]
    pub fn insert(&mut self, place: usize) {
        self.0[place / 64] |= 1 << (place % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, place: usize) {
        self.0[place / 64] &= !(1 << (place % 64));
    }

    #[inline(always)]
    pub fn len(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == [0; WORDS]
    }

    /// Visits the places in ascending order.
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(usize)) {
        for (word, bits) in self.0.into_iter().enumerate() {
            for bit in ones(bits) {
                // The remainder changes nothing, and shows the compiler that the place is in range.
                visit((64 * word + bit) % MOST_PLACES);
            }
        }
    }
}

impl FromIterator<usize> for Places {
    fn from_iter<I: IntoIterator<Item = usize>>(places: I) -> Self {
        let mut set = Self::default();
        places.into_iter().for_each(|place| set.insert(place));
        set
    }
}

impl BitAnd for Places {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for Places {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
