//! A cell, and a shot, as a line of text.

use super::{Outcome, Shot, ShotLogError, Target};
use fleetgen_core::Cell;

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
pub(super) fn parse_outcome(text: &str, line: &str) -> Result<Outcome, ShotLogError> {
    let (_, after_letters) = token(text, |c| c.is_alphabetic());
    let (word, rest) = split_word(text);
    match word.as_str() {
        "miss" | "missed" | "water" => match parse_target(rest) {
            Target::Any => Ok(Outcome::Miss),
            _ => Err(ShotLogError::AfterMiss(excerpt(line))),
        },
        "hit" => Ok(match after_and_sunk(after_letters) {
            Some(rest) => Outcome::Sunk(parse_target(rest)),
            None => Outcome::Hit(parse_target(rest)),
        }),
        word if says_sunk(word) => Ok(Outcome::Sunk(parse_target(rest))),
        _ => match token(without_comment(text), |&c| !is_separator(c)) {
            ("", _) => Err(ShotLogError::Outcome(excerpt(line))),
            (unknown, _) => Err(ShotLogError::UnknownResult(excerpt(unknown))),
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

/// Reads `B7`, with the row from 1, or `1,6`, which is x and y from 0.
pub(super) fn parse_cell(text: &str) -> Result<Cell, ShotLogError> {
    match split_cell(text) {
        Some((cell, rest)) if rest.chars().all(is_separator) => Ok(cell),
        _ => Err(ShotLogError::NotACell(excerpt(text))),
    }
}

/// Reads a line such as `B7 miss`.
pub(super) fn parse_shot(line: &str) -> Result<Shot, ShotLogError> {
    let (cell, rest) = split_cell(line).ok_or_else(|| ShotLogError::Cell(excerpt(line)))?;
    Ok(Shot { cell, outcome: parse_outcome(rest, line)? })
}
