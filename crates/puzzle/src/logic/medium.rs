//! The medium rules: where the remaining ships can go.

use super::state::span;
use super::{Fault, Flow, Lines, Reason, Reasoner, State, Stop, bits, cell_at};

/// Where a ship could lie. A ship of length 1 lies across.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub axis: usize,
    pub line: usize,
    pub start: usize,
    pub length: usize,
}

impl Place {
    #[inline(always)]
    pub fn body(self) -> u32 {
        span(self.start, self.start + self.length)
    }

    /// Marks the ship, and the water round it.
    #[inline(always)]
    pub fn mark(self, state: &mut State) -> Flow {
        state.mark_ship(self.axis, self.line, self.body())?;
        state.surround(self.axis, self.line, self.body())
    }

    /// Its first and last row, and its first and last column.
    #[inline(always)]
    fn bounds(self) -> [(i32, i32); 2] {
        let (across, along) = (
            (self.line as i32, self.line as i32),
            (self.start as i32, (self.start + self.length) as i32 - 1),
        );
        if self.axis == 0 { [across, along] } else { [along, across] }
    }
}

/// Every place for one length.
#[derive(Clone, Default)]
pub(crate) struct Places {
    pub length: usize,
    /// The first cell of each.
    pub starts: [Lines; 2],
    /// The lines that have any.
    pub lines: [u32; 2],
}

impl Places {
    #[inline(always)]
    fn on_line(
        &self,
        axis: usize,
        line: usize,
        starts: u32,
    ) -> impl Iterator<Item = Place> + use<> {
        let length = self.length;
        bits(self.starts[axis][line] & starts).map(move |start| Place { axis, line, start, length })
    }

    pub fn each(&self) -> impl Iterator<Item = Place> {
        (0..2).flat_map(move |axis| {
            bits(self.lines[axis]).flat_map(move |line| self.on_line(axis, line, u32::MAX))
        })
    }

    /// The places on a line that cover some cells in a row.
    #[inline(always)]
    pub fn covering(
        &self,
        axis: usize,
        line: usize,
        cells: u32,
    ) -> impl Iterator<Item = Place> + use<> {
        let (first, end) = (cells.trailing_zeros() as usize, cells.ilog2() as usize + 1);
        self.on_line(axis, line, span(end.saturating_sub(self.length).min(first + 1), first + 1))
    }
}

/// What some places, of which a ship takes one, have in common.
struct Common {
    /// The rows and columns that all of them reach into. Either range may be empty.
    bounds: [(i32, i32); 2],
    /// For each axis, the cells along it that any of them on that axis covers, and their lines.
    covered: [(u32, u32); 2],
}

impl Common {
    const NONE: Self = Self { bounds: [(0, 31); 2], covered: [(0, 0); 2] };

    #[inline(always)]
    fn add(&mut self, place: Place) {
        for (axis, (first, last)) in place.bounds().into_iter().enumerate() {
            self.bounds[axis] = (self.bounds[axis].0.max(first), self.bounds[axis].1.min(last));
        }
        let covered = &mut self.covered[place.axis];
        *covered = (covered.0 | place.body(), covered.1 | 1 << place.line);
    }

    /// Marks the cells that all of them cover, and those that all of them touch.
    #[inline(always)]
    fn mark(&self, state: &mut State) -> Flow {
        let [(top, bottom), (left, right)] = self.bounds;
        if top > bottom + 2 || left > right + 2 {
            return Ok(());
        }
        let touched = span((left - 1).max(0) as usize, (right + 2) as usize);
        for row in (top - 1).max(0) as usize..=(bottom + 1).min(31) as usize {
            if (top..=bottom).contains(&(row as i32)) && left <= right {
                state.mark_ship(0, row, span(left as usize, right as usize + 1))?;
            }
            let [(columns, rows), (down_rows, down_columns)] = self.covered;
            let maybe = (columns * (rows >> row & 1)) | (down_columns * (down_rows >> row & 1));
            state.mark_water(0, row, touched & !maybe)?;
        }
        Ok(())
    }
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
            self.shared_diagonals()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn find_places(&mut self, at: usize, length: usize) {
        let (state, places) = (&self.state, &mut self.places[at]);
        *places = Places { length, ..Places::default() };
        for axis in 0..length.min(2) {
            for line in 0..self.lines[axis] {
                let (open, loose, need) = (
                    state.open[axis][line],
                    state.loose[axis][line],
                    state.need[axis][line] as u32,
                );
                if need + loose.count_ones() < length as u32 {
                    continue;
                }
                let (free, middles) = (open | loose, self.middles[axis][line]);
                let mut starts = (1..length).fold(free, |starts, shift| starts & free >> shift);
                starts &= !(loose << 1 | middles | (loose >> 1 | middles) >> (length - 1));
                starts &=
                    if state.barred.0 == length { !state.barred.1[axis][line] } else { u32::MAX };
                if starts == 0 {
                    continue;
                }
                let mut limit = |cells: u32, most: u32, shape: u64, shift: usize| {
                    for start in bits(starts) {
                        starts ^= u32::from(
                            (cells & (shape << start >> shift) as u32).count_ones() > most,
                        ) << start;
                    }
                };
                if need < length as u32 {
                    limit(open, need, (1 << length) - 1, 0);
                }
                // The water round the ship must leave the lines beside it enough cells.
                let sides = [line.wrapping_sub(1), line + 1]
                    .map(|side| Some(side).filter(|&side| side < self.lines[axis]));
                for side in sides.into_iter().flatten() {
                    if state.slack(axis, side) < length as i32 + 2 {
                        limit(
                            state.open[axis][side],
                            state.slack(axis, side) as u32,
                            (4 << length) - 1,
                            1,
                        );
                    }
                }
                starts &=
                    !sides.into_iter().flatten().fold(0, |all, side| all | state.loose[axis][side]);
                places.starts[axis][line] = starts;
                places.lines[axis] |= u32::from(starts != 0) << line;
            }
        }
    }

