//! A stream of JSON, read one value at a time in flat memory.
//!
//! The text may be JSON Lines, values that follow one another, or one document of any size.
//! [`Reader`] handles only the brackets, commas and keys of the lists and objects that its caller
//! enters. `serde_json` checks each value inside them that the caller does not parse itself.

use std::io::{self, Read};

use fleetgen_records::MAX_LINE_BYTES;
use serde::de::IgnoredAny;
use serde_json::Deserializer;

/// The longest value that [`Reader::text`] returns.
pub const MAX_VALUE_BYTES: usize = MAX_LINE_BYTES;

/// The fewest bytes that are read from the input at once.
const READ_BYTES: usize = 1 << 16;

/// The most lists and objects that can be open at once.
const MAX_DEPTH: usize = 32;

/// Why a stream of JSON could not be read. Lines count from 1.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not valid JSON ({cause} at line {line})")]
    Syntax { cause: String, line: u64 },
    #[error(
        "the JSON value at line {line} is longer than the limit of {} MiB; save it as JSON Lines",
        MAX_VALUE_BYTES >> 20
    )]
    TooLong { line: u64 },
}

/// What the first byte of a value shows it to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It starts with `[`.
    List,
    /// It starts with `{`.
    Object,
    /// It is a string, a number, a truth value or null, or else is not JSON.
    Other,
}

/// A value that the reader has reached, and has not yet parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// Its key, if it is a member of an object.
    pub key: Option<String>,
    /// Whether it is a list, an object or neither.
    pub kind: Kind,
    /// The line on which it starts, from 1.
    pub line: u64,
}

/// Reads JSON in UTF-8. [`Reader::next_item`] moves to a value. The caller may then look at its
/// [`text`](Reader::text), [`enter`](Reader::enter) it, do both in that order, or ignore it.
/// It may also parse the value itself, through [`parse_with`](Reader::parse_with).
///
/// ```
/// use fleetgen_import::json::Reader;
///
/// let mut json = Reader::new(&br#"{"note": "two games", "games": [[1, 2], [3]]}"#[..]);
/// let mut games = Vec::new();
/// json.next_item()?;
/// json.enter()?;
/// while let Some(member) = json.next_item()? {
///     if member.key.as_deref() == Some("games") {
///         json.enter()?;
///         while json.next_item()?.is_some() {
///             games.push(json.text()?.to_owned());
///         }
///     }
/// }
/// assert_eq!(games, ["[1, 2]", "[3]"]);
/// # Ok::<(), fleetgen_import::json::Error>(())
/// ```
pub struct Reader<R> {
    input: R,
    buffer: Vec<u8>,
    /// The offset in `buffer` of the first byte that has not been consumed.
    start: usize,
    /// The line of that byte.
    line: u64,
    has_input_ended: bool,
    /// The lists and objects that have been entered, with the innermost last.
    open: Vec<Kind>,
    cursor: Cursor,
}

/// What lies at the first byte that has not been consumed.
#[derive(Clone, Copy, PartialEq)]
enum Cursor {
    /// The inside of a list or an object, before its first value.
    BeforeFirst,
    /// A value that has not been parsed.
    Unparsed(Kind),
    /// A valid value with this many bytes.
    Parsed(Kind, usize),
    /// Whatever follows a value.
    AfterValue,
}

impl<R: Read> Reader<R> {
    /// A reader at the start of a text. It does its own buffering.
    pub fn new(input: R) -> Self {
        Self::from_line(input, 1)
    }

    /// A reader of JSON that starts on the given line of a longer text.
    pub fn from_line(input: R, line: u64) -> Self {
        Self {
            input,
            buffer: Vec::new(),
            start: 0,
            line,
            has_input_ended: false,
            open: Vec::new(),
            cursor: Cursor::BeforeFirst,
        }
    }

    /// Moves to the next value of the innermost list or object that was entered, or else of the
    /// text. At the end of a list or an object it leaves that and returns `None`, as it does at the
    /// end of the text. Commas are optional between the values at the top level.
    pub fn next_item(&mut self) -> Result<Option<Item>, Error> {
        self.leave_value()?;
        let is_after_value = self.cursor == Cursor::AfterValue;
        let has_comma = is_after_value && self.consume_if(b',')?;
        self.cursor = Cursor::AfterValue;
        let parent = self.open.last().copied();
        if let Some(parent) = parent {
            let closer = if parent == Kind::List { b']' } else { b'}' };
            if self.consume_if(closer)? {
                self.open.pop();
                return Ok(None);
            }
            if self.peek()?.is_none() {
                return Err(self.syntax("the text ends inside a list or an object"));
            }
            if is_after_value && !has_comma {
                return Err(self.syntax(format!("expected `,` or `{}`", char::from(closer))));
            }
        }
        let key = if parent == Some(Kind::Object) { Some(self.key()?) } else { None };
        let kind = match self.peek()? {
            None if parent.is_none() => return Ok(None),
            Some(b'[') => Kind::List,
            Some(b'{') => Kind::Object,
            _ => Kind::Other,
        };
        self.cursor = Cursor::Unparsed(kind);
        Ok(Some(Item { key, kind, line: self.line }))
    }

    /// The text of the current value, which is valid JSON.
    pub fn text(&mut self) -> Result<&str, Error> {
        let line = self.line;
        self.text_within(MAX_VALUE_BYTES)?.ok_or(Error::TooLong { line })
    }

    /// The text of the current value, or `None` if it has more than `limit` bytes. The value can
    /// still be entered afterwards.
    pub fn text_within(&mut self, limit: usize) -> Result<Option<&str>, Error> {
        let Some(length) = self.parse(limit)? else { return Ok(None) };
        match str::from_utf8(&self.rest()[..length]) {
            Ok(text) => Ok(Some(text)),
            Err(_) => Err(self.syntax("a value that is not UTF-8 starts")),
        }
    }

