//! A cell, and a shot, as a line of text.

use std::fmt;
use std::str::FromStr;

use super::{Outcome, Shot, ShotError, Target};
use crate::Cell;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:-()[]|\"".contains(c)
}

/// The text before any `#` or `//`.
pub(super) fn without_comment(text: &str) -> &str {
    let end = [text.find('#'), text.find("//")].into_iter().flatten().min();
    &text[..end.unwrap_or(text.len())]
}

/// Whether a line has nothing but separators and a comment.
pub(super) fn is_blank(line: &str) -> bool {
    without_comment(line).chars().all(is_separator)
}

fn excerpt(line: &str) -> String {
    line.trim().chars().take(60).collect()
}

/// Skips separators, and splits off the run of characters that `part` accepts.
fn token(text: &str, part: fn(&char) -> bool) -> (&str, &str) {
    let text = text.trim_start_matches(is_separator);
    text.split_at(text.find(|c| !part(&c)).unwrap_or(text.len()))
}

/// Splits off the cell at the start of a text.
fn split_cell(text: &str) -> Option<(Cell, &str)> {
    let (letters, rest) = token(text, char::is_ascii_alphabetic);
    let (number, rest) = token(rest, char::is_ascii_digit);
    let number: u8 = number.parse().ok()?;
    if letters.is_empty() {
        let (y, rest) = token(rest, char::is_ascii_digit);
        // A dash may join a letter to its row, but before a coordinate it is a minus sign.
        let is_negative = text[..text.len() - rest.len()].contains('-');
        return (!is_negative).then_some((Cell { x: number, y: y.parse().ok()? }, rest));
    }
    let column = letters.bytes().try_fold(0u8, |sum, letter| {
        sum.checked_mul(26)?.checked_add(letter.to_ascii_uppercase() - b'A' + 1)
    })?;
    Some((Cell { x: column - 1, y: number.checked_sub(1)? }, rest))
}

/// Splits off a word in lower case, and any full stop or exclamation mark after it.
fn split_word(text: &str) -> (String, &str) {
    let (word, rest) = token(text, |c| c.is_alphabetic());
    (word.to_lowercase(), rest.trim_start_matches(['.', '!']))
}

fn says_sunk(word: &str) -> bool {
    matches!(word, "sunk" | "sank" | "sink")
}

/// What follows `hit and sunk` or `Hit, sunk`, given the text after `hit`.
fn after_and_sunk(text: &str) -> Option<&str> {
    let joined = match split_word(text) {
        _ if text.starts_with(" \"") => return None,
        (word, rest) if word == "and" => rest,
        // With a bare space between them, the second word starts the name of a ship.
        _ => text.trim_start().strip_prefix([',', ';', '.', '!', '&', '+', '/', '-'])?,
    };
    let (word, rest) = split_word(joined.trim_start_matches(['.', '!']));
    says_sunk(&word).then_some(rest)
}

/// Reads an answer such as `miss` or `sunk Cruiser`. `line` is for messages.
pub(super) fn parse_outcome(text: &str, line: &str) -> Result<Outcome, ShotError> {
    let (_, after_letters) = token(text, |c| c.is_alphabetic());
    let (word, rest) = split_word(text);
    match word.as_str() {
        "miss" | "missed" | "water" => match parse_target(rest) {
            Target::Any => Ok(Outcome::Miss),
            _ => Err(ShotError::AfterMiss(excerpt(line))),
        },
        "hit" => Ok(match after_and_sunk(after_letters) {
            Some(rest) => Outcome::Sunk(parse_target(rest)),
            None => Outcome::Hit(parse_target(rest)),
        }),
        word if says_sunk(word) => Ok(Outcome::Sunk(parse_target(rest))),
        _ => match token(without_comment(text), |&c| !is_separator(c)) {
            ("", _) => Err(ShotError::Outcome(excerpt(line))),
            (unknown, _) => Err(ShotError::UnknownResult(excerpt(unknown))),
        },
    }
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

impl FromStr for Cell {
    type Err = ShotError;

    /// Reads `B7`, with the row from 1, or `1,6`, which is x and y from 0.
    ///
    /// ```
    /// use fleetgen_core::Cell;
    ///
    /// assert_eq!("b7".parse(), Ok(Cell { x: 1, y: 6 }));
    /// assert_eq!("1,6".parse(), Ok(Cell { x: 1, y: 6 }));
    /// assert!("B7 miss".parse::<Cell>().is_err());
    /// ```
    fn from_str(text: &str) -> Result<Self, ShotError> {
        match split_cell(text) {
            Some((cell, rest)) if rest.chars().all(is_separator) => Ok(cell),
            _ => Err(ShotError::NotACell(excerpt(text))),
        }
    }
}

impl FromStr for Shot {
    type Err = ShotError;

    fn from_str(line: &str) -> Result<Self, ShotError> {
        let (cell, rest) = split_cell(line).ok_or_else(|| ShotError::Cell(excerpt(line)))?;
        Ok(Self { cell, outcome: parse_outcome(rest, line)? })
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
        let reads_back =
            |name| parse_outcome(&format!("{word} {name}"), "").as_ref() == Ok(&self.outcome);
        match target {
            Target::Any => Ok(()),
            Target::Length(length) => write!(f, " {length}"),
            Target::Name(name) if reads_back(name) => write!(f, " {name}"),
            Target::Name(name) => write!(f, " \"{}\"", name.replace('"', "\"\"")),
        }
    }
}
