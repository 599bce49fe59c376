//! Parts for encoders that know their text in advance, and so never search it (RFC 1951).
//!
//! Such an encoder describes its text as [`Tokens`]. Those of a sample give the [`Codes`], with
//! which [`Bits`] then writes those of every block.

mod bits;
mod codes;
mod crc;
mod huffman;
#[cfg(test)]
mod tests;
mod tokens;

pub use bits::Bits;
pub use codes::Codes;
pub use crc::{CrcShift, crc_terms};
pub use tokens::{Token, Tokens, literal};

/// The furthest that a match can reach back.
pub const WINDOW: usize = 32_768;

/// The shortest match.
pub const MIN_MATCH: usize = 3;

/// The longest match.
pub const MAX_MATCH: usize = 258;

/// Bits to write, lowest first, above a byte that holds their number.
type Code = u64;

fn code(bits: usize, count: usize) -> Code {
    (bits as u64) << 8 | count as u64
}

fn joined(first: Code, second: Code) -> Code {
    first + (second >> 8 << 8 << (first & 0xff)) + (second & 0xff)
}
