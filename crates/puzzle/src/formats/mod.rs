//! The one reader of puzzles, and a module for each format.
//!
//! A text is read as a stream, and may mix the formats. The first line or two of each puzzle say
//! which format it is in, and that module then takes the lines of the puzzle. So a malformed puzzle
//! is reported in the terms of the format that it resembles.

mod bimaru;
mod boats;
mod digits;
mod fields;
pub(crate) mod janko;
mod json;
mod json_stream;
mod lines;
mod minizinc;
mod pzprv3;
pub(crate) mod signs;
mod text;
mod url;

use std::io::{self, BufRead};

pub(crate) use json::{key_list, read_part};
use json_stream::JsonStream;
pub(crate) use lines::is_separator;
use lines::{Line, Lines};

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
    let mut bytes = text.as_bytes();
    let mut reader = Reader::new(&mut bytes);
    let mut puzzles = Vec::new();
    loop {
        match reader.next() {
            Ok(Some(puzzle)) => puzzles.push(puzzle.or_numbered(puzzles.len() as u64 + 1)),
            Ok(None) => return Ok(puzzles),
            Err(Unread::Malformed(error)) => return Err(error),
            Err(Unread::Io(_)) => unreachable!("reading from memory cannot fail"),
        }
    }
}

/// Whether a word is itself a puzzle, as an address or a game ID, and so not the name of a file.
pub fn is_inline(word: &str) -> bool {
    word.contains("://")
        || (url::is_address(word) && word.contains(['?', '%']))
        || boats::begins(word)
}

/// Why a reader stopped before the end of its input.
#[allow(missing_docs)]
pub enum Unread {
    Io(io::Error),
    Malformed(Error),
}

/// A way to write a puzzle.
#[derive(Clone, Copy, PartialEq)]
enum Format {
    Json,
    Address,
    Pzprv3,
    Boats,
    Bimaru,
    MiniZinc,
    Janko,
    Digits,
    Text,
}

impl Format {
    /// The format that a line begins, if that line alone shows it.
    fn begun_by(line: &str) -> Option<Self> {
        Some(match line {
            _ if line.starts_with(['{', '[']) => Self::Json,
            _ if pzprv3::begins(line) => Self::Pzprv3,
            _ if url::embedded_file(line).is_some() => Self::Pzprv3,
            _ if text::is_name(line) && url::read(line).is_err() => return None,
            _ if url::is_address(line) => Self::Address,
            _ if boats::begins(line) => Self::Boats,
            _ if bimaru::begins(line) => Self::Bimaru,
            _ if minizinc::begins(line) => Self::MiniZinc,
            _ => return None,
        })
    }

    /// The format of the puzzle that starts with a line.
    fn of(first: &Line, lines: &mut Lines<'_>) -> Self {
        if let Some(format) = Self::begun_by(&first.text) {
            return format;
        }
        // A typed puzzle may start with its column counts, but never with two lines of numbers.
        if first.is_mostly_numbers() {
            lines.skip_while(text::is_remark);
            if lines.peek().is_some_and(Line::is_mostly_numbers) {
                return if first.words().len() == 1 { Self::Digits } else { Self::Janko };
            }
        }
        Self::Text
    }
}

/// Takes puzzles one at a time from a stream of UTF-8.
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// The JSON that is being read, which may hold more puzzles.
    json: Option<JsonStream>,
}

impl<'a> Reader<'a> {
    /// A reader of UTF-8 text.
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        Self { lines: Lines::new(input), json: None }
    }

    /// The next puzzle, or `None` at the end. Its name is empty unless the text gives one.
    pub fn next(&mut self) -> Result<Option<Puzzle>, Unread> {
        let puzzle = self.read();
        // To a format, input that fails looks as if it had ended, so that failure comes first.
        self.lines.check()?;
        puzzle.map_err(Unread::Malformed)
    }

    fn read(&mut self) -> Result<Option<Puzzle>, Error> {
        let lines = &mut self.lines;
        loop {
            if let Some(json) = &mut self.json
                && let Some(puzzle) = json.next_puzzle(lines)?
            {
                return Ok(Some(puzzle));
            }
            self.json = None;
            lines.skip_while(text::is_remark);
            let Some(first) = lines.next() else { return Ok(None) };
            let number = first.number;
            let (read, name) = match Format::of(&first, lines) {
                Format::Json => {
                    self.json = Some(JsonStream::new(first));
                    continue;
                }
                Format::Address => (url::read(&first.text), None),
                Format::Text => (text::read(first, lines), None),
                Format::Pzprv3 => (pzprv3::read(first, lines), Some("pzprv3")),
                Format::Boats => (boats::read(&first.text), Some("Boats")),
                Format::Bimaru => (bimaru::read(first, lines), Some("Bimaru")),
                Format::MiniZinc => (minizinc::read(first, lines), Some("MiniZinc")),
                Format::Janko => (janko::read(&first, lines), Some("janko")),
                Format::Digits => (digits::read(&first, lines), Some("digit-line")),
            };
            let mut puzzle = read.map_err(|error| placed(error, number, name))?;
            text::read_grids(&mut puzzle, lines);
            return Ok(Some(puzzle));
        }
    }
}

/// An error at its own line, or else at the first of its puzzle, with the name of its format.
fn placed(error: Error, first_line: usize, format: Option<&'static str>) -> Error {
    match (error.at_line(first_line), format) {
        (Error::Line { line, cause }, Some(format)) => {
            Error::Line { line, cause: Box::new(Error::Format { format, cause }) }
        }
        (error, _) => error,
    }
}
