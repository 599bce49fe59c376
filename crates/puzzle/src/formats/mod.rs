//! The one reader of puzzles, and a module for each format.
//!
//! A text is read as a stream, and may mix the formats. The first line or two of each puzzle say
//! which format it is in, and that module then takes the lines of the puzzle. So a malformed puzzle
//! is reported in the terms of the format that it resembles.

pub(crate) mod bimaru;
mod boats;
mod collections;
mod digits;
mod fields;
pub(crate) mod janko;
mod json;
mod lines;
mod minizinc;
mod pzprv3;
pub(crate) mod signs;
mod text;
mod url;

use std::io::{self, Read};
use std::ops::ControlFlow;

use fleetgen_import::decoded;
pub(crate) use json::{key_list, read_part};
pub(crate) use lines::is_separator;
use lines::{TextLine, TextLines};

use crate::{Error, Puzzle};

/// Reads every puzzle of a text, in any mix of the formats. One without a name gets its number.
///
/// ```
/// use fleetgen_puzzle::read_puzzles;
///
/// let typed = read_puzzles("fleet: 2 1\n... 2\n... 0\no.. 1\n1 1 1")?;
/// assert_eq!(read_puzzles("3x3f2,1,1:1,1,1,2,0,1,fS")?, typed);
/// # Ok::<(), fleetgen_puzzle::Error>(())
/// ```
pub fn read_puzzles(text: &str) -> Result<Vec<Puzzle>, Error> {
    let mut puzzles = Vec::new();
    let read = each_puzzle(&mut text.as_bytes(), &mut |puzzle| {
        puzzles.push(puzzle.or_named(puzzles.len() + 1));
        ControlFlow::Continue(())
    });
    match read {
        Ok(()) => Ok(puzzles),
        Err(StreamError::Malformed(error)) => Err(error),
        Err(StreamError::Io(_) | StreamError::Stopped) => {
            unreachable!("memory cannot fail to be read")
        }
    }
}

/// Visits each puzzle of a stream of text. A puzzle's name is empty unless the text gives one.
pub fn each_puzzle(
    input: &mut dyn Read,
    visit: &mut dyn FnMut(Puzzle) -> ControlFlow<()>,
) -> Result<(), StreamError> {
    let visit = &mut |puzzle| visit(puzzle).continue_value().ok_or(StreamError::Stopped);
    // JSON at the start is not split into lines, so a list on one line may have any length.
    let mut json = fleetgen_import::json::Reader::new(decoded(input));
    let Some(first_text) = collections::read(&mut json, visit)? else { return Ok(()) };
    let (read_ahead, input) = json.into_rest();
    let mut input = read_ahead.as_slice().chain(input);
    let lines = &mut TextLines::new(&mut input, first_text.line);
    loop {
        lines.skip_while(text::is_remark);
        let Some(first) = lines.next() else { return lines.check() };
        // To a format, a stream that fails looks as if it had ended, so that failure comes first.
        if first.text.starts_with(['{', '[']) {
            match lines.read_json(first, |json| collections::read(json, visit)) {
                Err(StreamError::Malformed(error)) => lines.check().and(Err(error.into()))?,
                read => read?,
            }
        } else {
            let puzzle = read_from_lines(first, lines);
            lines.check()?;
            visit(puzzle?)?;
        }
    }
}

/// Whether an argument is itself a puzzle, as an address or a game ID is, and not a file name.
pub fn is_inline(word: &str) -> bool {
    word.contains("://")
        || (url::is_address(word) && word.contains(['?', '%']))
        || boats::begins(word)
}

/// Why [`each_puzzle`] stopped before the end of its stream.
pub enum StreamError {
    /// The stream failed.
    Io(io::Error),
    /// A puzzle is malformed.
    Malformed(Error),
    /// The visitor asked to stop.
    Stopped,
}

impl From<Error> for StreamError {
    fn from(error: Error) -> Self {
        Self::Malformed(error)
    }
}

/// Whether a line shows by itself that it begins a puzzle, in any format but the typed one.
fn begins_other_format(line: &str) -> bool {
    line.starts_with(['{', '[']) || LineFormat::begun_by(line).is_some()
}

/// A format that is read line by line.
struct LineFormat {
    /// What messages call it, unless they name it already.
    name: Option<&'static str>,
    read: fn(TextLine, &mut TextLines<'_>) -> Result<Puzzle, Error>,
}

impl LineFormat {
    /// The format that a line begins, if that line alone shows it.
    fn begun_by(line: &str) -> Option<Self> {
        Some(match line {
            _ if pzprv3::begins(line) => Self { name: Some("pzprv3"), read: pzprv3::read },
            _ if text::is_name(line) && url::read(line).is_err() => return None,
            _ if url::is_address(line) => Self { name: None, read: |it, _| url::read(&it.text) },
            _ if boats::begins(line) => Self { name: Some("Boats"), read: boats::read },
            _ if bimaru::begins(line) => Self { name: Some("Bimaru"), read: bimaru::read },
            _ if minizinc::begins(line) => Self { name: Some("MiniZinc"), read: minizinc::read },
            _ => return None,
        })
    }

    /// The format of the puzzle that starts with a line.
    fn of(first: &TextLine, lines: &mut TextLines<'_>) -> Self {
        if let Some(format) = Self::begun_by(&first.text) {
            return format;
        }
        // A typed puzzle may start with its column counts, but never with two lines of numbers.
        if first.is_mostly_numbers() {
            lines.skip_while(text::is_remark);
            if lines.peek().is_some_and(TextLine::is_mostly_numbers) {
                return match first.words().len() {
                    1 => Self { name: Some("digit-line"), read: digits::read },
                    _ => Self { name: Some("janko"), read: janko::read },
                };
            }
        }
        Self { name: None, read: text::read }
    }
}

/// Reads one puzzle. An error gets the name of its format, and a line number if it has none.
fn read_from_lines(first: TextLine, lines: &mut TextLines<'_>) -> Result<Puzzle, Error> {
    let number = first.number;
    let LineFormat { name, read } = LineFormat::of(&first, lines);
    let mut puzzle = read(first, lines).map_err(|error| match (error.at_line(number), name) {
        (Error::Line { line, cause }, Some(format)) => {
            Error::Format { format, cause }.at_line(line)
        }
        (error, _) => error,
    })?;
    text::read_grids(&mut puzzle, lines);
    Ok(puzzle)
}
