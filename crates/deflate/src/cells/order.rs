//! The matches of a group, put into the order of the text with their fills.
//!
//! A [`MatchPlan`] has a vector for each mark, with a lane for each line. The text needs the
//! opposite: one line after another, each in reading order. So this stage counts how many matches
//! come before each one, which is its index in the [`MatchList`], and then scatters each match to
//! its index. The indices have 16 bits, so each half of the group has a list of its own.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::lanes::{HALF, Joined, Lanes, Words};
use super::layout::{LineLayout, SEPARATOR, SEPARATOR_SHIFT};
use super::list::MatchList;
use super::marks::Marks;
use super::pairs::add_earlier;
use super::plan::MatchPlan;
use super::scatter::{LaneEntries, Scatter};

/// Working space. Each list has an item for each mark, and a last one for the break.
pub(super) struct Order<V> {
    /// The number of entries that the mark has: none, a match, or a fill and a match.
    entry_counts: Vec<V>,
    /// The number of entries that come before the mark's own in its line.
    earlier_entries: Vec<V>,
    /// For each half, the index of the first entry of each line, and then the number of entries.
    line_indices: [[u16; HALF + 1]; 2],
    halves: [Scatter; 2],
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
            // Index 0 is taken by the match that the list has carried over.
            line_indices: [[1; _]; _],
            halves: [Scatter::new(2 * items), Scatter::new(2 * items)],
        }
    }

    /// Finds the entries of the next group, and their indices.
    #[inline(always)]
    pub fn arrange<S: Simd>(
        &mut self,
        simd: S,
        layout: &LineLayout,
        marks: &Marks<S, V>,
        plan: &MatchPlan<S, V>,
    ) where
        V: Lanes<S>,
    {
        let line_entries = self.count_entries(simd, marks, plan).to_words();
        let line_ends = Joined([prefix_sums(line_entries.0[0]), prefix_sums(line_entries.0[1])]);
        for (indices, ends) in self.line_indices.iter_mut().zip(line_ends.0) {
            (ends + 1).store_slice(&mut indices[1..]);
        }
        let index_before_line = line_ends - line_entries;

        let count = marks.count();
        let line_starts = u16x32::from_fn(simd, |lane| lane as u16) * layout.line_bytes as u16;
        let break_offset = Words::broadcast(simd, layout.break_offset().into());
        let separator = V::broadcast(simd, SEPARATOR.len());
        for (mark, &entry_count) in self.entry_counts.iter().enumerate() {
            let offset = if mark < count { marks.offsets[mark] } else { break_offset };
            let mark_starts = Joined([line_starts; 2]) + offset;
            let uncovered = plan.uncovered[mark];

            // The match starts as many separators before its mark as it needs and its source has.
            // It is the last of the mark's entries.
            let taken = uncovered.min(plan.offered[mark]);
            let indices = index_before_line + (self.earlier_entries[mark] + entry_count).to_words();
            let matches = LaneEntries {
                starts: mark_starts - (taken.to_words() << SEPARATOR_SHIFT),
                distances: plan.distances[mark],
                indices,
                lanes: plan.starts_match[mark].lanes_with(1),
            };

            // If the previous match covers none of the gap, a fill has no separator to repeat. Its
            // distance is then 0, so that it is spelled.
            let gap = if mark < count { marks.gaps_before[mark] } else { marks.trail };
            let fills = LaneEntries {
                starts: mark_starts - (uncovered.to_words() << SEPARATOR_SHIFT),
                distances: (separator & !gap.equals(uncovered)).to_words(),
                indices: indices - Words::one(simd),
                lanes: entry_count.lanes_with(2),
            };
            for (half, scatter) in self.halves.iter_mut().enumerate() {
                scatter.push(&matches, half);
                scatter.push(&fills, half);
            }
        }
    }

    /// Fills the list with the entries of one half of the group.
    #[inline(always)]
    pub fn fill_list<S: Simd>(&mut self, half: usize, list: &mut MatchList) {
        list.line_indices = self.line_indices[half];
        self.halves[half].store::<S>(list.entries);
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
            total = total + *entry_count;
        }

        let count = marks.count();
        self.earlier_entries.fill(V::zero(simd));
        add_earlier(&mut self.earlier_entries[..count], &marks.cells, &self.entry_counts);
        // The break comes after all the marks.
        self.earlier_entries[count] = total - self.entry_counts[count];
        total
    }
}

/// For each lane, the sum of its value and those of all the lanes before it.
#[inline(always)]
fn prefix_sums<S: Simd>(values: u16x32<S>) -> u16x32<S> {
    // Each step adds the sums from 1, 2, 4, 8 and then 16 lanes before, with zeros slid in.
    let zero = u16x32::splat(values.token(), 0);
    let mut sums = values;
    sums += zero.slide::<{ HALF - 1 }>(sums);
    sums += zero.slide::<{ HALF - 2 }>(sums);
    sums += zero.slide::<{ HALF - 4 }>(sums);
    sums += zero.slide::<{ HALF - 8 }>(sums);
    sums += zero.slide::<{ HALF - 16 }>(sums);
    sums
}
