//! Reads a cell, an answer or a whole shot from one line of text.

use fleetgen_core::{Outcome, Target};

use super::ShotLogError;
use super::address::{Address, Coordinate};
use super::log::LoggedShot;
use crate::table::{ReadError, excerpt};
use crate::text::{LineReader, decoded};

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:-()[]|\"".contains(c)
}

/// The text before any `#` or `//`.
pub(super) fn without_comment(text: &str) -> &str {
    let end = [text.find('#'), text.find("//")].into_iter().flatten().min();
    &text[..end.unwrap_or(text.len())]
}

/// Whether a line has nothing but separators and a comment, or is a fence of Markdown.
pub(super) fn is_blank(line: &str) -> bool {
    let rest = line.trim_start_matches(is_separator);
    rest.is_empty() || ["#", "//", "```"].iter().any(|start| rest.starts_with(start))
}

/// The lines of a text, each with its number from 1.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Result<(u64, String), ReadError>> {
    let mut reader = LineReader::new(decoded(text.as_bytes()));
    std::iter::from_fn(move || {
        let has_line = reader.advance().map_err(ReadError::from);
        let line = || str::from_utf8(reader.line()).expect("the text is UTF-8").to_owned();
        has_line.map(|has_line| has_line.then(|| (reader.number(), line()))).transpose()
    })
}

/// Skips separators, and splits off the run of characters that `part` accepts.
fn token(text: &str, part: fn(&char) -> bool) -> (&str, &str) {
    let text = text.trim_start_matches(is_separator);
    text.split_at(text.find(|c| !part(&c)).unwrap_or(text.len()))
}

/// Splits off the cell at the start of a text: letters and a number, or two numbers.
fn split_address(text: &str) -> Option<(Address, &str)> {
    let (x, rest) = match token(text, char::is_ascii_alphabetic) {
        ("", rest) => token(rest, char::is_ascii_digit),
        letters => letters,
    };
    let (y, rest) = token(rest, char::is_ascii_digit);
    let address = Address { x: Coordinate::parse(x)?, y: Coordinate::parse(y)? };
    // A dash may join a letter to its row, but before one of two numbers it is a minus sign.
    let is_negative = !address.has_letters() && text[..text.len() - rest.len()].contains('-');
    (!is_negative).then_some((address, rest))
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

/// Reads a text that is only a cell, such as `B7` or `(1, 6)`.
pub(super) fn parse_address(text: &str) -> Option<Address> {
    let (address, rest) = split_address(text)?;
    rest.chars().all(is_separator).then_some(address)
}

/// Whether a line starts with a cell or has an answer, so that it cannot be skipped as a title.
pub(super) fn may_be_a_shot(text: &str) -> bool {
    let is_answer = |word: &str| parse_outcome(word, word).is_ok();
    split_address(text).is_some() || text.split(|c: char| !c.is_alphabetic()).any(is_answer)
}

/// Reads a line such as `B7 miss`, which has the number `line`.
pub(super) fn parse_shot(line: u64, text: &str) -> Result<LoggedShot, ShotLogError> {
    let (address, rest) = split_address(text).ok_or_else(|| ShotLogError::Cell(excerpt(text)))?;
    let name = text[..text.len() - rest.len()].trim_start_matches(is_separator).to_uppercase();
    Ok(LoggedShot { line, name, address, outcome: parse_outcome(rest, text)? })
}
