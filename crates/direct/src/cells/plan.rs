//! The choice of a match for each mark, and for each break between lines.
//!
//! A ship's run and a break are copied from a line above, which [`History`] finds. Any other mark
//! is copied from the ship's mark before it, and where whole rows repeat, such matches join up.
//! Each match takes as many separators on both sides as its source has. What is still missing from
//! a gap is *fill*, a repeat of the separator before it.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32};

use super::Line;
use super::history::{ACROSS, History, Run, Source};
use super::lanes::{LANES, Lanes, lower_to_nearest};
use super::marks::Marks;
use crate::deflate::WINDOW;

/// The lists have a place for each mark, and a last one for the break after the line.
pub(super) struct Plan<S: Simd, V> {
    /// 1 where a match starts, and 0 where the one before goes on.
    pub own: Vec<V>,
    /// How far back the match reaches, or 0 where there is nothing to copy.
    pub distances: Vec<u16x32<S>>,
    /// The separators before the mark that its source has.
    pub offered: Vec<V>,
    /// The separators before the mark that the match before leaves.
    pub left: Vec<V>,
    /// The cell that the match covers the separators up to. Where it has none, [`Lanes::nowhere`].
    reached: Vec<V>,
    /// The cell, where a vertical ship's mark is copied from the row above. Otherwise nowhere.
    repeats: Vec<V>,
    from_repeat: Vec<V>,
    histories: Vec<History>,
    /// For each ship, its shape and the number of marks in its run.
    runs: Vec<(u8x32<S>, V)>,
    /// The separators after the last break of the group before that its match has.
    carried: u8x32<S>,
    first_group: bool,
}

impl<S: Simd, V: Lanes<S>> Plan<S, V> {
    #[inline(always)]
    pub fn new(simd: S, marks: &Marks<S, V>) -> Self {
        let (zero, count) = (V::all(simd, 0), marks.cells.len());
        Self {
            own: vec![V::all(simd, 1); count + 1],
            distances: vec![zero.to_u16(); count + 1],
            offered: vec![zero; count + 1],
            left: vec![zero; count + 1],
            reached: vec![zero; count],
            repeats: vec![zero; count],
            from_repeat: vec![zero; count],
            histories: vec![History::new(); marks.ships.len() + 1],
            runs: vec![(zero.to_u8(), zero); marks.ships.len()],
            carried: zero.to_u8(),
            first_group: true,
        }
    }

    /// Chooses the matches of the next group.
    #[inline(always)]
    pub fn choose(&mut self, simd: S, line: &Line, marks: &Marks<S, V>) {
        let count = marks.cells.len();
        for ship in 0..marks.ships.len() {
            self.copy_along(simd, marks, ship);
        }
        let lead_end = self.match_break(simd, line, marks);
        for ship in 0..marks.ships.len() {
            self.match_run(simd, line, marks, ship, lead_end);
        }

        for ((left, &cell), &gap) in self.left.iter_mut().zip(&marks.cells).zip(&marks.before) {
            *left = gap.min(cell - lead_end);
        }
        lower_to_nearest(&mut self.left[..count], &marks.cells, &self.reached);
        self.left[count] = self.left_before(marks.last, marks.trail);
        self.join_repeats(simd, marks);
        self.first_group = false;
    }

    /// The part of a gap before a cell that the matches chosen so far leave.
    #[inline(always)]
    fn left_before(&self, cell: V, gap: V) -> V {
        let mut left = [gap];
        lower_to_nearest(&mut left, &[cell], &self.reached);
        left[0]
    }

    /// Copies each mark of a ship from the one before, and adds its run to its history.
    #[inline(always)]
    fn copy_along(&mut self, simd: S, marks: &Marks<S, V>, ship: usize) {
        let (own, vertical, one) =
            (marks.ships[ship].clone(), marks.vertical[ship], V::all(simd, 1));
        let step = marks.steps[ship];
        let (mut length, mut going, mut after) = (one, one, marks.after[own.start]);
        self.reached[own.start] = reach(marks, own.start, one);
        for mark in own.start + 1..own.end {
            self.distances[mark] = marks.starts[mark] - marks.starts[mark - 1];
            self.offered[mark] = marks.before[mark - 1];
            self.reached[mark] = reach(marks, mark, marks.after[mark - 1]);
            going &= V::ones(marks.after[mark - 1].simd_eq(step));
            (length, after) = (length + going, going.simd_eq(one).select(marks.after[mark], after));
        }
        let run = Run {
            shape: (length & vertical).to_u8(),
            start: marks.starts[own.start],
            before: marks.before[own.start],
            after: [marks.after[own.start], after],
        };
        self.histories[ship].push(simd, &run, 0);
        self.runs[ship] = (run.shape, length);
    }

