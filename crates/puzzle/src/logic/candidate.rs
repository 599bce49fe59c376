//! The candidate placements of ships, and what a set of them has in common.

use std::fmt;

use fleetgen_core::Cell;

use super::reason::Flow;
use super::state::{Barred, LineBits, SIDE, Segment, State, bits, span};
use crate::axis::Axis::{Columns, Rows};
use crate::axis::{Axis, PerAxis};

/// Where a ship could lie. A ship of length 1 lies across.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub axis: Axis,
    pub line: usize,
    pub start: usize,
    pub length: usize,
}

impl Candidate {
    /// Its cells, as bits of its line.
    #[inline(always)]
    pub fn body(self) -> u32 {
        span(self.start, self.start + self.length)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        bits(self.body()).map(move |along| self.axis.cell(self.line, along))
    }

    /// Marks the ship, and the water around it.
    #[inline(always)]
    pub fn mark(self, state: &mut State) -> Flow {
        state.mark_ship(self.axis, self.line, self.body())?;
        state.surround(Segment { axis: self.axis, line: self.line, cells: self.body() })
    }

    /// Rules out a ship here. This forgets what was ruled out for any other length.
    pub fn bar(self, state: &mut State) {
        if state.barred.length != self.length {
            state.barred = Barred { length: self.length, starts: PerAxis::default() };
        }
        state.barred.starts[self.axis][self.line] |= 1 << self.start;
    }
}

/// It displays by its ends, as `B2-B4`, or as its one cell.
impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.axis.cell(self.line, self.start))?;
        if self.length > 1 {
            write!(f, "-{}", self.axis.cell(self.line, self.start + self.length - 1))?;
        }
        Ok(())
    }
}

impl From<Segment> for Candidate {
    fn from(Segment { axis, line, cells }: Segment) -> Self {
        let start = cells.trailing_zeros() as usize;
        Self { axis, line, start, length: cells.count_ones() as usize }
    }
}

/// Every candidate for one length.
#[derive(Clone, Default)]
pub(crate) struct Candidates {
    pub length: usize,
    /// The first cell of each.
    pub starts: PerAxis<LineBits>,
    /// The lines that have any.
    pub lines: PerAxis<u32>,
}

impl Candidates {
    /// The candidates on a line that start at one of some cells.
    #[inline(always)]
    pub fn on_line(
        &self,
        axis: Axis,
        line: usize,
        starts: u32,
    ) -> impl Iterator<Item = Candidate> + use<> {
        let length = self.length;
        bits(self.starts[axis][line] & starts).map(move |start| Candidate {
            axis,
            line,
            start,
            length,
        })
    }

    /// The candidates across and then those down, each by line and then from its start.
    pub fn each(&self) -> impl Iterator<Item = Candidate> {
        Axis::BOTH.into_iter().flat_map(move |axis| {
            bits(self.lines[axis]).flat_map(move |line| self.on_line(axis, line, u32::MAX))
        })
    }

    /// The candidates that cover the whole of a segment.
    #[inline(always)]
    pub fn covering(&self, segment: Segment) -> impl Iterator<Item = Candidate> + use<> {
        let past_first = segment.cells.trailing_zeros() as usize + 1;
        let past_last = segment.cells.ilog2() as usize + 1;
        let earliest = past_last.saturating_sub(self.length).min(past_first);
        self.on_line(segment.axis, segment.line, span(earliest, past_first))
    }
}

/// A range of lines, which is empty if `first` is past `last`.
#[derive(Clone, Copy)]
struct Bounds {
    first: i32,
    last: i32,
}

impl Bounds {
    const ALL: Self = Self { first: 0, last: SIDE as i32 - 1 };

    #[inline(always)]
    fn narrow(&mut self, other: Self) {
        self.first = self.first.max(other.first);
        self.last = self.last.min(other.last);
    }

    /// The range with one more line at each end, as far as a board can reach.
    #[inline(always)]
    fn widened(self) -> Self {
        let mut wider = Self { first: self.first - 1, last: self.last + 1 };
        wider.narrow(Self::ALL);
        wider
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.first > self.last
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        span(self.first as usize, self.last as usize + 1)
    }
}

/// The union of the cells that the candidates on one axis cover.
#[derive(Clone, Copy)]
struct Cover {
    lines: u32,
    /// The cells along any of those lines.
    cells: u32,
}

/// What some candidates have in common, when a ship must take one of them.
///
/// A ship of 3 that lies somewhere on the four dashes covers two of them whichever candidate it
/// takes, and touches eight other cells:
///
/// ```text
/// . . . . . .        . ~ ~ ~ ~ .
/// . - - - - .   =>   . . # # . .
/// . . . . . .        . ~ ~ ~ ~ .
/// ```
pub(super) struct Consensus {
    /// The rows, and the columns, that every candidate reaches into.
    bounds: PerAxis<Bounds>,
    covered: PerAxis<Cover>,
}

impl Consensus {
    pub const NONE: Self = Self {
        bounds: PerAxis::new(Bounds::ALL, Bounds::ALL),
        covered: PerAxis::new(Cover { lines: 0, cells: 0 }, Cover { lines: 0, cells: 0 }),
    };

    #[inline(always)]
    pub fn of(candidates: impl Iterator<Item = Candidate>) -> Self {
        let mut consensus = Self::NONE;
        candidates.for_each(|candidate| consensus.add(candidate));
        consensus
    }

    #[inline(always)]
    pub fn add(&mut self, Candidate { axis, line, start, length }: Candidate) {
        let own_line = Bounds { first: line as i32, last: line as i32 };
        let crossed = Bounds { first: start as i32, last: (start + length) as i32 - 1 };
        self.bounds[axis].narrow(own_line);
        self.bounds[axis.other()].narrow(crossed);
        self.covered[axis].lines |= 1 << line;
        self.covered[axis].cells |= span(start, start + length);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.covered[Rows].lines | self.covered[Columns].lines == 0
    }

    /// Marks as ship the cells that all the candidates cover, and as water those that all of them
    /// touch and none covers.
    #[inline(always)]
    pub fn mark(&self, state: &mut State) -> Flow {
        let rows = self.bounds[Rows];
        let columns = self.bounds[Columns];
        let touched_rows = rows.widened();
        let touched_columns = columns.widened();
        if touched_rows.is_empty() || touched_columns.is_empty() {
            return Ok(());
        }
        let across = self.covered[Rows];
        let down = self.covered[Columns];
        for row in touched_rows.first as usize..touched_rows.last as usize + 1 {
            if (rows.first..=rows.last).contains(&(row as i32)) && !columns.is_empty() {
                state.mark_ship(Rows, row, columns.bits())?;
            }
            let maybe_across = across.cells * (across.lines >> row & 1);
            let maybe_down = down.lines * (down.cells >> row & 1);
            state.mark_water(Rows, row, touched_columns.bits() & !(maybe_across | maybe_down))?;
        }
        Ok(())
    }
}
