//! The CRC-32 of a text that is never written out.
//!
//! Among texts of one length, the CRC is linear over XOR. If some bytes of a text change, then its
//! CRC is XORed with a *term* that depends on the bits that flip and on how far they are from the
//! end, but not on the rest of the text. So the term of every possible change can go in a table,
//! and the CRC of a line is that of a base line, XOR the term of each change.
//!
//! # Example
//!
//! To make `[3,7]` from the base line `[0,0]`, flip the bits `03` at offset 1 and `07` at offset 3:
//!
//! ```text
//! 5b 30 2c 30 5d   [0,0]   CRC  82015558
//! 00 03 00 00 00           term 12b5afee
//! 00 00 00 07 00           term 4f4196c7
//! -------------- XOR            -------- XOR
//! 5b 33 2c 37 5d   [3,7]   CRC  dff56c71
//! ```
//!
//! [`crc_terms`] makes such a table. [`CrcShift`] then joins the CRCs of the lines into that of the
//! whole text.

use std::array;
use std::sync::LazyLock;

use crc32fast::Hasher;

/// The term for XORing `difference` into a text of `text_bytes` bytes, at each offset where it
/// fits.
pub fn crc_terms(difference: &[u8], text_bytes: usize) -> Vec<u32> {
    static ONE_BYTE: LazyLock<CrcShift> = LazyLock::new(|| CrcShift::new(1));

    // The last offset comes first. Each one before it has one more byte between it and the end.
    let offsets = (text_bytes + 1).saturating_sub(difference.len());
    let mut terms = vec![0; offsets];
    let mut term = term_at_end(difference);
    for slot in terms.iter_mut().rev() {
        *slot = term;
        term = ONE_BYTE.append(term, 0);
    }
    terms
}

/// The term for XORing `difference` into the last bytes of a text.
fn term_at_end(difference: &[u8]) -> u32 {
    // CRC-32 inverts its register at the start and at the end. A term is the linear part alone, so
    // both inversions are undone.
    let mut crc = Hasher::new_with_initial(!0);
    crc.update(difference);
    !crc.finalize()
}

/// What a term becomes when `bytes` more bytes of text follow it.
fn shifted(term: u32, bytes: u64) -> u32 {
    let mut crc = Hasher::new_with_initial(term);
    crc.combine(&Hasher::new_with_initial_len(0, bytes));
    crc.finalize()
}

/// Appends the CRCs of lines of one length, as zlib's `crc32_combine` does, in four look-ups.
#[derive(Clone, Debug)]
pub struct CrcShift {
    /// For each byte of a CRC and each value of it, what that byte becomes when a line follows.
    tables: Box<[[u32; 256]; 4]>,
}

impl CrcShift {
    /// The tables for lines of this length.
    pub fn new(line_bytes: u64) -> Self {
        // Shifting is linear too, so a byte's entry is the XOR of the entries of its bits.
        let shifted_bits: [u32; 32] = array::from_fn(|bit| shifted(1 << bit, line_bytes));
        let entry = |byte: usize, value: usize| {
            let set_bits = (0..8).filter(|bit| value & (1 << bit) != 0);
            set_bits.fold(0, |entry, bit| entry ^ shifted_bits[8 * byte + bit])
        };
        let tables = array::from_fn(|byte| array::from_fn(|value| entry(byte, value)));
        Self { tables: Box::new(tables) }
    }

    /// The CRC of a text followed by a line, from the CRC of each.
    #[inline(always)]
    pub fn append(&self, text_crc: u32, line_crc: u32) -> u32 {
        let mut crc = line_crc;
        for (byte, table) in text_crc.to_le_bytes().into_iter().zip(self.tables.iter()) {
            crc ^= table[usize::from(byte)];
        }
        crc
    }
}
