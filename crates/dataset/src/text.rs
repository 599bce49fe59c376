//! Small files that people write by hand.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use fleetgen_core::{Game, Progress, Rules, ShotLog};

use crate::Error;

/// The largest rules file, shot log or puzzle file.
pub(crate) const MAX_BYTES: u64 = 64 << 20;

/// A whole file, or standard input for `-`, in UTF-8 or UTF-16.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let failed = fleetgen_archive::Error::reading(path);
    let mut bytes = Vec::new();
    open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    let text =
        (bytes.len() as u64 <= MAX_BYTES).then(|| fleetgen_archive::scan::decode_text(&bytes));
    text.flatten().ok_or_else(|| Error::NotText { path: path.into() })
}

/// A file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>, Error> {
    Ok(match path == Path::new("-") {
        true => Box::new(std::io::stdin().lock()),
        false => Box::new(File::open(path).map_err(fleetgen_archive::Error::reading(path))?),
    })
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
