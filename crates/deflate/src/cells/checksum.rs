//! The CRC-32 of `cells` lines, from the offsets of their marks.
//!
//! The CRC of a line is that of a base line, XOR a term for each change, as [`crc_terms`] and its
//! module explain. Here the base has zero bytes between its brackets, and the changes put in the
//! marks and the gaps.
//!
//! The gaps need no look-ups of their own. Let `P(n)` be the term of separators that are laid end
//! to end, back from offset `n` for as far as they fit. The term of a gap is then `P(start) ^
//! P(end)`, because the separators before its start cancel. Every gap starts and ends at a mark or
//! at a bracket, so each of those two values is folded into the term of that mark or into the base:
//!
//! ```text
//! ["", "Tug", "", "Raft", ""]$
//!   a   b  c       d   e   f
//!
//! CRC = brackets ^ P(a) ^ P(f)      the same for every line
//!     ^ Tug at b ^ P(b) ^ P(c)      one look-up, by the ship and b
//!     ^ Raft at d ^ P(d) ^ P(e)     one look-up, by the ship and d
//! ```

use fearless_simd::Simd;

use super::lanes::{HALF, LANES};
use super::layout::{CLOSE, LineLayout, OPEN, SEPARATOR};
use super::marks::Marks;
use crate::deflate::{CrcShift, crc_terms};

/// A slice of this many terms can be indexed by any 16-bit offset with no bounds check.
const OFFSETS: usize = 1 << 16;

/// The number of lines whose CRCs are summed side by side in registers.
const LINES_AT_ONCE: usize = 8;

/// The tables for one set of rules.
pub(super) struct Checksum {
    /// The term of a mark, at `ship * line_bytes + offset`. [`OFFSETS`] zeros follow as padding.
    mark_terms: Vec<u32>,
    line_bytes: usize,
    /// The part of the CRC that is the same for every line.
    pub base: u32,
    line_shift: CrcShift,
    group_shift: CrcShift,
}

/// For each lane, what its lines add to the CRC of the text up to the end of the latest of them.
///
/// A lane has every 64th line. Keeping the lanes apart until the end of the batch lets the
/// processor work on them all at once, where a single CRC would make each line wait for the one
/// before.
pub(super) type LaneCrcs = [u32; LANES];

impl Checksum {
    pub fn new(layout: &LineLayout) -> Self {
        let line_bytes = layout.line_bytes;
        let separators_to = separator_prefix_terms(line_bytes);

        let mut mark_terms = vec![0; layout.names.len() * line_bytes + OFFSETS];
        for (name, terms) in layout.names.iter().zip(mark_terms.chunks_mut(line_bytes)) {
            let name_terms = crc_terms(name, line_bytes);
            for start in OPEN.len()..name_terms.len() {
                let gap_ends = separators_to[start] ^ separators_to[start + name.len()];
                terms[start - OPEN.len()] = name_terms[start] ^ gap_ends;
            }
        }

        let close_start = line_bytes - CLOSE.len();
        let mut brackets = vec![0; line_bytes];
        brackets[..OPEN.len()].copy_from_slice(OPEN);
        brackets[close_start..].copy_from_slice(CLOSE);
        let outer_gap_ends = separators_to[OPEN.len()] ^ separators_to[close_start];
        Self {
            mark_terms,
            line_bytes,
            base: crc32fast::hash(&brackets) ^ outer_gap_ends,
            line_shift: CrcShift::new(line_bytes as u64),
            group_shift: CrcShift::new((LANES * line_bytes) as u64),
        }
    }

    /// The term of one mark, whose offset counts from the line's first cell.
    #[inline(always)]
    pub fn term(&self, ship: usize, offset: usize) -> u32 {
        self.mark_terms[ship * self.line_bytes + offset]
    }

    /// The CRC of a text followed by a line, from the CRC of each.
    #[inline(always)]
    pub fn append_line(&self, text_crc: u32, line_crc: u32) -> u32 {
        self.line_shift.append(text_crc, line_crc)
    }

    /// Adds the first `lines` lines of a group to their lanes.
    ///
    /// Inlined into code for AVX-512, the look-ups would become gather instructions, which are
    /// slower than plain loads.
    #[inline(never)]
    pub fn add_group<S: Simd, V>(&self, crcs: &mut LaneCrcs, marks: &Marks<S, V>, lines: usize) {
        let mut line_crcs = [[0; LINES_AT_ONCE]; LANES / LINES_AT_ONCE];
        for (part, part_crcs) in line_crcs.iter_mut().enumerate() {
            *part_crcs = self.line_crcs(marks, part * LINES_AT_ONCE);
        }
        for (crc, &line_crc) in crcs.iter_mut().zip(line_crcs.as_flattened()).take(lines) {
            *crc = self.group_shift.append(*crc, line_crc);
        }
    }

    /// The CRCs of the lines in a few lanes, starting with `first_lane`.
    #[inline(always)]
    fn line_crcs<S: Simd, V>(
        &self,
        marks: &Marks<S, V>,
        first_lane: usize,
    ) -> [u32; LINES_AT_ONCE] {
        let mut crcs = [self.base; LINES_AT_ONCE];
        for (index, ship) in marks.ships.iter().enumerate() {
            let terms = &self.mark_terms[index * self.line_bytes..];
            let terms: &[u32; OFFSETS] = terms.first_chunk().expect("the table is padded");
            for offsets in &marks.offsets[ship.marks.clone()] {
                let offsets = &offsets.0[first_lane / HALF];
                for lane in 0..LINES_AT_ONCE {
                    crcs[lane] ^= terms[usize::from(offsets[first_lane % HALF + lane])];
                }
            }
        }
        crcs
    }

    /// The CRC of a whole batch, which has `lines` lines.
    pub fn finish(&self, mut crcs: LaneCrcs, lines: usize) -> u32 {
        // This puts the lanes in the order of their last lines.
        crcs.rotate_left(lines % LANES);
        crcs.into_iter().fold(0, |crc, lane_crc| self.line_shift.append(crc, lane_crc))
    }
}

/// `P(n)` of the module's comment, for each offset up to the end of a line.
fn separator_prefix_terms(line_bytes: usize) -> Vec<u32> {
    let mut prefix_terms = vec![0; line_bytes + 1];
    for (start, term) in crc_terms(SEPARATOR, line_bytes).into_iter().enumerate() {
        prefix_terms[start + SEPARATOR.len()] = prefix_terms[start] ^ term;
    }
    prefix_terms
}
