//! The parts of deflate (RFC 1951) for an encoder that knows its text in advance.
//!
//! Such an encoder describes its text as [`Tokens`], each a literal or a match. The tokens of a
//! sample give the Huffman [`Codes`], with which a [`BlockWriter`] then writes the tokens of every
//! batch. The module [`crc`] finds the checksum that gzip wants, again without the text.

mod bits;
mod codes;
mod crc;
#[cfg(test)]
pub mod drawing;
mod huffman;
mod script;
#[cfg(test)]
mod tests;
mod tokens;
mod writer;

pub use codes::Codes;
pub use crc::{CrcShift, crc_terms};
pub use script::Script;
pub use tokens::{DISTANCE_SHIFT, LOW_HALF, Token, Tokens, literal};
pub use writer::BlockWriter;

/// The greatest distance of a match: a decoder remembers this many bytes.
pub const WINDOW: usize = 32_768;

/// The least length of a match.
pub const MIN_MATCH: usize = 3;

/// The greatest length of a match.
pub const MAX_MATCH: usize = 258;
