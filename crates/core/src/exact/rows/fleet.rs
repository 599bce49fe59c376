//! All the boards of some ships on free water, as a sum over the ships that run down.

use std::num::Wrapping;

use super::listing::{StartCounts, layouts};
use super::series::Amount;
use super::water::Water;
use crate::{Direction, Interrupted, Progress};

/// The most ships. A series has a number for each subset of them.
pub(super) const MOST_SHIPS: usize = 7;

/// A choice of the ships that run down.
struct DirectionChoice {
    down: Vec<usize>,
    across: Vec<usize>,
    /// How many choices of ships give these same lengths.
    multiplicity: u128,
    /// Whether it stands for the boards with the directions swapped too. It does unless half the
    /// ships run each way, and then those boards are another choice.
    is_uneven: bool,
}

/// Each way for at most half of the ships to run down. Ships of one cell have no direction, and are
/// always among those that run across.
fn direction_choices(lengths: &[usize]) -> Vec<DirectionChoice> {
    let long = lengths.iter().filter(|&&length| length > 1).count();
    let mut direction_choices: Vec<DirectionChoice> = Vec::new();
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
        match direction_choices.iter_mut().find(|choice| choice.down == down) {
            Some(choice) => choice.multiplicity += 1,
            None => direction_choices.push(DirectionChoice {
                is_uneven: 2 * down.len() < long,
                down,
                across: with_bit(0).collect(),
                multiplicity: 1,
            }),
        }
    }
    direction_choices
}

/// Some ships, longest first, and the water that they lie on. Twins are treated as distinct.
pub(super) struct FreeFleet {
    lengths: Vec<usize>,
    water: Water,
    transposed: Water,
    direction_choices: Vec<DirectionChoice>,
}

/// The boards of a [`FreeFleet`], and how often its ships start at each cell.
pub(super) struct FleetTally {
    pub boards: u128,
    /// For each length and direction, the ships of that length that start at each cell, summed over
    /// the boards. It is empty for a length that no ship has.
    starts: Vec<[Vec<u128>; 2]>,
}

impl FleetTally {
    pub fn starts(&self, length: usize, direction: Direction) -> &[u128] {
        &self.starts[length][usize::from(direction == Direction::Vertical)]
    }
}

impl FreeFleet {
    pub fn new(mut lengths: Vec<usize>, water: Water) -> Self {
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        Self {
            direction_choices: direction_choices(&lengths),
            lengths,
            transposed: water.transposed(),
            water,
        }
    }

    /// An upper bound on every number in its tally.
    pub fn bound(&self) -> f64 {
        let free: u32 = self.water.rows.iter().map(|row| row.count_ones()).sum();
        (2.0 * f64::from(free)).powi(self.lengths.len() as i32) * MOST_SHIPS as f64
    }

    /// The weight of all the ways to place its ships, with conflicts or without.
    pub fn weight_bound(&self) -> f64 {
        let total = |&length: &usize| {
            let across = if length > 1 { self.transposed.total_down(length) } else { 0.0 };
            across + self.water.total_down(length)
        };
        self.lengths.iter().map(total).product()
    }

    /// About how many additions its tally takes.
    pub fn steps(&self) -> f64 {
        let steps = |choice: &DirectionChoice, water: &Water| {
            let placements = |&length: &usize| f64::from(water.count_down(length));
            let listed: f64 = choice.down.iter().map(placements).product();
            // With weights, each run has cuts of its own.
            let cuts = if water.weights.is_empty() { 1 } else { water.width };
            let runs = (water.area() * water.width * cuts) as f64;
            let for_each =
                if choice.across.len() <= 3 { 12.0 } else { 3f64.powi(choice.across.len() as i32) };
            (listed + runs) * for_each
        };
        let is_symmetric = self.water == self.transposed;
        let both = |choice: &DirectionChoice| {
            let transposed = if choice.is_uneven && !is_symmetric {
                steps(choice, &self.transposed)
            } else {
                0.0
            };
            steps(choice, &self.water) + transposed
        };
        self.direction_choices.iter().map(both).sum::<f64>()
            * if self.is_wide() { 3.0 } else { 1.0 }
    }

    fn is_wide(&self) -> bool {
        self.bound() >= u64::MAX as f64
    }

    /// Whether the boards of each choice of directions fit 32 bits, as they do for `classic`.
    fn fits_32_bits(&self) -> bool {
        let placements = |&length: &usize| {
            f64::from(self.water.count_down(length).max(self.transposed.count_down(length)).max(1))
        };
        self.lengths.iter().map(placements).product::<f64>() <= f64::from(u32::MAX)
    }

    /// The [bound](FreeFleet::bound) must be below 2^128.
    pub fn tally(&self, progress: &Progress) -> Result<FleetTally, Interrupted> {
        if self.fits_32_bits() {
            self.tally_in::<Wrapping<u32>>(1.0, progress)
        } else if self.is_wide() {
            self.tally_in::<Wrapping<u128>>(1.0, progress)
        } else {
            self.tally_in::<Wrapping<u64>>(1.0, progress)
        }
    }

    /// The tally in some type. Weights are multiplied by `scale`, and rounded to integers.
    pub fn tally_in<T: Amount>(
        &self,
        scale: f64,
        progress: &Progress,
    ) -> Result<FleetTally, Interrupted> {
        let longest = self.lengths.first().copied().unwrap_or(0);
        let cells =
            |length| vec![0; if self.lengths.contains(&length) { self.water.area() } else { 0 }];
        let mut tally = FleetTally {
            boards: 0,
            starts: (0..=longest).map(|length| [cells(length), cells(length)]).collect(),
        };
        for choice in &self.direction_choices {
            let mut found = choice.layouts::<T>(&self.water, progress)?;
            self.add(&mut tally, choice, &found, false, scale);
            if choice.is_uneven {
                if self.transposed != self.water {
                    found = choice.layouts(&self.transposed, progress)?;
                }
                self.add(&mut tally, choice, &found, true, scale);
            }
        }
        Ok(tally)
    }

    fn add<T: Amount>(
        &self,
        tally: &mut FleetTally,
        choice: &DirectionChoice,
        found: &StartCounts<T>,
        is_transposed: bool,
        scale: f64,
    ) {
        tally.boards += choice.multiplicity * found.boards.weighted(scale).widened();
        let width = self.water.width;
        let height = self.water.rows.len();
        for (lengths, starts, is_down) in
            [(&choice.down, &found.down, true), (&choice.across, &found.across, false)]
        {
            for (&length, starts) in lengths.iter().zip(starts) {
                let is_vertical = length > 1 && is_down != is_transposed;
                let sums = &mut tally.starts[length][usize::from(is_vertical)];
                for (y, sums) in sums.chunks_exact_mut(width).enumerate() {
                    for (x, sum) in sums.iter_mut().enumerate() {
                        let cell = if is_transposed { x * height + y } else { y * width + x };
                        *sum += choice.multiplicity * starts[cell].weighted(scale).widened();
                    }
                }
            }
        }
    }
}

impl DirectionChoice {
    fn layouts<T: Amount>(
        &self,
        water: &Water,
        progress: &Progress,
    ) -> Result<StartCounts<T>, Interrupted> {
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
