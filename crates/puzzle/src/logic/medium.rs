//! The medium rules: where the remaining ships can go.

use super::place::{Common, Place, Places};
use super::reason::{Contradiction, Flow, Reason};
use super::reasoner::Reasoner;
use super::state::{Lines, Run, SIDE, bits, lines_beside, span};
use crate::axis::Axis::{Columns, Rows};
use crate::axis::{Axis, Line, PerAxis};

/// The last ship of a length is looked at while there is room for at most this many like it.
const MOST_ROOM_FOR_LAST_SHIP: usize = 5;

/// How many ships of one length a line can take.
struct Room {
    /// As many as pack into it.
    packed: usize,
    /// As many of those as its count allows.
    allowed: usize,
}

impl Reasoner<'_> {
    /// Applies the medium rules until one marks something.
    #[inline(always)]
    pub(super) fn medium(&mut self) -> Flow {
        self.places.resize_with(self.state.lengths.count_ones() as usize, Places::default);
        let mut lengths = self.state.lengths;
        for at in 0..self.places.len() {
            let length = lengths.ilog2() as usize;
            lengths ^= 1 << length;
            self.find_places(at, length);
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

    /// Fills entry `at` of the list of places with those for a length.
    #[inline(always)]
    fn find_places(&mut self, at: usize, length: usize) {
        self.places[at] = Places { length, ..Places::default() };
        self.find_places_on(Rows, at, length);
        if length > 1 {
            self.find_places_on(Columns, at, length);
        }
    }

    #[inline(always)]
    fn find_places_on(&mut self, axis: Axis, at: usize, length: usize) {
        let state = &self.state;
        let places = &mut self.places[at];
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

            // The water round the ship must leave the lines beside it enough cells.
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
            places.starts[axis][line] = starts;
            places.lines[axis] |= u32::from(starts != 0) << line;
        }
    }

    #[inline(always)]
    fn room(&self, places: &Places, axis: Axis, line: usize) -> Room {
        let loose = self.state.loose[axis][line].count_ones() as usize;
        let cells = self.state.need[axis][line] as usize + loose;
        let packed = packing(places.starts[axis][line], places.length).count();
        // Division is slow, and seldom needed.
        let allowed = if packed * places.length <= cells { packed } else { cells / places.length };
        Room { packed, allowed }
    }

    /// If there is only just room for the ships of a length, each has few places to choose from.
    #[inline(always)]
    fn few_places(&mut self, at: usize) -> Flow {
        let places = &self.places[at];
        let length = places.length;
        let ships = usize::from(self.state.left[length]);
        let most_room = if ships == 1 { MOST_ROOM_FOR_LAST_SHIP } else { ships };
        let mut total_room = 0;
        for axis in Axis::BOTH {
            for line in bits(places.lines[axis]) {
                total_room += self.room(places, axis, line).allowed;
                if total_room > most_room {
                    return Ok(());
                }
            }
        }
        if total_room < ships {
            return Err(Contradiction::NoRoom { length: length as u8 }.into());
        }

        // The room of each line is judged by the grid as it was, so the marks go on a copy.
        let mut next = self.state;
        if ships == 1 {
            Common::of(places.each()).mark(&mut next)?;
        } else {
            for axis in Axis::BOTH {
                for line in bits(places.lines[axis]) {
                    let room = self.room(places, axis, line);
                    if room.allowed < room.packed {
                        continue;
                    }
                    for starts in starts_when_packed(places.starts[axis][line], length) {
                        Common::of(places.on_line(axis, line, starts)).mark(&mut next)?;
                    }
                }
            }
        }
        self.state = next;
        self.because(Reason::FewPlaces { length: length as u8 })
    }

    /// The places that would take in the run that starts at a cell.
    #[inline(always)]
    pub(crate) fn each_completion(&self, row: usize, column: usize, visit: impl FnMut(Place)) {
        self.each_completion_of(self.state.run_from(row, column), visit);
    }

    /// The places that would take in a run.
    #[inline(always)]
    pub(super) fn each_completion_of(&self, run: Run, mut visit: impl FnMut(Place)) {
        for places in &self.places {
            places.covering(run).for_each(&mut visit);
            if run.cells.is_power_of_two() {
                let column = run.cells.trailing_zeros() as usize;
                let downwards = Run { axis: Columns, line: column, cells: 1 << run.line };
                places.covering(downwards).for_each(&mut visit);
            }
        }
    }

    /// Loose cells belong to one of the ships that are left.
    #[inline(always)]
    fn loose_cells(&mut self) -> Flow {
        for row in 0..self.lines[Rows] {
            for column in bits(self.state.heads(row)) {
                let head = Rows.cell(row, column);
                let mut common = Common::NONE;
                self.each_completion(
                    row,
                    column,
                    #[inline(always)]
                    |place| common.add(place),
                );
                if common.has_no_places() {
                    return Err(Contradiction::NoShipFits(head).into());
                }
                common.mark(&mut self.state)?;
                self.because(Reason::Completions(head))?;
                if self.state.is_dirty() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// A cell that no place covers is water.
    #[inline(always)]
    fn unreachable_cells(&mut self) -> Flow {
        let mut reached = PerAxis::<Lines>::default();
        for places in &self.places {
            for axis in Axis::BOTH {
                for shift in 0..places.length {
                    for (cells, starts) in reached[axis].iter_mut().zip(&places.starts[axis]) {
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

    /// A line that can spare one unknown cell cannot have a ship diagonal to two of them.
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

/// Those of some starts from which a stretch of `length` cells takes at most `most` of `cells`.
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

/// For each ship of a line that holds as many as fit, the cells at which it may start. Those lie
/// between its places in the packings from either end.
#[inline(always)]
fn starts_when_packed(starts: u32, length: usize) -> impl Iterator<Item = u32> {
    let from_far_end = packing(starts.reverse_bits(), length);
    let latest = from_far_end.fold(0u32, |all, start| all | 1 << (SIDE - 1 - start));
    packing(starts, length).zip(bits(latest)).map(|(first, last)| span(first, last + 1))
}
