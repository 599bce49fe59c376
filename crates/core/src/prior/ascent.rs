//! FROZEN: the prior whose boards have a wanted occupancy.
//!
//! The fit is gradient ascent with momentum on the likelihood of the weights: each round raises the
//! weights of the cells that hold a ship too seldom, and lowers the others. A penalty on uneven
//! weights, which fades as the boards grow in number, keeps it from fitting their noise.
//!
//! It uses only arithmetic that IEEE 754 defines to the last bit, and limits that count steps, so
//! every machine finds the same weights. [`Prior::flat`] makes that a part of the seeded streams.

use super::{Prior, PriorError, largest, rows};
use crate::budget::Budget;
use crate::exact::weighted_tally;
use crate::sample::Chain;
use crate::space::Space;
use crate::{Error, Game, Progress, Rules, Tally, frozen};

/// The rounds count exactly if that is within this budget. Otherwise they sample.
const QUICK_BUDGET: Budget =
    Budget { row_steps: 4e7, least_share: 1e-5, most_bytes: 2 << 20, ..frozen::BUDGET };

/// The most rounds.
const ROUNDS: usize = 300;

/// The work of the chain in a round that samples.
const CHAIN_WORK: usize = 1 << 19;

/// The share of a weight's last change that it repeats in the next round. Most fits end within
/// [`EARLY_ROUNDS`], and do so soonest with little momentum. The others need more.
const EARLY_MOMENTUM: f64 = 0.5;
const LATE_MOMENTUM: f64 = 0.8;
const EARLY_ROUNDS: usize = 30;

/// The length of a step. It must be under 2 (1 + momentum), or the weights would oscillate.
const STEP: f64 = 2.5;

/// The fit ends early once no cell's gradient is larger than this, times the root of the mean share.
const TOLERANCE: f64 = 3e-4;

/// The penalty is this over the number of boards. It stands for a belief that the logarithms of the
/// weights have a standard deviation of about 0.4.
const PENALTY: f64 = 6.0;

/// No weight leaves this range, in which 1 is typical, even where no prior can match.
const LIGHTEST: f64 = 0.01;
const HEAVIEST: f64 = 30.0;

/// A cell that never holds a ship is an island if the average cell holds one this many times.
const ISLAND_EVIDENCE: f64 = 500.0;

/// The prior that a fit found.
pub(super) struct Ascended {
    pub prior: Prior,
    /// Whether samples steered the fit, so that it has their noise.
    pub was_sampled: bool,
}

/// What a fit aims at.
pub(super) struct FitTarget<'a> {
    rules: &'a Rules,
    /// The share of boards with a ship on each cell.
    pub wanted: Vec<f64>,
    /// The mean of those shares.
    mean: f64,
    /// The number of boards that they come from.
    boards: f64,
    /// The symmetries of the board that leave the shares unchanged.
    symmetries: Vec<usize>,
}

impl<'a> FitTarget<'a> {
    pub fn new(rules: &'a Rules, occupancy: &[f64], boards: f64) -> Self {
        let size = rules.size();
        let ship_cells = rules.ships().iter().map(|ship| ship.length).sum::<usize>() as f64;
        // Dividing by the largest first keeps the sum finite.
        let peak = largest(occupancy);
        let total: f64 = occupancy.iter().map(|count| count / peak).sum();
        let wanted =
            Vec::from_iter(occupancy.iter().map(|count| count / peak / total * ship_cells));
        let at = |cell| wanted[size.index(cell)];
        let symmetries = (0..size.symmetries())
            .filter(|&symmetry| size.cells().all(|cell| at(cell) == at(size.image(cell, symmetry))))
            .collect();
        Self { rules, wanted, mean: ship_cells / size.area() as f64, boards, symmetries }
    }

    /// The prior of some weights, rounded to a part in 100,000 of the largest.
    fn prior(&self, weights: &[f64]) -> Result<Prior, PriorError> {
        let scale = 1e5 / largest(weights);
        let rounded = Vec::from_iter(weights.iter().map(|weight| (weight * scale).round()));
        Prior::new(&rows(self.rules.size(), &rounded))
    }

    fn game(&self, weights: &[f64]) -> Result<Game, PriorError> {
        Game::new(self.rules).with_prior(self.prior(weights)?)
    }

