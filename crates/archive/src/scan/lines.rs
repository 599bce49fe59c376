//! Text as people save it, split into lines.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Member;
use crate::{Error, MAX_LINE_BYTES};

const BOM: &[u8] = "\u{feff}".as_bytes();

/// The encoding of a text, from its mark or from the zero bytes beside its first character.
fn encoding(head: &[u8]) -> &'static Encoding {
    match head {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

/// A whole text in UTF-8 or UTF-16, without its mark, or `None` if it is in neither.
pub fn decode_text(bytes: &[u8]) -> Option<String> {
    let (text, malformed) = encoding(bytes).decode_with_bom_removal(bytes);
    (!malformed).then(|| text.into_owned())
}

/// A stream that starts with `head`, turned into UTF-8 if it is UTF-16.
pub(super) fn as_utf8<'a>(input: &'a mut dyn Read, head: &[u8]) -> Box<dyn Read + 'a> {
    match encoding(head) {
        utf8 if utf8 == UTF_8 => Box::new(input),
        other => Box::new(DecodeReaderBytesBuilder::new().encoding(Some(other)).build(input)),
    }
}

/// A buffer for splitting lines.
#[derive(Default)]
pub struct Lines(Vec<u8>);

impl Lines {
    /// Visits each line of a member's text, with its number from 1 and without its end, which may
    /// be that of any system.
    pub fn each<E: From<Error>>(
        &mut self,
        member: Member<'_>,
        input: &mut dyn Read,
        mut visit: impl FnMut(u64, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        const READ: usize = 1 << 19;
        let too_long = |number| Error::LongLine { place: format!("{member}, line {number}") };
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
                Err(error) => return Err(Error::reading(member.path)(error).into()),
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
