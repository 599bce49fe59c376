//! A partly known grid as bits, kept both by rows and by columns.
//!
//! Each line is a word, whose lowest bit is its left or top cell. Indices are always in range.
//! Taking one modulo [`SIDE`] only lets the compiler drop a bounds check.

use fleetgen_core::Cell;

use super::reason::{Contradiction, Flow, Stop};
use crate::axis::Axis::{Columns, Rows};
use crate::axis::{Axis, PerAxis};
use crate::{Mark, Puzzle};

pub(super) const SIDE: usize = Puzzle::MAX_SIDE;

/// A word for each line of one axis.
pub(crate) type LineBits = [u32; SIDE];

/// The need of a line whose count is hidden. It stays above [`SIDE`] however many cells are marked.
const HIDDEN: i8 = 100;

/// The indices of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn bits(word: u32) -> impl Iterator<Item = usize> {
    fleetgen_core::bitboard::ones(word.into())
}

/// The bits from `start` up to `end`, as far as they are in a word.
#[inline(always)]
pub(super) fn span(start: usize, end: usize) -> u32 {
    ((1u64 << end) - (1 << start)) as u32
}

/// The cells just before and just after each of some cells.
#[inline(always)]
pub(super) fn neighbours(cells: u32) -> u32 {
    cells << 1 | cells >> 1
}

/// The lines on either side of one. They may be off the board.
#[inline(always)]
pub(super) fn lines_beside(line: usize) -> [usize; 2] {
    [line.wrapping_sub(1), line + 1]
}

/// The candidates that a search has ruled out for the ships of one length.
#[derive(Clone, Copy, Default)]
pub(crate) struct Barred {
    pub length: usize,
    /// The first cell of each candidate.
    pub starts: PerAxis<LineBits>,
}

/// A partly known grid. It is `Copy`, since a search saves and restores it at every node.
#[derive(Clone, Copy)]
pub(crate) struct State {
    pub ship: PerAxis<LineBits>,
    /// The unknown cells.
    pub open: PerAxis<LineBits>,
    /// The ship cells that are not yet part of a finished ship.
    pub loose: PerAxis<LineBits>,
    /// For each line, the ship cells that it still lacks.
    pub need: PerAxis<[i8; SIDE]>,
    /// For each length, the ships not yet finished.
    pub left: [u8; SIDE + 1],
    /// A bit for each length that has unfinished ships.
    pub lengths: u64,
    /// The lines that have changed since their counts were last looked at.
    pub dirty: PerAxis<u32>,
    /// The rows with ship cells whose diagonals may not be water yet.
    pub new_ship_rows: u32,
    /// Whether a cell has been marked since this was cleared.
    pub changed: bool,
    pub barred: Barred,
}

