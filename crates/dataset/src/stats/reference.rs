//! What uniform boards are like.

use fleetgen_core::Error::{NoneFound, ShotsTooHard, TooHard};
use fleetgen_core::{
    Basis, Batch, Draw, Game, Progress, Rules, Sampler, Seed, Spacing, Tally, count,
    estimate_count, expected,
};
use fleetgen_import::count_layouts;

use super::repeats::Population;
use crate::Error;

/// The uniform boards of a game.
pub(super) struct Reference<'a> {
    game: &'a Game,
    /// The positions of their ships, and where those come from.
    pub ships: (Tally, Basis),
    /// Some of the boards, for whatever is not counted.
    pub sample: Batch,
}

impl<'a> Reference<'a> {
    /// `None` for rules that can be neither counted nor sampled uniformly.
    pub fn new(game: &'a Game, samples: u64, progress: &Progress) -> Result<Option<Self>, Error> {
        /// The boards that are drawn where each can take milliseconds.
        const SLOW_SAMPLES: u64 = 2000;
        // Datasets are compared with this sample, so its seed is one that people will not pick.
        const SEED: Seed = Seed(u64::from_be_bytes(*b"relation"));
        let build = || {
            let ships = expected(game, progress)?;
            let sampler = Sampler::new(game, Draw::Uniform, progress)?;
            let samples = if sampler.is_slow() { samples.min(SLOW_SAMPLES) } else { samples };
            let mut sample = Batch::new(game.rules());
            sampler.fill(SEED, 0..samples, &mut sample, progress)?;
            Ok(Self { game, ships, sample })
        };
        match build() {
            Err(TooHard | ShotsTooHard | NoneFound) => Ok(None),
            other => Ok(Some(other?)),
        }
    }

    /// The number of boards. An estimate is halved to give a bound.
    pub fn population(&self, progress: &Progress) -> Option<Population> {
        if let Basis::Exact { boards } = self.ships.1 {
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
        let Basis::Exact { boards: boards @ ..MOST_COUNTED } = self.ships.1 else { return None };
        let apart = Rules::new(rules.size(), rules.fleet().clone(), Spacing::Corners).ok();
        let apart =
            count(&apart.filter(|_| self.game.shots().is_empty())?.into(), progress).ok()?;
        Some(1.0 - apart as f64 / boards as f64)
    }
}
