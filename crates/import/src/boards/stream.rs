//! The boards of one text, whether it is JSON or not.

use std::fmt;
use std::io::{self, Read};

use fleetgen_core::Size;

use super::json::{other_keys_of_first, read_document};
use super::text::read_rows;
use super::{Clues, JsonLayout, RecordError, Sketch};
use crate::table::ReadError;
use crate::text::{LineReader, decoded};

/// The length of the start of a text from which its layout is told.
pub(super) const HEAD_BYTES: usize = 1 << 20;

/// One board of a text, in the form that is cheapest to check.
#[derive(Clone, Copy)]
pub enum TextBoard<'a> {
    /// A line of JSON without its line end.
    Line(&'a [u8]),
    /// A number for each cell of a board of some size.
    Cells(Size, &'a [u8]),
    /// Any other board.
    Sketch(&'a Sketch),
}

/// Where a board is in its file, such as `line 7`. A board of several rows is at the first.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    /// What is counted: `line`, `board`, `item` or `row`.
    pub unit: &'static str,
    /// Rows count from 0, and everything else from 1.
    pub number: u64,
}

impl Location {
    pub(super) fn line(number: u64) -> Self {
        Self { unit: "line", number }
    }

    pub(super) fn error<E>(self, cause: impl Into<RecordError>) -> StreamError<E> {
        StreamError::Record(Some(self), cause.into())
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.unit, self.number)
    }
}

/// Why the boards of a text ended early.
#[derive(Debug)]
pub enum StreamError<E> {
    /// The stream failed.
    Io(io::Error),
    /// The text is not boards. The location is `None` if the text as a whole is at fault.
    Record(Option<Location>, RecordError),
    /// The caller's function failed.
    Caller(E),
}

impl<E> From<RecordError> for StreamError<E> {
    fn from(cause: RecordError) -> Self {
        Self::Record(None, cause)
    }
}

impl<E> From<ReadError> for StreamError<E> {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Io(cause) => Self::Io(cause),
            ReadError::Table(cause) => Self::Record(None, cause.into()),
        }
    }
}

/// What a file holds besides its boards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Skipped {
    /// The titles of the columns or keys that lie beside the boards and were not read.
    pub columns: Vec<String>,
    /// A sentence on the lines of titles that were skipped, if there were any.
    pub note: Option<String>,
}

/// The caller's function, which takes each board.
pub(super) type Take<'a, E> = dyn FnMut(Location, TextBoard<'_>) -> Result<(), E> + 'a;

/// Gives each board of a text to `take`, and returns what else the text holds.
///
/// ```
/// use fleetgen_import::{Clues, read_boards};
///
/// let text = "game,from,to,note\n1,A1,C1,\n1,E3,E4,hidden well\n2,B2,B4,\n2,D1,E1,\n";
/// let mut lines = Vec::new();
/// let skipped = read_boards(&mut text.as_bytes(), &Clues::default(), &mut |at, _board| {
///     lines.push(at.number);
///     Ok::<(), ()>(())
/// });
/// assert_eq!(lines, [2, 4]);
/// assert_eq!(skipped.unwrap().columns, ["game", "note"]);
/// ```
pub fn read_boards<E>(
    input: &mut dyn Read,
    clues: &Clues,
    take: &mut dyn FnMut(Location, TextBoard<'_>) -> Result<(), E>,
) -> Result<Skipped, StreamError<E>> {
    let mut text = decoded(input);
    let mut head = Vec::new();
    text.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head).map_err(StreamError::Io)?;
    let text = &mut head.chain(text);
    let is_blank = head.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace());
    let columns = match JsonLayout::of(&head, clues).or(is_blank.then_some(JsonLayout::Lines)) {
        Some(JsonLayout::Lines) => {
            read_lines(text, take)?;
            other_keys_of_first(&head, clues)
        }
        Some(layout) => read_document(text, layout, clues, take)?,
        None => return read_rows(text, &head, clues, take),
    };
    Ok(Skipped { columns, note: None })
}

/// Passes on each line that is not blank, without parsing it.
fn read_lines<E>(text: &mut dyn Read, take: &mut Take<'_, E>) -> Result<(), StreamError<E>> {
    let mut lines = LineReader::new(text);
    while lines.advance().map_err(ReadError::from)? {
        let line = lines.line().trim_ascii();
        if !line.is_empty() {
            take(Location::line(lines.number()), TextBoard::Line(line))
                .map_err(StreamError::Caller)?;
        }
    }
    Ok(())
}
