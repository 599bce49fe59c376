//! Entry points that [`read_game`](super::read_game) replaces. Delete each with its last caller.
#![allow(missing_docs, reason = "this module is about to be deleted")]

use fleetgen_core::{Announce, Game, Progress, Rules};

use super::{GameHints, Legend, ShotLogError, grid, log};

#[derive(Clone)]
pub struct ShotLog(log::Log);

impl ShotLog {
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, ShotLogError> {
        log::read(rules, text, &GameHints::default()).map(Self)
    }

    pub fn from_lines<S: AsRef<str>>(
        rules: &Rules,
        lines: impl IntoIterator<Item = S>,
    ) -> Result<Self, ShotLogError> {
        Self::parse(rules, &log::joined(lines))
    }

    pub fn announcing(mut self, announce: Announce) -> Self {
        self.0.game = self.0.game.announcing(announce);
        self
    }

    pub fn game(&self) -> &Game {
        &self.0.game
    }

    pub fn check(&self, progress: &Progress) -> Result<(), ShotLogError> {
        self.0.first_impossible_shot(progress).map_or(Ok(()), Err)
    }
}

pub fn read_grid(rules: &Rules, text: &str, legend: &Legend) -> Result<Game, ShotLogError> {
    Ok(grid::read(rules, text, legend)?.game)
}

pub fn read_grid_rows(
    rules: &Rules,
    rows: &[Vec<String>],
    legend: &Legend,
) -> Result<Game, ShotLogError> {
    grid::from_signs(rules, rows, legend)
}
