//! Shot logs and grids of shots, from wherever a user has them.

use std::path::PathBuf;

use fleetgen_core::{EdgeLabels, Game, Progress, Rules};
use fleetgen_import::{GameHints, GameText, LabelledGame, read_game};

use super::{Settings, read_text};
use crate::error::{Error, SettingsError};

/// A shot log that has not been read yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shots {
    /// In a file, or on standard input for `-`.
    File(PathBuf),
    /// As one text.
    Text(String),
    /// As separate lines.
    Lines(Vec<String>),
}

/// A grid of shots that has not been read yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grid {
    /// In a file, or on standard input for `-`.
    File(PathBuf),
    /// As one text.
    Text(String),
    /// As rows of separate signs.
    Signs(Vec<Vec<String>>),
}

impl Settings {
    /// The rules with the shots and the prior. It fails at the first shot that leaves no board.
    pub fn game(&self, progress: &Progress) -> Result<Game, Error> {
        Ok(self.labelled_game(progress)?.game)
    }

    /// The same, with the labels by which the log or the grid names the cells.
    pub fn labelled_game(&self, progress: &Progress) -> Result<LabelledGame, Error> {
        let rules = self.rules()?;
        let mut labelled = self.game_under(&rules, progress)?;
        labelled.game = labelled.game.with_prior(self.prior(&rules, progress)?)?;
        Ok(labelled)
    }

    /// The game of the shots under some rules.
    pub(crate) fn game_under(
        &self,
        rules: &Rules,
        progress: &Progress,
    ) -> Result<LabelledGame, Error> {
        let legend = self.legend.clone();
        let mut hints = GameHints {
            announce: self.announce,
            legend,
            pairs: self.pairs,
            ..GameHints::default()
        };
        // Beside files of boards, the hints for a table are about the shots only if those are a log.
        if self.files.is_empty() || self.shots.is_some() {
            hints.table = self.table_hints();
        }
        let read = |text: GameText<'_>, origin: String| {
            let game = read_game(rules, text, &hints, progress);
            progress.check()?;
            game.map_err(|cause| Error::Shots { origin, cause })
        };
        match (&self.shots, &self.grid) {
            (Some(_), Some(_)) => Err(SettingsError::ShotsAndGrid.into()),
            (Some(Shots::File(path)), _) => {
                read(GameText::Log(&read_text(path)?), path.display().to_string())
            }
            (Some(Shots::Text(text)), _) => read(GameText::Log(text), "shots".into()),
            (Some(Shots::Lines(lines)), _) => read(GameText::LogLines(lines), "shots".into()),
            (_, Some(Grid::File(path))) => {
                read(GameText::Grid(&read_text(path)?), path.display().to_string())
            }
            (_, Some(Grid::Text(text))) => read(GameText::Grid(text), "grid".into()),
            (_, Some(Grid::Signs(rows))) => read(GameText::GridRows(rows), "grid".into()),
            (None, None) => {
                let game = Game::new(rules).announcing(self.announce.unwrap_or_default());
                Ok(LabelledGame { game, labels: EdgeLabels::standard(rules.size()) })
            }
        }
    }
}
