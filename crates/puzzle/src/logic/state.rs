//! A partly known grid as bits, kept both by rows (axis 0) and by columns (axis 1), so that each
//! rule is written once for both.

use fleetgen_core::Cell;

use super::{Fault, Flow, Stop};
use crate::{Mark, Puzzle};

/// A word for each line of one axis.
pub(crate) type Lines = [u32; Puzzle::MAX_SIDE];

const LINES: usize = Puzzle::MAX_SIDE;

/// The need of a line whose count is hidden. No marking brings it near zero.
const HIDDEN: i8 = 100;

#[inline(always)]
pub(crate) fn bits(word: u32) -> impl Iterator<Item = usize> {
    fleetgen_core::bitboard::ones(word.into())
}

/// The bits from `start` up to `end`, as far as they are in a word.
#[inline(always)]
pub(crate) fn span(start: usize, end: usize) -> u32 {
    ((1u64 << end) - (1 << start)) as u32
}

#[inline(always)]
pub(crate) fn cell_at(axis: usize, line: usize, along: usize) -> Cell {
    let (x, y) = if axis == 0 { (along, line) } else { (line, along) };
    Cell { x: x as u8, y: y as u8 }
}

#[derive(Clone, Copy)]
pub(crate) struct State {
    pub ship: [Lines; 2],
    /// The unknown cells.
    pub open: [Lines; 2],
    /// The ship cells that are not yet part of a finished ship.
    pub loose: [Lines; 2],
    /// For each line, the ship cells that it still lacks.
    pub need: [[i8; LINES]; 2],
    /// For each length, the ships not yet finished.
    pub left: [u8; LINES + 1],
    /// The lengths of which any are left, as bits.
    pub lengths: u64,
    /// The lines that have changed since their counts were last looked at.
    pub dirty: [u32; 2],
    /// The rows with ship cells whose diagonals may not be water yet.
    pub fresh: u32,
    /// Whether a cell has been marked since this was cleared.
    pub changed: bool,
    /// A length, and the first cells of places that a search has ruled out for it.
    pub barred: (usize, [Lines; 2]),
}

impl State {
    pub fn new(puzzle: &Puzzle) -> Self {
        let none = [Lines::default(); 2];
        let (need, left) = ([[0; LINES]; 2], [0; LINES + 1]);
        let mut state = Self {
            ship: none,
            open: none,
            loose: none,
            need,
            left,
            lengths: 0,
            dirty: [0; 2],
            fresh: 0,
            changed: false,
            barred: (0, none),
        };
        for axis in 0..2 {
            for (line, count) in puzzle.counts[axis].iter().enumerate() {
                state.open[axis][line] = span(0, puzzle.counts[1 - axis].len());
                state.need[axis][line] = count.map_or(HIDDEN, |count| count as i8);
                state.dirty[axis] |= 1 << line;
            }
        }
        for length in puzzle.fleet() {
            state.left[length] += 1;
            state.lengths |= 1 << length;
        }
        for &(cell, part) in &puzzle.hints {
            state.assume(cell, if part == crate::Part::Water { Mark::Water } else { Mark::Ship });
        }
        state
    }

    #[inline(always)]
    pub fn mark(&self, cell: Cell) -> Mark {
        let has = |lines: &Lines| lines[usize::from(cell.y)] >> cell.x & 1 == 1;
        match (has(&self.open[0]), has(&self.ship[0])) {
            (true, _) => Mark::Unknown,
            (_, true) => Mark::Ship,
            _ => Mark::Water,
        }
    }

    /// Marks an unknown cell.
    #[inline]
    pub fn assume(&mut self, cell: Cell, mark: Mark) {
        let (line, bit) = (usize::from(cell.y), 1 << cell.x);
        let marked = if mark == Mark::Ship {
            self.mark_ship(0, line, bit)
        } else {
            self.mark_water(0, line, bit)
        };
        debug_assert!(marked.is_ok());
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.open[0].iter().fold(0, |all, line| all | line) == 0
    }

    #[inline(always)]
    pub fn is_dirty(&self) -> bool {
        self.dirty[0] | self.dirty[1] | self.fresh != 0
    }

