//! The odds that some settings ask for.

use std::num::NonZeroU64;

use fleetgen_core::{Game, Heatmap, Precision, Progress, heatmap_with};
use fleetgen_import::LabelledGame;
use fleetgen_queue::Workers;

use crate::error::{Error, SettingsError};
use crate::settings::{Setting, Settings};

impl Settings {
    /// The odds of a game, which is usually [that of these settings](Settings::labelled_game).
    pub fn heatmap(&self, game: &LabelledGame, progress: &Progress) -> Result<Heatmap, Error> {
        Ok(self.odds_of(&game.game, progress)?.with_labels(game.labels.clone()))
    }

    pub(crate) fn odds_of(&self, game: &Game, progress: &Progress) -> Result<Heatmap, Error> {
        let none = || SettingsError::Value {
            setting: Setting::Samples,
            expected: "a number from 1",
            given: "0".into(),
        };
        let precision = match (self.samples, self.exact) {
            (Some(_), true) => return Err(SettingsError::ExactAndSamples.into()),
            (Some(samples), false) => {
                Precision::Samples(NonZeroU64::new(samples).ok_or_else(none)?)
            }
            (None, true) => Precision::Exact,
            (None, false) => Precision::Best,
        };
        Ok(heatmap_with(game, precision, self.ships, progress)?)
    }
}

/// The odds of many games, in their order, worked out in parallel. A game that is wrong does not
/// stop the others.
pub fn heatmaps(
    games: &[Settings],
    workers: Workers,
    progress: &Progress,
) -> Result<Vec<Result<Heatmap, Error>>, Error> {
    let worker = || {
        |number: u64, odds: &mut Option<Result<Heatmap, Error>>| {
            let settings = &games[number as usize];
            *odds = Some(
                settings.labelled_game(progress).and_then(|game| settings.heatmap(&game, progress)),
            );
            Ok::<_, Error>(progress.check()?)
        }
    };
    let mut all = Vec::with_capacity(games.len());
    workers.ordered(0..games.len() as u64, worker, |odds| {
        all.extend(odds.take());
        Ok(())
    })?;
    Ok(all)
}
