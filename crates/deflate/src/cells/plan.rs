//! The choice of a source for each mark and each break.
//!
//! A ship's head is copied from a line above, and so is a break; [`History`] finds those sources.
//! Any other mark is copied from the mark before it in the same ship. Where that gives neighbouring
//! marks the same distance, their matches are joined into one.
//!
//! A match also copies the separators around its marks, as far as its source has them. So a gap is
//! shared between up to three matches:
//!
//! ```text
//! Tug", "", "", "", "", "", "Ark
//! ---------->                       The earlier match covers what its source has after it.
//!            ^^^^^^^^^^^^^^^^       These four separators are "uncovered".
//!                        <------    The later match takes what its source "offers" before it.
//!            <---------->           A fill covers the rest.
//! ```

use fearless_simd::prelude::*;

use super::history::{HORIZONTAL, Head, History, MatchSource};
use super::lanes::{Bytes, Joined, LANES, Lanes, Words};
use super::layout::LineLayout;
use super::marks::Marks;
use super::pairs::lower_to_nearest;
use crate::deflate::WINDOW;

/// The matches of a group, in the order of its [`Marks`].
///
/// The public lists have an item for each mark, and a last one for the break that ends the line.
pub(super) struct MatchPlan<S: Simd, V> {
    /// 1 where the mark starts a match, and 0 where the match before it goes on through it.
    pub starts_match: Vec<V>,
    /// The distance of the match, or 0 where it has no source and must be spelled.
    pub distances: Vec<Words<S>>,
    /// The number of separators that the source has before the mark.
    pub offered: Vec<V>,
    /// The number of separators before the mark that the previous match does not cover.
    pub uncovered: Vec<V>,

    /// For each mark, the cell up to which its match covers the gap after it. It is
    /// [`Lanes::nowhere`] if the match covers none of that gap.
    covered_to: Vec<V>,
    ships: Vec<ShipHeads<S, V>>,
    breaks: History,
    /// For each break of the latest group, the number of separators that its source has after it.
    offered_after_breaks: Bytes<S>,
    is_first_group: bool,

    /// Working space: the cell after each mark that is copied from the row above, and the water
    /// between each mark and the nearest such mark before it.
    after_row_copies: Vec<V>,
    water_since_row_copy: Vec<V>,
}

/// The heads of one ship.
#[derive(Clone)]
struct ShipHeads<S: Simd, V> {
    history: History,
    /// The shape of the head in each line of the current group.
    shape: Bytes<S>,
    /// The number of marks in that head.
    length: V,
}

impl<S: Simd, V: Lanes<S>> MatchPlan<S, V> {
    #[inline(always)]
    pub fn new(simd: S, marks: &Marks<S, V>) -> Self {
        let zero = V::zero(simd);
        let count = marks.count();
        let no_heads = ShipHeads { history: History::new(), shape: zero.to_bytes(), length: zero };
        Self {
            starts_match: vec![V::one(simd); count + 1],
            distances: vec![zero.to_words(); count + 1],
            offered: vec![zero; count + 1],
            uncovered: vec![zero; count + 1],
            covered_to: vec![zero; count],
            ships: vec![no_heads; marks.ships.len()],
            breaks: History::new(),
            offered_after_breaks: zero.to_bytes(),
            is_first_group: true,
            after_row_copies: vec![zero; count],
            water_since_row_copy: vec![zero; count],
        }
    }

    /// Chooses the matches of the next group.
    #[inline(always)]
    pub fn choose(&mut self, simd: S, layout: &LineLayout, marks: &Marks<S, V>) {
        for ship in 0..marks.ships.len() {
            self.copy_along_ship(simd, marks, ship);
        }
        let lead_covered_to = self.match_break(simd, layout, marks);
        for ship in 0..marks.ships.len() {
            self.match_head(simd, layout, marks, ship, lead_covered_to);
        }
        self.find_uncovered(marks, lead_covered_to);
        self.join_matches(simd, marks);
        self.is_first_group = false;
    }

