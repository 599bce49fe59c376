//! The matches of a group, put into the order of the text with their fills.
//!
//! A [`MatchPlan`] has a vector for each mark, with a lane for each line. The text needs the
//! opposite: one line after another, each in reading order. So this stage counts how many matches
//! come before each one, which is its index in the [`MatchList`], and then scatters each match to
//! its index.

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};
use fleetgen_core::bitboard::ones;

use super::lanes::{LANES, Lanes, add_earlier, prefix_sums};
use super::layout::{LineLayout, SEPARATOR, SEPARATOR_SHIFT};
use super::list::{Entries, Entry, MatchList, NO_SOURCE, entry, start_of};
use super::marks::Marks;
use super::plan::MatchPlan;

/// A bit for each lane.
type LaneSet = u32;

/// The match of one mark, or of the break, in each line of a group.
#[derive(Clone, Default)]
#[repr(C, align(32))]
struct MarkMatches {
    entries: [Entry; LANES],
    /// Where each entry belongs in the list.
    indices: [u16; LANES],
    /// The number of separators in the fill before each match.
    fill_separators: [u16; LANES],
    /// The lines in which the mark starts a match.
    with_match: LaneSet,
    /// The lines in which that match has a fill before it.
    with_fill: LaneSet,
    /// The lines in which the previous match covers none of the gap. A fill has no separator to
    /// repeat there, so it must be spelled.
    with_bare_gap: LaneSet,
}

impl MarkMatches {
    /// Stores each match and each fill at its index.
    #[inline(always)]
    fn scatter(&self, list: &mut Entries) {
        let store = |lane: usize| list[usize::from(self.indices[lane])] = self.entries[lane];
        if self.with_match == LaneSet::MAX {
            // This is so for the first mark of every ship, and the compiler unrolls the loop.
            (0..LANES).for_each(store);
        } else {
            ones(self.with_match.into()).for_each(store);
        }

        for lane in ones(self.with_fill.into()) {
            let fill_bytes = self.fill_separators[lane] << SEPARATOR_SHIFT;
            let start = start_of(self.entries[lane]).wrapping_sub(fill_bytes);
            let is_bare = (self.with_bare_gap >> lane) & 1 == 1;
            let distance = if is_bare { NO_SOURCE } else { SEPARATOR.len() as u16 };
            list[usize::from(self.indices[lane].wrapping_sub(1))] = entry(start, distance);
        }
    }
}

/// Working space. Each list has an item for each mark, and a last one for the break.
pub(super) struct Order<V> {
    /// The number of entries that the mark has: none, a match, or a fill and a match.
    entry_counts: Vec<V>,
    /// The number of entries that come before the mark's own in its line.
    earlier_entries: Vec<V>,
    matches: Vec<MarkMatches>,
}

impl<V> Order<V> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, marks: &Marks<S, V>) -> Self
    where
        V: Lanes<S>,
    {
        let items = marks.count() + 1;
        Self {
            entry_counts: vec![V::zero(simd); items],
            earlier_entries: vec![V::zero(simd); items],
            matches: vec![MarkMatches::default(); items],
        }
    }

    /// Fills the list with the matches of the next group.
    #[inline(always)]
    pub fn arrange<S: Simd>(
        &mut self,
        simd: S,
        layout: &LineLayout,
        marks: &Marks<S, V>,
        plan: &MatchPlan<S, V>,
        list: &mut MatchList,
    ) where
        V: Lanes<S>,
    {
        // Index 0 is taken by the match that the list has carried over.
        let line_entries = self.count_entries(simd, marks, plan);
        let line_ends = prefix_sums(line_entries.to_u16()) + 1;
        line_ends.store_slice(&mut list.line_indices[1..]);
        let index_before_line = u16x32::from_slice(simd, &list.line_indices[..LANES]) - 1;

        let one = V::one(simd);
        let count = marks.count();
        let line_starts = u16x32::from_fn(simd, |lane| lane as u16) * layout.line_bytes as u16;
        let break_offset = u16x32::splat(simd, layout.break_offset());
        for (mark, matches) in self.matches.iter_mut().enumerate() {
            let offset = if mark < count { marks.offsets[mark] } else { break_offset };
            let uncovered = plan.uncovered[mark];
            let entry_count = self.entry_counts[mark];

            // The match starts as many separators before its mark as it needs and its source has.
            let taken = uncovered.min(plan.offered[mark]);
            let starts = line_starts + offset - (taken.to_u16() << SEPARATOR_SHIFT);
            store_entries(starts, plan.distances[mark], &mut matches.entries);

            // The match is the last of the mark's entries.
            let entries_so_far = self.earlier_entries[mark] + entry_count;
            (index_before_line + entries_so_far.to_u16()).store_array(&mut matches.indices);
            (uncovered - taken).to_u16().store_array(&mut matches.fill_separators);

            let gap = if mark < count { marks.gaps_before[mark] } else { marks.trail };
            matches.with_match = plan.starts_match[mark].simd_eq(one).to_bitmask() as LaneSet;
            matches.with_fill = entry_count.simd_eq(one + one).to_bitmask() as LaneSet;
            matches.with_bare_gap = gap.simd_eq(uncovered).to_bitmask() as LaneSet;
        }
        for matches in &self.matches {
            matches.scatter(list.entries);
        }
    }

    /// Fills `entry_counts` and `earlier_entries`, and returns the number of entries in each line.
    #[inline(always)]
    fn count_entries<S: Simd>(&mut self, simd: S, marks: &Marks<S, V>, plan: &MatchPlan<S, V>) -> V
    where
        V: Lanes<S>,
    {
        let mut total = V::zero(simd);
        for (mark, entry_count) in self.entry_counts.iter_mut().enumerate() {
            // Both `matches` and `fills` are 1 or 0, and there is no fill without a match.
            let matches = plan.starts_match[mark];
            let fill_separators = plan.uncovered[mark].saturating_sub(plan.offered[mark]);
            let fills = fill_separators.min(matches);
            *entry_count = matches + fills;
            total += *entry_count;
        }

        let count = marks.count();
        self.earlier_entries.fill(V::zero(simd));
        add_earlier(&mut self.earlier_entries[..count], &marks.cells, &self.entry_counts);
        // The break comes after all the marks.
        self.earlier_entries[count] = total - self.entry_counts[count];
        total
    }
}

/// Does what [`entry`] does, for each lane.
#[inline(always)]
fn store_entries<S: Simd>(starts: u16x32<S>, distances: u16x32<S>, entries: &mut [Entry; LANES]) {
    let (low_lanes, high_lanes) = starts.interleave(distances);
    low_lanes.bitcast::<u32x16<S>>().store_slice(&mut entries[..LANES / 2]);
    high_lanes.bitcast::<u32x16<S>>().store_slice(&mut entries[LANES / 2..]);
}
