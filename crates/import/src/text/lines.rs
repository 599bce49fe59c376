//! Splits a stream into lines, in flat memory.

use std::io::{self, Read};

use fleetgen_records::MAX_LINE_BYTES;

/// Why a stream could not be split into lines.
#[derive(Debug)]
pub enum LineError {
    /// The stream failed.
    Io(io::Error),
    /// The line with this number is longer than [`MAX_LINE_BYTES`].
    TooLong(u64),
}

/// Reads the lines of a stream. A line ends with LF, CR LF or CR.
pub struct LineReader<R> {
    input: R,
    buffer: Vec<u8>,
    /// The current line is `buffer[start..end]`.
    start: usize,
    end: usize,
    /// The bytes after the current line are `buffer[next..filled]`.
    next: usize,
    filled: usize,
    number: u64,
    /// True if the current line ended with CR, so that an LF after it ends no further line.
    ended_with_return: bool,
}

impl<R: Read> LineReader<R> {
    /// A reader that stands before the first line.
    pub fn new(input: R) -> Self {
        let buffer = Vec::new();
        Self {
            input,
            buffer,
            start: 0,
            end: 0,
            next: 0,
            filled: 0,
            number: 0,
            ended_with_return: false,
        }
    }

    /// Moves to the next line. It returns false at the end of the stream.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, LineError> {
        if self.ended_with_return && (self.next < self.filled || self.refill()?) {
            self.next += usize::from(self.buffer[self.next] == b'\n');
        }
        let mut length = 0;
        let terminator = loop {
            let unsearched = &self.buffer[self.next + length..self.filled];
            let found = memchr::memchr2(b'\n', b'\r', unsearched);
            length += found.unwrap_or(unsearched.len());
            if length > MAX_LINE_BYTES {
                return Err(LineError::TooLong(self.number + 1));
            }
            if found.is_some() {
                break Some(self.buffer[self.next + length]);
            }
            if !self.refill()? {
                break None;
            }
        };
        self.start = self.next;
        self.end = self.start + length;
        self.next = self.end + usize::from(terminator.is_some());
        self.ended_with_return = terminator == Some(b'\r');
        let has_line = self.next > self.start;
        self.number += u64::from(has_line);
        Ok(has_line)
    }

    /// The current line, without its line end and without the NUL or Ctrl-Z bytes that pad a file.
    #[inline]
    pub fn line(&self) -> &[u8] {
        let mut line = &self.buffer[self.start..self.end];
        while let [rest @ .., 0 | 0x1a] = line {
            line = rest;
        }
        line
    }

    /// The number of the current line, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Drops the lines already read and reads more bytes. It returns false if there are no more.
    fn refill(&mut self) -> Result<bool, LineError> {
        /// The buffer doubles up to this size, so that a short text needs only a small one.
        const FULL_SIZE: usize = 1 << 19;
        if self.next > 0 {
            self.buffer.copy_within(self.next..self.filled, 0);
            self.filled -= self.next;
            self.next = 0;
        }
        if self.buffer.len() < FULL_SIZE && self.number > 0 || self.filled == self.buffer.len() {
            self.buffer.resize((2 * self.buffer.len()).max(1 << 13), 0);
        }
        loop {
            match self.input.read(&mut self.buffer[self.filled..]) {
                Ok(read) => {
                    self.filled += read;
                    return Ok(read > 0);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(LineError::Io(error)),
            }
        }
    }
}
