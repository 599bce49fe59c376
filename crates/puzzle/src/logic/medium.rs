//! The medium rules: where the remaining ships can go.

use super::candidate::{Candidate, Candidates, Consensus};
use super::reason::{Contradiction, Flow, Reason};
use super::reasoner::Reasoner;
use super::state::{LineBits, SIDE, Segment, bits, lines_beside, span};
use crate::axis::Axis::{Columns, Rows};
use crate::axis::{Axis, Line, PerAxis};

/// The candidates for the last ship of a length are compared only if at most this many would fit.
const MOST_ROOM_FOR_LAST_SHIP: usize = 5;

/// How many ships of one length a line can take.
struct Capacity {
    /// The number that fit into its free cells.
    packed: usize,
    /// The number of those that its count allows.
    allowed: usize,
}

impl Reasoner<'_> {
    /// Applies the medium rules until one marks something.
    #[inline(always)]
    pub(super) fn medium(&mut self) -> Flow {
        self.candidates.resize_with(self.state.lengths.count_ones() as usize, Candidates::default);
        let mut lengths = self.state.lengths;
        for at in 0..self.candidates.len() {
            let length = lengths.ilog2() as usize;
            lengths ^= 1 << length;
            self.find_candidates(at, length);
            self.few_places(at)?;
            if self.state.is_dirty() {
                return Ok(());
            }
        }
        self.loose_cells()?;
        if !self.state.is_dirty() {
            self.unreachable_cells()?;
            self.shared_diagonals(Rows)?;
            self.shared_diagonals(Columns)?;
        }
        Ok(())
    }

    /// Finds the candidates for a length, and stores them at index `at`.
    #[inline(always)]
    fn find_candidates(&mut self, at: usize, length: usize) {
        self.candidates[at] = Candidates { length, ..Candidates::default() };
        self.find_candidates_on(Rows, at, length);
        if length > 1 {
            self.find_candidates_on(Columns, at, length);
        }
    }

    #[inline(always)]
    fn find_candidates_on(&mut self, axis: Axis, at: usize, length: usize) {
        let state = &self.state;
        let candidates = &mut self.candidates[at];
        for line in 0..self.lines[axis] {
            let open = state.open[axis][line];
            let loose = state.loose[axis][line];
            let need = state.need[axis][line] as u32;
            if need + loose.count_ones() < length as u32 {
                continue;
            }
            let free = open | loose;
            let mut starts = (1..length).fold(free, |starts, shift| starts & free >> shift);

            // A ship cannot end on a middle part, or next to another ship cell of its line.
            let middles = self.middles[axis][line];
            let bad_first_cells = loose << 1 | middles;
            let bad_last_cells = loose >> 1 | middles;
            starts &= !(bad_first_cells | bad_last_cells >> (length - 1));
            if state.barred.length == length {
                starts &= !state.barred.starts[axis][line];
            }
            if starts == 0 {
                continue;
            }
            if need < length as u32 {
                starts = taking_at_most(need, open.into(), length, starts);
            }

            // The water around the ship must leave the lines beside it enough cells.
            let zone = length + 2;
            for side in lines_beside(line) {
                if side >= self.lines[axis] {
                    continue;
                }
                let slack = state.slack(axis, side);
                if slack < zone as i32 {
                    // The water starts one cell before the ship does.
                    let open_beside = u64::from(state.open[axis][side]) << 1;
                    starts = taking_at_most(slack as u32, open_beside, zone, starts);
                }
                // A ship cell beside the first cell would touch it.
                starts &= !state.loose[axis][side];
            }
            candidates.starts[axis][line] = starts;
            candidates.lines[axis] |= u32::from(starts != 0) << line;
        }
    }

    #[inline(always)]
    fn capacity(&self, candidates: &Candidates, axis: Axis, line: usize) -> Capacity {
        let loose = self.state.loose[axis][line].count_ones() as usize;
        let cells = self.state.need[axis][line] as usize + loose;
        let packed = packing(candidates.starts[axis][line], candidates.length).count();
        // Division is slow, and seldom needed.
        let allowed =
            if packed * candidates.length <= cells { packed } else { cells / candidates.length };
        Capacity { packed, allowed }
    }

    /// If there is only just room for the ships of a length, each has few candidates to choose
    /// from.
    #[inline(always)]
    fn few_places(&mut self, at: usize) -> Flow {
        let candidates = &self.candidates[at];
        let length = candidates.length;
        let ships = usize::from(self.state.left[length]);
        let most_room = if ships == 1 { MOST_ROOM_FOR_LAST_SHIP } else { ships };
        let mut total_room = 0;
        for axis in Axis::BOTH {
            for line in bits(candidates.lines[axis]) {
                total_room += self.capacity(candidates, axis, line).allowed;
                if total_room > most_room {
                    return Ok(());
                }
            }
        }
        if total_room < ships {
            return Err(Contradiction::NoRoom { length: length as u8 }.into());
        }

        // Each line's capacity must come from the grid as it was, so the marks go on a copy.
        let mut next = self.state;
        if ships == 1 {
            Consensus::of(candidates.each()).mark(&mut next)?;
        } else {
            for axis in Axis::BOTH {
                for line in bits(candidates.lines[axis]) {
                    let capacity = self.capacity(candidates, axis, line);
                    if capacity.allowed < capacity.packed {
                        continue;
                    }
                    for starts in starts_when_packed(candidates.starts[axis][line], length) {
                        Consensus::of(candidates.on_line(axis, line, starts)).mark(&mut next)?;
                    }
                }
            }
        }
        self.state = next;
        self.because(Reason::FewPlaces { length: length as u8 })
    }

    /// The candidates that would cover the segment that starts at a cell.
    #[inline(always)]
    pub(crate) fn each_completion(&self, row: usize, column: usize, visit: impl FnMut(Candidate)) {
        self.each_completion_of(self.state.segment_from(row, column), visit);
    }

    /// The candidates that would cover a segment.
    #[inline(always)]
    pub(super) fn each_completion_of(&self, segment: Segment, mut visit: impl FnMut(Candidate)) {
        for candidates in &self.candidates {
            candidates.covering(segment).for_each(&mut visit);
            if segment.cells.is_power_of_two() {
                let column = segment.cells.trailing_zeros() as usize;
                let downwards = Segment { axis: Columns, line: column, cells: 1 << segment.line };
                candidates.covering(downwards).for_each(&mut visit);
            }
        }
    }

    /// Loose cells belong to one of the ships that are left.
    #[inline(always)]
    fn loose_cells(&mut self) -> Flow {
        for row in 0..self.lines[Rows] {
            for column in bits(self.state.heads(row)) {
                let head = Rows.cell(row, column);
                let mut consensus = Consensus::NONE;
                self.each_completion(
                    row,
                    column,
                    #[inline(always)]
                    |candidate| consensus.add(candidate),
                );
                if consensus.is_empty() {
                    return Err(Contradiction::NoShipFits(head).into());
                }
                consensus.mark(&mut self.state)?;
                self.because(Reason::Completions(head))?;
                if self.state.is_dirty() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// A cell that no candidate covers is water.
    #[inline(always)]
    fn unreachable_cells(&mut self) -> Flow {
        let mut reached = PerAxis::<LineBits>::default();
        for candidates in &self.candidates {
            for axis in Axis::BOTH {
                for shift in 0..candidates.length {
                    for (cells, starts) in reached[axis].iter_mut().zip(&candidates.starts[axis]) {
                        *cells |= starts << shift;
                    }
                }
            }
        }
        for row in 0..self.lines[Rows] {
            let mut unreached = 0;
            for column in bits(self.state.open[Rows][row] & !reached[Rows][row]) {
                unreached |= (!reached[Columns][column] >> row & 1) << column;
            }
            self.state.mark_water(Rows, row, unreached)?;
        }
        self.because(Reason::Unreachable)
    }

    /// If only one open cell of a line can be water, no ship cell is diagonal to two of them.
    #[inline(always)]
    fn shared_diagonals(&mut self, axis: Axis) -> Flow {
        for line in 0..self.lines[axis] {
            if self.state.slack(axis, line) == 1 {
                let open = self.state.open[axis][line];
                let between_open_cells = open << 1 & open >> 1;
                for side in lines_beside(line) {
                    self.state.mark_water(axis, side, between_open_cells)?;
                }
                self.because(Reason::SharedDiagonals(Line::new(axis, line)))?;
            }
        }
        Ok(())
    }
}

/// Keeps the starts from which a stretch of `length` cells covers at most `most` of `cells`.
#[inline(always)]
fn taking_at_most(most: u32, cells: u64, length: usize, mut starts: u32) -> u32 {
    let stretch = (1u64 << length) - 1;
    for start in bits(starts) {
        let taken = (cells >> start & stretch).count_ones();
        starts ^= u32::from(taken > most) << start;
    }
    starts
}

/// The starts of as many ships as fit a line, each as early as it can be.
#[inline(always)]
fn packing(starts: u32, length: usize) -> impl Iterator<Item = usize> {
    let mut starts = u64::from(starts);
    std::iter::from_fn(move || {
        let start = (starts != 0).then(|| starts.trailing_zeros() as usize)?;
        starts &= u64::MAX << (start + length + 1);
        Some(start)
    })
}

/// The cells at which each ship may start, in a line that must hold as many ships as fit. They lie
/// between that ship's starts when the ships are packed to one end and when packed to the other.
#[inline(always)]
fn starts_when_packed(starts: u32, length: usize) -> impl Iterator<Item = u32> {
    let from_far_end = packing(starts.reverse_bits(), length);
    let latest = from_far_end.fold(0u32, |all, start| all | 1 << (SIDE - 1 - start));
    packing(starts, length).zip(bits(latest)).map(|(first, last)| span(first, last + 1))
}
