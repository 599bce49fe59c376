//! Boards that come more than once, counted in bounded memory.
//!
//! Each board has a fingerprint. When too many are held, those with one more leading zero are kept
//! and the rest are dropped for good. Copies of a board share their fate, so what is left is a fair
//! share of the dataset with all its repeats.

use fleetgen_core::Placement;
use fleetgen_core::text::grouped;
use fleetgen_dataset::expected_repeats;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::uniformity::Evidence;

/// The most fingerprints that are held.
const MOST_HELD: usize = 1 << 20;

/// How often boards come again.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Repeats {
    /// The boards that are the same as an earlier one.
    pub observed: u64,
    /// Their mean number among so many independent uniform boards.
    pub expected: Option<f64>,
    /// Whether `observed` is a count. Past 1,048,576 different boards it is an estimate.
    pub exact: bool,
}

/// The number of boards that uniform draws can tell apart.
#[derive(Clone, Copy)]
pub(super) struct Population {
    pub likeliest: f64,
    /// A number that it is surely not below.
    pub least: f64,
}

impl Population {
    /// The boards of a split, which has about this share of them.
    pub fn part(self, share: f64) -> Self {
        let doubt = if share < 1.0 { 2.0 } else { 1.0 };
        Self { likeliest: self.likeliest * share, least: self.least * share / doubt }
    }
}

pub(super) struct RepeatCounter {
    held: FxHashSet<u64>,
    /// The leading zeros that a fingerprint needs in order to be held.
    level: u32,
    /// The boards so far, by the leading zeros of their fingerprints.
    boards: [u64; 65],
}

fn fingerprint(board: &[Placement]) -> u64 {
    let mix = |word: u64| {
        let product = u128::from(word ^ 0x9e37_79b9_7f4a_7c15) * 0xbf58_476d_1ce4_e5b9;
        (product >> 64) as u64 ^ product as u64
    };
    let word =
        |ships: &[Placement]| ships.iter().fold(0, |word, ship| word << 16 | ship.code() as u64);
    mix(board.chunks(4).fold(0, |print, ships| mix(print ^ word(ships))))
}

impl RepeatCounter {
    pub fn new() -> Self {
        Self { held: FxHashSet::default(), level: 0, boards: [0; 65] }
    }

    #[inline]
    pub fn record(&mut self, board: &[Placement]) {
        let print = fingerprint(board);
        self.boards[print.leading_zeros() as usize] += 1;
        if print.leading_zeros() >= self.level
            && self.held.insert(print)
            && self.held.len() > MOST_HELD
        {
            self.level += 1;
            self.held.retain(|print| print.leading_zeros() >= self.level);
        }
    }

    /// The repeats. Too many are evidence of bias. Too few are not, since a dataset may be drawn
    /// without replacement.
    pub fn finish(&self, population: Option<Population>, evidence: &mut Evidence) -> Repeats {
        let all: u64 = self.boards.iter().sum();
        let kept: u64 = self.boards[self.level as usize..].iter().sum();
        let repeats = kept - self.held.len() as u64;
        let observed = repeats.saturating_mul(1 << self.level).min(all.saturating_sub(1));
        let expected =
            population.map(|population| expected_repeats(all as f64, population.likeliest));
        if let Some((population, expected)) = population.zip(expected) {
            let most = expected_repeats(kept as f64, self.least_kept(population));
            evidence.add(surprise(repeats as f64, most), || {
                format!("{} boards repeat an earlier one, against {expected:.1}", grouped(observed))
            });
        }
        Repeats { observed, expected, exact: self.level == 0 }
    }

    /// A lower bound on the boards whose fingerprints would be held, allowing for the chance in
    /// their number and for different boards with one fingerprint.
    fn least_kept(&self, population: Population) -> f64 {
        let share = 0.5f64.powi(self.level as i32);
        let boards = population.least * share * if self.level == 0 { 1.0 } else { 0.99 };
        let fingerprints = u64::MAX as f64 * share;
        (1.0 / (1.0 / boards + 1.0 / fingerprints)).max(1.0)
    }
}

/// Chernoff's bound for a count above its mean. It holds because the boards that are drawn and
/// those that are not are negatively associated.
fn surprise(count: f64, mean: f64) -> f64 {
    if count > mean { count * (count / mean).ln() - (count - mean) } else { 0.0 }
}