    pub fn fit(&self, progress: &Progress) -> Result<Ascended, Error> {
        if let Some((needed, room)) = self.rules.overcrowding() {
            return Err(Error::Overcrowded { needed, room });
        }
        let mut start = Vec::from_iter(self.wanted.iter().map(|&share| f64::from(share > 0.0)));
        if self.boards * self.mean < ISLAND_EVIDENCE || self.game(&start)?.is_impossible(progress) {
            start.fill(1.0);
        }
        let game = self.game(&start)?;
        if game.is_impossible(progress) {
            return Err(Error::NoBoard);
        }
        let space = Space::new(&game);
        let mut chain = None;
        let tally = match weighted_tally(&space, &QUICK_BUDGET, progress) {
            Err(Error::OverBudget) => {
                chain.insert(Chain::new(&game, progress)?).tally(&space, CHAIN_WORK)
            }
            settled => settled?,
        };
        let was_sampled = chain.is_some();
        let weights = self.ascend(start, tally, chain, progress)?;
        Ok(Ascended { prior: self.prior(&weights)?, was_sampled })
    }

    /// Improves some weights, whose tally is given.
    fn ascend(
        &self,
        mut weights: Vec<f64>,
        mut tally: Tally,
        mut chain: Option<Chain>,
        progress: &Progress,
    ) -> Result<Vec<f64>, Error> {
        // Raising all the cells of a ship raises its weight once for each, so steps are divided by
        // the longest length.
        let longest = self.rules.ships().iter().map(|ship| ship.length).fold(2, usize::max) as f64;
        let penalty = PENALTY / self.boards;
        let mut changes = vec![0.0; weights.len()];
        let mut sums = vec![0.0; weights.len()];
        for round in 1..=ROUNDS {
            let seen = self.symmetric_shares(&tally);
            let momentum = if round <= EARLY_ROUNDS { EARLY_MOMENTUM } else { LATE_MOMENTUM };
            let mut steepest = 0.0f64;
            let mut next = weights.clone();
            for (cell, weight) in next.iter_mut().enumerate().filter(|(_, weight)| **weight > 0.0) {
                // Near 1, this is close to the logarithm of the weight.
                let unevenness = weight.sqrt() - 1.0 / weight.sqrt();
                let gradient = self.wanted[cell] - seen[cell] - penalty * unevenness;
                steepest = steepest.max(gradient.abs());
                let curvature = longest * self.wanted[cell].max(self.mean / 4.0) + 2.0 * penalty;
                let change =
                    (momentum * changes[cell] + STEP * gradient / curvature).clamp(-0.5, 0.5);
                changes[cell] = change;
                // Near 0, this factor is close to the exponential of the change.
                *weight = (*weight * (2.0 + change) / (2.0 - change)).clamp(LIGHTEST, HEAVIEST);
            }
            if steepest < TOLERANCE * self.mean.sqrt() {
                return Ok(weights);
            }
            progress.check()?;
            let space = Space::new(&self.game(&next)?);
            tally = match &mut chain {
                Some(chain) => chain.tally(&space, CHAIN_WORK),
                None => match weighted_tally(&space, &QUICK_BUDGET, progress) {
                    // Conflicts take so much of the weight that boards would be too slow to draw.
                    Err(Error::OverBudget) => return Ok(weights),
                    settled => settled?,
                },
            };
            weights = next;
            if round > ROUNDS / 3 {
                sums.iter_mut().zip(&weights).for_each(|(sum, weight)| *sum += weight);
            }
        }
        // The average of the later rounds has less of the noise of their samples.
        Ok(if chain.is_some() { sums } else { weights })
    }

    /// The shares of a tally, averaged over the symmetries so that the weights keep them exactly.
    fn symmetric_shares(&self, tally: &Tally) -> Vec<f64> {
        let size = self.rules.size();
        let occupancy = tally.occupancy();
        let share = |cell| {
            let images = self.symmetries.iter().map(|&symmetry| size.image(cell, symmetry));
            let boards: u128 = images.map(|image| occupancy[size.index(image)]).sum();
            boards as f64 / self.symmetries.len() as f64 / tally.boards() as f64
        };
        size.cells().map(share).collect()
    }
}
