//! The matches of a group, put into the order of the text with their fills.
//!
//! A [`MatchPlan`] has a vector for each mark, with a lane for each line. The text needs the
//! opposite: one line after another, each in reading order. So this stage counts how many matches
//! come before each one, which is its index in the [`MatchList`], and then scatters each match to
//! its index.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::lanes::{LANES, Lanes, add_earlier, prefix_sums};
use super::layout::{LineLayout, SEPARATOR, SEPARATOR_SHIFT};
use super::list::MatchList;
use super::marks::Marks;
use super::plan::MatchPlan;
use super::scatter::{LaneEntries, Scatter};

/// Working space. Each list has an item for each mark, and a last one for the break.
pub(super) struct Order<V> {
    /// The number of entries that the mark has: none, a match, or a fill and a match.
    entry_counts: Vec<V>,
    /// The number of entries that come before the mark's own in its line.
    earlier_entries: Vec<V>,
    scatter: Scatter,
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
            scatter: Scatter::new(2 * items),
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
        let separator = V::broadcast(simd, SEPARATOR.len());
        for (mark, &entry_count) in self.entry_counts.iter().enumerate() {
            let offset = if mark < count { marks.offsets[mark] } else { break_offset };
            let mark_starts = line_starts + offset;
            let uncovered = plan.uncovered[mark];

            // The match starts as many separators before its mark as it needs and its source has.
            // It is the last of the mark's entries.
            let taken = uncovered.min(plan.offered[mark]);
            let indices = index_before_line + (self.earlier_entries[mark] + entry_count).to_u16();
            self.scatter.push(LaneEntries {
                starts: mark_starts - (taken.to_u16() << SEPARATOR_SHIFT),
                distances: plan.distances[mark],
                indices,
                lanes: plan.starts_match[mark].simd_eq(one).to_bitmask(),
            });

            // If the previous match covers none of the gap, a fill has no separator to repeat. Its
            // distance is then 0, so that it is spelled.
            let gap = if mark < count { marks.gaps_before[mark] } else { marks.trail };
            self.scatter.push(LaneEntries {
                starts: mark_starts - (uncovered.to_u16() << SEPARATOR_SHIFT),
                distances: (separator & !V::from_mask(gap.simd_eq(uncovered))).to_u16(),
                indices: indices - 1,
                lanes: entry_count.simd_eq(one + one).to_bitmask(),
            });
        }
        self.scatter.store::<S>(list.entries);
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
