//! Text as people save it, split into lines.

use std::io::{self, Read};

use fleetgen_records::MAX_LINE_BYTES;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// Why a text could not be split into lines.
pub enum LineError {
    Io(io::Error),
    /// The line with this number is past the limit.
    TooLong(u64),
}

/// A buffer for splitting lines.
#[derive(Default)]
pub struct Lines(Vec<u8>);

impl Lines {
    /// Visits each line of a member's text, with its number from 1 and without its end, which may
    /// be that of any system.
    pub fn each<E: From<LineError>>(
        &mut self,
        input: &mut dyn Read,
        mut visit: impl FnMut(u64, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        const READ: usize = 1 << 19;
        let too_long = LineError::TooLong;
        let mut visit = |number, line: &[u8]| {
            if line.len() > MAX_LINE_BYTES {
                return Err(too_long(number).into());
            }
            // Joined files have marks in the middle, and padded ones have zeros at the end.
            let mut line = line.strip_prefix(BOM).unwrap_or(line);
            while let [rest @ .., 0 | 0x1a] = line {
                line = rest;
            }
            visit(number, line)
        };
        let buffer = &mut self.0;
        // The bytes of an unfinished line at the start of the buffer.
        let mut held = 0;
        let mut number = 1;
        let mut after_return = false;
        loop {
            if buffer.len() < held + READ {
                buffer.resize(held + READ, 0);
            }
            let read = match input.read(&mut buffer[held..held + READ]) {
                Ok(0) if held == 0 => return Ok(()),
                Ok(0) => return visit(number, &buffer[..held]),
                Ok(read) => read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(LineError::Io(error).into()),
            };
            let mut start = 0;
            for end in
                memchr::memchr2_iter(b'\n', b'\r', &buffer[held..held + read]).map(|at| held + at)
            {
                if !(after_return && start == end && buffer[end] == b'\n') {
                    visit(number, &buffer[start..end])?;
                    number += 1;
                }
                start = end + 1;
                after_return = buffer[end] == b'\r';
            }
            if start > 0 {
                buffer.copy_within(start..held + read, 0);
            }
            held = held + read - start;
            if held > MAX_LINE_BYTES {
                return Err(too_long(number).into());
            }
        }
    }
}
