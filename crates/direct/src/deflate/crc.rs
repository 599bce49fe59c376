//! The CRC-32 of a text that is never written out.
//!
//! The CRC is linear. If a line is a base line with some stretches changed, its CRC is that of the
//! base, XOR a term for each change, and each term can be tabulated.

use std::sync::LazyLock;

use crc32fast::Hasher;

/// A term moved past `bytes` more bytes of text.
fn shifted(term: u32, bytes: u64) -> u32 {
    let mut crc = Hasher::new_with_initial(term);
    crc.combine(&Hasher::new_with_initial_len(0, bytes));
    crc.finalize()
}

/// What XORing `difference` into a text of `bytes` bytes does to its CRC, for each offset at which
/// it fits.
pub fn crc_terms(difference: &[u8], bytes: usize) -> Vec<u32> {
    static ONE_BYTE: LazyLock<CrcShift> = LazyLock::new(|| CrcShift::new(1));
    let mut crc = Hasher::new_with_initial(!0);
    crc.update(difference);
    let terms =
        std::iter::successors(Some(!crc.finalize()), |&term| Some(ONE_BYTE.append(term, 0)));
    let mut terms: Vec<u32> = terms.take((bytes + 1).saturating_sub(difference.len())).collect();
    terms.reverse();
    terms
}

/// Joins the CRCs of lines of one length.
#[derive(Clone, Debug)]
pub struct CrcShift(Box<[[u32; 256]; 4]>);

impl CrcShift {
    /// The tables for lines of this length.
    pub fn new(line_bytes: u64) -> Self {
        let bits: [u32; 32] = std::array::from_fn(|bit| shifted(1 << bit, line_bytes));
        let table = |byte: usize| {
            std::array::from_fn(|value| {
                (0..8)
                    .filter(|bit| value >> bit & 1 == 1)
                    .fold(0, |all, bit| all ^ bits[8 * byte + bit])
            })
        };
        Self(Box::new(std::array::from_fn(table)))
    }

    /// The CRC of a text and then a line, from the CRC of each.
    #[inline(always)]
    pub fn append(&self, text: u32, line: u32) -> u32 {
        let bytes = text.to_le_bytes().into_iter().zip(self.0.iter());
        bytes.fold(line, |crc, (byte, table)| crc ^ table[usize::from(byte)])
    }
}