    /// Lets the caller parse the current value, which spares `serde_json` from checking it first.
    ///
    /// `parse` gets the bytes that have been read, from the start of the value. It must return the
    /// length of a valid value with its result, or else `None`, which leaves the value as it was.
    pub fn parse_with<T>(
        &mut self,
        parse: impl FnOnce(&[u8]) -> Option<(T, usize)>,
    ) -> Result<Option<T>, Error> {
        let (Cursor::Unparsed(kind) | Cursor::Parsed(kind, _)) = self.cursor else {
            return Err(self.syntax("expected a value"));
        };
        if self.rest().len() < READ_BYTES / 4 && !self.has_input_ended {
            self.read_more()?;
        }
        let Some((parsed, length)) = parse(self.rest()) else { return Ok(None) };
        self.cursor = Cursor::Parsed(kind, length);
        Ok(Some(parsed))
    }

    /// Enters the current value, which must be a list or an object, so that [`Reader::next_item`]
    /// moves through the values inside it.
    pub fn enter(&mut self) -> Result<(), Error> {
        let kind = match self.cursor {
            Cursor::Unparsed(kind) | Cursor::Parsed(kind, _) if kind != Kind::Other => kind,
            _ => return Err(self.syntax("expected a list or an object")),
        };
        if self.open.len() == MAX_DEPTH {
            return Err(self.syntax("lists and objects are nested too deeply"));
        }
        self.open.push(kind);
        self.consume(1);
        self.cursor = Cursor::BeforeFirst;
        Ok(())
    }

    /// The bytes that were read ahead, from the start of the current value, and the rest of the
    /// input. This is for a text that goes on in another format.
    pub fn into_rest(mut self) -> (Vec<u8>, R) {
        (self.buffer.split_off(self.start), self.input)
    }

    /// Moves past the current value, if there is one. A long value is checked piece by piece.
    fn leave_value(&mut self) -> Result<(), Error> {
        let length = match self.cursor {
            Cursor::BeforeFirst | Cursor::AfterValue => return Ok(()),
            Cursor::Parsed(_, length) => Some(length),
            Cursor::Unparsed(Kind::Other) => Some(self.text()?.len()),
            Cursor::Unparsed(_) => self.text_within(READ_BYTES)?.map(str::len),
        };
        if let Some(length) = length {
            self.consume(length);
            self.cursor = Cursor::AfterValue;
        } else {
            self.enter()?;
            while self.next_item()?.is_some() {}
        }
        Ok(())
    }

    /// Consumes a key and its colon.
    fn key(&mut self) -> Result<String, Error> {
        self.cursor = Cursor::Unparsed(Kind::Other);
        let key = serde_json::from_str(self.text()?);
        let key = key.map_err(|_| self.syntax("a key must be a string"))?;
        self.leave_value()?;
        if self.consume_if(b':')? { Ok(key) } else { Err(self.syntax("expected `:`")) }
    }

    /// The length of the current value, unless it is more than `limit`.
    fn parse(&mut self, limit: usize) -> Result<Option<usize>, Error> {
        loop {
            let kind = match self.cursor {
                Cursor::Unparsed(kind) => kind,
                Cursor::Parsed(_, length) => return Ok((length <= limit).then_some(length)),
                _ => return Err(self.syntax("expected a value")),
            };
            let rest = self.rest();
            let mut values = Deserializer::from_slice(rest).into_iter::<IgnoredAny>();
            let parsed = values.next();
            let length = values.byte_offset();
            // The end of the buffer can cut a number short, or make it look malformed.
            let may_go_on = !self.has_input_ended && rest.len() <= limit;
            match parsed {
                Some(Ok(_)) if length < rest.len() || !may_go_on => {
                    self.cursor = Cursor::Parsed(kind, length);
                }
                _ if may_go_on => self.read_more()?,
                Some(Err(_)) if !self.has_input_ended && limit < MAX_VALUE_BYTES => {
                    return Ok(None);
                }
                Some(Err(error)) if !self.has_input_ended && error.is_eof() => return Ok(None),
                Some(Err(error)) => return Err(self.malformed(&error)),
                _ => return Err(self.syntax("the text ends before a value")),
            }
        }
    }

    /// The next byte that is not white space, which is not consumed.
    fn peek(&mut self) -> io::Result<Option<u8>> {
        loop {
            let spaces = self.rest().len() - self.rest().trim_ascii_start().len();
            self.consume(spaces);
            if !self.rest().is_empty() || self.has_input_ended {
                return Ok(self.rest().first().copied());
            }
            self.read_more()?;
        }
    }

    fn consume_if(&mut self, byte: u8) -> io::Result<bool> {
        let is_next = self.peek()? == Some(byte);
        self.start += usize::from(is_next);
        Ok(is_next)
    }

    fn consume(&mut self, bytes: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.rest()[..bytes]).count() as u64;
        self.start += bytes;
    }

    fn rest(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// At least doubles the bytes in the buffer, so that a long value is parsed only a few times.
    fn read_more(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let wanted = self.buffer.len().max(READ_BYTES);
        let read = self.input.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)?;
        self.has_input_ended = read < wanted;
        Ok(())
    }

    fn syntax(&self, cause: impl Into<String>) -> Error {
        Error::Syntax { cause: cause.into(), line: self.line }
    }

    /// An error of `serde_json`, whose lines count from the start of the current value.
    fn malformed(&self, error: &serde_json::Error) -> Error {
        let message = error.to_string();
        let cause = message.split(" at line").next().unwrap_or_default().into();
        Error::Syntax { cause, line: self.line + error.line().saturating_sub(1) as u64 }
    }
}
