//! The boards of one text, whether it is JSON or not.

use std::borrow::Cow;
use std::io::Read;

use std::{fmt, io};

use fleetgen_core::Size;
use fleetgen_core::text::grouped;
use fleetgen_records::MAX_LINE_BYTES;

use crate::text::{LineError, Lines, decoded};
use crate::{Clues, DocumentError, JsonLayout, RecordError, Sketch, TextReader, read_document};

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

/// Where a board is in its file, such as `line 7`.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    /// What is counted: `line`, `board` or `row`.
    pub unit: &'static str,
    /// Lines and boards count from 1, and rows from 0.
    pub number: u64,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.unit, self.number)
    }
}

/// Why the boards of a text ended early.
pub enum StreamError<E> {
    /// The stream failed.
    Io(io::Error),
    /// The text is not boards. The location is `None` if the text as a whole is at fault.
    Record(Option<Location>, RecordError),
    /// The caller's function failed.
    Caller(E),
}

impl<E> From<LineError> for StreamError<E> {
    fn from(error: LineError) -> Self {
        match error {
            LineError::Io(cause) => Self::Io(cause),
            LineError::TooLong(number) => {
                let limit = MAX_LINE_BYTES >> 20;
                let cause = format!("the line is longer than the limit of {limit} MiB for a board");
                Location { unit: "line", number }.error(RecordError::Syntax(cause))
            }
        }
    }
}

impl Location {
    fn error<E>(self, cause: RecordError) -> StreamError<E> {
        StreamError::Record(Some(self), cause)
    }
}

type Take<'a, E> = dyn FnMut(Location, TextBoard<'_>) -> Result<(), StreamError<E>> + 'a;

/// The start of a text from which its layout is told.
const HEAD_BYTES: u64 = 1 << 20;

/// What a file holds besides its boards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Skipped {
    /// The titles of the first few columns or keys that lie beside the boards and were not read.
    pub columns: Vec<String>,
    /// A sentence on the lines of titles that were skipped, if there were any.
    pub note: Option<String>,
}

impl Skipped {
    /// The same as `note`.
    pub fn first(&self) -> Option<&String> {
        self.note.as_ref()
    }
}

/// Gives each board of a text to `take`, and returns what else the text holds.
pub fn read_boards<E>(
    input: &mut dyn Read,
    clues: &Clues,
    take: &mut dyn FnMut(Location, TextBoard<'_>) -> Result<(), E>,
) -> Result<Skipped, StreamError<E>> {
    let mut take = |at, board: TextBoard<'_>| take(at, board).map_err(StreamError::Caller);
    Ok(Skipped { columns: Vec::new(), note: read(&mut decoded(input), clues, &mut take)? })
}

fn read<E>(
    text: &mut dyn Read,
    clues: &Clues,
    take: &mut Take<'_, E>,
) -> Result<Option<String>, StreamError<E>> {
    let lines = &mut Lines::default();
    let mut head = Vec::new();
    text.take(HEAD_BYTES).read_to_end(&mut head).map_err(StreamError::Io)?;
    let head = &head[..];
    let text = Text { input: &mut head.chain(text), clues, take };
    match JsonLayout::of(head, clues) {
        Some(JsonLayout::Lines) => text.json_lines(lines).map(|()| None),
        Some(layout) => text.document(layout),
        None if head.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace()) => {
            text.json_lines(lines).map(|()| None)
        }
        None => text.rows(head, lines),
    }
}

struct Text<'a, 'b, E> {
    input: &'a mut dyn Read,
    clues: &'a Clues,
    take: &'a mut Take<'b, E>,
}

impl<E> Text<'_, '_, E> {
    fn json_lines(self, lines: &mut Lines) -> Result<(), StreamError<E>> {
        let Self { input, take, .. } = self;
        lines.each(input, |number, line| match line.trim_ascii() {
            [] => Ok(()),
            line => take(Location { unit: "line", number }, TextBoard::Line(line)),
        })
    }

    fn document(self, layout: JsonLayout) -> Result<Option<String>, StreamError<E>> {
        let Self { input, clues, take } = self;
        let place = |number| Location { unit: "board", number };
        let mut boards = 0;
        let passed = read_document(input, layout, clues, &mut |sketch| {
            boards += 1;
            take(place(boards), TextBoard::Sketch(sketch))
        });
        let passed = passed.map_err(|error| match error {
            DocumentError::Taker(error) => error,
            DocumentError::Io(cause) => StreamError::Io(cause),
            DocumentError::Board(cause) => place(boards + 1).error(cause),
            DocumentError::Whole(cause) => StreamError::Record(None, cause),
        })?;
        let note = || format!("passed over keys that hold no boards, such as {passed:?}");
        Ok((!passed.is_empty()).then(note))
    }

    /// A board of several lines is placed at the first of them.
    fn rows(self, head: &[u8], lines: &mut Lines) -> Result<Option<String>, StreamError<E>> {
        let Self { input, clues, take } = self;
        let place = |number| Location { unit: "line", number };
        let mut reader = text_reader(head, clues).map_err(|cause| place(1).error(cause))?;
        let mut first_line = 1;
        lines.each(input, |number, line| {
            if let Some(digits) = reader.push_digits(line) {
                return take(place(number), TextBoard::Cells(digits.size(), digits.cells()));
            }
            if !reader.is_within_board() {
                first_line = number;
            }
            // The strict decoder is much the faster.
            let line =
                str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Cow::from);
            let board = reader.push(&line);
            match board.map_err(|cause| place(number).error(cause))? {
                Some(sketch) => take(place(first_line), TextBoard::Sketch(&sketch)),
                None => Ok(()),
            }
        })?;
        if let Some(sketch) = reader.finish().map_err(|cause| place(first_line).error(cause))? {
            take(place(first_line), TextBoard::Sketch(&sketch))?;
        }
        Ok(match reader.titles() {
            0 => None,
            1 => Some("passed over a line that reads as a title".into()),
            titles => Some(format!("passed over {} lines that read as titles", grouped(titles))),
        })
    }
}

fn text_reader<'a>(head: &[u8], clues: &'a Clues) -> Result<TextReader<'a>, RecordError> {
    let is_whole = (head.len() as u64) < HEAD_BYTES - 3;
    let last_end = head.iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
    let whole_lines = &head[..last_end.filter(|_| !is_whole).unwrap_or(head.len())];
    let text = String::from_utf8_lossy(whole_lines);
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        let found = "it is binary data of an unknown kind; save the boards as JSON, CSV, .npy, \
                     .npz or Parquet";
        return Err(RecordError::Syntax(found.into()));
    }
    TextReader::new(text, clues)
}
