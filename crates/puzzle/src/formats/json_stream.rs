//! Puzzles from JSON of any layout: lines, indented objects, lists, or a collection.
//!
//! A list is taken one item at a time, so that it need not fit in memory.

use std::io::{self, Read};

use serde::Deserialize;
use serde_json::{Deserializer, Value};

use super::json::collection;
use super::lines::{Line, Lines, MAX_BYTES};
use super::signs::quoted;
use crate::{Error, Puzzle};

/// The JSON that starts on one line.
pub(super) struct JsonStream {
    line: Line,
    /// The bytes of the line that have been read.
    at: usize,
    /// The line on which the list being read starts, if there is one.
    list_start: Option<usize>,
    /// The puzzles left in the latest collection, each with its key.
    members: std::vec::IntoIter<(String, Value)>,
    /// The line on which the latest value starts.
    value_start: usize,
}

impl JsonStream {
    pub fn new(line: Line) -> Self {
        let value_start = line.number;
        Self { line, at: 0, list_start: None, members: Default::default(), value_start }
    }

    /// The next puzzle, or `None` once the JSON has ended.
    pub fn next_puzzle(&mut self, lines: &mut Lines<'_>) -> Result<Option<Puzzle>, Error> {
        loop {
            if let Some((key, member)) = self.members.next() {
                return read_member(key, &member)
                    .map(Some)
                    .map_err(|e| e.at_line(self.value_start));
            }
            if !self.find_value(lines)? {
                return Ok(None);
            }
            let mut value = self.value(lines)?;
            match collection(&mut value) {
                Some(members) => self.members = members.into_iter(),
                None => {
                    let puzzle = Puzzle::from_json(&value);
                    return puzzle.map(Some).map_err(|error| error.at_line(self.value_start));
                }
            }
        }
    }

    /// Moves past brackets and commas to the next value, and says whether there is one.
    fn find_value(&mut self, lines: &mut Lines<'_>) -> Result<bool, Error> {
        loop {
            let rest = self.line.text[self.at..].trim_start_matches([',', ' ', '\t']);
            self.at = self.line.text.len() - rest.len();
            match (rest.chars().next(), self.list_start) {
                (None, None) => return Ok(false),
                (None, Some(start)) => {
                    let unclosed = || Error::syntax("this JSON is malformed: the list has no end");
                    self.line = lines.next().ok_or_else(|| unclosed().at_line(start))?;
                    self.at = 0;
                    continue;
                }
                (Some('['), None) => self.list_start = Some(self.line.number),
                (Some(']'), Some(_)) => self.list_start = None,
                (Some('{'), None) | (Some(_), Some(_)) => return Ok(true),
                (Some(_), None) => {
                    lines.put_back(Line { number: self.line.number, text: rest.into() });
                    return Ok(false);
                }
            }
            self.at += 1;
        }
    }

    /// Reads the value that starts here, on this line and as many more as it takes.
    pub fn value(&mut self, lines: &mut Lines<'_>) -> Result<Value, Error> {
        self.value_start = self.line.number;
        let mut values = Deserializer::from_str(&self.line.text[self.at..]).into_iter::<Value>();
        let value = match values.next().expect("the rest of the line is not blank") {
            Err(error) if error.is_eof() => {
                let bytes = Continued { stream: self, lines, allowance: MAX_BYTES };
                Value::deserialize(&mut Deserializer::from_reader(bytes))
            }
            value => {
                self.at += values.byte_offset();
                value
            }
        };
        value.map_err(|error| self.malformed(&error).at_line(self.value_start))
    }

    /// The parser's message, with a line that counts from the start of the file.
    fn malformed(&self, error: &serde_json::Error) -> Error {
        let message = error.to_string();
        let cause = message.split(" at line").next().unwrap_or_default();
        if error.is_io() {
            return Error::syntax(cause);
        }
        let reached = self.line.number;
        let place =
            if reached == self.value_start { String::new() } else { format!(" at line {reached}") };
        Error::Syntax(format!("this JSON is malformed: {cause}{place}"))
    }
}

/// A puzzle of a collection, whose key names it unless it has a name of its own.
fn read_member(key: String, member: &Value) -> Result<Puzzle, Error> {
    let mut puzzle = Puzzle::from_json(member)
        .map_err(|cause| Error::Syntax(format!("in the puzzle {}, {cause}", quoted(&key))))?;
    if puzzle.id.is_empty() {
        puzzle.id = key;
    }
    Ok(puzzle)
}

/// The bytes of a value that runs over several lines. They go out one at a time, so that the parser
/// takes none past the end of the value.
struct Continued<'a, 'input> {
    stream: &'a mut JsonStream,
    lines: &'a mut Lines<'input>,
    allowance: usize,
}

impl Read for Continued<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(slot) = buffer.first_mut() else { return Ok(0) };
        self.allowance = self.allowance.checked_sub(1).ok_or_else(|| {
            let most = MAX_BYTES >> 20;
            io::Error::other(format!("this object is over {most} MiB; save it as JSON Lines"))
        })?;
        if let Some(&byte) = self.stream.line.text.as_bytes().get(self.stream.at) {
            self.stream.at += 1;
            *slot = byte;
        } else {
            let Some(line) = self.lines.next() else { return Ok(0) };
            self.stream.line = line;
            self.stream.at = 0;
            *slot = b'\n';
        }
        Ok(1)
    }
}
