//! A uniform sample of a stream of unknown length, by Li's Algorithm L (1994).
//!
//! The algorithm says in advance which item it wants next, so a scan copies only those, and a file
//! with an index need not be read at all until the end. Both then give the same sample. Logarithms
//! come from `libm`, which has the same results on every platform.

use libm::{exp, expm1, log, log1p};

/// A sample of up to `size` items, without replacement.
pub struct Reservoir<T, R> {
    kept: Vec<T>,
    size: u64,
    random: R,
    /// The place in the stream of the next item to keep.
    wanted: u64,
    /// The logarithm of the chance that an item enters the full reservoir.
    log_chance: f64,
}

impl<T, R: FnMut() -> u64> Reservoir<T, R> {
    /// An empty reservoir that draws on a source of random words.
    pub fn new(size: u64, random: R) -> Self {
        let wanted = if size == 0 { u64::MAX } else { 0 };
        Self { kept: Vec::new(), size, random, wanted, log_chance: 0.0 }
    }

    /// The place in the stream, from 0, of the next item to pass to [`Reservoir::keep`].
    #[inline]
    pub fn wanted(&self) -> u64 {
        self.wanted
    }

    /// Takes the wanted item, and returns the one that it displaces.
    pub fn keep(&mut self, item: T) -> Option<T> {
        let displaced = if (self.kept.len() as u64) < self.size {
            self.kept.push(item);
            None
        } else {
            let slot = (u128::from((self.random)()) * u128::from(self.size)) >> 64;
            Some(std::mem::replace(&mut self.kept[slot as usize], item))
        };
        self.wanted += 1;
        if self.kept.len() as u64 == self.size {
            self.log_chance += self.log_uniform() / self.size as f64;
            let log_miss = match self.log_chance < -1.0 {
                true => log1p(-exp(self.log_chance)),
                false => log(-expm1(self.log_chance)),
            };
            self.wanted = self.wanted.saturating_add((self.log_uniform() / log_miss) as u64);
        }
        displaced
    }

    /// The sample. Its order is not random.
    pub fn into_items(self) -> Vec<T> {
        self.kept
    }

    /// The logarithm of a number strictly between 0 and 1.
    fn log_uniform(&mut self) -> f64 {
        log((((self.random)() >> 12) as f64 + 0.5) / (1u64 << 52) as f64)
    }
}
