//! Bytes as text, and text as lines.

mod lines;

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
pub(crate) use lines::{LineError, LineReader};

/// The largest text that [`read_text`] takes.
pub const MAX_TEXT_BYTES: u64 = 64 << 20;

/// Why a whole text could not be read.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TextError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a text of at most {} MiB in UTF-8 or UTF-16; save it as UTF-8", MAX_TEXT_BYTES >> 20)]
    NotText,
}

/// A stream without its byte-order mark. If the mark is that of UTF-16, the text becomes UTF-8.
pub fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Reads a whole small text, such as a shot log or a rules file.
pub fn read_text(input: impl Read) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    decoded(input).take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(TextError::NotText);
    }
    String::from_utf8(bytes).map_err(|_| TextError::NotText)
}