    /// Copies each later mark of a ship from the mark before it, and measures the ship's head.
    ///
    /// [`MatchPlan::match_head`] then replaces the matches of the head.
    #[inline(always)]
    fn copy_along_ship(&mut self, simd: S, marks: &Marks<S, V>, index: usize) {
        let ship = &marks.ships[index];
        let first = ship.marks.start;
        let one = V::one(simd);
        // The first mark has no source yet. Until it does, it is taken to cover one separator.
        self.covered_to[first] = covered_to(marks, first, one);

        // This is 1 until another ship's mark comes between two of this ship's, and then 0.
        let mut in_head = one;
        let mut length = one;
        let mut gap_after_last_mark = marks.gaps_after[first];
        for mark in ship.later_marks() {
            let source = mark - 1;
            self.distances[mark] = marks.offsets[mark] - marks.offsets[source];
            self.offered[mark] = marks.gaps_before[source];
            self.covered_to[mark] = covered_to(marks, mark, marks.gaps_after[source]);

            in_head = in_head & marks.gaps_after[source].equals(ship.step);
            length = length + in_head;
            gap_after_last_mark =
                in_head.equals(one).select(marks.gaps_after[mark], gap_after_last_mark);
        }

        let head = Head {
            // The mask leaves 0, which is `HORIZONTAL`, where the ship is not vertical.
            shape: (length & ship.vertical).to_bytes(),
            offset: marks.offsets[first],
            gap_before: marks.gaps_before[first],
            gap_after_first_mark: marks.gaps_after[first],
            gap_after_last_mark,
        };
        let heads = &mut self.ships[index];
        heads.history.push_heads(simd, &head);
        heads.shape = head.shape;
        heads.length = length;
    }

    /// Finds a source for the break that ends each line.
    ///
    /// Returns the cell up to which each line's lead is covered by the break before that line.
    #[inline(always)]
    fn match_break(&mut self, simd: S, layout: &LineLayout, marks: &Marks<S, V>) -> V {
        let breaks = Head {
            shape: Bytes::broadcast(simd, HORIZONTAL),
            offset: Words::broadcast(simd, layout.break_offset().into()),
            gap_before: marks.trail,
            gap_after_first_mark: marks.lead,
            gap_after_last_mark: marks.lead,
        };
        let wanted_gap = self.uncovered_before(marks.last_cell, marks.trail);
        self.breaks.push_breaks(simd, &breaks);
        if self.is_first_group {
            // The batch's first lead follows no break.
            self.breaks.forget_line_above();
        }
        // The width matters only to vertical heads.
        let source = self.breaks.search(breaks.shape, wanted_gap, 0, searchable_lines(layout));
        self.use_source(layout, marks.count(), breaks.offset, &source);

        // Move each value on by one lane, to the line that follows its break. The first lane takes
        // the last value of the previous group.
        let [previous_group] = self.offered_after_breaks.0;
        self.offered_after_breaks = source.gap_after.to_bytes();
        let [this_group] = self.offered_after_breaks.0;
        let offered = Joined([previous_group.slide::<{ LANES - 1 }>(this_group)]);
        V::first_cell(simd) + V::from_bytes(offered).min(marks.lead)
    }

    /// Finds a source for a ship's head in the lines above.
    #[inline(always)]
    fn match_head(
        &mut self,
        simd: S,
        layout: &LineLayout,
        marks: &Marks<S, V>,
        index: usize,
        lead_covered_to: V,
    ) {
        let ship_marks = marks.ships[index].marks.clone();
        let first = ship_marks.start;
        let cell = marks.cells[first];
        let gap = marks.gaps_before[first].min(cell - lead_covered_to);
        let wanted_gap = self.uncovered_before(cell, gap);

        let heads = &self.ships[index];
        let width = layout.rules.size().width();
        let source = heads.history.search(heads.shape, wanted_gap, width, searchable_lines(layout));

        // This counts down the marks in the match. It is 1 at the last of them, and 0 after that.
        let one = V::one(simd);
        let mut remaining = (heads.length & source.is_whole).max(one);
        self.use_source(layout, first, marks.offsets[first], &source);
        for mark in ship_marks {
            let ends_match = remaining.equals(one);
            let match_end = covered_to(marks, mark, source.gap_after);
            self.covered_to[mark] = ends_match.select(match_end, self.covered_to[mark]);
            if mark > first {
                self.starts_match[mark] = one.saturating_sub(remaining);
            }
            remaining = remaining.saturating_sub(one);
        }
    }