    /// Matches the break after each line. It returns the cell that the break before reaches.
    #[inline(always)]
    fn match_break(&mut self, simd: S, line: &Line, marks: &Marks<S, V>) -> V {
        let (shape, start) = (u8x32::splat(simd, ACROSS), u16x32::splat(simd, line.break_start()));
        let wanted = self.left_before(marks.last, marks.trail);
        let history = self.histories.last_mut().expect("the break has a history");
        history.push(simd, &Run { shape, start, before: marks.trail, after: [marks.lead; 2] }, 1);
        if self.first_group {
            history.forget_above();
        }
        let source = history.search(shape, wanted, 0, lines_in_reach(line));
        self.take(line, marks.cells.len(), start, &source);
        let offered = std::mem::replace(&mut self.carried, source.after.to_u8());
        let offered = offered.slide::<{ LANES - 1 }>(self.carried);
        V::origin(simd) + V::from_u8(offered).min(marks.lead)
    }

    #[inline(always)]
    fn match_run(&mut self, simd: S, line: &Line, marks: &Marks<S, V>, ship: usize, lead_end: V) {
        let (own, (shape, length), one) =
            (marks.ships[ship].clone(), self.runs[ship], V::all(simd, 1));
        let cell = marks.cells[own.start];
        let wanted = self.left_before(cell, marks.before[own.start].min(cell - lead_end));
        let width = line.rules.size().width();
        let source = self.histories[ship].search(shape, wanted, width, lines_in_reach(line));
        self.take(line, own.start, marks.starts[own.start], &source);

        // The marks of the match that are still to come, or 0 once it is over.
        let mut rest = (length & source.whole).max(one);
        for mark in own.clone() {
            let reached = reach(marks, mark, source.after);
            self.reached[mark] = rest.simd_eq(one).select(reached, self.reached[mark]);
            if mark > own.start {
                self.own[mark] = one.saturating_sub(rest);
            }
            rest = rest.saturating_sub(one);
        }
    }

    #[inline(always)]
    fn take(&mut self, line: &Line, mark: usize, start: u16x32<S>, source: &Source<S, V>) {
        let distance = source.up.to_u16() * line.bytes as u16 + start - source.start;
        self.distances[mark] = distance & u16x32::ones(distance.simd_le(WINDOW as u16));
        if self.first_group {
            self.distances[mark][0] = 0;
        }
        self.offered[mark] = source.before;
    }

    /// Lets a match go on through the next mark where both are copied from as far back.
    #[inline(always)]
    fn join_repeats(&mut self, simd: S, marks: &Marks<S, V>) {
        let (one, nowhere) = (V::all(simd, 1), V::nowhere(simd));
        let mut count = 0;
        for (own, &vertical) in marks.ships.iter().zip(&marks.vertical) {
            for mark in own.start + 1..own.end {
                // Moved on by one, so that a mark does not find itself.
                let repeats = (self.own[mark] & vertical).simd_eq(one);
                self.repeats[count] = repeats.select(marks.cells[mark], nowhere) + one;
                count += 1;
            }
        }
        self.from_repeat.fill(!V::all(simd, 0));
        lower_to_nearest(&mut self.from_repeat, &marks.cells, &self.repeats[..count]);
        for (own, &vertical) in marks.ships.iter().zip(&marks.vertical) {
            for mark in own.start + 1..own.end {
                let gap = marks.before[mark];
                let rows_agree = gap.simd_eq(marks.before[mark - 1])
                    & gap.simd_eq(self.from_repeat[mark] + one)
                    & !gap.simd_eq(V::all(simd, 0));
                let across = if mark > own.start + 1 { !vertical } else { V::all(simd, 0) };
                self.own[mark] &= !(V::ones(rows_agree) & vertical | across);
            }
        }
    }
}

/// The entry in [`Plan::reached`] for a mark whose source has some separators after it.
#[inline(always)]
fn reach<S: Simd, V: Lanes<S>>(marks: &Marks<S, V>, mark: usize, offered: V) -> V {
    let (simd, taken) = (offered.token(), offered.min(marks.after[mark]));
    taken.simd_eq(V::all(simd, 0)).select(V::nowhere(simd), marks.cells[mark] + taken)
}

/// The lines above that lie wholly in the window, or the nearest one.
#[inline(always)]
fn lines_in_reach(line: &Line) -> usize {
    (WINDOW / line.bytes).saturating_sub(1).max(1)
}
