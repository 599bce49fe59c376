//! The CRC-32 of `cells` lines, from where their marks start.

use fearless_simd::Simd;

use super::Line;
use super::lanes::LANES;
use super::marks::Marks;
use super::{CLOSE, OPEN, SEPARATOR};
use crate::deflate::{CrcShift, crc_terms};

/// Any start can index this many terms, so that none needs a check.
const STARTS: usize = 1 << 16;

/// The lines whose terms are summed side by side in registers.
const AT_ONCE: usize = 8;

pub(super) struct Checksum {
    /// For each ship and each start in a line, what such a mark adds to the CRC.
    terms: Vec<u32>,
    line_bytes: usize,
    base: u32,
    by_line: CrcShift,
    by_group: CrcShift,
}

/// For each lane, the CRC of its lines as if the others between them were not there to add to it.
pub(super) type Sums = [u32; LANES];

impl Checksum {
    pub fn new(line: &Line) -> Self {
        // `run[at]` is the term of separators that fill the line back from `at` as far as they fit.
        // A gap's term is then that of its end XOR that of its start, and both go to the marks.
        let (separators, mut run) = (crc_terms(SEPARATOR, line.bytes), vec![0; line.bytes + 1]);
        for (at, term) in separators.into_iter().enumerate() {
            run[at + SEPARATOR.len()] = run[at] ^ term;
        }
        let (close, mut frame) = (line.bytes - CLOSE.len(), vec![0; line.bytes]);
        frame[..OPEN.len()].copy_from_slice(OPEN);
        frame[close..].copy_from_slice(CLOSE);

        let mut terms = vec![0; line.names.len() * line.bytes + STARTS];
        for (name, terms) in line.names.iter().zip(terms.chunks_mut(line.bytes)) {
            for (at, term) in crc_terms(name, line.bytes).into_iter().enumerate().skip(OPEN.len()) {
                terms[at - OPEN.len()] = term ^ run[at] ^ run[at + name.len()];
            }
        }
        Self {
            terms,
            line_bytes: line.bytes,
            base: crc32fast::hash(&frame) ^ run[OPEN.len()] ^ run[close],
            by_line: CrcShift::new(line.bytes as u64),
            by_group: CrcShift::new((LANES * line.bytes) as u64),
        }
    }

    /// Adds the first lines of a group.
    #[inline(always)]
    pub fn add<S: Simd, V>(&self, sums: &mut Sums, marks: &Marks<S, V>, lines: usize) {
        let mut crcs = [[self.base; AT_ONCE]; LANES / AT_ONCE];
        for (part, crcs) in crcs.iter_mut().enumerate() {
            let mut now = *crcs;
            for (ship, own) in marks.ships.iter().enumerate() {
                let terms: &[u32; STARTS] =
                    self.terms[ship * self.line_bytes..].first_chunk().expect("there is slack");
                for starts in &marks.starts[own.clone()] {
                    for lane in 0..AT_ONCE {
                        now[lane] ^= terms[usize::from(starts[part * AT_ONCE + lane])];
                    }
                }
            }
            *crcs = now;
        }
        for (sum, &crc) in sums.iter_mut().zip(crcs.as_flattened()).take(lines) {
            *sum = self.by_group.append(*sum, crc);
        }
    }

    /// The CRC of all the lines of a block.
    pub fn finish(&self, mut sums: Sums, lines: usize) -> u32 {
        sums.rotate_left(lines % LANES);
        sums.into_iter().fold(0, |crc, sum| self.by_line.append(crc, sum))
    }
}