impl State {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut state = Self {
            ship: PerAxis::default(),
            open: PerAxis::default(),
            loose: PerAxis::default(),
            need: PerAxis::default(),
            left: [0; SIDE + 1],
            lengths: 0,
            dirty: PerAxis::default(),
            new_ship_rows: 0,
            changed: false,
            barred: Barred::default(),
        };
        for axis in Axis::BOTH {
            for (line, count) in puzzle.counts[axis].iter().enumerate() {
                state.open[axis][line] = span(0, puzzle.counts[axis.other()].len());
                state.need[axis][line] = count.map_or(HIDDEN, |count| count as i8);
                state.dirty[axis] |= 1 << line;
            }
        }
        for length in puzzle.lengths() {
            state.left[length] += 1;
            state.lengths |= 1 << length;
        }
        for &(cell, part) in &puzzle.hints {
            state.assume(cell, part.mark());
        }
        state
    }

    #[inline(always)]
    pub fn mark(&self, cell: Cell) -> Mark {
        let has = |rows: &LineBits| rows[usize::from(cell.y)] >> cell.x & 1 == 1;
        if has(&self.open[Rows]) {
            Mark::Unknown
        } else if has(&self.ship[Rows]) {
            Mark::Ship
        } else {
            Mark::Water
        }
    }

    /// Marks an unknown cell.
    #[inline]
    pub fn assume(&mut self, cell: Cell, mark: Mark) {
        let row = Rows.line_of(cell);
        let bit = Rows.bit_of(cell);
        let marked = if mark == Mark::Ship {
            self.mark_ship(Rows, row, bit)
        } else {
            self.mark_water(Rows, row, bit)
        };
        debug_assert!(marked.is_ok());
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.open[Rows].iter().fold(0, |all, row| all | row) == 0
    }

    /// Whether any cell has been marked that the easy rules have not yet seen.
    #[inline(always)]
    pub fn is_dirty(&self) -> bool {
        self.dirty[Rows] | self.dirty[Columns] | self.new_ship_rows != 0
    }

    /// Makes the rules look at every line again.
    pub fn make_all_dirty(&mut self) {
        self.dirty = PerAxis::new(u32::MAX, u32::MAX);
        self.new_ship_rows = u32::MAX;
    }

    /// The ship cells that a line lacks, unless its count is hidden.
    #[inline(always)]
    pub fn need(&self, axis: Axis, line: usize) -> Option<i32> {
        let need = i32::from(self.need[axis][line % SIDE]);
        (need <= SIDE as i32).then_some(need)
    }

    /// How many of a line's unknown cells will be water, or a large number if its count is hidden.
    #[inline(always)]
    pub fn slack(&self, axis: Axis, line: usize) -> i32 {
        match self.need(axis, line) {
            Some(need) => self.open[axis][line % SIDE].count_ones() as i32 - need,
            None => HIDDEN.into(),
        }
    }

    /// The length of the longest unfinished ship, or 0.
    #[inline(always)]
    pub fn longest(&self) -> usize {
        (self.lengths | 1).ilog2() as usize
    }

    /// The cells of a row at which a segment starts.
    #[inline(always)]
    pub fn heads(&self, row: usize) -> u32 {
        let loose = &self.loose[Rows];
        let above = loose.get(row.wrapping_sub(1)).unwrap_or(&0);
        loose[row] & !(loose[row] << 1) & !above
    }

    /// The segment that starts at a head. A segment of one cell lies across.
    #[inline(always)]
    pub fn segment_from(&self, row: usize, column: usize) -> Segment {
        let across = (self.loose[Rows][row] >> column).trailing_ones() as usize;
        let down = (self.loose[Columns][column] >> row).trailing_ones() as usize;
        if down > 1 {
            Segment { axis: Columns, line: column, cells: span(row, row + down) }
        } else {
            Segment { axis: Rows, line: row, cells: span(column, column + across) }
        }
    }

    /// Marks cells of a line as water. The line, and any of the cells, may be off the board.
    #[inline(always)]
    pub fn mark_water(&mut self, axis: Axis, line: usize, cells: u32) -> Flow {
        let Some(ship) = self.ship[axis].get(line) else { return Ok(()) };
        if ship & cells != 0 {
            return Err(clash(axis, line, ship & cells));
        }
        let cells = cells & self.open[axis][line];
        if cells != 0 {
            self.mark_known(axis, line, cells);
            for along in bits(cells) {
                self.open[axis.other()][along % SIDE] ^= 1 << line;
            }
        }
        Ok(())
    }

    /// Marks cells of a line on the board as ship.
    #[inline(always)]
    pub fn mark_ship(&mut self, axis: Axis, line: usize, cells: u32) -> Flow {
        let line = line % SIDE;
        let cells = cells & !self.ship[axis][line];
        let water = cells & !self.open[axis][line];
        if water != 0 {
            return Err(clash(axis, line, water));
        }
        if cells != 0 {
            self.mark_known(axis, line, cells);
            self.ship[axis][line] |= cells;
            self.loose[axis][line] |= cells;
            self.need[axis][line] -= cells.count_ones() as i8;
            self.new_ship_rows |= if axis == Rows { 1 << line } else { cells };
            let crossing = axis.other();
            for along in bits(cells).map(|along| along % SIDE) {
                self.open[crossing][along] ^= 1 << line;
                self.ship[crossing][along] |= 1 << line;
                self.loose[crossing][along] |= 1 << line;
                self.need[crossing][along] -= 1;
            }
        }
        Ok(())
    }

    /// Notes that some open cells of a line are now known.
    #[inline(always)]
    fn mark_known(&mut self, axis: Axis, line: usize, cells: u32) {
        self.open[axis][line] ^= cells;
        self.dirty[axis] |= 1 << line;
        self.dirty[axis.other()] |= cells;
        self.changed = true;
    }

    /// Marks water all around a segment.
    #[inline(always)]
    pub fn surround(&mut self, Segment { axis, line, cells }: Segment) -> Flow {
        let zone = cells | neighbours(cells);
        let [before, after] = lines_beside(line);
        self.mark_water(axis, line, zone ^ cells)?;
        self.mark_water(axis, before, zone)?;
        self.mark_water(axis, after, zone)
    }

    /// Counts a segment with water all around as a finished ship.
    #[inline(always)]
    pub fn finish(&mut self, Segment { axis, line, cells }: Segment) -> Flow {
        let length = cells.count_ones() as usize;
        let start = cells.trailing_zeros() as usize;
        if self.barred.length == length && self.barred.starts[axis][line % SIDE] >> start & 1 == 1 {
            return Err(Contradiction::Barred(axis.cell(line, start)).into());
        }
        if self.left[length] == 0 {
            return Err(Contradiction::ExtraShip(axis.cell(line, start)).into());
        }
        self.left[length] -= 1;
        self.lengths ^= u64::from(self.left[length] == 0) << length;
        self.loose[axis][line % SIDE] ^= cells;
        for along in bits(cells) {
            self.loose[axis.other()][along % SIDE] ^= 1 << line;
        }
        Ok(())
    }
}

/// Cells that lie next to each other in a line.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub axis: Axis,
    pub line: usize,
    pub cells: u32,
}

/// The contradiction at the first of some cells that have the other mark already.
#[inline(always)]
fn clash(axis: Axis, line: usize, cells: u32) -> Stop {
    Contradiction::Clash(axis.cell(line, cells.trailing_zeros() as usize)).into()
}
