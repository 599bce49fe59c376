//! One shot and its answer, as a value and as a line of text.

use std::fmt;
use std::str::FromStr;

use crate::{Cell, Fleet, Ship, Size};

/// What an answer says about the ship that was struck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Nothing.
    Any,
    /// Its length.
    Length(usize),
    /// Its name.
    Name(String),
}

impl Target {
    pub(super) fn matches(&self, ship: &Ship) -> bool {
        match self {
            Self::Any => true,
            Self::Length(length) => ship.length == *length,
            Self::Name(name) => ship.name == *name,
        }
    }

    /// The same target as the fleet spells it. A numbered label stands for its name, because
    /// the numbers of interchangeable ships depend on where the others lie.
    pub(super) fn resolve(&self, fleet: &Fleet) -> Result<Self, ShotError> {
        if fleet.ships().iter().any(|ship| self.matches(ship)) {
            return Ok(self.clone());
        }
        let typed = match self {
            Self::Name(name) => name.clone(),
            Self::Length(length) => length.to_string(),
            Self::Any => unreachable!("any ship matches, and a fleet is never empty"),
        };
        let fold = |text: &str| text.to_lowercase().split_whitespace().collect::<String>();
        let mut names = (fleet.ships().iter().zip(fleet.labels()))
            .filter(|(ship, label)| [fold(&ship.name), fold(label)].contains(&fold(&typed)))
            .map(|(ship, _)| &ship.name);
        match names.next() {
            Some(name) if names.all(|other| other == name) => Ok(Self::Name(name.clone())),
            _ => {
                let ships = fleet.kinds().iter().map(|kind| &kind.ship);
                let known: Vec<_> = ships.map(|s| format!("{:?} ({})", s.name, s.length)).collect();
                Err(ShotError::UnknownShip { typed, known: known.join(", ") })
            }
        }
    }
}

/// The answer to a shot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Water.
    Miss,
    /// A ship, which is still afloat.
    Hit(Target),
    /// The last cell of a ship.
    Sunk(Target),
}

/// A cell and its answer. As text: `B7 miss`, `C4 hit Cruiser`, `C5 sunk 3` or `2,4 hit`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shot {
    /// Where the shot fell.
    pub cell: Cell,
    /// What was announced.
    pub outcome: Outcome,
}

/// A shot that cannot be read, or cannot be part of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ShotError {
    #[error("{0:?} does not start with a cell; write B7 (column, row from 1) or 1,6 (x,y from 0)")]
    Cell(String),
    #[error("{0:?} has no result after the cell; write miss, hit or sunk")]
    Outcome(String),
    #[error("{0:?} names a ship after a miss; start a comment with #")]
    AfterMiss(String),
    #[error("{cell} (x={}, y={}) is off the {size} board", cell.x, cell.y)]
    OffBoard { cell: Cell, size: Size },
    #[error("{typed:?} is not the name or length of one kind of ship; the fleet has {known}")]
    UnknownShip { typed: String, known: String },
    #[error("this cell already has another answer, {0:?}; keep only the first shot at a cell")]
    Repeated(String),
    #[error("no board fits the game after {0:?}; check this shot and the ones before it")]
    Impossible(String),
    #[error(
        "this title row puts the row first; a shot is B7, or x,y from 0, so swap the two columns"
    )]
    RowFirst,
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: Box<ShotError> },
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:-()\"".contains(c)
}

/// Skips separators, and splits off the run of characters that `part` accepts.
fn token(text: &str, part: fn(&char) -> bool) -> (&str, &str) {
    let text = text.trim_start_matches(is_separator);
    text.split_at(text.find(|c| !part(&c)).unwrap_or(text.len()))
}

fn parse_cell(text: &str) -> Option<(Cell, &str)> {
    let (letters, rest) = token(text, char::is_ascii_alphabetic);
    let (number, rest) = token(rest, char::is_ascii_digit);
    let number: u8 = number.parse().ok()?;
    let (cell, after) = if letters.is_empty() {
        let (y, rest) = token(rest, char::is_ascii_digit);
        (Cell { x: number, y: y.parse().ok()? }, rest)
    } else {
        let column = letters.bytes().try_fold(0u8, |sum, letter| {
            sum.checked_mul(26)?.checked_add(letter.to_ascii_uppercase() - b'A' + 1)
        })?;
        (Cell { x: column - 1, y: number.checked_sub(1)? }, rest)
    };
    // A dash may join a letter to its row, but before a coordinate it is a minus sign.
    let negative = letters.is_empty() && text[..text.len() - after.len()].contains('-');
    (!negative).then_some((cell, after))
}

/// Reads what follows `hit` or `sunk`: nothing, a length, a name, or a name in double quotes.
fn parse_target(text: &str) -> Target {
    let padding = |c: char| c.is_whitespace() || ",;:".contains(c);
    // A spreadsheet that quotes every field leaves the closing quote of the result here.
    let text = text.strip_prefix('"').unwrap_or(text).trim_start_matches(padding);
    if let Some(quoted) = text.strip_prefix('"') {
        let end = quoted.match_indices('"').map(|(at, _)| at).find(|&at| {
            let paired = quoted[..at].matches('"').count() % 2 == 1;
            !paired && !quoted[at + 1..].starts_with('"')
        });
        return match &quoted[..end.unwrap_or(quoted.len())] {
            "" => Target::Any,
            name => Target::Name(name.replace("\"\"", "\"")),
        };
    }
    match without_comment(text).trim_end_matches(padding) {
        "" => Target::Any,
        text => text.parse().map_or_else(|_| Target::Name(text.to_owned()), Target::Length),
    }
}

/// The text before any `#` or `//`.
pub(super) fn without_comment(text: &str) -> &str {
    let end = [text.find('#'), text.find("//")].into_iter().flatten().min();
    &text[..end.unwrap_or(text.len())]
}

impl FromStr for Shot {
    type Err = ShotError;

    fn from_str(line: &str) -> Result<Self, ShotError> {
        let excerpt = || line.trim().chars().take(60).collect();
        let (cell, rest) = parse_cell(line).ok_or_else(|| ShotError::Cell(excerpt()))?;
        let (word, rest) = token(rest, char::is_ascii_alphabetic);
        let outcome = match (word.to_ascii_lowercase().as_str(), parse_target(rest)) {
            ("miss", Target::Any) => Outcome::Miss,
            ("miss", _) => return Err(ShotError::AfterMiss(excerpt())),
            ("hit", target) => Outcome::Hit(target),
            ("sunk" | "sank" | "sink", target) => Outcome::Sunk(target),
            _ => return Err(ShotError::Outcome(excerpt())),
        };
        Ok(Self { cell, outcome })
    }
}

impl fmt::Display for Shot {
    /// Writes a line that parses back to the same shot.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, target) = match &self.outcome {
            Outcome::Miss => ("miss", &Target::Any),
            Outcome::Hit(target) => ("hit", target),
            Outcome::Sunk(target) => ("sunk", target),
        };
        write!(f, "{} {word}", self.cell)?;
        match target {
            Target::Any => Ok(()),
            Target::Length(length) => write!(f, " {length}"),
            Target::Name(name) if parse_target(&format!(" {name}")) == *target => {
                write!(f, " {name}")
            }
            Target::Name(name) => write!(f, " \"{}\"", name.replace('"', "\"\"")),
        }
    }
}