    /// Records that a mark, or the break, is copied from a source in a line above.
    #[inline(always)]
    fn use_source(
        &mut self,
        layout: &LineLayout,
        mark: usize,
        offset: Words<S>,
        source: &MatchSource<S, V>,
    ) {
        let simd = offset.token();
        let line_bytes = Words::broadcast(simd, layout.line_bytes);
        let distance = source.lines_up.to_words() * line_bytes + offset - source.offset;
        let in_window = distance.min(Words::broadcast(simd, WINDOW)).equals(distance);
        self.distances[mark] = distance & in_window;
        if self.is_first_group {
            // The batch's first line, in lane 0, has no line above it.
            self.distances[mark].0[0][0] = 0;
        }
        self.offered[mark] = source.gap_before;
    }

    /// How much of the gap before a cell is not covered by the matches that are chosen so far.
    #[inline(always)]
    fn uncovered_before(&self, cell: V, gap: V) -> V {
        let mut uncovered = gap;
        lower_to_nearest(std::slice::from_mut(&mut uncovered), &[cell], &self.covered_to);
        uncovered
    }

    /// Fills `uncovered`, once every match has its source.
    #[inline(always)]
    fn find_uncovered(&mut self, marks: &Marks<S, V>, lead_covered_to: V) {
        let count = marks.count();
        let cells_and_gaps = marks.cells.iter().zip(&marks.gaps_before);
        for (uncovered, (&cell, &gap)) in self.uncovered.iter_mut().zip(cells_and_gaps) {
            *uncovered = gap.min(cell - lead_covered_to);
        }
        lower_to_nearest(&mut self.uncovered[..count], &marks.cells, &self.covered_to);
        self.uncovered[count] = self.uncovered_before(marks.last_cell, marks.trail);
    }

    /// Lets a match go on through the next mark, where that mark has the same distance.
    ///
    /// This is so along a horizontal ship, from its third mark on. It is also so where a row
    /// repeats the row above: two marks in succession are both copied from there, and the gap
    /// between them is the same in both rows.
    #[inline(always)]
    fn join_matches(&mut self, simd: S, marks: &Marks<S, V>) {
        let one = V::one(simd);
        let mut count = 0;
        for ship in &marks.ships {
            for mark in ship.later_marks() {
                let is_row_copy = (self.starts_match[mark] & ship.vertical).equals(one);
                let cell = is_row_copy.select(marks.cells[mark], V::nowhere(simd));
                // The next cell is listed, or else each mark would find itself to be the nearest.
                self.after_row_copies[count] = cell + one;
                count += 1;
            }
        }
        let after_row_copies = &self.after_row_copies[..count];
        self.water_since_row_copy.fill(V::greatest(simd));
        lower_to_nearest(&mut self.water_since_row_copy, &marks.cells, after_row_copies);

        for ship in &marks.ships {
            let second = ship.marks.start + 1;
            for mark in ship.later_marks() {
                let gap = marks.gaps_before[mark];
                let follows_row_copy = gap.equals(self.water_since_row_copy[mark] + one);
                let same_gap_above = gap.equals(marks.gaps_before[mark - 1]);
                let joins_row = follows_row_copy & same_gap_above & ship.vertical;
                let joins_ship = if mark > second { !ship.vertical } else { V::zero(simd) };
                self.starts_match[mark] = self.starts_match[mark] & !(joins_row | joins_ship);
            }
        }
    }
}

/// The item of [`MatchPlan::covered_to`] for a mark whose source has `source_gap` separators after
/// it.
#[inline(always)]
fn covered_to<S: Simd, V: Lanes<S>>(marks: &Marks<S, V>, mark: usize, source_gap: V) -> V {
    let simd = source_gap.token();
    let covered = source_gap.min(marks.gaps_after[mark]);
    // The mark's own cell will not do for "none": the gap before the mark would seem covered.
    covered.equals(V::zero(simd)).select(V::nowhere(simd), marks.cells[mark] + covered)
}

/// The number of lines above that lie wholly in the window. The nearest is searched in any case.
#[inline(always)]
fn searchable_lines(layout: &LineLayout) -> usize {
    (WINDOW / layout.line_bytes).saturating_sub(1).max(1)
}
