//! Small files that people write by hand.

use std::path::Path;

use fleetgen_core::{Game, Progress, Rules, ShotLog};

use crate::Error;

/// A whole file, or standard input for `-`, in UTF-8 or UTF-16.
pub fn read_text(path: &Path) -> Result<String, Error> {
    Ok(fleetgen_archive::read_text(path)?)
}

/// The game of a shot log. `origin` names the log in errors.
pub fn parse_shots(
    rules: &Rules,
    text: &str,
    origin: &str,
    progress: &Progress,
) -> Result<Game, Error> {
    let log = ShotLog::parse(rules, text).and_then(|log| log.check(progress).map(|()| log));
    progress.check()?;
    log.map(|log| log.game().clone()).map_err(|cause| Error::Shots { origin: origin.into(), cause })
}

/// The game of a shot log in a file.
pub fn read_shots(rules: &Rules, path: &Path, progress: &Progress) -> Result<Game, Error> {
    parse_shots(rules, &read_text(path)?, &path.display().to_string(), progress)
}
