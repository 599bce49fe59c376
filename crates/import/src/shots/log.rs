//! Shot logs: one shot a line, or a table.

use fleetgen_core::{EdgeLabels, Game, Outcome, Progress, Rules, Shot, ShotError, Size};

use super::address::Address;
use super::parse::{is_blank, lines, may_be_a_shot, parse_shot};
use super::{GameHints, ShotLogError, table};
use crate::table::excerpt;
use crate::{Origin, TableError};

/// The most shots of one game, with repeated ones. This bounds the memory of reading a log.
pub(super) const MAX_SHOTS: usize = 250_000;

/// One shot as it is written.
#[derive(Clone)]
pub(super) struct LoggedShot {
    pub line: u64,
    /// The cell in the log's own words, for messages.
    pub name: String,
    pub address: Address,
    pub outcome: Outcome,
}

impl LoggedShot {
    pub fn shot(&self, origin: Origin, size: Size) -> Result<Shot, ShotLogError> {
        let Some(cell) = self.address.cell(origin, size) else {
            let cell = excerpt(&self.name);
            return Err(
                ShotLogError::OffBoard { cell, size, first: origin.first() }.at_line(self.line)
            );
        };
        Ok(Shot { cell, outcome: self.outcome.clone() })
    }

    /// A shot as a line of a log, with the cell named as in this one.
    fn describe(&self, shot: &Shot) -> String {
        shot.to_string().replacen(&shot.cell.to_string(), &excerpt(&self.name), 1)
    }
}

/// A game, with each of its shots as it was logged.
#[derive(Clone)]
pub(super) struct Log {
    pub game: Game,
    pub labels: EdgeLabels,
    shots: Vec<LoggedShot>,
}

impl Log {
    pub fn new(rules: &Rules, hints: &GameHints, labels: EdgeLabels) -> Self {
        let game = Game::new(rules).announcing(hints.announce.unwrap_or_default());
        Self { game, labels, shots: Vec::new() }
    }

    pub fn fire(&mut self, logged: LoggedShot, origin: Origin) -> Result<(), ShotLogError> {
        let shot = logged.shot(origin, self.game.rules().size())?;
        let earlier = self.game.shot_at(shot.cell).map(|earlier| logged.describe(earlier));
        match (self.game.fire(shot), earlier) {
            (Ok(()), None) => self.shots.push(logged),
            (Ok(()), Some(_)) => {}
            (Err(ShotError::Repeated(_)), Some(earlier)) => {
                return Err(ShotLogError::from(ShotError::Repeated(earlier)).at_line(logged.line));
            }
            (Err(cause), _) => return Err(ShotLogError::from(cause).at_line(logged.line)),
        }
        Ok(())
    }

    /// The fault of the first shot after which no board fits, if the rules alone allow a board.
    pub fn first_impossible_shot(&self, progress: &Progress) -> Option<ShotLogError> {
        let is_possible = |&shots: &usize| !self.game.after(shots).is_impossible(progress);
        if self.shots.is_empty() || is_possible(&self.shots.len()) {
            return None;
        }
        let turn =
            Vec::from_iter(0..self.shots.len()).partition_point(is_possible).checked_sub(1)?;
        let logged = &self.shots[turn];
        Some(
            ShotLogError::Impossible(logged.describe(&self.game.shots()[turn]))
                .at_line(logged.line),
        )
    }
}

/// Some lines as one text. They may have kept their line ends.
pub(super) fn joined(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let line = |line: &str| format!("{}\n", line.trim_end_matches(['\r', '\n']));
    lines.into_iter().map(|text| line(text.as_ref())).collect()
}

/// Reads a table if the text has titles that we know, and otherwise one shot a line.
pub(super) fn read(rules: &Rules, text: &str, hints: &GameHints) -> Result<Log, ShotLogError> {
    if let Some(log) = table::read(rules, text, hints)? {
        return Ok(log);
    }
    let shots = read_lines(text)?;
    if hints.table.names_titles() {
        return Err(TableError::NoHeader.into());
    }
    let letter_origin = hints.table.origin.unwrap_or(Origin::One);
    let has_letters = shots.iter().any(|logged| logged.address.has_letters());
    let label_origin = if has_letters { letter_origin } else { Origin::One };
    let mut log = Log::new(rules, hints, Address::STANDARD.labels(label_origin, rules.size()));
    for logged in shots {
        let origin = match (logged.address.has_letters(), hints.table.origin) {
            (true, _) => letter_origin,
            (false, Some(Origin::One)) => {
                return Err(ShotLogError::LinesFromZero.at_line(logged.line));
            }
            (false, _) => Origin::Zero,
        };
        log.fire(logged, origin)?;
    }
    Ok(log)
}

/// The shots of a log that is not a table. Titles above the first shot are skipped, unless they
/// could be a header that gives the fields below another meaning.
fn read_lines(text: &str) -> Result<Vec<LoggedShot>, ShotLogError> {
    let mut title = None;
    let mut shots = Vec::new();
    for line in lines(text) {
        let (line, text) = line?;
        if is_blank(&text) || text.starts_with("sep=") {
            continue;
        }
        if shots.is_empty() && !may_be_a_shot(&text) {
            title = Some((line, text));
            continue;
        }
        if let Some((line, title)) = title.take().filter(|(_, title)| may_be_header(title, &text)) {
            return Err(ShotLogError::UnknownTitles(excerpt(&title)).at_line(line));
        }
        if shots.len() == MAX_SHOTS {
            return Err(ShotLogError::TooManyShots);
        }
        shots.push(parse_shot(line, &text).map_err(|cause| cause.at_line(line))?);
    }
    title.map_or(Ok(shots), |(line, title)| Err(ShotLogError::Cell(excerpt(&title)).at_line(line)))
}

/// Whether a title is split into fields as the first shot below it is.
fn may_be_header(title: &str, shot: &str) -> bool {
    // Spaces are common in titles, so they count only between the two numbers of a cell.
    let has_spaced_numbers = shot.split_whitespace().take(2).all(|word| word.parse::<u8>().is_ok());
    let splits =
        |separator| title.trim_matches(separator).contains(separator) && shot.contains(separator);
    [',', ';', '|', '\t'].into_iter().any(splits) || (has_spaced_numbers && splits(' '))
}
