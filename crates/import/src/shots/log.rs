//! Shot logs as people type them, with errors that name the line.

use super::ShotLogError;
use super::columns::has_only_titles;
use super::parse::{is_blank, parse_shot, without_comment};
use super::table::{Entry, Header};
use fleetgen_core::{Announce, Game, Progress, Rules};

/// A game read from text, with the line of each shot.
#[derive(Clone, Debug)]
pub struct ShotLog {
    game: Game,
    lines: Vec<usize>,
}

impl ShotLog {
    /// Reads one shot a line, or a table whose columns are known by their titles. Comments and
    /// blank lines are passed over.
    ///
    /// ```
    /// use fleetgen_core::Rules;
    /// use fleetgen_import::ShotLog;
    ///
    /// let log = ShotLog::parse(&Rules::classic(), "# opening\nb7, miss\n2,4 hit cruiser\n")?;
    /// assert_eq!(log.game().shots()[1].to_string(), "C5 hit Cruiser");
    /// # Ok::<(), fleetgen_import::ShotLogError>(())
    /// ```
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, ShotLogError> {
        Self::from_lines(rules, text.replace("\r\n", "\n").split(['\n', '\r']))
    }

    /// As [`ShotLog::parse`], from lines that are already apart.
    pub fn from_lines<S: AsRef<str>>(
        rules: &Rules,
        lines: impl IntoIterator<Item = S>,
    ) -> Result<Self, ShotLogError> {
        let owned: Vec<S> = lines.into_iter().collect();
        let lines: Vec<&str> =
            owned.iter().map(|line| line.as_ref().trim_start_matches('\u{feff}')).collect();
        let entries = match Header::find(&lines)? {
            Some(header) => header.entries(&lines)?,
            None => line_entries(&lines)?,
        };
        let mut log = Self { game: Game::new(rules), lines: Vec::new() };
        for Entry { line, shot } in entries {
            log.game.fire(shot).map_err(|cause| ShotLogError::from(cause).at_line(line))?;
            log.lines.resize(log.game.shots().len(), line);
        }
        Ok(log)
    }

    /// The same log from a defender who tells this much.
    pub fn announcing(self, announce: Announce) -> Self {
        Self { game: self.game.announcing(announce), ..self }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Fails with the first shot after which no board is left.
    ///
    /// It passes if the rules allow no board to begin with, or if the question is past the
    /// budget: counting and sampling report those cases.
    pub fn check(&self, progress: &Progress) -> Result<(), ShotLogError> {
        let impossible = |shots: usize| self.game.after(shots).is_impossible(progress);
        if self.lines.is_empty() || !impossible(self.lines.len()) {
            return Ok(());
        }
        let lengths: Vec<usize> = (0..self.lines.len()).collect();
        match lengths.partition_point(|&shots| !impossible(shots)).checked_sub(1) {
            None => Ok(()),
            Some(turn) => {
                let shot = self.game.shots()[turn].to_string();
                Err(ShotLogError::Impossible(shot).at_line(self.lines[turn]))
            }
        }
    }
}

/// The shots of a log that is no table. Titles that do not say where the cell is are passed over.
fn line_entries(lines: &[&str]) -> Result<Vec<Entry>, ShotLogError> {
    let mut entries = Vec::new();
    for (line, text) in (1..).zip(lines) {
        let is_heading = entries.is_empty()
            && (has_only_titles(without_comment(text)) || text.starts_with("sep="));
        if !is_blank(text) && !is_heading {
            let shot = parse_shot(text).map_err(|cause: ShotLogError| cause.at_line(line))?;
            entries.push(Entry { line, shot });
        }
    }
    Ok(entries)
}
