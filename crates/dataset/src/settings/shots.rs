//! Shot logs and grids of shots, from wherever a user has them.

use std::path::{Path, PathBuf};

use super::read_text;
use fleetgen_core::{Announce, Game, Outcome, Progress, Rules};
use fleetgen_import::{Legend, ShotLog, ShotLogError as ShotError};

use crate::Error;

/// A shot log that has not been read yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shots {
    /// In a file, or on standard input for `-`.
    File(PathBuf),
    /// As one text.
    Text(String),
    /// As lines that are already apart.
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
    /// As rows of signs that are already apart.
    Signs(Vec<Vec<String>>),
}

impl Shots {
    pub(super) fn game(
        &self,
        rules: &Rules,
        announce: Announce,
        progress: &Progress,
    ) -> Result<Game, Error> {
        let (log, origin) = match self {
            Self::File(path) => {
                (ShotLog::parse(rules, &read_text(path)?), path.display().to_string())
            }
            Self::Text(text) => (ShotLog::parse(rules, text), "shots".into()),
            Self::Lines(lines) => (ShotLog::from_lines(rules, lines), "shots".into()),
        };
        let game = log.and_then(|log| {
            let log = log.announcing(announce);
            log.check(progress).map_err(|fault| with_hint(fault, log.game(), progress))?;
            Ok(log.game().clone())
        });
        progress.check()?;
        game.map_err(|cause| Error::Shots { origin, cause })
    }
}

impl Grid {
    pub(super) fn game(
        &self,
        rules: &Rules,
        announce: Announce,
        legend: &Legend,
        progress: &Progress,
    ) -> Result<Game, Error> {
        let (game, origin) = match self {
            Self::File(path) => (
                fleetgen_import::read_grid(rules, &read_text(path)?, legend),
                path.display().to_string(),
            ),
            Self::Text(text) => (fleetgen_import::read_grid(rules, text, legend), "grid".into()),
            Self::Signs(rows) => {
                (fleetgen_import::read_grid_rows(rules, rows, legend), "grid".into())
            }
        };
        let game = game.map(|game| game.announcing(announce)).and_then(|game| {
            // Rules that allow no board at all are reported as that, by whatever uses the game.
            if game.is_impossible(progress) && !Game::new(rules).is_impossible(progress) {
                return Err(with_hint(impossible_grid(&game), &game, progress));
            }
            Ok(game)
        });
        progress.check()?;
        game.map_err(|cause| Error::Shots { origin, cause })
    }
}

/// Grids mark a sinking in two ways, and one taken for the other seldom fits any board.
fn impossible_grid(game: &Game) -> ShotError {
    let has_sinking = game.shots().iter().any(|shot| matches!(shot.outcome, Outcome::Sunk(_)));
    if has_sinking { ShotError::ImpossibleSinkings } else { ShotError::ImpossibleGrid }
}

/// The fault of a game that no board fits, saying so if one would fit with silent sinkings.
fn with_hint(fault: ShotError, game: &Game, progress: &Progress) -> ShotError {
    match fault {
        _ if game.clone().announcing(Announce::Hits).is_impossible(progress) => fault,
        ShotError::Line { line, cause } => {
            ShotError::Line { line, cause: Box::new(ShotError::Unannounced(cause)) }
        }
        fault => ShotError::Unannounced(Box::new(fault)),
    }
}

/// The game of a shot log. `origin` names the log in errors.
pub fn parse_shots(
    rules: &Rules,
    text: &str,
    origin: &str,
    progress: &Progress,
) -> Result<Game, Error> {
    checked(ShotLog::parse(rules, text), origin, progress)
}

/// The game of a shot log in a file.
pub fn read_shots(rules: &Rules, path: &Path, progress: &Progress) -> Result<Game, Error> {
    parse_shots(rules, &read_text(path)?, &path.display().to_string(), progress)
}

fn checked(
    log: Result<ShotLog, ShotError>,
    origin: &str,
    progress: &Progress,
) -> Result<Game, Error> {
    let game = log.and_then(|log| log.check(progress).map(|()| log.game().clone()));
    progress.check()?;
    game.map_err(|cause| Error::Shots { origin: origin.into(), cause })
}
