//! A stream of text as numbered lines, with a look at those to come.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use super::Unread;
use crate::Error;

/// The most bytes in a line, or in one JSON object.
pub(super) const MAX_BYTES: usize = 64 << 20;

/// A line that is not blank, without the white space round it.
pub(super) struct Line {
    /// Its number in the text, from 1.
    pub number: usize,
    pub text: String,
}

/// Whether a character stands between cells or counts, as it does when a spreadsheet saves them.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|".contains(c)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(super) fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

impl Line {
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

/// The lines of a stream. After a failure there are no more, and [`Lines::check`] gives it.
pub(super) struct Lines<'a> {
    input: &'a mut dyn BufRead,
    /// The lines taken from the input, blank ones included.
    count: usize,
    /// Whether the last of those ended in a carriage return, which a line feed may follow.
    after_return: bool,
    ahead: VecDeque<Line>,
    has_ended: bool,
    failure: Option<Unread>,
}

impl<'a> Lines<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        Self {
            input,
            count: 0,
            after_return: false,
            ahead: VecDeque::new(),
            has_ended: false,
            failure: None,
        }
    }

    pub fn check(&mut self) -> Result<(), Unread> {
        self.failure.take().map_or(Ok(()), Err)
    }

    pub fn peek(&mut self) -> Option<&Line> {
        self.look_ahead();
        self.ahead.front()
    }

    pub fn next(&mut self) -> Option<Line> {
        self.look_ahead();
        self.ahead.pop_front()
    }

    pub fn next_if(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<Line> {
        if is_wanted(&self.peek()?.text) { self.next() } else { None }
    }

    /// Makes a line the next again.
    pub fn put_back(&mut self, line: Line) {
        self.ahead.push_front(line);
    }

    pub fn skip_while(&mut self, is_skipped: impl Fn(&str) -> bool) {
        while self.next_if(&is_skipped).is_some() {}
    }

    /// Passes over comments, and the empty rows of a spreadsheet.
    pub fn skip_remarks(&mut self) {
        self.skip_while(|line| words(without_comment(line)).next().is_none());
    }

    /// The next line with any words, which a format needs for the part that is named.
    pub fn expect(&mut self, part: &str) -> Result<Line, Error> {
        self.skip_remarks();
        self.next().ok_or_else(|| Error::Syntax(format!("the text ends before {part}")))
    }

    fn look_ahead(&mut self) {
        while self.ahead.is_empty() && !self.has_ended {
            match self.read_line() {
                Ok(line) if line.text.is_empty() => {}
                Ok(line) => self.ahead.push_back(line),
                Err(failure) => {
                    self.failure = Some(failure);
                    self.has_ended = true;
                }
            }
        }
    }

    /// The next line of the input, which may be blank.
    fn read_line(&mut self) -> Result<Line, Unread> {
        self.count += 1;
        let number = self.count;
        let refusal = |message: String| Unread::Malformed(Error::Syntax(message).at_line(number));
        let bytes = self.read_bytes().map_err(Unread::Io)?;
        if bytes.len() > MAX_BYTES {
            let most = MAX_BYTES >> 20;
            return Err(refusal(format!(
                "this line is over {most} MiB; save the puzzles as JSON Lines, one to a line"
            )));
        }
        let Ok(text) = str::from_utf8(&bytes) else {
            return Err(refusal("this is not text in UTF-8 or UTF-16; save it as UTF-8".into()));
        };
        // Joined files have byte order marks in the middle, and padded ones have zeros at the end.
        let is_padding = |c: char| c.is_whitespace() || ['\0', '\x1a'].contains(&c);
        let text = text.replace('\u{feff}', "").trim_matches(is_padding).to_owned();
        Ok(Line { number, text })
    }

    /// The bytes up to the line end of any system, or the first that pass the limit.
    fn read_bytes(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        while line.len() <= MAX_BYTES {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if buffer.is_empty() {
                self.has_ended = true;
                break;
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let taken = end.unwrap_or(buffer.len());
            line.extend(&buffer[..taken]);
            if let Some(end) = end {
                self.after_return = buffer[end] == b'\r';
                self.input.consume(end + 1);
                break;
            }
            self.input.consume(taken);
        }
        Ok(line)
    }
}