    /// Has every line looked at again.
    pub fn soil(&mut self) {
        (self.dirty, self.fresh) = ([u32::MAX; 2], u32::MAX);
    }

    /// The ship cells that a line lacks, unless its count is hidden.
    #[inline(always)]
    pub fn need(&self, axis: usize, line: usize) -> Option<i32> {
        Some(self.need[axis][line % LINES].into()).filter(|&need| need <= LINES as i32)
    }

    /// How many of a line's unknown cells will be water, or many if its count is hidden.
    #[inline(always)]
    pub fn slack(&self, axis: usize, line: usize) -> i32 {
        self.need(axis, line)
            .map_or(HIDDEN.into(), |need| self.open[axis][line % LINES].count_ones() as i32 - need)
    }

    /// The longest ship left, or 0.
    #[inline(always)]
    pub fn longest(&self) -> usize {
        (self.lengths | 1).ilog2() as usize
    }

    /// Marks cells of a line as water. The line, and any of the cells, may be off the board.
    #[inline(always)]
    pub fn mark_water(&mut self, axis: usize, line: usize, cells: u32) -> Flow {
        let Some(ship) = self.ship[axis].get(line) else { return Ok(()) };
        if ship & cells != 0 {
            return Err(clash(axis, line, ship & cells));
        }
        let cells = cells & self.open[axis][line];
        if cells != 0 {
            self.close(axis, line, cells);
            bits(cells).for_each(|along| self.open[1 - axis][along % LINES] ^= 1 << line);
        }
        Ok(())
    }

    /// Marks cells of a line on the board as ship.
    #[inline(always)]
    pub fn mark_ship(&mut self, axis: usize, line: usize, cells: u32) -> Flow {
        let (line, cells) = (line % LINES, cells & !self.ship[axis][line % LINES]);
        if cells & !self.open[axis][line] != 0 {
            return Err(clash(axis, line, cells & !self.open[axis][line]));
        }
        if cells != 0 {
            self.close(axis, line, cells);
            self.ship[axis][line] |= cells;
            self.loose[axis][line] |= cells;
            self.need[axis][line] -= cells.count_ones() as i8;
            self.fresh |= if axis == 0 { 1 << line } else { cells };
            for along in bits(cells).map(|along| along % LINES) {
                self.open[1 - axis][along] ^= 1 << line;
                self.ship[1 - axis][along] |= 1 << line;
                self.loose[1 - axis][along] |= 1 << line;
                self.need[1 - axis][along] -= 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn close(&mut self, axis: usize, line: usize, cells: u32) {
        self.open[axis][line] ^= cells;
        self.dirty[axis] |= 1 << line;
        self.dirty[1 - axis] |= cells;
        self.changed = true;
    }

    /// Marks water all round some cells in a row of a line.
    #[inline(always)]
    pub fn surround(&mut self, axis: usize, line: usize, body: u32) -> Flow {
        let zone = body | body << 1 | body >> 1;
        self.mark_water(axis, line, zone ^ body)?;
        self.mark_water(axis, line.wrapping_sub(1), zone)?;
        self.mark_water(axis, line + 1, zone)
    }

    /// Counts loose cells with water all round as a finished ship.
    #[inline(always)]
    pub fn finish(&mut self, axis: usize, line: usize, body: u32) -> Flow {
        let length = body.count_ones() as usize;
        let start = body.trailing_zeros() as usize;
        if self.barred.0 == length && self.barred.1[axis][line % LINES] >> start & 1 == 1 {
            return Err(Stop::Broken(Fault::Tried(cell_at(axis, line, start))));
        }
        self.left[length] =
            self.left[length].checked_sub(1).ok_or(Stop::Broken(Fault::ExtraShip(length as u8)))?;
        self.lengths ^= u64::from(self.left[length] == 0) << length;
        self.loose[axis][line % LINES] ^= body;
        bits(body).for_each(|along| self.loose[1 - axis][along % LINES] ^= 1 << line);
        Ok(())
    }
}

#[inline(always)]
fn clash(axis: usize, line: usize, cells: u32) -> Stop {
    Stop::Broken(Fault::Clash(cell_at(axis, line, cells.trailing_zeros() as usize)))
}
