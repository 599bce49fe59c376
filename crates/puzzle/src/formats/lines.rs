//! The lines of a text that are not blank, with a look ahead.

use std::collections::VecDeque;
use std::io::{self, Read};

use fleetgen_import::json;
use fleetgen_import::table::{ReadError, Separator, TableReader};

use super::StreamError;
use crate::Error;

/// A line that is not blank, without the white space around it.
pub(super) struct TextLine {
    /// Its number in the text, from 1.
    pub number: u64,
    pub text: String,
}

/// Whether a character stands between cells or counts, as in the files that spreadsheets save.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|\"".contains(c)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(super) fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

impl TextLine {
    /// The words before any comment.
    pub fn words(&self) -> Vec<&str> {
        words(without_comment(&self.text)).collect()
    }

    /// The characters of those words.
    pub fn signs(&self) -> impl Iterator<Item = char> {
        words(without_comment(&self.text)).flat_map(str::chars)
    }

    /// Whether it is meant as a line of numbers, though some may be hidden or mistyped.
    pub fn is_mostly_numbers(&self) -> bool {
        let words = self.words();
        let numbers = words.iter().filter(|word| word.parse::<i32>().is_ok()).count();
        let hidden = words.iter().filter(|word| ["-", "?"].contains(word)).count();
        let digits = self.signs().filter(char::is_ascii_digit).count();
        let is_all_counts = numbers >= 2 && numbers + hidden == words.len();
        !self.text.contains(':') && (is_all_counts || 2 * digits > self.signs().count())
    }

    /// An error at this line.
    pub fn error(&self, message: impl ToString) -> Error {
        Error::syntax(message).at_line(self.number)
    }
}

/// The lines of a stream. If the stream fails, the lines end, and [`TextLines::check`] says why.
pub(super) struct TextLines<'a> {
    /// The reader is dropped when its stream ends or fails.
    reader: Option<TableReader<&'a mut dyn Read>>,
    /// The number of lines in the file before the stream starts.
    lines_before: u64,
    ahead: VecDeque<TextLine>,
    failure: Option<StreamError>,
}

impl<'a> TextLines<'a> {
    pub fn new(input: &'a mut dyn Read, first_line: u64) -> Self {
        let reader = Some(TableReader::new(input, Separator::Spaces));
        Self { reader, lines_before: first_line - 1, ahead: VecDeque::new(), failure: None }
    }

    /// Fails if the lines have run out because the stream failed.
    pub fn check(&mut self) -> Result<(), StreamError> {
        self.failure.take_if(|_| self.ahead.is_empty()).map_or(Ok(()), Err)
    }

    pub fn peek(&mut self) -> Option<&TextLine> {
        while self.ahead.is_empty() && self.reader.is_some() {
            self.failure = self.read_line().err();
        }
        self.ahead.front()
    }

    pub fn next(&mut self) -> Option<TextLine> {
        self.peek()?;
        self.ahead.pop_front()
    }

    pub fn next_if(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<TextLine> {
        if is_wanted(&self.peek()?.text) { self.next() } else { None }
    }

    /// Returns a line, so that it is read next.
    pub fn put_back(&mut self, line: TextLine) {
        self.ahead.push_front(line);
    }

    pub fn skip_while(&mut self, is_skipped: impl Fn(&str) -> bool) {
        while self.next_if(&is_skipped).is_some() {}
    }

    /// Skips comments, and the empty rows of a spreadsheet.
    pub fn skip_remarks(&mut self) {
        self.skip_while(|line| words(without_comment(line)).next().is_none());
    }

    /// The next line with any words. `part` names what should be there, for the error if none is.
    pub fn expect(&mut self, part: &str) -> Result<TextLine, Error> {
        self.skip_remarks();
        self.next().ok_or_else(|| Error::Syntax(format!("the text ends before {part}")))
    }

    /// Reads JSON that starts with a line. `read` returns the first item that it does not want, and
    /// the text from that item on becomes lines again.
    pub fn read_json<E>(
        &mut self,
        first: TextLine,
        read: impl FnOnce(&mut json::Reader<JoinedLines<'_, 'a>>) -> Result<Option<json::Item>, E>,
    ) -> Result<(), E> {
        let TextLine { number, text } = first;
        let input = JoinedLines { lines: self, number, unread: text.into_bytes().into() };
        let mut json = json::Reader::from_line(input, number);
        let Some(unwanted) = read(&mut json)? else { return Ok(()) };
        let (mut rest, input) = json.into_rest();
        rest.extend(input.unread);
        let rest = String::from_utf8(rest).expect("an item starts at a character of some lines");
        let lines = (unwanted.line..).zip(rest.lines()).filter(|(_, text)| !text.is_empty());
        let lines: Vec<TextLine> =
            lines.map(|(number, text)| TextLine { number, text: text.into() }).collect();
        lines.into_iter().rev().for_each(|line| self.put_back(line));
        Ok(())
    }

    fn read_line(&mut self) -> Result<(), StreamError> {
        let Some(mut reader) = self.reader.take() else { return Ok(()) };
        let number = self.lines_before + reader.line_number() + 1;
        let refusal = |message: &str| Error::syntax(message).at_line(number).into();
        match reader.advance() {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(ReadError::Io(cause)) => return Err(StreamError::Io(cause)),
            Err(ReadError::Table(_)) => return Err(refusal("this line is too long for a puzzle")),
        }
        let Ok(text) = str::from_utf8(reader.line()).map(str::trim) else {
            return Err(refusal("this is not text in UTF-8 or UTF-16; save it as UTF-8"));
        };
        self.ahead.extend((!text.is_empty()).then(|| TextLine { number, text: text.into() }));
        self.reader = Some(reader);
        Ok(())
    }
}

/// The coming lines as a stream of bytes, with blank lines restored so that line numbers stay true.
pub(super) struct JoinedLines<'a, 'input> {
    lines: &'a mut TextLines<'input>,
    number: u64,
    unread: VecDeque<u8>,
}

impl Read for JoinedLines<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty()
            && let Some(next) = self.lines.peek()
        {
            if self.number < next.number {
                self.number += 1;
                self.unread.push_back(b'\n');
            } else {
                self.unread
                    .extend(self.lines.next().into_iter().flat_map(|it| it.text.into_bytes()));
            }
        }
        self.unread.read(buffer)
    }
}
