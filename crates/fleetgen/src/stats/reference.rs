//! What uniform boards are like, or those of a prior.

use fleetgen_core::Error::{NoneFound, ShotsTooHard, TooHard};
use fleetgen_core::{
    Basis, Batch, Draw, Game, Prior, Progress, Rules, Sampler, Seed, Spacing, Split, Tally, count,
    estimate_count, expected,
};
use fleetgen_import::count_layouts;

use super::pairs::most_compared;
use super::repeats::Population;
use crate::error::Error;

/// A split differs from all boards by chance. A dataset this many times smaller than its split
/// cannot show that difference.
const SPLIT_MARGIN: f64 = 100.0;

/// The uniform boards of a game, or of one of its splits.
pub(super) struct Reference<'a> {
    game: &'a Game,
    /// The placements of their ships.
    pub tally: Tally,
    /// True if the tally counts every board, and false if it counts a sample.
    pub is_exact: bool,
    /// The number of the game's boards, if they were counted.
    count: Option<u128>,
    /// Some of the boards, for whatever is not counted.
    pub sample: Batch,
}

impl<'a> Reference<'a> {
    /// The reference for a dataset of some size. It is `None` for rules that can be neither counted
    /// nor sampled uniformly.
    pub fn new(
        game: &'a Game,
        split: Option<Split>,
        boards: u64,
        progress: &Progress,
    ) -> Result<Option<Self>, Error> {
        let build = || {
            let (tally, basis) = expected(game, progress)?;
            let count = if let Basis::Exact { boards } = basis { Some(boards) } else { None };
            let sample = Batch::new(game.rules());
            let mut reference = Self { game, tally, is_exact: count.is_some(), count, sample };
            let is_small = |split: &Split| {
                let all = reference.boards(progress);
                all.is_some_and(|all| all.likeliest * split.share() < SPLIT_MARGIN * boards as f64)
            };
            let split = split.filter(is_small);
            reference.draw_sample(split, boards, progress)?;
            Ok(reference)
        };
        match build() {
            Err(TooHard | ShotsTooHard | NoneFound) => Ok(None),
            other => Ok(Some(other?)),
        }
    }

    /// Draws the sample. For a split, it also takes the place of the tally of all boards.
    fn draw_sample(
        &mut self,
        split: Option<Split>,
        boards: u64,
        progress: &Progress,
    ) -> Result<(), fleetgen_core::Error> {
        /// The fewest boards that are drawn, unless each can take milliseconds.
        const LEAST_SAMPLES: u64 = 20_000;
        const SLOW_SAMPLES: u64 = 2000;
        // Datasets are compared with this sample, so its seed is one that people will not pick.
        const SEED: Seed = Seed(u64::from_be_bytes(*b"relation"));
        let rules = self.game.rules();
        let sampler = Sampler::new(self.game, Draw::Uniform, progress)?.within(split, progress)?;
        let samples = boards.saturating_mul(2).max(LEAST_SAMPLES).min(most_compared(rules));
        let samples = if sampler.is_slow() { samples.min(SLOW_SAMPLES) } else { samples };
        sampler.fill(SEED, 0..samples, &mut self.sample, progress)?;
        if split.is_some() {
            self.tally = Tally::new(rules);
            self.sample.iter().for_each(|board| self.tally.record(board));
            self.is_exact = false;
        }
        Ok(())
    }

    /// The number of equally likely boards, from which repeats are expected. Under a prior that
    /// makes some boards likelier, there is no such number.
    pub fn population(&self, progress: &Progress) -> Option<Population> {
        self.game.prior().is_none_or(Prior::is_uniform).then(|| self.boards(progress))?
    }

    /// The number of the game's boards. An estimate is halved to give a bound.
    fn boards(&self, progress: &Progress) -> Option<Population> {
        if let Some(boards) = self.count {
            return Some(Population { likeliest: boards as f64, least: boards as f64 });
        }
        let estimate = estimate_count(self.game, progress).ok()?;
        let likeliest = 10f64.powf(estimate.log10).min(f64::MAX);
        let is_close = estimate.margin.is_some_and(|margin| margin < 0.15);
        // Where only the magnitude is known, a bound has to leave that much more room.
        Some(Population {
            likeliest,
            least: if is_close { likeliest / 2.0 } else { likeliest.sqrt() },
        })
    }

    /// The number of equally likely boards that would repeat as often as occupancies do. That is
    /// the number of boards over the mean number of layouts that fit one.
    pub fn occupancies(&self, progress: &Progress) -> Option<Population> {
        const TRIED: usize = 1000;
        const MOST_LAYOUTS: u64 = 1000;
        let boards = self.population(progress)?;
        let tried = self.sample.iter().take(TRIED);
        let layouts =
            tried.clone().map(|board| count_layouts(self.game.rules(), board, MOST_LAYOUTS));
        let mean = layouts.sum::<Option<u64>>()? as f64 / tried.len() as f64;
        Some(Population { likeliest: boards.likeliest / mean, least: boards.least / mean / 2.0 })
    }

    /// The exact share of the boards on which ships meet at a side, where that is quick to count.
    pub fn exact_touching(&self, progress: &Progress) -> Option<f64> {
        const MOST_COUNTED: u128 = 100_000_000_000;
        let rules = self.game.rules();
        if rules.spacing() != Spacing::Touch {
            return Some(0.0);
        }
        let boards = self.count.filter(|&boards| self.is_exact && boards < MOST_COUNTED)?;
        let apart = Rules::new(rules.size(), rules.fleet().clone(), Spacing::Corners).ok();
        let apart = count(
            &apart.filter(|_| self.game.shots().is_empty() && self.game.prior().is_none())?.into(),
            progress,
        )
        .ok()?;
        Some(1.0 - apart as f64 / boards as f64)
    }
}
