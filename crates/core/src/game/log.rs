//! Shot logs as people type them, with errors that name the line.

use super::shot::without_comment;
use crate::exact::exists;
use crate::{Game, Progress, Rules, ShotError};

/// A game read from text, with the line of each shot.
#[derive(Clone, Debug)]
pub struct ShotLog {
    game: Game,
    lines: Vec<usize>,
}

impl ShotLog {
    /// Reads one shot a line. Comments, blank lines and a row of column titles are passed over.
    ///
    /// ```
    /// use fleetgen_core::{Rules, ShotLog};
    ///
    /// let log = ShotLog::parse(&Rules::classic(), "# opening\nb7, miss\n2,4 hit cruiser\n")?;
    /// assert_eq!(log.game().shots()[1].to_string(), "C5 hit Cruiser");
    /// # Ok::<(), fleetgen_core::ShotError>(())
    /// ```
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, ShotError> {
        Self::from_lines(rules, text.replace("\r\n", "\n").split(['\n', '\r']))
    }

    /// As [`ShotLog::parse`], from lines that are already apart.
    pub fn from_lines<S: AsRef<str>>(
        rules: &Rules,
        lines: impl IntoIterator<Item = S>,
    ) -> Result<Self, ShotError> {
        let mut log = Self { game: Game::new(rules), lines: Vec::new() };
        for (line, text) in (1..).zip(lines) {
            let text = text.as_ref().trim_start_matches('\u{feff}');
            let content = without_comment(text);
            let blank = content.chars().all(|c| c.is_whitespace() || ",;\"".contains(c));
            let titles = log.lines.is_empty() && is_title_row(content);
            let first = content.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
            if titles && first.is_some_and(|word| ["row", "y"].contains(&&*word.to_lowercase())) {
                return Err(ShotError::Line { line, cause: Box::new(ShotError::RowFirst) });
            } else if blank || titles {
                continue;
            }
            let fired = text.parse().and_then(|shot| log.game.fire(shot));
            fired.map_err(|cause| ShotError::Line { line, cause: Box::new(cause) })?;
            log.lines.resize(log.game.shots().len(), line);
        }
        Ok(log)
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Fails with the first shot after which no board is left.
    ///
    /// It passes if the rules allow no board to begin with, or if the question is past the
    /// budget: counting and sampling report those cases.
    pub fn check(&self, progress: &Progress) -> Result<(), ShotError> {
        let impossible = |shots: usize| exists(&self.game.after(shots), progress) == Some(false);
        if self.lines.is_empty() || !impossible(self.lines.len()) {
            return Ok(());
        }
        let lengths: Vec<usize> = (0..self.lines.len()).collect();
        match lengths.partition_point(|&shots| !impossible(shots)).checked_sub(1) {
            None => Ok(()),
            Some(turn) => {
                let cause = Box::new(ShotError::Impossible(self.game.shots()[turn].to_string()));
                Err(ShotError::Line { line: self.lines[turn], cause })
            }
        }
    }
}

/// Whether a line is the header that a spreadsheet would put above the shots.
fn is_title_row(line: &str) -> bool {
    const TITLES: [&str; 12] = [
        "cell", "shot", "square", "x", "y", "column", "col", "row", "result", "outcome", "ship",
        "name",
    ];
    let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.clone().count() > 1
        && words.all(|word| TITLES.iter().any(|t| t.eq_ignore_ascii_case(word)))
}
