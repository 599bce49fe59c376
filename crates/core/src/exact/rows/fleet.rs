//! All the boards of some ships on free water, as a sum over the ships that run down.

use std::num::Wrapping;

use super::listing::{Layouts, layouts};
use super::series::Word;
use super::water::Water;
use crate::{Direction, Interrupted, Progress};

/// The most ships. A series has a number for each subset of them.
pub(super) const MOST_SHIPS: usize = 7;

/// A choice of the ships that run down.
struct Split {
    down: Vec<usize>,
    across: Vec<usize>,
    /// The number of choices that have these lengths.
    choices: u128,
    /// Whether it stands for the boards with the directions swapped too. It does unless half the
    /// ships run each way, and then those boards are another split.
    is_uneven: bool,
}

/// Each way for at most half of the ships to run down. Ships of one cell have no direction, and are
/// always among those that run across.
fn splits(lengths: &[usize]) -> Vec<Split> {
    let long = lengths.iter().filter(|&&length| length > 1).count();
    let mut splits: Vec<Split> = Vec::new();
    for chosen in 0..1usize << lengths.len() {
        let with_bit = |bit| {
            (0..lengths.len())
                .filter(move |ship| chosen >> ship & 1 == bit)
                .map(|ship| lengths[ship])
        };
        if 2 * chosen.count_ones() as usize > long || with_bit(1).any(|length| length == 1) {
            continue;
        }
        let down: Vec<usize> = with_bit(1).collect();
        match splits.iter_mut().find(|split| split.down == down) {
            Some(split) => split.choices += 1,
            None => splits.push(Split {
                is_uneven: 2 * down.len() < long,
                down,
                across: with_bit(0).collect(),
                choices: 1,
            }),
        }
    }
    splits
}

/// Some ships, longest first, and the water that they lie on. Twins are told apart.
pub(super) struct Flotilla {
    lengths: Vec<usize>,
    water: Water,
    turned: Water,
    splits: Vec<Split>,
}

/// Where the ships of a flotilla lie.
pub(super) struct Spread {
    pub boards: u128,
    /// For each length and direction, the ships of that length that start at each cell, summed over
    /// the boards. It is empty for a length that no ship has.
    starts: Vec<[Vec<u128>; 2]>,
}

impl Spread {
    pub fn starts(&self, length: usize, direction: Direction) -> &[u128] {
        &self.starts[length][usize::from(direction == Direction::Vertical)]
    }
}

impl Flotilla {
    pub fn new(mut lengths: Vec<usize>, water: Water) -> Self {
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        Self { splits: splits(&lengths), lengths, turned: water.transposed(), water }
    }

    /// An upper bound on any number of its spread.
    pub fn bound(&self) -> f64 {
        let free: u32 = self.water.rows.iter().map(|row| row.count_ones()).sum();
        (2.0 * f64::from(free)).powi(self.lengths.len() as i32) * MOST_SHIPS as f64
    }

    /// About how many additions it takes.
    pub fn steps(&self) -> f64 {
        let steps = |split: &Split, water: &Water| {
            let placements =
                |&length: &usize| f64::from(water.tops(length).map(u64::count_ones).sum::<u32>());
            let listed: f64 = split.down.iter().map(placements).product();
            let runs = (water.area() * water.width) as f64;
            let for_each =
                if split.across.len() <= 3 { 12.0 } else { 3f64.powi(split.across.len() as i32) };
            (listed + runs) * for_each
        };
        let is_symmetric = self.water == self.turned;
        let both = |split: &Split| {
            let turned =
                if split.is_uneven && !is_symmetric { steps(split, &self.turned) } else { 0.0 };
            steps(split, &self.water) + turned
        };
        self.splits.iter().map(both).sum::<f64>() * if self.is_wide() { 3.0 } else { 1.0 }
    }

    fn is_wide(&self) -> bool {
        self.bound() >= u64::MAX as f64
    }

    /// The [bound](Flotilla::bound) must be below 2^128.
    pub fn spread(&self, progress: &Progress) -> Result<Spread, Interrupted> {
        if self.is_wide() {
            self.spread_in::<Wrapping<u128>>(progress)
        } else {
            self.spread_in::<Wrapping<u64>>(progress)
        }
    }

    fn spread_in<T: Word>(&self, progress: &Progress) -> Result<Spread, Interrupted> {
        let longest = self.lengths.first().copied().unwrap_or(0);
        let cells =
            |length| vec![0; if self.lengths.contains(&length) { self.water.area() } else { 0 }];
        let mut spread = Spread {
            boards: 0,
            starts: (0..=longest).map(|length| [cells(length), cells(length)]).collect(),
        };
        for split in &self.splits {
            let mut found = split.layouts::<T>(&self.water, progress)?;
            self.add(&mut spread, split, &found, false);
            if split.is_uneven {
                if self.turned != self.water {
                    found = split.layouts(&self.turned, progress)?;
                }
                self.add(&mut spread, split, &found, true);
            }
        }
        Ok(spread)
    }

    fn add<T: Word>(
        &self,
        spread: &mut Spread,
        split: &Split,
        found: &Layouts<T>,
        is_turned: bool,
    ) {
        spread.boards += split.choices * found.boards.widened();
        let width = self.water.width;
        let height = self.water.rows.len();
        for (lengths, starts, is_down) in
            [(&split.down, &found.down, true), (&split.across, &found.across, false)]
        {
            for (&length, starts) in lengths.iter().zip(starts) {
                let is_vertical = length > 1 && is_down != is_turned;
                let sums = &mut spread.starts[length][usize::from(is_vertical)];
                for (y, sums) in sums.chunks_exact_mut(width).enumerate() {
                    for (x, sum) in sums.iter_mut().enumerate() {
                        let cell = if is_turned { x * height + y } else { y * width + x };
                        *sum += split.choices * starts[cell].widened();
                    }
                }
            }
        }
    }
}

impl Split {
    fn layouts<T: Word>(
        &self,
        water: &Water,
        progress: &Progress,
    ) -> Result<Layouts<T>, Interrupted> {
        let by_ships_across = [
            layouts::<T, 1>,
            layouts::<T, 2>,
            layouts::<T, 4>,
            layouts::<T, 8>,
            layouts::<T, 16>,
            layouts::<T, 32>,
            layouts::<T, 64>,
            layouts::<T, { 1 << MOST_SHIPS }>,
        ];
        by_ships_across[self.across.len()](water, &self.down, &self.across, progress)
    }
}