    /// If there is only just room for the ships of a length, each has few places to choose from.
    #[inline(always)]
    fn few_places(&mut self, at: usize) -> Flow {
        let places = &self.places[at];
        let (length, ships) = (places.length, usize::from(self.state.left[places.length]));
        let reason = Reason::FewPlaces { length: length as u8, ships: ships as u8 };
        // The most ships that a line takes: as many as pack into it, and as its count allows.
        let room = |axis: usize, line: usize| {
            let cells = self.state.need[axis][line] as usize
                + self.state.loose[axis][line].count_ones() as usize;
            let packed = packing(places.starts[axis][line], length).count();
            (packed, if packed * length <= cells { packed } else { cells / length })
        };
        let lines =
            || (0..2).flat_map(|axis| bits(places.lines[axis]).map(move |line| (axis, line)));
        let spare = if ships == 1 { 4 } else { 0 };
        let mut total = 0;
        for (axis, line) in lines() {
            total += room(axis, line).1;
            if total > ships + spare {
                return Ok(());
            }
        }
        if total < ships {
            return Err(Stop::Broken(Fault::NoRoom(length as u8)));
        }
        let mut next = self.state;
        if ships == 1 {
            let mut common = Common::NONE;
            places.each().for_each(|place| common.add(place));
            common.mark(&mut next)?;
        }
        for (axis, line) in
            lines().filter(|&(axis, line)| ships > 1 && room(axis, line).0 == room(axis, line).1)
        {
            // Each ship of a full line lies between its places in the packings from either end.
            let starts = places.starts[axis][line];
            let latest = packing(starts.reverse_bits(), length)
                .fold(0u32, |all, start| all | 1 << (31 - start));
            for (first, last) in packing(starts, length).zip(bits(latest)) {
                let mut common = Common::NONE;
                places
                    .on_line(axis, line, span(first, last + 1))
                    .for_each(|place| common.add(place));
                common.mark(&mut next)?;
            }
        }
        self.state = next;
        self.because(reason)
    }

    /// The places that would take in a run of loose cells.
    #[inline(always)]
    pub(crate) fn each_completion(&self, row: usize, column: usize, mut visit: impl FnMut(Place)) {
        let (axis, line, run) = self.run_from(row, column);
        for places in &self.places {
            places.covering(axis, line, run).for_each(&mut visit);
            if run.is_power_of_two() {
                places.covering(1, column, 1 << row).for_each(&mut visit);
            }
        }
    }

    /// Loose cells belong to one of the ships that are left.
    #[inline(always)]
    fn loose_cells(&mut self) -> Flow {
        for row in 0..self.lines[0] {
            for column in bits(self.heads(row)) {
                let (mut common, cell) = (Common::NONE, cell_at(0, row, column));
                self.each_completion(
                    row,
                    column,
                    #[inline(always)]
                    |place| common.add(place),
                );
                if common.covered == Common::NONE.covered {
                    return Err(Stop::Broken(Fault::NoShipFits(cell)));
                }
                common.mark(&mut self.state)?;
                self.because(Reason::Completions(cell))?;
                if self.state.is_dirty() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn unreachable_cells(&mut self) -> Flow {
        let mut reached = [Lines::default(); 2];
        for places in &self.places {
            for (reached, starts) in reached.iter_mut().zip(&places.starts) {
                for shift in 0..places.length {
                    reached
                        .iter_mut()
                        .zip(starts)
                        .for_each(|(reached, starts)| *reached |= starts << shift);
                }
            }
        }
        for row in 0..self.lines[0] {
            let doubtful = bits(self.state.open[0][row] & !reached[0][row]);
            let cells =
                doubtful.fold(0, |all, column| all | (!reached[1][column] >> row & 1) << column);
            self.state.mark_water(0, row, cells)?;
        }
        self.because(Reason::Unreachable)
    }

    /// A line that can spare one unknown cell cannot have a ship diagonal to two of them.
    #[inline(always)]
    fn shared_diagonals(&mut self) -> Flow {
        for axis in 0..2 {
            for line in 0..self.lines[axis] {
                if self.state.slack(axis, line) == 1 {
                    let open = self.state.open[axis][line];
                    for side in [line.wrapping_sub(1), line + 1] {
                        self.state.mark_water(axis, side, open << 1 & open >> 1)?;
                    }
                    self.because(Reason::SharedDiagonals { axis: axis as u8, line: line as u8 })?;
                }
            }
        }
        Ok(())
    }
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
