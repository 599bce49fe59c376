//! Shot logs, from wherever a user has them.

use std::path::{Path, PathBuf};

use fleetgen_archive::read_text;
use fleetgen_core::{Game, Progress, Rules, ShotError, ShotLog};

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

impl Shots {
    pub(super) fn game(&self, rules: &Rules, progress: &Progress) -> Result<Game, Error> {
        match self {
            Self::File(path) => read_shots(rules, path, progress),
            Self::Text(text) => parse_shots(rules, text, "shots", progress),
            Self::Lines(lines) => checked(ShotLog::from_lines(rules, lines), "shots", progress),
        }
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
