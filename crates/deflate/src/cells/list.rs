//! The last stage: a list of matches in the order of the text, and its tokens.
//!
//! The list holds one *half* of a group at a time.
//!
//! The list says where each match starts, but not how long it is. The matches cover the text with
//! nothing between them, so each one ends where the next starts.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::lanes::HALF;
use super::layout::{OPEN, most_matches};
use super::spell::Speller;
use crate::deflate::{DISTANCE_SHIFT, LOW_HALF, MAX_MATCH, MIN_MATCH, Tokens};

/// A match in the list. It is laid out as a token is, but with a start in place of the length.
///
/// The start is in bytes from the first cell of the half, modulo 2^16. A half can be longer than
/// that, but no match is, so the difference of two neighbouring starts is always right.
pub(super) type Entry = u32;

/// The distance of an entry that has nothing to copy from, and must be spelled.
pub(super) const NO_SOURCE: u16 = 0;

#[inline(always)]
pub(super) fn entry(start: u16, distance: u16) -> Entry {
    (u32::from(distance) << DISTANCE_SHIFT) | u32::from(start)
}

#[inline(always)]
pub(super) fn start_of(entry: Entry) -> u16 {
    (entry & LOW_HALF) as u16
}

#[inline(always)]
pub(super) fn distance_of(entry: Entry) -> u16 {
    (entry >> DISTANCE_SHIFT) as u16
}

/// The room in a list. Any 16-bit index is within it, so that none needs a bounds check.
pub(super) const LIST_ENTRIES: usize = 1 << 16;

pub(super) type Entries = [Entry; LIST_ENTRIES];

/// The entries that are turned into tokens at once.
const VECTOR_ENTRIES: usize = 16;

/// The most marks in a line. The matches of a half then fit the list, with the one that is carried
/// over and with room for a last load to run past the end.
pub(super) const MAX_MARKS: usize = 1000;
const _: () = assert!(1 + HALF * most_matches(MAX_MARKS) + VECTOR_ENTRIES < LIST_ENTRIES);

/// The matches of one half after another.
pub(super) struct MatchList<'a> {
    /// Index 0 is carried over: it is the last match of the previous half, which ends only where
    /// the first match of this half starts.
    pub entries: &'a mut Entries,
    /// The index of the first entry of each line, and then the number of entries.
    pub line_indices: [u16; HALF + 1],
    line_bytes: usize,
    batch_lines: usize,
}

impl<'a> MatchList<'a> {
    #[inline(always)]
    pub fn new(entries: &'a mut Entries, line_bytes: usize, batch_lines: usize) -> Self {
        // For the first half, what is carried over is the text before the first cell.
        entries[0] = entry((OPEN.len() as u16).wrapping_neg(), NO_SOURCE);
        Self { entries, line_indices: [1; _], line_bytes, batch_lines }
    }

    /// Adds the tokens of the half that starts at `first_line` of the batch.
    #[inline(always)]
    pub fn emit<S: Simd>(
        &mut self,
        simd: S,
        first_line: usize,
        speller: &mut Speller,
        tokens: &mut Tokens,
    ) {
        let complete = self.complete_entries(first_line);
        let mut index = 0;
        while index < complete {
            index += self.emit_simple(simd, index..complete, tokens);
            if index < complete {
                self.emit_irregular(index, first_line, speller, tokens);
                index += 1;
            }
        }

        // Carry the next entry over, with its start counted from the next half.
        let carried = self.entries[complete];
        let start = start_of(carried).wrapping_sub((HALF * self.line_bytes) as u16);
        self.entries[0] = entry(start, distance_of(carried));
    }

    /// The number of entries whose ends are known. If this half is the batch's last, an entry is
    /// added that starts at the end of the text, so that all the real ones are complete.
    #[inline(always)]
    fn complete_entries(&mut self, first_line: usize) -> usize {
        let remaining_lines = self.batch_lines - first_line;
        if remaining_lines > HALF {
            return usize::from(self.line_indices[HALF]) - 1;
        }
        let count = usize::from(self.line_indices[remaining_lines]);
        let text_end = remaining_lines * self.line_bytes - OPEN.len();
        self.entries[count] = entry(text_end as u16, NO_SOURCE);
        count
    }

    /// Adds tokens for entries for as long as each makes exactly one, and returns how many did.
    #[inline(always)]
    fn emit_simple<S: Simd>(&self, simd: S, indices: Range<usize>, tokens: &mut Tokens) -> usize {
        // Whole vectors are converted and stored, and only the tokens that are right are kept.
        let spare = tokens.spare(indices.len() + VECTOR_ENTRIES);
        let mut simple = 0;
        while simple < indices.len() {
            let entries = &self.entries[indices.start + simple..][..VECTOR_ENTRIES + 1];
            let these = u32x16::from_slice(simd, &entries[..VECTOR_ENTRIES]);
            let next = u32x16::from_slice(simd, &entries[1..]);
            let lengths = (next - these) & LOW_HALF;
            let distances = these & !LOW_HALF;
            (lengths | distances).store_slice(&mut spare[simple..][..VECTOR_ENTRIES]);

            // A length that is too short wraps round, so one comparison checks both limits.
            let above_least = ((lengths - MIN_MATCH as u32) & LOW_HALF).cast_signed();
            let bad_length = above_least.simd_gt((MAX_MATCH - MIN_MATCH) as i32);
            let irregular = bad_length | distances.simd_eq(u32::from(NO_SOURCE));
            if irregular.any_true() {
                simple += irregular.to_bitmask().trailing_zeros() as usize;
                break;
            }
            simple += VECTOR_ENTRIES;
        }
        let simple = simple.min(indices.len());
        tokens.advance(simple);
        simple
    }

    /// Adds the tokens of an entry that is too long for one, too short for one, or has no source.
    #[inline(always)]
    fn emit_irregular(
        &self,
        index: usize,
        first_line: usize,
        speller: &mut Speller,
        tokens: &mut Tokens,
    ) {
        let entry = self.entries[index];
        let next = self.entries[index + 1];
        let length = usize::from(start_of(next).wrapping_sub(start_of(entry)));
        let distance = distance_of(entry);
        if distance != NO_SOURCE && length >= MIN_MATCH {
            tokens.push_match(length, usize::from(distance));
        } else {
            let start = self.start_in_batch(index, first_line);
            speller.spell(start..start + length, tokens);
        }
    }

    /// Where an entry starts in the text of the whole batch.
    ///
    /// Its start has only 16 bits, so it is measured back from the first cell of the line after its
    /// own, which is never as far away as that. Its own line is not used, because the entry that is
    /// carried into the first half has none.
    #[inline(always)]
    fn start_in_batch(&self, index: usize, first_line: usize) -> usize {
        let next_line = self.line_indices.partition_point(|&first| usize::from(first) <= index);
        let next_line_start = (next_line * self.line_bytes) as u16;
        let bytes_back = next_line_start.wrapping_sub(start_of(self.entries[index]));
        (first_line + next_line) * self.line_bytes + OPEN.len() - usize::from(bytes_back)
    }
}
