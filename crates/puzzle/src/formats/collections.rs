//! Finding the puzzles in a stream of JSON: one after another, in lists, or in collections.
//!
//! A collection is an object that holds its puzzles under the key `data` or `puzzles`.

use std::fmt::Display;
use std::io::Read;

use fleetgen_import::json::{self, Item, Kind, MAX_VALUE_BYTES};
use serde_json::Value;

use super::StreamError;
use super::json::{nested_counts, states_clues};
use super::signs::quoted;
use crate::{Error, Puzzle};

const COLLECTION_KEYS: [&str; 2] = ["data", "puzzles"];

type Visit<'a> = &'a mut dyn FnMut(Puzzle) -> Result<(), StreamError>;

/// Reads puzzles for as long as the text is JSON. It returns the first item that is not.
pub(super) fn read(
    json: &mut json::Reader<impl Read>,
    visit: Visit<'_>,
) -> Result<Option<Item>, StreamError> {
    while let Some(item) = json.next_item()? {
        match item.kind {
            Kind::Other => return Ok(Some(item)),
            Kind::Object => read_value(json, item.line, visit)?,
            Kind::List => {
                json.enter()?;
                while let Some(item) = json.next_item()? {
                    read_value(json, item.line, visit)?;
                }
            }
        }
    }
    Ok(None)
}

/// Parses the current value, unless it is too long to hold in memory.
fn parse(json: &mut json::Reader<impl Read>, line: u64) -> Result<Option<Value>, StreamError> {
    let text = match json.text_within(MAX_VALUE_BYTES) {
        Err(json::Error::Syntax { cause, line: end }) if end > line => {
            return Err(malformed(format!("{cause} at line {end}"), line));
        }
        text => text?,
    };
    text.map(serde_json::from_str).transpose().map_err(|cause| malformed(cause, line))
}

fn malformed(cause: impl Display, line: u64) -> StreamError {
    Error::Syntax(format!("this JSON is malformed: {cause}")).at_line(line).into()
}

/// Reads one puzzle, or one collection.
fn read_value(
    json: &mut json::Reader<impl Read>,
    line: u64,
    visit: Visit<'_>,
) -> Result<(), StreamError> {
    if let Some(value) = parse(json, line)?.filter(|value| !is_collection(value)) {
        return visit(Puzzle::from_json(&value).map_err(|error| error.at_line(line))?);
    }
    let mut has_puzzles = false;
    json.enter()?;
    while let Some(Item { key, kind, line }) = json.next_item()? {
        let key = key.unwrap_or_default();
        if kind != Kind::Other && COLLECTION_KEYS.contains(&key.as_str()) {
            has_puzzles = true;
            read_members(json, visit)?;
        } else if parse(json, line)?.is_some_and(|value| states_clues(&key, &value)) {
            // The object is one puzzle after all, and was too long to parse.
            return Err(json::Error::TooLong { line }.into());
        }
    }
    if has_puzzles { Ok(()) } else { Err(json::Error::TooLong { line }.into()) }
}

fn is_collection(value: &Value) -> bool {
    let holds_puzzles = |members: &Value| {
        members.is_array() || (members.is_object() && nested_counts(members).is_none())
    };
    COLLECTION_KEYS.iter().any(|key| holds_puzzles(&value[key]))
        && value.as_object().is_some_and(|keys| !keys.iter().any(|(key, it)| states_clues(key, it)))
}

/// Reads the puzzles of a collection. One without a name of its own is named by its key or number.
fn read_members(json: &mut json::Reader<impl Read>, visit: Visit<'_>) -> Result<(), StreamError> {
    json.enter()?;
    for number in 1u64.. {
        let Some(Item { key, line, .. }) = json.next_item()? else { break };
        let name = key.unwrap_or_else(|| number.to_string());
        let value = parse(json, line)?.ok_or(json::Error::TooLong { line })?;
        let in_puzzle = |cause| Error::Syntax(format!("in the puzzle {}, {cause}", quoted(&name)));
        let puzzle = Puzzle::from_json(&value).map_err(|cause| in_puzzle(cause).at_line(line))?;
        visit(puzzle.or_named(name))?;
    }
    Ok(())
}

impl From<json::Error> for StreamError {
    fn from(error: json::Error) -> Self {
        match error {
            json::Error::Io(cause) => Self::Io(cause),
            json::Error::Syntax { cause, line } => malformed(cause, line),
            json::Error::TooLong { .. } => Error::syntax(error).into(),
        }
    }
}
