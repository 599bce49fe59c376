//! Text as people save it, split into lines.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::MAX_LINE_BYTES;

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

/// Why lines stopped coming.
pub(super) enum Stop<E> {
    Visitor(E),
    Io(io::Error),
    LongLine(u64),
}

/// A buffer for splitting lines.
#[derive(Default)]
pub(super) struct Lines(Vec<u8>);

impl Lines {
    /// Visits each line that is not blank, with its number.
    pub fn each<E>(
        &mut self,
        input: &mut dyn Read,
        mut visit: impl FnMut(u64, &[u8]) -> Result<(), E>,
    ) -> Result<(), Stop<E>> {
        const READ: usize = 1 << 19;
        let mut visit = |number, line: &[u8]| {
            if line.len() > MAX_LINE_BYTES {
                return Err(Stop::LongLine(number));
            }
            // Joined files have marks in the middle, and padded ones have zeros at the end.
            let mut line = line.strip_prefix(BOM).unwrap_or(line).trim_ascii_start();
            while let [rest @ .., 0 | b'\t' | b' ' | 0x1a] = line {
                line = rest;
            }
            if line.is_empty() { Ok(()) } else { visit(number, line).map_err(Stop::Visitor) }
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
                Ok(0) => return visit(number, &buffer[..held]),
                Ok(read) => read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(Stop::Io(error)),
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
                return Err(Stop::LongLine(number));
            }
        }
    }
}
